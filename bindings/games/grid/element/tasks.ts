// A long search, which runs apart from the page.

import { parseMap } from "../formats/map-file.js";
import { type Query, watch } from "../search/attempt.js";
import type { Plan } from "../search/plan.js";

export type Watched = ReturnType<typeof watch>;

function search({
  map,
  plan,
  ...ends
}: Omit<Query, "terrain"> & { map: string; plan: Plan }): Watched {
  return watch({ terrain: parseMap(map), ...ends }, plan);
}

export const tasks = { search };
