// The Q-learner at play: it looks, values each candidate shot, and fires the best one once.

import type { Random } from "../../../../core/random.js";
import { pigsIn } from "../../rules/catalogue.js";
import { naiveAgent } from "../naive.js";
import type { Point, Shot, State } from "../../types.js";
import { type Action, actionsIn } from "./features.js";
import { qlearnerModels } from "./model.js";
import { valueOf } from "../network.js";

/** From the best down. */
export function ranked(weights: Float64Array, actions: Action[]): Action[] {
  return actions
    .map((action) => ({ action, value: valueOf(weights, action.features) }))
    .toSorted((a, b) => b.value - a.value)
    .map(({ action }) => action);
}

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
