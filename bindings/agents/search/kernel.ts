// The binding of assembly/search, which holds all the searches. It plays any rules through a model.

import searchText from "#build/wasm/search";
import type * as SearchExports from "#build/kernels/search";
import { wasmModule } from "../../core/wasm.js";
import type { Rules } from "../../rules/rules.js";
import { now } from "../watch.js";

export const MINIMAX = 1;
export const MONTE_CARLO = 2;
export const MCTS = 3;
export const CAREFUL_MCTS = 4;

/** The budget of a search that only its deadline ends. */
export const BY_CLOCK = 2 ** 30;

/** A search, as the kernel's `search` takes it. */
export type Plan = [method: number, budget: number, setting: number, rollout: number];

/** One move to choose. */
export interface Decision {
  rules: Rules;
  /** What the seat can see. */
  view: unknown;
  seat: number;
  /** The number of legal moves. */
  count: number;
  /** From 0 up to 1. It seeds all that the search draws. */
  seed: number;
  plan: Plan;
  /** When to stop, by the clock `now`. */
  deadline: number;
  /** Whether every move needs its value, and not only the best one. */
  wantsValues: boolean;
}

/** What a search found, by the moves' places among the legal ones. */
export interface Found {
  best: number;
  values: number[];
}

/** The clock is read about this often, in milliseconds. */
const TICK = 0.1;
const MAX_STEPS = 4096;

const newSearch = wasmModule<typeof SearchExports>(searchText);

export class Kernel {
  readonly exports: typeof SearchExports;
  #heartbeat?: () => void;
  #deadline = Infinity;
  #lastTick = 0;
  #steps = 1;

  /** They have the functions of chance/chance.ts and of model.ts in assembly/search, except `tick`. */
  constructor(chance: object, model: object) {
    const tick = (): number => {
      const time = now();
      this.#heartbeat!();
      if (time >= this.#deadline) return 0;
      const steps = time - this.#lastTick < TICK ? 2 * this.#steps : this.#steps >> 1;
      this.#lastTick = time;
      return (this.#steps = Math.min(steps || 1, MAX_STEPS));
    };

    this.exports = newSearch({ chance, model: { ...model, tick } } as WebAssembly.Imports);
  }

  /** Sets the game and the clock for the searches that follow. */
  prepare(rules: Rules, hasHeuristic: boolean, deadline = Infinity): void {
    this.#heartbeat = rules.heartbeat;
    this.#deadline = deadline;
    this.#steps = 1;
    this.exports.describe(rules.seats, ...rules.range, rules.hidden, hasHeuristic);
  }

  search(decision: Decision, hasHeuristic: boolean): Found {
    const { rules, seat, count, seed, plan, deadline, wantsValues } = decision;
    const { begin, search, valueOf } = this.exports;
    this.prepare(rules, hasHeuristic, deadline);
    begin(seat, count, seed, wantsValues);
    const best = search(...plan);
    return { best, values: wantsValues ? Array.from({ length: count }, (_, i) => valueOf(i)) : [] };
  }
}
