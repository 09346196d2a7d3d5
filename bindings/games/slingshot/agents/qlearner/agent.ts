// The Q-learner at play: it looks, values each candidate shot, and fires the best one once.

import type { Random } from "../../../../core/random.js";
import { pigsIn } from "../../rules/catalogue.js";
import { naiveAgent } from "../naive.js";
import type { Point, Shot, State } from "../../types.js";
import { actionsIn, ranked } from "../shot-features.js";
import { qlearnerModels } from "./model.js";

/** The seed only turns the fans of candidates a little. */
export function qlearnerAgent(
  random: Random,
  weights: Float64Array = qlearnerModels.shipped.weights,
): (state: State) => Shot {
  const whenNothingIsInRange = naiveAgent(random);
  const wasted: Point[] = [];
  let last: { at: Point; pigs: number } | undefined;
  return (state) => {
    if (last?.pigs === pigsIn(state)) wasted.push(last.at);
    const best = ranked(weights, actionsIn(state, random(), wasted)).at(0);
    last = best && { at: best.at, pigs: pigsIn(state) };
    return best?.shot ?? whenNothingIsInRange(state);
  };
}
