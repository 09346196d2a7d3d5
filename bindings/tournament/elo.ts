// Elo ratings by the Bradley-Terry model. Their intervals come from the profile likelihood, which
// stays right where one agent wins nearly every game and a standard error does not.

import { exp, log, log1p } from "../stats/inference/portable-math.js";

/** The share of the points that `first` took from `second`. Agents are numbered from 0. */
export interface Result {
  first: number;
  second: number;
  share: number;
  /** The independent episodes that it rests on. */
  count: number;
}

type Vector = number[];
type Solver = (right: Vector) => Vector;

const ELO_PER_LOGIT = 400 / Math.LN10;
const MAX_STEPS = 100;
const PRECISION = 1e-7;
/** In a larger field the profile takes too long, so intervals come from standard errors. */
const MOST_PROFILED = 64;
/** Keeps the fit solvable where the results cannot tell a side's advantage from an agent's. */
const SIDE_PRECISION = 1e-4;

export const eloOf = (share: number): number => ELO_PER_LOGIT * log(share / (1 - share));

export const shareOf = (elo: number): number => 1 / (1 + exp(-elo / ELO_PER_LOGIT));

const dot = (a: Vector, b: Vector): number => a.reduce((sum, value, i) => sum + value * b[i], 0);

/** Solves equations with a positive definite matrix, by Cholesky's method. It overwrites the matrix. */
function solverOf(matrix: Vector[]): Solver {
  const size = matrix.length;
  for (const [i, row] of matrix.entries()) {
    for (let j = 0; j <= i; j++) {
      for (let k = 0; k < j; k++) row[j] -= row[k] * matrix[j][k];
      row[j] = i === j ? Math.sqrt(row[j]) : row[j] / matrix[j][j];
    }
  }
  return (right) => {
    const x = [...right];
    for (let i = 0; i < size; i++) {
      for (let k = 0; k < i; k++) x[i] -= matrix[i][k] * x[k];
      x[i] /= matrix[i][i];
    }
    for (let i = size - 1; i >= 0; i--) {
      for (let k = i + 1; k < size; k++) x[i] -= matrix[k][i] * x[k];
      x[i] /= matrix[i][i];
    }
    return x;
  };
}

/** The agents that a chain of links leads to from agent 0. */
export function reachable(links: [from: number, to: number][]): Set<number> {
  const found = new Set([0]);
  for (const agent of found) for (const [from, to] of links) if (from === agent) found.add(to);
  return found;
}

/**
 * If some agents took every point from all the others, no finite ratings fit. Each agent then gets
 * one drawn game, spread over its opponents.
 */
function keptFinite(size: number, results: Result[]): Result[] {
  const scored = results.flatMap(({ first, second, share }): [number, number][] => [
    ...(share > 0 ? [[first, second] as [number, number]] : []),
    ...(share < 1 ? [[second, first] as [number, number]] : []),
  ]);
  const directions = [scored, scored.map(([a, b]): [number, number] => [b, a])];
  if (directions.every((links) => reachable(links).size === size)) return results;
  const draws = size / (2 * results.length);
  return results.map(({ share, count, ...pair }) => ({
    ...pair,
    share: (share * count + draws / 2) / (count + draws),
    count: count + draws,
  }));
}

/** The log-likelihood near some ratings, to the second order. */
interface Expansion {
  likelihood: number;
  gradient: Vector;
  solve: Solver;
}

/** The agents must all be linked by results. Ratings have a mean of 0. */
export class EloFit {
  readonly ratings: number[];
  readonly #results: Result[];
  readonly #logits: Vector;
  readonly #peak: Expansion;

  constructor(
    private readonly size: number,
    results: Result[],
    /** Also fits an advantage for being a result's `first`. It is the last of the logits. */
    private readonly hasSides = false,
  ) {
    this.#results = keptFinite(size, results);
    const equal = Array<number>(size + Number(hasSides)).fill(0);
    this.#logits = this.#walk(equal, ({ gradient, solve }) => solve(gradient));
    this.#peak = this.#expand(this.#logits);
    this.ratings = this.#logits.slice(0, size).map((logit) => ELO_PER_LOGIT * logit);
  }

  #expand(logits: Vector): Expansion {
    const gradient = logits.map(() => 0);
    // A constant in every cell fixes the mean, which the results leave free.
    const { size } = this;
    const curvature = logits.map((_, i) =>
      logits.map((__, j) => Number(i < size && j < size) / size),
    );
    if (this.hasSides) curvature[size][size] = SIDE_PRECISION;
    let likelihood = 0;
    for (const { first, second, share, count } of this.#results) {
      const lead = logits[first] - logits[second] + (this.hasSides ? logits[size] : 0);
      const odds = exp(-lead);
      const expected = 1 / (1 + odds);
      likelihood -= count * (log1p(odds) + (1 - share) * lead);
      gradient[first] += count * (share - expected);
      gradient[second] -= count * (share - expected);
      const weight = count * odds * expected ** 2;
      curvature[first][first] += weight;
      curvature[second][second] += weight;
      curvature[first][second] -= weight;
      curvature[second][first] -= weight;
      if (!this.hasSides) continue;
      gradient[size] += count * (share - expected);
      curvature[size][size] += weight;
      // The solver reads only the lower triangle.
      curvature[size][first] += weight;
      curvature[size][second] -= weight;
    }
    return { likelihood, gradient, solve: solverOf(curvature) };
  }

  /** Newton's method, in steps of at most one logit. */
  #walk(from: Vector, stepAt: (here: Expansion) => Vector): Vector {
    let logits = from;
    for (let step = 0, longest = 1; step < MAX_STEPS && longest > PRECISION; step++) {
      const moves = stepAt(this.#expand(logits));
      longest = Math.max(...moves.map(Math.abs));
      logits = logits.map((logit, i) => logit + moves[i] / Math.max(1, longest));
    }
    return logits;
  }

  #error(contrast: Vector): number {
    return ELO_PER_LOGIT * Math.sqrt(dot(contrast, this.#peak.solve(contrast)));
  }

  /** The weights of the ratings in the gap between two, or in one's distance from the mean. */
  #contrast(agent: number, other?: number): Vector {
    const less = (i: number): number =>
      other === undefined ? Number(i < this.size) / this.size : Number(i === other);
    return this.#logits.map((_, i) => Number(i === agent) - less(i));
  }

  /** Whether one rating is above another by more than `deviations` of the gap's error. */
  isAbove(agent: number, other: number, deviations: number): boolean {
    const contrast = this.#contrast(agent, other);
    const errors = (this.ratings[agent] - this.ratings[other]) / this.#error(contrast);
    // A standard error overstates the doubt about a large gap, and the profile is slow.
    return errors > deviations || (errors > 1 && this.#end(contrast, -deviations) > 0);
  }

  /** For each result, how far one more point would move a rating, or the gap between two. */
  influences(agent: number, other?: number): Vector {
    const pull = this.#peak.solve(this.#contrast(agent, other));
    return this.#results.map(({ first, second }) => pull[first] - pull[second]);
  }

  /** An end of an agent's interval, `deviations` above its rating, or below if that is negative. */
  bound(agent: number, deviations: number): number {
    return this.#end(this.#contrast(agent), deviations);
  }

  /** By Venzon and Moolgavkar's algorithm. */
  #end(contrast: Vector, deviations: number): number {
    if (this.size > MOST_PROFILED)
      return ELO_PER_LOGIT * dot(contrast, this.#logits) + deviations * this.#error(contrast);
    const target = this.#peak.likelihood - deviations ** 2 / 2;
    const logits = this.#walk(this.#logits, ({ likelihood, gradient, solve }) => {
      const [uphill, outward] = [solve(gradient), solve(contrast)];
      const room = Math.max(0, likelihood + dot(gradient, uphill) / 2 - target);
      const length = Math.sign(deviations) * Math.sqrt((2 * room) / dot(contrast, outward));
      return uphill.map((move, i) => move + length * outward[i]);
    });
    return ELO_PER_LOGIT * dot(contrast, logits);
  }
}
