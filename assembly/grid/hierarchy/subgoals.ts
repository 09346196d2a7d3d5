// Finds subgoals, and those that a cell leads to by one sweep and one ray.

import { Y_SHIFT } from "../../../bindings/games/grid/kernel/shared";
import { ANY_DIRECTION, Moves } from "../moves";
import { Jump, WINDOW } from "../searches/jps";
import { allocate, Direction, marks, Terrain, toFlags } from "../terrain";
import { NO_VERTEX, Vertex } from "./graph";

const ALL_FREE: i32 = 511;
const CENTRE: i32 = 16;

/** Whether some way into a cell has a way on that it would not need in the open. */
export function isSubgoal(cell: i32): bool {
  const around = Terrain.around(cell);
  if (around == ALL_FREE || !(around & CENTRE)) return false;
  for (let moves = Moves.among(around, ANY_DIRECTION); moves; moves &= moves - 1) {
    const arrival = Moves.first(moves) ^ 4;
    if (Moves.among(around, arrival) & ~Moves.among(ALL_FREE, arrival)) return true;
  }
  return false;
}

/** Two rays from each cell of two diagonals across the largest grid, and the ends of eight lines. */
const MOST_FOUND: i32 = 4 * 4096 + 16;
const ENDLESS: i32 = 1 << 20;

let found: usize = 0;
let count: i32 = 0;

export class Subgoals {
  static allocate(): void {
    found = allocate(4 * MOST_FOUND);
  }

  /** The place of one that was found. */
  @inline static at(index: i32): i32 {
    return load<i32>(found + 4 * index);
  }

  @inline static add(place: i32): void {
    store<i32>(found + 4 * count++, place);
  }

  /** Returns how far later rays beside this one may go. */
  static ray(place: i32, direction: i32, reach: i32, jumps: bool): i32 {
    const step = Direction.of(direction & 7);
    const from = step.bit(Terrain.x(place), Terrain.y(place));
    let at = from;
    let stops: u64;
    for (; ; at += WINDOW) {
      const goals = jumps ? Jump.forcedTurns(at, step.line, false) : Terrain.word(at, toFlags);
      stops = (goals | ~Terrain.word(at)) & (u64(-2) << (at & 7));
      if (stops) break;
    }
    const steps = (at & ~7) + i32(ctz(stops)) - from;
    store<i32>(found + 4 * count, place + steps * step.place);
    count += i32(steps < reach) & i32(Terrain.isFree(from + steps));
    return min(steps, reach);
  }

  /** The turn from a sweep to its rays. */
  @inline static spread(sweep: i32): i32 {
    return 2 - (sweep & 1);
  }

  /**
   * Finds a subgoal's neighbours in the graph, and returns how many. A ray that ends limits the later
   * ones beside it: a way to what lies further could pass another subgoal.
   */
  static findNeighbours(start: i32): i32 {
    count = 0;
    for (let sweeps = Moves.among(ALL_FREE, ANY_DIRECTION) >> 8; sweeps; sweeps &= sweeps - 1) {
      const sweep = ctz(sweeps);
      let left = ENDLESS;
      let right = ENDLESS;
      for (let place = start; ;) {
        left = Subgoals.ray(place, sweep - Subgoals.spread(sweep), left, false);
        right = Subgoals.ray(place, sweep + Subgoals.spread(sweep), right, false);
        if (!(Moves.lookUp(place, ANY_DIRECTION) & (256 << sweep))) break;
        place += Direction.of(sweep).place;
        if (Vertex.at(place) == NO_VERTEX) continue;
        Subgoals.add(place);
        break;
      }
    }
    return count;
  }

  /** Finds what a sweep finds at one of its cells, and returns whether it goes on from there. */
  static visit(place: i32, sweep: i32): bool {
    if ((Moves.lookUp(place, sweep) >> 8) & ~(1 << sweep)) {
      Subgoals.add(place);
      return false;
    }
    Subgoals.ray(place, sweep - Subgoals.spread(sweep), ENDLESS, true);
    Subgoals.ray(place, sweep + Subgoals.spread(sweep), ENDLESS, true);
    return true;
  }

  /** Where a byte has the steps of a sweep to the next cell at which it finds anything; 0 if none. */
  @inline static skip(place: i32, sweep: i32): usize {
    return marks + 4 * Terrain.cell(place) + (sweep >> 1);
  }

  /** Goes against each sweep, so that a cell's skip follows from that of the next. */
  static fillSkips(width: i32, height: i32): void {
    for (let sweeps = Moves.among(ALL_FREE, ANY_DIRECTION) >> 8; sweeps; sweeps &= sweeps - 1) {
      const sweep = ctz(sweeps);
      const step = Direction.of(sweep);
      for (let row = 0; row < height; row++) {
        const y = step.dy < 0 ? row : height - 1 - row;
        for (let place = y << Y_SHIFT; Terrain.x(place) < width; place++) {
          const around = Terrain.around(Terrain.cell(place));
          if (!(around & CENTRE) || !(Moves.among(around, ANY_DIRECTION) & (256 << sweep)))
            continue;
          count = 0;
          Subgoals.visit(place + step.place, sweep);
          const further = i32(load<u8>(Subgoals.skip(place + step.place, sweep)));
          const steps = count > 0 || further == 255 ? 1 : further + i32(further > 0);
          store<u8>(Subgoals.skip(place, sweep), steps);
        }
      }
    }
  }

  /** Finds a cell's jump points, and returns how many. One begins a shortest path to any cell out of sight. */
  static findJumps(start: i32): i32 {
    count = 0;
    for (let moves = Moves.lookUp(start, ANY_DIRECTION); moves; moves &= moves - 1) {
      const direction = Moves.first(moves);
      if (ctz(moves) < 8) {
        Subgoals.ray(start, direction, ENDLESS, true);
        continue;
      }
      for (let place = start; ;) {
        const steps = i32(load<u8>(Subgoals.skip(place, direction)));
        place += steps * Direction.of(direction).place;
        if (steps == 0 || !Subgoals.visit(place, direction)) break;
      }
    }
    return count;
  }
}
