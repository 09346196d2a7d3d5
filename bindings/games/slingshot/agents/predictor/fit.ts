// The predictor's model: the chance that a shot kills a pig, fitted to what the simulator found.

import { exp } from "../../../../stats/inference/portable-math.js";
import type { Random } from "../../../../core/random.js";
import { rounded } from "../../rules/aim.js";
import { addGradient, Optimiser, randomWeights, valueOf } from "../network.js";
import { FEATURES } from "./features.js";

export interface Example {
  features: Float32Array;
  /** 1 for a dead pig. */
  target: number;
}

/** How often an example is learned from, on average. */
const EPOCHS = 16;
const BATCH = 64;
const LEARNING_RATE = 0.006;

const logistic = (value: number): number => 1 / (1 + exp(-value));

export function chanceOf(weights: Float64Array, features: Float32Array): number {
  return logistic(valueOf(weights, features));
}

/** The weights are rounded as in a model file, so that the curve is of what is written. */
export function fit(examples: Example[], random: Random): Float64Array {
  const weights = randomWeights(random, FEATURES.length);
  const optimiser = new Optimiser(weights.length);
  const draws = EPOCHS * examples.length;
  for (let drawn = 1; drawn <= draws; drawn++) {
    const { features, target } = examples[Math.floor(random() * examples.length)];
    addGradient(optimiser.gradient, weights, features, target, logistic);
    if (drawn % BATCH === 0) optimiser.step(weights, LEARNING_RATE * (1 - drawn / draws));
  }
  return weights.map((weight) => rounded(weight, 3));
}
