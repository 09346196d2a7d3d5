import { InputError } from "../core/errors.js";
import type { Setup } from "../core/game.js";
import { eloIn, parseWithin } from "../experiment/within.js";
import { beats, Margin } from "../stats/decisions.js";
import type { Measure, Within } from "../stats/findings.js";
import type { Facts } from "../stats/inference/comparison.js";
import type { Sampling } from "../stats/inference/gaps.js";
import { shareOf } from "./elo.js";

/** An experiment's `within`: in scores, or with `inPoints` as a gap between shares of the points. */
export function marginOf(setup: Setup, inPoints = false): Within | undefined {
  const { within, game, agents, opponents } = setup;
  if (within === undefined) return undefined;
  const elo = eloIn(within);
  const [low, high] = game.placeScores ?? [0, 1];
  const isHeadToHead =
    game.scoring === "places" && (opponents ? agents.length === 1 : agents.length > 1);
  if (elo !== undefined && !isHeadToHead) {
    throw new InputError("a margin in Elo is for agents that meet in a game that is won or lost");
  }
  const { amount, relative } =
    elo === undefined
      ? parseWithin(within)
      : { amount: (2 * shareOf(elo) - 1) * (high - low), relative: false };
  if (isHeadToHead && !relative && amount >= high - low) {
    throw new InputError(
      `within ${within} is more than any gap in these scores: for a gap in Elo, write ${within}elo`,
    );
  }
  return { amount: inPoints && !relative ? amount / (high - low) : amount, relative };
}

/** Says which meetings of two agents need more games, in a run until known. */
export class Goal {
  sampling: Sampling;
  #looks = 0;
  readonly #margin: Margin;
  readonly #first: string;

  /** A margin in percent is a share of `typical`. */
  constructor(
    private readonly setup: Setup,
    measure: Measure,
    typical: () => number,
  ) {
    const { until, agents } = setup;
    this.#margin = new Margin(measure, typical, marginOf(setup, true));
    this.#first = agents[0].label;
    this.sampling = until ? "sequential" : "fixed";
  }

  look(atLimit: boolean): void {
    // A run that ends at its first look had a fixed size after all.
    if (atLimit) this.sampling = this.#looks === 0 ? "fixed" : "at limit";
    this.#looks++;
  }

  /** Whether the gap is shown to be too small to matter. */
  isTie(facts: Facts): boolean {
    return this.setup.within !== undefined && this.#margin.close(facts);
  }

  isSettled(facts: Facts): boolean {
    return facts.outcome === "better" || Boolean(facts.exact) || this.isTie(facts);
  }

  /** Whether a comparison of the first agent shows what is required of it. */
  passes(facts: Facts): boolean {
    return this.setup.require === "better"
      ? beats(facts, this.#first)
      : this.#margin.notBehind(this.#first, facts);
  }

  /** Of the first agent's comparisons, those that a requirement still waits for. */
  awaited(own: Facts[]): Facts[] {
    const fails = (facts: Facts): boolean =>
      this.setup.require === "better"
        ? this.isSettled(facts)
        : Boolean(facts.exact) || this.#margin.behind(this.#first, facts);
    const open = own.filter((facts) => !this.passes(facts));
    return open.some(fails) ? [] : open;
  }
}
