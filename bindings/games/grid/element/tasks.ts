// A long search, which runs apart from the page.

import { Terrain } from "../kernel/terrain.js";
import { pointOf, type Query, watch } from "../search/attempt.js";
import type { Plan } from "../search/plan.js";

export type Watched = ReturnType<typeof watch>;

/** On a map that is all walls, the ends stand on walls, and there is no path. */
export function watchSearch(query: Query, plan: Plan): Watched {
  const { terrain, start, goal } = query;
  if ([start, goal].every((end) => terrain.isFree(...pointOf(end)))) return watch(query, plan);
  return { turns: [], length: NaN, expanded: 0, outOfBudget: false, visited: new Int32Array() };
}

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
