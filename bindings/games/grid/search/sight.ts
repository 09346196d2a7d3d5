// Straight lines between the centres of cells.

import { Movement } from "../kernel/shared.js";
import type { Terrain } from "../kernel/terrain.js";
import type { Point, Route } from "../types.js";

/** A leg stops extending after this many consecutive points without a line of sight. */
const MOST_HIDDEN = 8;

/**
 * Whether all the cells that a line enters are free and have this cost. Where it passes exactly
 * through a corner, the rule for diagonal steps holds.
 */
export function isClear(
  terrain: Terrain,
  [x, y]: Point,
  [toX, toY]: Point,
  movement: Movement,
  cost: number,
): boolean {
  const [across, down] = [Math.abs(toX - x), Math.abs(toY - y)];
  const [dx, dy] = [Math.sign(toX - x), Math.sign(toY - y)];
  const leastFree = Math.min(2, Movement.Squeeze - movement);
  // Above zero, the line leaves its cell by the side; below, by the top or bottom.
  for (let side = across - down; x !== toX || y !== toY;) {
    const before = side;
    if (side === 0 && +terrain.isFree(x + dx, y) + +terrain.isFree(x, y + dy) < leastFree) {
      return false;
    }
    if (before >= 0) {
      x += dx;
      side -= 2 * down;
    }
    if (before <= 0) {
      y += dy;
      side += 2 * across;
    }
    if (!terrain.isFree(x, y) || terrain.cost(x, y) !== cost) return false;
  }
  return true;
}

/** Cuts across the turns of a path of cells. A leg stays among cells of one cost, so it never costs more. */
export function straighten(terrain: Terrain, route: Route, movement: Movement): Route {
  const costAt = ([x, y]: Point): number => terrain.cost(x, y);
  const points = route.path.filter((cell, i, cells) => {
    const [before, after] = [cells[i - 1], cells[i + 1]];
    if (!before || !after || costAt(cell) !== costAt(after)) return true;
    return before[0] + after[0] !== 2 * cell[0] || before[1] + after[1] !== 2 * cell[1];
  });
  const last = points.length - 1;
  const path = [points[0]];
  let length = 0;
  for (let from = 0, to = 1; from < last; from = to++) {
    const cost = costAt(points[to]);
    const sees = (i: number): boolean => isClear(terrain, points[from], points[i], movement, cost);
    if (!terrain.hasCosts && sees(last)) to = last;
    for (let i = to + 1; i <= Math.min(last, to + MOST_HIDDEN) && costAt(points[i]) === cost; i++) {
      if (sees(i)) to = i;
    }
    length += cost * Math.hypot(points[to][0] - points[from][0], points[to][1] - points[from][1]);
    path.push(points[to]);
  }
  // Rounding can make the same legs add up to slightly more in another order.
  return { ...route, path, length: Math.min(length, route.length) };
}
