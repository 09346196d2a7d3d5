// A user's game as it is written. These types are public.

import type { Random } from "../core/random.js";
import type { Declaration, Value } from "../core/types.js";
import type { Picture, RenderContext } from "./display/picture.js";

type Declared = Record<string, Value | Declaration>;

type Widened<Type> = Type extends number ? number : Type extends boolean ? boolean : string;
type Values<Settings> = {
  -readonly [Name in keyof Settings]: Widened<
    Settings[Name] extends { default: infer Type } ? Type : Settings[Name]
  >;
};

/** What an agent's module declares is not known to the game's types. */
// oxlint-disable-next-line no-explicit-any
type Unchecked = Record<string, any>;

/** What an agent's `move` gets. */
export interface Turn<State, Move, Options = Unchecked> {
  /** The seat's view, if the game has one. It is a copy, which the agent may change. */
  state: State;
  legal: Move[];
  seat: number;
  /** The agent's own stream. */
  random: Random;
  parameters: Unchecked;
  options: Options;
  /** In a run with a clock, the time for this move. */
  milliseconds?: number;
}

/** The value of a position for a seat, the higher the better. */
type Heuristic<State> = (
  state: State,
  context: { seat: number; parameters: Unchecked },
) => number | Promise<number>;

/** An entry of a game's `agents`, or the exports of an agent's module. */
export interface OwnAgent<State, Move, Options = Declared, View = State> {
  parameters?: Declared;
  move?(turn: Turn<View, Move, Values<Options>>): Move | Promise<Move>;
  heuristic?: Heuristic<State>;
}

interface Common<Options> {
  name?: string;
  /** Each has its default, or a declaration with bounds. */
  options?: Options;
  /** The least and the greatest score. */
  range?: readonly [number, number];
}

/** `Played` is a move or, where seats move at once, an array of them indexed by seat. */
export interface RulesGame<
  State,
  Move,
  Options = Declared,
  View = State,
  Played = Move,
> extends Common<Options> {
  /** From 1, the default, to 8. */
  seats?: number | ((options: Values<Options>) => number);
  start(given: { options: Values<Options>; random: Random }): State;
  /** The seat to move, from 0, or a list of the seats that move at once. */
  turn?(state: State): number | readonly number[];
  /** None when the game is over. */
  moves(state: State, seat: number): readonly Move[];
  /** The next state. It leaves its argument unchanged. */
  play?(state: State, move: Played, random: Random): NoInfer<State>;
  /** In place of `play`: it changes its argument. */
  apply?(state: State, move: Played, random: Random): unknown;
  /** For `apply`: a state that shares nothing with this one. By default it is copied as plain data. */
  copy?(state: State): NoInfer<State>;
  /** At the end, one for each seat. */
  scores(state: State): readonly number[];
  /** More columns, at the end. */
  measures?(state: State, seat: number): Record<string, number | boolean | string | null>;
  show?(state: State): string;
  /** How a page draws a seat's view, and what a click on it plays. */
  render?(
    view: NoInfer<View>,
    context: NoInfer<RenderContext<State, Move>>,
  ): NoInfer<Picture<Move>>;
  /** What a seat knows. Agents get only this. */
  view?(state: State, seat: number): View;
  /** Any state that gives this view, for agents that search. */
  sample?(view: View, random: Random): NoInfer<State>;
  /** For `greedy` and `minimax`. */
  heuristic?: Heuristic<NoInfer<State>>;
  agents?: Record<string, NoInfer<OwnAgent<State, Move, Options, View>>>;
}

type Result = Record<string, number | boolean | string | null>;

export interface EpisodeGame<Options = Declared> extends Common<Options> {
  agents?: Record<string, Unchecked & { parameters?: Declared }>;
  /** The keys of the result for which less is better. */
  lowerIsBetter?: readonly string[];
  /** Each key of the result is a column, and the first decides the verdict. */
  episode(given: {
    /** An entry of `agents`, or the exports of an agent's module. */
    agent: Unchecked;
    parameters: Unchecked;
    options: Values<Options>;
    /** The game's chances: the same for every agent. */
    random: Random;
    agentRandom: Random;
    episode: number;
  }): Result | Promise<Result>;
}

/** Gives a game's definition its types, and nothing else. */
export function defineGame<
  State,
  Move,
  Options extends Declared = {},
  View = State,
  Played extends Move | Move[] = Move,
>(
  game: RulesGame<State, Move, Options, View, Played>,
): RulesGame<State, Move, Options, View, Played>;
export function defineGame<Options extends Declared = {}>(
  game: EpisodeGame<Options>,
): EpisodeGame<Options>;
export function defineGame(game: unknown): unknown {
  return game;
}
