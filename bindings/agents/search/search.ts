// What the general agents know of a game. They never see its true state or its random numbers.

import { below, type Random } from "../../core/random.js";
import { ENDLESS_MOVES, type Moves, neverEnds, type Rules, type State } from "../../rules/rules.js";

/** One move to choose. */
export interface Decision {
  rules: Rules;
  seat: number;
  legal: Moves;
  /** The state, or where some of it is hidden, one of those that the seat cannot rule out. */
  world(random: Random): State;
  /** The agent's own stream, which also stands in for the game's chances. */
  random: Random;
  /** Whether every move needs its value, and not only the best one. */
  wantsValues: boolean;
}

/** What a search found, by the moves' places among the legal ones. */
export interface Found {
  best: number;
  values: ArrayLike<number>;
}

/** The scores after random play to the end. */
export function playOut(rules: Rules, from: State, random: Random): ArrayLike<number> {
  let state = from;
  for (let length = 0; ; length++) {
    const moves = rules.moves(state, rules.turn(state) as number);
    if (moves.length === 0) return rules.scores(state);
    if (length === ENDLESS_MOVES) throw neverEnds(state);
    const move = moves[below(moves.length, random)];
    state = length === 0 ? rules.play(state, move, random) : rules.apply(state, move, random);
  }
}

/** The numbers from 0 to `count` − 1 in a random order, so that ties fall at random. */
export function shuffled(count: number, random: Random): number[] {
  const order: number[] = [];
  for (let i = 0; i < count; i++) {
    const j = below(i + 1, random);
    order[i] = order[j];
    order[j] = i;
  }
  return order;
}

export function bestOf(order: number[], valueOf: (index: number) => number): number {
  let [best, most] = [order[0], -Infinity];
  for (const index of order) {
    const value = valueOf(index);
    if (value > most) [best, most] = [index, value];
  }
  return best;
}
