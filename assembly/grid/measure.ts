// Lengths in floating point, for the searches that heed the costs of cells.

import { Movement, movement } from "./moves";
import { Terrain } from "./terrain";

/** Whether any cell costs other than 1. */
export let costly: bool = false;

export class Measure {
  @inline static heedCosts(heed: bool): void {
    costly = heed;
  }

  /** A step costs its length times the cost of the cell that it enters. */
  @inline static step(direction: i32, cell: i32): f64 {
    const cost = costly ? Terrain.cost(cell) : 1.0;
    return direction & 1 ? Math.SQRT2 * cost : cost;
  }

  /** The length of the way if no wall stood in it. */
  @inline static distance(from: i32, to: i32): f64 {
    const across = abs(Terrain.x(from) - Terrain.x(to));
    const down = abs(Terrain.y(from) - Terrain.y(to));
    const saving = movement == Movement.Four ? 0.0 : 2.0 - Math.SQRT2;
    return f64(across + down) - saving * f64(min(across, down));
  }
}
