// From the meetings of agents to their ratings, and to who is best.

import { InputError } from "../core/errors.js";
import { beats, involves } from "../stats/decisions.js";
import type { Facts } from "../stats/inference/comparison.js";
import { criticalValue } from "../stats/inference/distributions.js";
import type { Sampling } from "../stats/inference/gaps.js";
import { nominalErrorRate } from "../stats/inference/sequential.js";
import { ERROR_RATE } from "../stats/intervals.js";
import type { Comparison, League, Rating, Summary } from "../stats/types.js";
import { EloFit, reachable } from "./elo.js";
import { dispersionOf, Meeting } from "./meeting.js";
import { meetingVerdict, standingsVerdict } from "./verdict.js";

export type Standings = League & Pick<Summary, "verdict" | "best" | "comparisons">;

/** With few upsets a profile interval misses up to a point more often than it should. */
const RATING_ERROR_RATE = ERROR_RATE - 0.01;

/** The agents of a game that is won or lost, in the order of their ratings. */
export class Ladder {
  /** The highest rating first. */
  readonly order: string[];
  /** One for each meeting. */
  readonly facts: Facts[];
  readonly #fit: EloFit;
  readonly #places: Map<string, number>;
  readonly #own: Map<string, Meeting[]>;
  readonly #tests: number;

  /**
   * `studies` is the number of ladders that share the error rate. `overlap` is the number of an
   * agent's meetings that one game counts for. Their results may be as good as one.
   */
  constructor(
    readonly meetings: Meeting[],
    private readonly sampling: Sampling,
    studies = 1,
    private readonly overlap = 1,
  ) {
    // Sorted, so that the order in which the agents were named cannot change even a rounding.
    const agents = [...new Set(meetings.flatMap(({ first, second }) => [first, second]))].sort();
    this.#places = new Map(agents.map((agent, i) => [agent, i]));
    this.#own = new Map(
      agents.map((agent) => [agent, meetings.filter((each) => each.involves(agent))]),
    );
    const results = meetings.map(({ first, second, share, episodes, repeats }) => ({
      first: this.#places.get(first)!,
      second: this.#places.get(second)!,
      share,
      count: repeats ? 1 : episodes,
    }));
    const linked = reachable(
      results.flatMap(
        ({ first, second }) =>
          [
            [first, second],
            [second, first],
          ] as [number, number][],
      ),
    );
    const apart = agents.find((_, i) => !linked.has(i));
    if (apart !== undefined) {
      throw new InputError(
        `no chain of games links ${agents[0]} with ${apart}, so they cannot be rated together`,
      );
    }
    this.#fit = new EloFit(agents.length, results);
    this.order = agents.toSorted((a, b) => Math.round(1e6 * (this.#elo(b) - this.#elo(a))));
    this.#tests = (studies * agents.length * (agents.length - 1)) / 2;
    this.facts = meetings.map((meeting) => meeting.facts(studies * meetings.length, sampling));
  }

  #elo(agent: string): number {
    return this.#fit.ratings[this.#places.get(agent)!];
  }

  /** The standard errors that an interval on these agents' ratings spans, to each side. */
  #deviations(agents: string[], errorRate: number): number {
    const own = agents.map((agent) => this.#own.get(agent)!);
    const totals = own.map((meetings) => meetings.reduce((sum, { episodes }) => sum + episodes, 0));
    const count = Math.min(...totals);
    const [place, other] = agents.map((agent) => this.#places.get(agent)!);
    const dispersion = dispersionOf(this.meetings, this.#fit.influences(place, other));
    const rate = this.sampling === "fixed" ? errorRate : nominalErrorRate(errorRate, count);
    return criticalValue(rate, count) * Math.sqrt(this.overlap * dispersion);
  }

  /** Whether the first agent's rating is shown to be the higher. Two agents need no ratings for that. */
  isAbove(agent: string, other: string): boolean {
    const gap = this.#elo(agent) - this.#elo(other);
    if (this.order.length === 2) return beats(this.facts[0], agent);
    if (this.sampling === "exact") return gap > 1e-3;
    const [own, rival] = [agent, other].map((each) => this.#places.get(each)!);
    const errorRate = ERROR_RATE / this.#tests;
    return gap > 0 && this.#fit.isAbove(own, rival, this.#deviations([agent, other], errorRate));
  }

  /** The agents that are shown to beat this one when they meet. */
  losesTo(agent: string): string[] {
    return this.facts.flatMap(({ outcome, leader, trailer }) =>
      outcome === "better" && trailer === agent ? leader : [],
    );
  }

  /** The agents that the leader is not shown to be ahead of, by rating or when they meet. */
  contenders(): string[] {
    const [top, ...rest] = this.order;
    const beaten = this.facts.filter((facts) => beats(facts, top));
    return rest.filter(
      (other) => !beaten.some((facts) => involves(facts, other)) && !this.isAbove(top, other),
    );
  }

  #rating(agent: string): Rating {
    const own = this.#own.get(agent)!.map((meeting) => meeting.seenBy(agent));
    const deviations = this.#deviations([agent], RATING_ERROR_RATE);
    const end = (side: number, perfect: number): number | null =>
      this.sampling === "exact" || own.every(({ share }) => share === perfect)
        ? null
        : this.#fit.bound(this.#places.get(agent)!, side * deviations);
    const score = own.reduce((sum, each) => sum + each.score, 0) / own.length;
    return { agent, elo: this.#elo(agent), low: end(-1, 0), high: end(1, 1), score };
  }

  standings(): Standings {
    const { order, meetings } = this;
    const [top] = order;
    const comparisons = this.facts.map((facts, i): Comparison => ({
      ...facts,
      verdict: meetingVerdict(facts, meetings[i].seenBy(facts.leader)),
    }));
    const [close, stronger] = [this.contenders(), this.losesTo(top)];
    const ratings = order.map((agent) => this.#rating(agent));
    const shareOf = (agent: string, other: string): number | null =>
      (agent === other
        ? undefined
        : this.#own.get(agent)!.find((each) => each.involves(other))
      )?.seenBy(agent).share ?? null;
    return {
      verdict: standingsVerdict(ratings, comparisons, close, stronger),
      best: close.length + stronger.length === 0 ? top : null,
      comparisons,
      ratings,
      crossTable: order.map((agent) => order.map((other) => shareOf(agent, other))),
      pairings: meetings.map((meeting, i) => meeting.seenBy(comparisons[i].leader)),
    };
  }
}

export interface LoggedGame {
  first: string;
  second: string;
  /** The first player's: 1 for a win, 0.5 for a draw and 0 for a loss. A list is of games that depend on each other. */
  points: number | number[];
}

/** Rates the players of a log of independent games. Not every pair need have met. */
export function rateGames(games: Iterable<LoggedGame>): Standings {
  const meetings = new Map<string, Meeting>();
  for (const { first, second, points } of games) {
    if (first === second) continue;
    const names = [first, second].sort();
    const key = JSON.stringify(names);
    if (!meetings.has(key)) meetings.set(key, new Meeting(names[0], names[1]));
    const meeting = meetings.get(key)!;
    const shares = (Array.isArray(points) ? points : [points]).map((own) =>
      first === meeting.first ? own : 1 - own,
    );
    const [wins, draws, losses] = [1, 0.5, 0].map(
      (result) => shares.filter((share) => share === result).length,
    );
    const share = (wins + draws / 2) / shares.length;
    meeting.add({ wins: [wins], draws: [draws], losses: [losses], scores: [[share], [1 - share]] });
  }
  if (meetings.size === 0) throw new InputError("no game is between two different players");
  return new Ladder([...meetings.values()], "fixed").standings();
}
