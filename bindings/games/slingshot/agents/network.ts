// The learned agents' network: one hidden layer of rectifiers, fitted with Adam. It uses only
// arithmetic and square roots, which every runtime rounds alike.

import type { Random } from "../../../core/random.js";

/** The weights are a row of HIDDEN for each feature, then the biases, the outputs and their bias. */
export const HIDDEN = 32;

const MOMENTUM = 0.9;
const SMOOTHING = 0.999;
const DECAY = 0.02;

const activity = new Float64Array(HIDDEN);
const deltas = new Float64Array(HIDDEN);

export function randomWeights(random: Random, features: number): Float64Array {
  return Float64Array.from({ length: (features + 2) * HIDDEN + 1 }, () => 0.3 * (random() - 0.5));
}

/** Leaves the hidden layer's values in `activity`. */
export function valueOf(weights: Float64Array, features: Float32Array): number {
  const biases = features.length * HIDDEN;
  const outputs = biases + HIDDEN;
  for (let j = 0; j < HIDDEN; j++) activity[j] = weights[biases + j];
  for (let i = 0; i < features.length; i++) {
    const feature = features[i];
    if (feature === 0) continue;
    for (let j = 0; j < HIDDEN; j++) activity[j] += feature * weights[i * HIDDEN + j];
  }
  let value = weights[outputs + HIDDEN];
  for (let j = 0; j < HIDDEN; j++) value += Math.max(0, activity[j]) * weights[outputs + j];
  return value;
}

/** Adds to `sum` the gradient of half the squared error or, with a logistic `link`, of the log loss. */
export function addGradient(
  sum: Float64Array,
  weights: Float64Array,
  features: Float32Array,
  target: number,
  link = (value: number): number => value,
): void {
  const biases = features.length * HIDDEN;
  const outputs = biases + HIDDEN;
  const error = link(valueOf(weights, features)) - target;
  sum[outputs + HIDDEN] += error;
  for (let j = 0; j < HIDDEN; j++) {
    deltas[j] = activity[j] > 0 ? error * weights[outputs + j] : 0;
    sum[outputs + j] += error * Math.max(0, activity[j]);
    sum[biases + j] += deltas[j];
  }
  for (let i = 0; i < features.length; i++) {
    const feature = features[i];
    if (feature === 0) continue;
    for (let j = 0; j < HIDDEN; j++) sum[i * HIDDEN + j] += deltas[j] * feature;
  }
}

export class Optimiser {
  readonly gradient: Float64Array;
  readonly #mean: Float64Array;
  readonly #square: Float64Array;
  /** How much of the running square is still its starting zero. */
  #unfilled = 1;

  constructor(size: number) {
    this.gradient = new Float64Array(size);
    this.#mean = new Float64Array(size);
    this.#square = new Float64Array(size);
  }

  /** Moves the weights against the gradient, and clears it. */
  step(weights: Float64Array, rate: number): void {
    this.#unfilled *= SMOOTHING;
    for (let k = 0; k < weights.length; k++) {
      const slope = this.gradient[k];
      this.#mean[k] += (1 - MOMENTUM) * (slope - this.#mean[k]);
      this.#square[k] += (1 - SMOOTHING) * (slope * slope - this.#square[k]);
      const spread = Math.sqrt(this.#square[k] / (1 - this.#unfilled)) + 1e-8;
      weights[k] -= rate * (this.#mean[k] / spread + DECAY * weights[k]);
    }
    this.gradient.fill(0);
  }
}
