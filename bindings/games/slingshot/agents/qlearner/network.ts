// The Q-function: one hidden layer of rectifiers, fitted with Adam. It uses only arithmetic and
// square roots, which every runtime rounds alike.

import type { Random } from "../../../../game/random.js";
import { FEATURES } from "./features.js";

export const HIDDEN = 32;
/** The weights are a row of HIDDEN for each feature, then the biases, the outputs and their bias. */
const BIASES = FEATURES.length * HIDDEN;
const OUTPUTS = BIASES + HIDDEN;
const SIZE = OUTPUTS + HIDDEN + 1;

const MOMENTUM = 0.9;
const SMOOTHING = 0.999;
const DECAY = 0.02;

const activity = new Float64Array(HIDDEN);

export function randomWeights(random: Random): Float64Array {
  return Float64Array.from({ length: SIZE }, () => 0.3 * (random() - 0.5));
}

/** Leaves the hidden layer's values in `activity`. */
export function valueOf(weights: Float64Array, features: Float32Array): number {
  for (let j = 0; j < HIDDEN; j++) activity[j] = weights[BIASES + j];
  for (let i = 0; i < features.length; i++) {
    const feature = features[i];
    if (feature === 0) continue;
    for (let j = 0; j < HIDDEN; j++) activity[j] += feature * weights[i * HIDDEN + j];
  }
  let value = weights[SIZE - 1];
  for (let j = 0; j < HIDDEN; j++) value += Math.max(0, activity[j]) * weights[OUTPUTS + j];
  return value;
}

/** Adds the gradient of half the squared error to `sum`. */
export function addGradient(
  sum: Float64Array,
  weights: Float64Array,
  features: Float32Array,
  target: number,
): void {
  const error = valueOf(weights, features) - target;
  sum[SIZE - 1] += error;
  for (let j = 0; j < HIDDEN; j++) {
    if (activity[j] <= 0) continue;
    sum[OUTPUTS + j] += error * activity[j];
    const delta = error * weights[OUTPUTS + j];
    sum[BIASES + j] += delta;
    for (let i = 0; i < features.length; i++) sum[i * HIDDEN + j] += delta * features[i];
  }
}

export class Optimiser {
  readonly gradient = new Float64Array(SIZE);
  readonly #mean = new Float64Array(SIZE);
  readonly #square = new Float64Array(SIZE);
  /** How much of the running square is still its starting zero. */
  #unfilled = 1;

  /** Moves the weights against the gradient, and clears it. */
  step(weights: Float64Array, rate: number): void {
    this.#unfilled *= SMOOTHING;
    for (let k = 0; k < SIZE; k++) {
      const slope = this.gradient[k];
      this.#mean[k] += (1 - MOMENTUM) * (slope - this.#mean[k]);
      this.#square[k] += (1 - SMOOTHING) * (slope * slope - this.#square[k]);
      const spread = Math.sqrt(this.#square[k] / (1 - this.#unfilled)) + 1e-8;
      weights[k] -= rate * (this.#mean[k] / spread + DECAY * weights[k]);
    }
    this.gradient.fill(0);
  }
}
