// A heuristic over the whole board that allocates nothing.
//   playout run 2048 --agent ./2048-evaluate.ts --agent greedy

import type { CellEvaluator } from "playout/2048";

export const parameters = { empty: { default: 16, min: 0, max: 100 } };

/** Likes empty cells, and large tiles near the top left corner. A cell is log2 of its tile. */
export const evaluate: CellEvaluator = (cells, { empty }, { rows, columns }) => {
  let value = 0;
  for (let r = 0; r < rows; r++) {
    for (let c = 0; c < columns; c++) {
      const cell = cells[r * columns + c];
      value += cell === 0 ? empty : cell * cell * (rows + columns - 2 - r - c);
    }
  }
  return value;
};
