// The baseline for learned agents: the planner's first-ranked shot, with no simulation or training.

import type { Random } from "../../../core/random.js";
import { Layout } from "../analysis/layout.js";
import { Scene } from "../analysis/scene.js";
import type { Shot, State } from "../types.js";
import { naiveAgent } from "./naive.js";
import { rankedShots } from "./planner/ranking.js";
import { analysesOf } from "./search.js";

export function heuristicAgent(random: Random): (state: State) => Shot {
  const whenNothingIsInRange = naiveAgent(random);
  return (state) =>
    rankedShots(new Layout(new Scene(state)), analysesOf(), random).at(0)?.shot ??
    whenNothingIsInRange(state);
}
