// A heuristic over one line. playout sums it over the rows and columns, at WASM speed.
//   playout run 2048 --agent ./2048-line.ts --agent greedy
//   playout run 2048 --agent expectimax:heuristic=./2048-line.ts,depth=2 --episodes 100

import type { LineHeuristic } from "playout/2048";

/** Likes empty cells, and tiles that fall towards the right and the bottom. */
export const line: LineHeuristic = (tiles) => {
  const empty = tiles.filter((tile) => tile === 0).length;
  const rises = tiles.slice(1).map((tile, i) => Math.max(0, tile - tiles[i]));
  return 16 * empty - rises.reduce((sum, rise) => sum + rise);
};
