// Breadth-first search, with a mistake for playout to find: it takes a diagonal step to cost 1.
//   playout run grid --agent ./grid-solver.ts --agent astar --episodes 40
// With --option neighbours=4 it is always right.

import type { Pathfinder, Point } from "playout/grid";

export const findPath: Pathfinder = ({ width, start, goal, steps }) => {
  const id = ([x, y]: Point): number => y * width + x;
  const cameFrom = new Map<number, Point | undefined>([[id(start), undefined]]);
  const queue = [start];
  for (const [expanded, at] of queue.entries()) {
    if (id(at) === id(goal)) {
      const path: Point[] = [];
      for (let cell: Point | undefined = at; cell; cell = cameFrom.get(id(cell))) path.push(cell);
      return { path: path.reverse(), expanded };
    }
    for (const { cell } of steps(at)) {
      if (cameFrom.has(id(cell))) continue;
      cameFrom.set(id(cell), at);
      queue.push(cell);
    }
  }
  return null;
};
