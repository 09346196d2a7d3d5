// What the general agents know of a game. They never see its true state or its random numbers.

import type { Random } from "../../core/random.js";

export type State = unknown;
export type Move = unknown;

export interface Model {
  readonly seats: number;
  /** Either end may be infinite. */
  readonly range: [number, number];
  /** Whether seats know less than the whole state. */
  readonly hidden: boolean;
  turn(state: State): number;
  moves(state: State): ArrayLike<Move>;
  play(state: State, move: Move, random: Random): State;
  scores(state: State): ArrayLike<number>;
  view(state: State, seat: number): unknown;
  /** Refuses a game that has gone on for this many moves, if that is past the limit. */
  checkLength(moves: number, state: State): void;
}

/** One move to choose. */
export interface Decision {
  model: Model;
  seat: number;
  legal: ArrayLike<Move>;
  /** The state, or where some of it is hidden, one of those that the seat cannot rule out. */
  world(random: Random): State;
  /** The agent's own stream, which also stands in for the game's chances. */
  random: Random;
}

export const below = (count: number, random: Random): number => Math.floor(random() * count);

/** The scores after random play to the end. */
export function playOut(model: Model, from: State, random: Random): ArrayLike<number> {
  let state = from;
  for (let length = 0; ; length++) {
    const moves = model.moves(state);
    if (moves.length === 0) return model.scores(state);
    model.checkLength(length, state);
    state = model.play(state, moves[below(moves.length, random)], random);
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
