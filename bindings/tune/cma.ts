// CMA-ES with active covariance update, after Hansen's tutorial (arXiv:1604.00772), on a Cholesky
// factor in place of eigenvectors. `exp` and `log` are WASM's, since runtimes may round Math's
// differently, and one last bit would lead to other candidates.

import { exp, log } from "../stats/inference/portable-math.js";
import type { Random } from "../core/random.js";

type Vector = number[];

/** Added to the diagonal, as a share of it, so that rounding leaves the matrix positive definite. */
const JITTER = 1e-12;

export const sum = (values: Vector): number => values.reduce((total, value) => total + value, 0);
export const dot = (a: Vector, b: Vector): number => a.reduce((total, x, i) => total + x * b[i], 0);
const effectiveCount = (weights: Vector): number =>
  (sum(weights) * sum(weights)) / dot(weights, weights);

/** Marsaglia's polar method. */
function normal(random: Random): number {
  const [x, y] = [2 * random() - 1, 2 * random() - 1];
  const square = x * x + y * y;
  return square > 0 && square < 1 ? x * Math.sqrt((-2 * log(square)) / square) : normal(random);
}

/** The rows of the lower triangle. */
function cholesky(matrix: Vector[]): Vector[] {
  const factor: Vector[] = [];
  for (const [i, entries] of matrix.entries()) {
    const row: Vector = [];
    for (let j = 0; j < i; j++) row.push((entries[j] - dot(row, factor[j])) / factor[j][j]);
    factor.push([...row, Math.sqrt(Math.max(entries[i] - dot(row, row), JITTER * entries[i]))]);
  }
  return factor;
}

/** Under the tutorial's names. */
interface Constants {
  /** By rank. */
  weights: Vector;
  cs: number;
  ds: number;
  cc: number;
  c1: number;
  cmu: number;
}

/** For `size` samples in `n` dimensions. */
function constants(n: number, size: number): Constants {
  const raw = Array.from({ length: size }, (_, rank) => log((size + 1) / 2 / (rank + 1)));
  const [good, bad] = [raw.filter((w) => w > 0), raw.filter((w) => w < 0)];
  const mu = effectiveCount(good);
  const cs = (mu + 2) / (n + mu + 5);
  const ds = 1 + cs + 2 * Math.max(0, Math.sqrt((mu - 1) / (n + 1)) - 1);
  const cc = (4 + mu / n) / (n + 4 + (2 * mu) / n);
  const c1 = 2 / ((n + 1.3) * (n + 1.3) + mu);
  const cmu = Math.min(1 - c1, (2 * (mu - 1.75 + 1 / mu)) / ((n + 2) * (n + 2) + mu));
  const negative = Math.min(
    1 + c1 / cmu,
    1 + (2 * effectiveCount(bad)) / (mu + 2),
    (1 - c1 - cmu) / (n * cmu),
  );
  const weights = raw.map((w) => (w > 0 ? w / sum(good) : (-negative * w) / sum(bad)));
  return { weights, cs, ds, cc, c1, cmu };
}

/** A normal distribution that moves towards its best samples. */
export class Cma {
  /** With the step size in it. */
  #covariance: Vector[];
  #stepPath: Vector;
  #covariancePath: Vector;
  /** The last samples: standard normal, and as steps from the mean. */
  #normals: Vector[] = [];
  #steps: Vector[] = [];

  constructor(
    public mean: Vector,
    deviation: number,
  ) {
    this.#covariance = mean.map((_, i) =>
      mean.map((__, j) => (i === j ? deviation * deviation : 0)),
    );
    this.#stepPath = mean.map(() => 0);
    this.#covariancePath = mean.map(() => 0);
  }

  get deviations(): Vector {
    return this.#covariance.map((row, i) => Math.sqrt(row[i]));
  }

  /** Stretches the distribution along each axis. */
  scale(factors: Vector): void {
    this.#covariance = this.#covariance.map((row, i) =>
      row.map((c, j) => c * factors[i] * factors[j]),
    );
    this.#covariancePath = this.#covariancePath.map((p, i) => p * factors[i]);
  }

  ask(size: number, random: Random): Vector[] {
    const factor = cholesky(this.#covariance);
    this.#normals = Array.from({ length: size }, () => this.mean.map(() => normal(random)));
    this.#steps = this.#normals.map((z) => factor.map((row) => dot(row, z)));
    return this.#steps.map((step) => step.map((y, i) => this.mean[i] + y));
  }

  /**
   * Takes each sample's rank, from 0 for the best; those that tie have the mean of their ranks.
   * `rate`, up to 1, slows the learning of the step size and the shape.
   */
  tell(ranks: Vector, rate: number): void {
    const n = this.mean.length;
    const { weights: byRank, cs, ds, cc, ...full } = constants(n, ranks.length);
    const [c1, cmu] = [rate * full.c1, rate * full.cmu];
    const shared = (weights: Vector): Vector =>
      ranks.map((rank) => {
        const ties = ranks.filter((other) => other === rank).length;
        return sum(weights.slice(rank - (ties - 1) / 2, rank + (ties + 1) / 2)) / ties;
      });
    const weights = shared(byRank);
    const parents = shared(byRank.map((w) => Math.max(0, w)));
    const root = Math.sqrt(effectiveCount(parents));
    const recombine = (samples: Vector[]): Vector =>
      this.mean.map((_, i) => sum(samples.map((sample, s) => parents[s] * sample[i])));
    const cumulate = (path: Vector, c: number, move: Vector): Vector =>
      path.map((p, i) => (1 - c) * p + Math.sqrt(c * (2 - c)) * root * move[i]);

    const move = recombine(this.#steps);
    this.mean = this.mean.map((m, i) => m + move[i]);
    this.#stepPath = cumulate(this.#stepPath, cs, recombine(this.#normals));
    const length =
      Math.sqrt(dot(this.#stepPath, this.#stepPath) / n) / (1 - 1 / (4 * n) + 1 / (21 * n * n));
    // While the step size is catching up, a long path says nothing about the shape.
    const steady = length < 1.4 + 2 / (n + 1);
    const path = cumulate(this.#covariancePath, cc, steady ? move : move.map(() => 0));
    this.#covariancePath = path;

    const kept = 1 - c1 - cmu * sum(weights);
    const shares = weights.map(
      (w, s) => cmu * (w > 0 ? w : (w * n) / dot(this.#normals[s], this.#normals[s])),
    );
    this.#covariance = this.#covariance.map((row, i) =>
      row.map(
        (c, j) =>
          kept * c +
          c1 * path[i] * path[j] +
          this.#steps.reduce((total, y, s) => total + shares[s] * y[i] * y[j], 0),
      ),
    );
    const growth = exp(Math.min(1, rate * (cs / ds) * (length - 1)));
    this.scale(this.mean.map(() => growth));
  }
}
