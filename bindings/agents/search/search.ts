// Runs one search, by the quickest way that the rules and the heuristic allow.

import { keyOf } from "../../core/data.js";
import { refuse } from "../../core/errors.js";
import type { Heuristic, State } from "../../rules/rules.js";
import { BY_CLOCK, type Decision, type Found, MINIMAX } from "./kernel.js";
import { searchScript } from "./script-model.js";

type Link = (decision: Decision) => Found;

/** Minimax is repeated, with the values that it asked for, until it asks for no more. */
async function withAwaitedValues(decision: Decision, heuristic: Heuristic): Promise<Found> {
  const [method, budget] = decision.plan;
  if (method !== MINIMAX) return searchScript(decision);
  if (budget === BY_CLOCK) refuse("ms cannot go with an async heuristic");
  const values = new Map<string, number>();
  for (;;) {
    const wanted = new Map<string, State>();
    const found = searchScript({ ...decision, deadline: Infinity }, (state) => {
      const key = keyOf(state);
      if (!values.has(key)) wanted.set(key, state);
      return values.get(key) ?? 0;
    });
    if (wanted.size === 0) return found;
    for (const [key, state] of wanted) values.set(key, await heuristic(state, decision.seat));
  }
}

export function search(decision: Decision, heuristic?: Heuristic): Found | Promise<Found> {
  const { rules } = decision;
  const link = heuristic === rules.heuristic && (rules.compiled?.link as Link | undefined);
  if (link) return link(decision);
  if (!heuristic) return searchScript(decision);
  // The heuristic gets states that share nothing with the game's.
  if (!rules.hidden) decision.view = rules.copy(decision.view);
  try {
    return searchScript(decision, (state, seat) => {
      const value = heuristic(state, seat);
      // A search cannot wait.
      if (value instanceof Promise) throw value;
      return value;
    });
  } catch (thrown) {
    if (thrown instanceof Promise) return thrown.then(() => withAwaitedValues(decision, heuristic));
    throw thrown;
  }
}
