// A game's rules as matches and searches call them, whatever they were written in.

import type { Random, Stream } from "../core/random.js";
import type { Settings } from "../core/values.js";

export type State = unknown;
export type Move = unknown;

/** An array, or a typed array. */
export type Moves = readonly Move[];

/** The value of a position for a seat, the higher the better. */
export type Heuristic = (state: State, seat: number) => number | Promise<number>;

export const MAX_SEATS = 8;

/** The module of compiled rules, with the options to set in each instance of it. */
export interface CompiledGame {
  readonly module: WebAssembly.Module;
  readonly options: Settings;
  /** `searchLinked`, where that is part of the bundle. */
  readonly link?: (decision: never) => unknown;
}

export interface Rules {
  readonly seats: number;
  /** The least and the greatest score. Either may be infinite. */
  readonly range: readonly [number, number];
  /** Whether seats know less than the whole state. */
  readonly hidden: boolean;
  /** False if there is hidden information and no `sample`, so that a search would have to cheat. */
  readonly canSearch: boolean;
  /** Whether the game copies its states itself, so that they need not be plain data. */
  readonly mayHideParts: boolean;
  readonly heuristic?: Heuristic;
  readonly compiled?: CompiledGame;
  /** Shows that a long search has not hung. */
  readonly heartbeat: () => void;

  /** Seeds the game's stream, which is number 0, or a seat's. */
  startStream(stream: Stream, seed: number, episode: number, index: number): void;
  start(random: Random): State;
  /** The seat to move, or those that move at once. At the end it is any seat, or an empty list. */
  turn(state: State): number | readonly number[];
  /** None when the game is over. */
  moves(state: State, seat: number): Moves;
  /** The next state. Where seats move at once, `move` is an array indexed by seat. */
  play(state: State, move: Move, random: Random): State;
  /** Like `play`, but it may change `state`, so it takes only what `play` or `apply` returned. */
  apply(state: State, move: Move, random: Random): State;
  /** A state that shares nothing with this one. */
  copy(state: State): State;
  scores(state: State): readonly number[];
  view(state: State, seat: number): unknown;
  sample(view: unknown, random: Random): State;
  /** Undefined if the game has none. */
  measures(state: State, seat: number): unknown;
  show(state: State): string | undefined;
}

/** A mistake in the rules, with the position that shows it. */
export class RuleFault extends Error {
  override name = "RuleFault";

  constructor(
    problem: string,
    readonly state?: State,
  ) {
    super(problem);
  }
}

/** A game with no limit of its own is taken to be endless after this many moves. */
export const ENDLESS_MOVES = 100_000;

export function neverEnds(state: State): RuleFault {
  const limit = ENDLESS_MOVES.toLocaleString("en-US");
  return new RuleFault(`the game never ends: it is not over after ${limit} moves`, state);
}
