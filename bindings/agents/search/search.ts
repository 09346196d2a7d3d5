// Runs one search, by the quickest way that the rules and the heuristic allow.

import { keyOf } from "../../core/data.js";
import { InputError } from "../../core/errors.js";
import type { Heuristic, State } from "../../rules/rules.js";
import { type Decision, type Found, MINIMAX } from "./kernel.js";
import { searchScript } from "./script-model.js";

type Link = (decision: Decision) => Found;

/** The search is repeated, with the values that it asked for, until it asks for no more. */
async function withAwaitedValues(decision: Decision, heuristic: Heuristic): Promise<Found> {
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

/** A heuristic may be async, although a search cannot wait. */
function searchBy(heuristic: Heuristic, given: Decision, isTimed: boolean): Found | Promise<Found> {
  const { rules, view, plan } = given;
  // The heuristic gets states that share nothing with the game's.
  const decision = rules.hidden ? given : { ...given, view: rules.copy(view) };
  try {
    return searchScript(decision, (state, seat) => {
      const value = heuristic(state, seat);
      if (value instanceof Promise) throw value;
      return value;
    });
  } catch (thrown) {
    if (!(thrown instanceof Promise)) throw thrown;
    return thrown.then(() => {
      if (plan[0] !== MINIMAX) return searchScript(decision);
      if (isTimed) throw new InputError("with an async heuristic, minimax takes depth and not ms");
      return withAwaitedValues(decision, heuristic);
    });
  }
}

/** `isTimed` says that only the deadline ends it. */
export function search(
  decision: Decision,
  heuristic: Heuristic | undefined,
  isTimed: boolean,
): Found | Promise<Found> {
  const { rules } = decision;
  const link = heuristic === rules.heuristic && (rules.compiled?.link as Link | undefined);
  if (link) return link(decision);
  return heuristic ? searchBy(heuristic, decision, isTimed) : searchScript(decision);
}
