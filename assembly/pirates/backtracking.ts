// Depth-first search, on a stack of the steps still to try, so that its loop has almost no branch
// to mispredict. A step on the stack needs no second look when its turn comes: any path found
// in the meantime runs through the same node, and is longer.

import { Expansions } from "./expansions";
import { Leg, NOWHERE } from "./leg";
import { CELL, Grid, SIDE, STRIDE } from "./map";

/** A step is one number: where it leads, then its moves from the start, then where it is from. */
const MOVES_SHIFT: i32 = 9;
const PARENT_SHIFT: i32 = 18;
const FIELD: i32 = (1 << MOVES_SHIFT) - 1;

/** Room for eight steps from every node of the longest path. */
const stack: usize = memory.data(4 * 8 * 2 * SIDE * SIDE, 16);

/** For each offset from the goal, the ways to the eight neighbours in the order of trying. */
const orders: usize = memory.data(STRIDE * STRIDE * 8, 16);

/** Writes the step, and keeps it only if it would improve on the best path to its cell. */
function push(top: usize, origin: i32, node: i32, moves: i32, way: i32): usize {
  store<i32>(top, origin + way);
  return top + 4 * usize(Leg.moves(node + way) > moves);
}

/** Returns the goal's node, or NOWHERE. With `bound`, it cuts off what cannot beat the best path. */
export function backtracking(start: i32, goal: i32, bound: bool): i32 {
  let arrival = NOWHERE;
  let shortest = i32.MAX_VALUE;
  store<i32>(stack, start | (NOWHERE << PARENT_SHIFT));
  for (let top = stack + 4; top > stack;) {
    top -= 4;
    const step = load<i32>(top);
    const moves = (step >> MOVES_SHIFT) & FIELD;
    if (bound && moves + Grid.distance(step, goal) >= shortest) continue;
    const node = Leg.reach(step & FIELD, moves, step >> PARENT_SHIFT);
    Expansions.add(node);
    if ((step & CELL) == goal) {
      if (moves < shortest) arrival = node;
      shortest = min(shortest, moves);
      continue;
    }
    const order = orders + 8 * Grid.offset(step, goal);
    const next = moves + 1;
    const origin = node | (next << MOVES_SHIFT) | (node << PARENT_SHIFT);
    top = push(top, origin, node, next, load<i8>(order, 7));
    top = push(top, origin, node, next, load<i8>(order, 6));
    top = push(top, origin, node, next, load<i8>(order, 5));
    top = push(top, origin, node, next, load<i8>(order, 4));
    top = push(top, origin, node, next, load<i8>(order, 3));
    top = push(top, origin, node, next, load<i8>(order, 2));
    top = push(top, origin, node, next, load<i8>(order, 1));
    top = push(top, origin, node, next, load<i8>(order, 0));
  }
  return arrival;
}

/** By distance to the goal, then straight before diagonal, then in row-major order. */
function tabulateOrders(): void {
  for (let offset = 0, slot = orders; offset < STRIDE * STRIDE; offset++) {
    for (let rank = 0; rank < 2 * (SIDE + 1); rank++) {
      for (let cell = 0; cell < 9; cell++) {
        const down = cell / 3 - 1;
        const right = (cell % 3) - 1;
        const rows = abs(offset / STRIDE - (SIDE - 1) + down);
        const columns = abs((offset % STRIDE) - (SIDE - 1) + right);
        const own = 2 * max(rows, columns) + i32(down != 0 && right != 0);
        if (cell != 4 && own == rank) store<i8>(slot++, down * STRIDE + right);
      }
    }
  }
}

tabulateOrders();
