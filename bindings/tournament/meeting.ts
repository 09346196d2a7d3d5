// The games between two agents, and what they show.

import { DRAWS, duelColumns, LOSSES, OPPONENT_SCORE, WINS } from "../core/sides.js";
import { Differences, ROUNDING } from "../stats/counting/differences.js";
import { Moments } from "../stats/counting/moments.js";
import type { ColumnValues, Measure } from "../stats/findings.js";
import { compare, type Facts } from "../stats/inference/comparison.js";
import { signTest } from "../stats/inference/distributions.js";
import { pairedGap, type Sampling } from "../stats/inference/gaps.js";
import { type Estimate, UNKNOWN } from "../stats/inference/means.js";
import { clamp, proportion } from "../stats/intervals.js";
import type { Interval, Pairing } from "../stats/types.js";

/** A win is 1 point and a draw is half. */
export const POINTS: Measure = {
  column: "score",
  label: "share of the points",
  better: "higher",
  range: [0, 1],
};

/** Until the episodes say otherwise, results vary as if this many had been plain wins and losses. */
const PRIOR_EPISODES = 4;

/** For each of some episodes, how the first agent's games ended, and both agents' scores. */
export interface Results {
  wins: ArrayLike<number>;
  draws: ArrayLike<number>;
  losses: ArrayLike<number>;
  scores: [ArrayLike<number>, ArrayLike<number>];
  /** The first agent's share of the points, if that does not follow from its wins. */
  shares?: Float64Array;
}

/**
 * With more than two seats, first place may be worth far more than being ahead of one other seat, so
 * the points follow the scores. `reach` gives the greatest lead that an episode could have had.
 */
export function sharesByScore(results: Results, reach: (episode: number) => number): Results {
  const [own, other] = results.scores;
  const shares = Float64Array.from(own, (score, i) => {
    const lead = (score - other[i]) / reach(i);
    return Math.abs(lead) < ROUNDING ? 0.5 : clamp((1 + lead) / 2, [0, 1]);
  });
  return { ...results, shares };
}

/** Those in an agent's rows against its opponents. */
export function resultsIn(columns: ColumnValues): Results {
  const numbers = columns as Record<string, Float64Array>;
  const [wins, draws, losses] = [WINS, DRAWS, LOSSES].map((name) => numbers[name]);
  return { wins, draws, losses, scores: [numbers.score, numbers[OPPONENT_SCORE]] };
}

/** The rows of side 0 as if `side` had played only `other`. Unchanged if the table had no third party. */
export function duelIn(columns: ColumnValues, side: number, other: number): ColumnValues {
  const [wins, draws, losses, score, others] = duelColumns(side, other).map(
    (name) => columns[name],
  );
  if (!wins) return columns;
  return {
    ...columns,
    [WINS]: wins,
    [DRAWS]: draws,
    [LOSSES]: losses,
    score,
    [OPPONENT_SCORE]: others,
  };
}

export class Meeting {
  /** The first agent's results. */
  wins = 0;
  draws = 0;
  losses = 0;
  /** Every episode was the same, and used no chance. */
  repeats = false;
  /** The first agent's share of an episode's points, minus the second's. */
  readonly #leads = new Differences();
  #points = 0;
  readonly #scores = [new Moments(), new Moments()];

  constructor(
    readonly first: string,
    readonly second: string,
  ) {}

  add({ wins, draws, losses, scores, shares: given }: Results): void {
    const shares = given ?? new Float64Array(wins.length);
    for (let i = 0; i < shares.length; i++) {
      if (!given) shares[i] = (wins[i] + draws[i] / 2) / (wins[i] + draws[i] + losses[i]);
      const games = wins[i] + draws[i] + losses[i];
      this.#points += given ? given[i] * games : wins[i] + draws[i] / 2;
      this.wins += wins[i];
      this.draws += draws[i];
      this.losses += losses[i];
    }
    this.#leads.addPairs(
      shares,
      shares.map((share) => 1 - share),
    );
    for (const [side, own] of scores.entries()) {
      for (let i = 0; i < own.length; i++)
        if (!Number.isNaN(own[i])) this.#scores[side].add(own[i]);
    }
  }

  get episodes(): number {
    return this.#leads.count;
  }

  get share(): number {
    return this.#points / (this.wins + this.draws + this.losses);
  }

  involves(agent: string): boolean {
    return this.first === agent || this.second === agent;
  }

  /** The results as one of the two agents sees them. */
  seenBy(agent: string): Pairing {
    const { first, second, episodes, wins, draws, losses, share } = this;
    const [own, other] = this.#scores.map(({ mean }) => mean);
    return agent === first
      ? {
          agent,
          opponent: second,
          episodes,
          wins,
          draws,
          losses,
          share,
          score: own,
          opponentScore: other,
        }
      : {
          agent,
          opponent: first,
          episodes,
          wins: losses,
          draws,
          losses: wins,
          share: 1 - share,
          score: other,
          opponentScore: own,
        };
  }

  /** The spread of the shares, and what it would be if every episode were a plain win or loss. */
  get spreads(): [seen: number, plain: number] {
    const { count, deviation } = this.#leads;
    return [((count - 1) * deviation ** 2) / 4, count * this.share * (1 - this.share)];
  }

  #estimate(sampling: Sampling): Estimate {
    const leads = this.#leads;
    const { count, positive, negative, largest, mean, deviation } = leads;
    if (this.repeats && sampling !== "exact") return UNKNOWN;
    const estimate = pairedGap(leads, 1, sampling);
    if (sampling !== "fixed" || count < 2) return estimate;
    const squares = count * mean ** 2 + (count - 1) * deviation ** 2;
    const isOneSize = squares > (1 - 1e-9) * (positive + negative) * largest ** 2;
    const games = count / dispersionOf([this]);
    return {
      pValue: isOneSize ? signTest(positive, negative) : estimate.pValue,
      interval(errorRate) {
        const { interval } = proportion(((1 + mean) / 2) * games, games, errorRate);
        return interval.map((share) => 2 * share - 1) as Interval;
      },
    };
  }

  /** `tests` is the number of comparisons that share the error rate. */
  facts(tests: number, sampling: Sampling): Facts {
    const { count, mean, deviation, positive, negative } = this.#leads;
    return compare(
      {
        agents: [this.first, this.second],
        count,
        gap: { ...this.#estimate(sampling), mean, deviation },
        greater: [positive, negative],
        identical: positive + negative === 0,
      },
      POINTS,
      tests,
      sampling,
    );
  }
}

/**
 * The variance of an episode, relative to a plain win or loss. Draws and paired games lower it. Each
 * meeting weighs by its influence on the figure in question.
 */
export function dispersionOf(meetings: Meeting[], influences = [1]): number {
  let [seen, plain, heaviest] = [0, 0, 0];
  for (const [i, { repeats, spreads }] of meetings.entries()) {
    const weight = influences[i] ** 2;
    heaviest = Math.max(heaviest, weight);
    if (repeats) continue;
    seen += weight * spreads[0];
    plain += weight * spreads[1];
  }
  const prior = (heaviest * PRIOR_EPISODES) / 4;
  return (seen + prior) / (plain + prior);
}
