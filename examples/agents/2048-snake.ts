// A line that knows its place: tiles should fall along a snake from the top left corner.
//   playout run 2048 --agent ./2048-snake.ts --agent './2048-snake.ts:fall=0.25|0.75'

import type { LineEvaluator } from "playout/2048";

export const parameters = { fall: { default: 0.5, min: 0.1, max: 0.9 } };

export const line: LineEvaluator = (tiles, { fall }, { axis, index }) => {
  if (axis === "column") return 0;
  const along = index % 2 === 0 ? tiles : tiles.toReversed();
  return along.reduce((sum, tile, i) => sum + tile * fall ** (index * tiles.length + i), 0);
};
