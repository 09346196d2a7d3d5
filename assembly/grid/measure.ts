// Lengths in floating point, for the searches that heed the costs of cells.

import { Movement } from "../../bindings/games/grid/kernel/shared";
import { movement } from "./moves";
import { Terrain } from "./terrain";

/** Whether any cell costs other than 1. */
export let costly: bool = false;
export let leastCost: f64 = 1;
export let greatestCost: f64 = 1;

// A box around the cells from which a step can cost less than its length.
let boxLeft: i32 = 0;
let boxTop: i32 = 0;
let boxRight: i32 = 0;
let boxBottom: i32 = 0;

/** The costs need only be bounds. The sides are those of a box around the cells that cost less than 1. */
export function describeCosts(
  any: bool,
  least: f64,
  greatest: f64,
  left: i32,
  top: i32,
  right: i32,
  bottom: i32,
): void {
  costly = any;
  leastCost = least;
  greatestCost = greatest;
  boxLeft = left - 1;
  boxTop = top - 1;
  boxRight = right + 1;
  boxBottom = bottom + 1;
}

export class Measure {
  /** A step costs its length times the cost of the cell that it enters. */
  @inline static step(direction: i32, cell: i32): f64 {
    const cost = costly ? Terrain.cost(cell) : 1.0;
    return direction & 1 ? Math.SQRT2 * cost : cost;
  }

  /** The length of the way if no wall stood in it. */
  static distance(from: i32, to: i32): f64 {
    const across = abs(Terrain.x(from) - Terrain.x(to));
    return Measure.span(across, abs(Terrain.y(from) - Terrain.y(to)));
  }

  @inline static span(across: i32, down: i32): f64 {
    const saving = movement == Movement.Four ? 0.0 : 2.0 - Math.SQRT2;
    return f64(across + down) - saving * f64(min(across, down));
  }

  /** The distance to the box around the cheap cells. */
  static toCheapCells(place: i32): f64 {
    const across = max(boxLeft - Terrain.x(place), Terrain.x(place) - boxRight);
    const down = max(boxTop - Terrain.y(place), Terrain.y(place) - boxBottom);
    return Measure.span(max(0, across), max(0, down));
  }
}
