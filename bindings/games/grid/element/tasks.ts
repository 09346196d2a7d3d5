// A long search, which runs apart from the page.

import { Terrain } from "../kernel/terrain.js";
import { type Query, watch } from "../search/attempt.js";
import type { Plan } from "../search/plan.js";

export type Watched = ReturnType<typeof watch>;

/** A terrain as plain data. */
type Cells = ConstructorParameters<typeof Terrain>;

export function cellsOf(terrain: Terrain): Cells {
  const { width, height } = terrain;
  const blocked = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) blocked[y * width + x] = terrain.isFree(x, y) ? 0 : 1;
  }
  return [width, height, blocked];
}

function search({
  cells,
  plan,
  ...ends
}: Omit<Query, "terrain"> & { cells: Cells; plan: Plan }): Watched {
  return watch({ terrain: new Terrain(...cells), ...ends }, plan);
}

export const tasks = { search };
