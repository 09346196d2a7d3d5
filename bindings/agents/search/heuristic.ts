// Minimax by a heuristic, which may be async although a search cannot wait.

import { keyOf } from "../../core/data.js";
import { quickStream, type Random } from "../../core/random.js";
import type { Heuristic, State } from "../../rules/rules.js";
import { type Evaluator, minimax } from "./minimax.js";
import type { Decision, Found } from "./search.js";

/** Thrown out of a search that has met an async heuristic. */
class Pending {
  constructor(readonly value: Promise<unknown>) {}
}

/** The search is repeated, with the values that it asked for, until it asks for no more. */
async function withAwaitedValues(
  search: (evaluate: Evaluator) => Found,
  evaluate: (state: State) => number | Promise<number>,
): Promise<Found> {
  const values = new Map<string, number>();
  for (;;) {
    const wanted = new Map<string, State>();
    const found = search((state) => {
      const key = keyOf(state);
      if (!values.has(key)) wanted.set(key, state);
      return values.get(key) ?? 0;
    });
    if (wanted.size === 0) return found;
    for (const [key, state] of wanted) values.set(key, await evaluate(state));
  }
}

export function minimaxBy(
  heuristic: Heuristic,
  decision: Decision,
  depth: number,
  samples: number,
): Found | Promise<Found> {
  const evaluate = (state: State): number | Promise<number> => heuristic(state, decision.seat);
  const seed = Math.floor(decision.random() * 2 ** 32);
  // The heuristic gets states that share nothing with the game's.
  const world = (random: Random): State => decision.rules.copy(decision.world(random));
  const search = (evaluator: Evaluator): Found =>
    minimax({ ...decision, world, random: quickStream(seed, 0, 0) }, depth, samples, evaluator);
  try {
    return search((state) => {
      const value = evaluate(state);
      if (value instanceof Promise) throw new Pending(value);
      return value;
    });
  } catch (thrown) {
    if (!(thrown instanceof Pending)) throw thrown;
    return thrown.value.then(() => withAwaitedValues(search, evaluate));
  }
}
