// The predictor's training. Labels do not depend on the model, so each point of the curve is a
// model fitted afresh to the first so many levels, and the number of threads has no effect.

import { GAME_STREAM, randomStream } from "../../../../core/random.js";
import type { Model } from "../model-file.js";
import { fit } from "./fit.js";
import type { Labels } from "./labels.js";

/** The curve's points, as shares of the levels. */
const SHARES = [1 / 1000, 1 / 100, 1 / 10, 1];
const MAX_HELD_OUT = 400;

/** Each works on the levels with these numbers, and gives their results in that order. */
export interface TrainingWork {
  label(levels: number[]): Promise<Labels[]>;
  wins(weights: Float64Array, levels: number[]): Promise<boolean[]>;
}

const sizesFor = (levels: number): number[] => [
  ...new Set(SHARES.map((share) => Math.ceil(share * levels))),
];
const heldOutFor = (levels: number): number => Math.min(levels, MAX_HELD_OUT);

/** How many levels are labelled or played in all. */
export const levelsToWorkOn = (levels: number): number =>
  levels + sizesFor(levels).length * heldOutFor(levels);

export async function train(work: TrainingWork, seed: number, levels: number): Promise<Model> {
  const labelled = await work.label([...Array(levels).keys()]);
  const heldOut = Array.from({ length: heldOutFor(levels) }, (_, i) => levels + i);
  const model: Model = { seed, curve: [], weights: new Float64Array() };
  for (const size of sizesFor(levels)) {
    const used = labelled.slice(0, size);
    model.weights = fit(
      used.flatMap(({ examples }) => examples),
      randomStream(seed, 0, GAME_STREAM),
    );
    model.curve.push({
      levels: size,
      shots: used.reduce((sum, { shots }) => sum + shots, 0),
      won: (await work.wins(model.weights, heldOut)).filter(Boolean).length,
      of: heldOut.length,
    });
  }
  return model;
}
