// CMA-ES for noisy scores, within a budget of episodes. Its state follows from its arguments and
// the scores that it was told, so telling it the same scores again restores it.

import { exp, log } from "../stats/inference/portable-math.js";
import { AGENT_STREAM, type Random, randomStream } from "../core/random.js";
import type { Settings } from "../core/values.js";
import { Cma, dot } from "./cma.js";
import { clamp, type Domains, Space } from "./space.js";

/** Candidates, which all play the same episodes. */
export interface Generation {
  candidates: Settings[];
  episodes: number;
}

/** A candidate's total over each half of its episodes. Higher is better. */
export type Halves = [number, number];

export interface Problem {
  domains: Domains;
  start: Settings;
  /** In episodes. */
  budget: number;
  seed: number;
  /** The episodes that repay the cost of setting a candidate up, such as a table to fill. */
  worthwhile?: number;
}

/** The rank correlation between the halves that the effort is steered to. */
const TARGET_AGREEMENT = 0.6;
const STEERING = 1;
const SMOOTHING = 0.3;
/** Noise alone would shrink the steps, and with them the differences that there are to see. */
const SLOWEST_LEARNING = 0.25;
/** More candidates average noise out better than more episodes do, up to about this many times. */
const MAX_POPULATION_GROWTH = 4;
/** For each coordinate, in a whole search. */
const MAX_CANDIDATES = 1000;
/** And one more for each coordinate. No generation takes more than its share of the budget. */
const MIN_GENERATIONS = 15;
/** For one candidate, which bounds the memory. */
const MAX_EPISODES = 100_000;
const MAX_DEVIATION = 1 / 3;
const MIN_DEVIATION = 1e-12;
/** In cells: a whole number or a choice still tries its neighbour in a few candidates of 100. */
const MIN_CELL_DEVIATION = 0.25;
/** In deviations: finer digits would say nothing. */
const PRECISION = 1 / 60;
/** The average of the means gives most of its weight to about the last 1 in this many. */
const RECENCY = 4;

/** From 0 for the highest. Ties share the mean of their ranks. */
const ranksOf = (values: number[]): number[] =>
  values.map((own) =>
    values.reduce((rank, other) => rank + (Math.sign(other - own) + 1) / 2, -0.5),
  );

/** Spearman's. */
function rankCorrelation(halves: Halves[]): number {
  const [a, b] = [0, 1].map((half) =>
    ranksOf(halves.map((both) => both[half])).map((rank) => rank - (halves.length - 1) / 2),
  );
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) || 0;
}

const leastPopulation = (coordinates: number): number =>
  Math.max(6, 4 + Math.floor(3 * log(coordinates)));

/** What the smallest generation costs. */
export const leastBudget = (domains: Domains): number =>
  2 * leastPopulation(new Space(domains, {}).start.length);

export class Optimiser {
  readonly #domains: Domains;
  readonly #space: Space;
  readonly #cma: Cma;
  readonly #random: Random;
  readonly #leastPopulation: number;
  readonly #leastEpisodes: number;
  readonly #maxEffort: number;
  #left: number;
  /** A generation's episodes, as a multiple of the least. */
  #effort = 1;
  #agreement = TARGET_AGREEMENT;
  #average: number[];
  #averaged = 0;
  #candidates: Settings[] = [];
  #betterHalf: Settings[] = [];

  constructor({ domains, start, budget, seed, worthwhile = 0 }: Problem) {
    this.#domains = domains;
    this.#space = new Space(domains, start);
    const n = this.#space.start.length;
    this.#cma = new Cma(this.#space.start, clamp(0.5 / Math.sqrt(n), 0.1, 0.3));
    this.#confine();
    this.#random = randomStream(seed, 0, AGENT_STREAM);
    this.#average = this.#cma.mean;
    this.#left = budget;
    this.#leastPopulation = leastPopulation(n);
    const most = budget / (MIN_GENERATIONS + n) / this.#leastPopulation;
    this.#leastEpisodes = Math.max(2, budget / (MAX_CANDIDATES * n), Math.min(worthwhile, most));
    this.#maxEffort = Math.max(1, most / this.#leastEpisodes);
  }

  /** Its estimate of the best values: no lucky candidate, but the average of its recent means. */
  get best(): Settings {
    const best = this.#decode(this.#average);
    for (const [name, domain] of Object.entries(this.#domains)) {
      if ("choices" in domain || ![domain.min, domain.max].includes(best[name] as number)) continue;
      // Play often changes abruptly on a bound, as a weight of 0 does. So a good candidate must have been there.
      const tried = this.#betterHalf.map((candidate) => candidate[name] as number);
      if (tried.length > 0)
        best[name] = (best[name] === domain.min ? Math.min : Math.max)(...tried);
    }
    return best;
  }

  /** Undefined once the budget is spent. */
  ask(): Generation | undefined {
    const effort = Math.min(this.#effort, this.#maxEffort);
    const growth = Math.min(MAX_POPULATION_GROWTH, effort);
    const size = Math.round(this.#leastPopulation * growth);
    const wanted = Math.min(MAX_EPISODES, (this.#leastEpisodes * effort) / growth);
    const affordable = this.#left / size;
    // A small last generation would be the noisiest, so the one before takes what is left.
    const episodes = 2 * Math.floor((affordable < 1.5 * wanted ? affordable : wanted) / 2);
    if (episodes === 0) return undefined;
    this.#left -= size * episodes;
    this.#candidates = this.#cma.ask(size, this.#random).map((point) => this.#decode(point));
    return { candidates: this.#candidates, episodes };
  }

  tell(halves: Halves[]): void {
    const totals = halves.map(([a, b]) => a + b);
    const agreement = rankCorrelation(halves);
    this.#agreement += SMOOTHING * (agreement - this.#agreement);
    const effort = this.#effort * exp(STEERING * (TARGET_AGREEMENT - agreement));
    this.#effort = clamp(effort, 1, 2 * this.#maxEffort);
    if (totals.every((total) => total === totals[0])) {
      // On a plateau, look further.
      this.#cma.scale(this.#cma.mean.map(() => 1.5));
    } else {
      const rate = clamp(this.#agreement / TARGET_AGREEMENT, SLOWEST_LEARNING, 1);
      const ranks = ranksOf(totals);
      this.#cma.tell(ranks, rate);
      this.#betterHalf = this.#candidates.filter((_, i) => ranks[i] < (ranks.length - 1) / 2);
    }
    this.#confine();

    // While the ranks are clear the mean is moving on, and its past is no help.
    this.#averaged = this.#agreement > (1 + TARGET_AGREEMENT) / 2 ? 1 : this.#averaged + 1;
    const weight = Math.min(1, RECENCY / this.#averaged);
    this.#average = this.#average.map((x, i) => x + weight * (this.#cma.mean[i] - x));
  }

  #decode(point: number[]): Settings {
    const precisions = this.#cma.deviations.map((deviation) => PRECISION * deviation);
    return this.#space.decode(point, precisions);
  }

  /** Keeps an idle parameter from spreading without end, and a discrete one from getting stuck. */
  #confine(): void {
    const { cells } = this.#space;
    const cma = this.#cma;
    cma.mean = cma.mean.map((x, i) => {
      const cell = cells[i];
      return cell ? clamp(x, cell(0) / 2, 1 - cell(1) / 2) : x;
    });
    cma.scale(
      cma.deviations.map((deviation, i) => {
        const least = MIN_CELL_DEVIATION * (cells[i]?.(cma.mean[i]) ?? 0);
        return clamp(deviation, Math.max(least, MIN_DEVIATION), MAX_DEVIATION) / deviation;
      }),
    );
  }
}
