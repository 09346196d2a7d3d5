// A solver with a mistake for playout to find: it never thinks of killing the Kraken.
//   playout run pirates --agent ./pirates-solver.ts --agent astar

import type { Cell, Solver } from "playout/pirates";

const STEPS = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right) => [down, right]));
const apart = (a: Cell, b: Cell): number[] => [Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])];

export const solve: Solver = ({ jack, davy, kraken, rock, chest }) => {
  const isSafe = (cell: Cell): boolean =>
    cell.every((value) => value >= 0 && value < 9) &&
    Math.max(...apart(cell, davy)) > 1 &&
    apart(cell, kraken).reduce((a, b) => a + b) > 1 &&
    Math.max(...apart(cell, rock)) > 0;

  const paths = isSafe(jack) ? [[jack]] : [];
  const reached = new Set([0]);
  for (const path of paths) {
    const [row, column] = path.at(-1)!;
    if (row === chest[0] && column === chest[1]) return path;
    for (const [down, right] of STEPS) {
      const next: Cell = [row + down, column + right];
      if (reached.has(9 * next[0] + next[1]) || !isSafe(next)) continue;
      reached.add(9 * next[0] + next[1]);
      paths.push([...path, next]);
    }
  }
  return null;
};
