// A heuristic over the whole board.
//   playout run 2048 --agent ./2048-heuristic.ts --agent greedy

import type { BoardHeuristic } from "playout/2048";

/** A tile counts for more, the nearer it is to the top left corner. */
export const heuristic: BoardHeuristic = (board) => {
  let value = 0;
  board.forEach((row, r) => row.forEach((tile, c) => (value += (tile * tile) / (1 + r + c))));
  return value;
};
