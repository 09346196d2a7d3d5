// What users' agents are given for a move, and how their answers are read.

import type { AgentTurn } from "../agents/agent.js";
import { copyOf, isDeepEqual, jsonReplacer } from "../core/data.js";
import { quote } from "../core/errors.js";
import type { Turn } from "./definition.js";
import type { Move, Moves, Rules } from "./rules.js";

const SHOWN_MOVES = 12;

/** The index of the move that is equal to `given`, or −1. */
export function indexOfMove(legal: Moves, given: unknown): number {
  const exact = legal.indexOf(given);
  return exact >= 0 ? exact : legal.findIndex((move) => isDeepEqual(move, given));
}

/** Likewise, for a move that has been through JSON. */
export function indexOfJsonMove(legal: Moves, given: unknown): number {
  const index = indexOfMove(legal, given);
  if (index >= 0) return index;
  const json = JSON.stringify(given);
  return legal.findIndex((move) => JSON.stringify(move, jsonReplacer) === json);
}

export function describeLegal(legal: Moves): string {
  const shown = Array.from(legal.slice(0, SHOWN_MOVES), quote).join(", ");
  return `a legal move (${shown}${legal.length > SHOWN_MOVES ? ", …" : ""})`;
}

/** A turn as users' code gets it: with copies, which it may change. */
export function turnForUser(
  turn: AgentTurn,
  rules: Rules,
): Omit<Turn<unknown, Move>, "parameters"> {
  const { state, legal, seat, random, options, milliseconds } = turn;
  // With `Array.from` and a spread, this would take a third of a simple agent's game.
  const moves = [];
  for (let i = 0; i < legal.length; i++) moves.push(copyOf(legal[i]));
  const copy = rules.hidden ? copyOf(state) : rules.copy(state);
  const given = { state: copy, legal: moves, seat, random, options };
  return milliseconds ? { ...given, milliseconds } : given;
}
