import type { Setup } from "../core/game.js";
import { parseWithin } from "../experiment/within.js";
import { beats, Margin } from "../stats/decisions.js";
import type { Measure } from "../stats/findings.js";
import type { Facts } from "../stats/inference/comparison.js";
import type { Sampling } from "../stats/inference/gaps.js";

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
    const { within, until, agents } = setup;
    this.#margin = new Margin(
      measure,
      typical,
      within === undefined ? undefined : parseWithin(within),
    );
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
