import type { ElementWith, Playable } from "../base/types.js";

/** What is on show, as one seat sees it. */
export interface Position {
  /** The seat that is looking, and its view of the state. */
  seat: number;
  view: unknown;
  /** Its moves. It has none unless it is to move. */
  legal: unknown[];
  /** The seat to move. Null at the end. */
  turn: number | null;
  /** Null until the end. */
  scores: number[] | null;
}

export interface Hint {
  move: unknown;
  /** For each legal move, the higher the better. */
  values: { move: unknown; value: number }[];
}

export interface Members extends Playable {
  /** The URL of a game's module, or of a compiled game. */
  src: string;
  /** In place of `src`: a module's text, a compiled game's bytes, or a definition. */
  rules: string | Uint8Array | object;
  /** The URL of a module that exports `render`, for a compiled game or in place of the game's own. */
  view: string;
  /** The game's options, as an object or as `"goal=50,turns=10"`. */
  options: string | Record<string, string | number | boolean>;
  /** Who takes the seats that `players` leaves open, such as `"mcts:iterations=2000"` or `"./bot.js"`. */
  agent: string;
  /** For each seat, `person` or an agent, separated by spaces. By default a person has the first. */
  players: string;
  /** The agent that values the moves for a hint, or `none`. */
  hints: string;
  /** The text of modules, by the names that `src`, `view` and agents give them, so that they are not fetched. */
  files: Record<string, string> | undefined;
  /** Moves to step through, as a list or its JSON. */
  replay: string | readonly unknown[];
  /** With `episode`, the chances of that episode of a run. By default it is random. */
  seed: number | undefined;
  episode: number;
  /** Agents make at most this many moves a second. */
  speed: number;
  /** Undefined until the game has loaded. */
  readonly position: Position | undefined;
  /** Those made so far. Moves that were made at once are in the order of their seats. */
  readonly moves: unknown[];
  /** Plays a person's move. Gives false, and changes nothing, if it is illegal or no person is to move. */
  move(move: unknown): Promise<boolean>;
  /** Takes back a person's last move, and all moves after it. */
  undo(): Promise<void>;
  hint(): Promise<Hint | undefined>;
  /** Begins the same episode again. */
  restart(): void;
}

export interface Events {
  /** After the game has loaded, and after each move or undo. */
  "playout-position": Position;
  "playout-move": { seat: number; move: unknown };
  "playout-end": { scores: number[]; moves: unknown[] };
}

export type PlayoutGame = ElementWith<Members, Events>;
