import type { Board, Move } from "../rules/board.js";
import type { ElementWith, Playable } from "../../../web/base/types.js";

export interface Position {
  /** Rows of tiles, with 0 for an empty cell. */
  readonly board: Board;
  readonly score: number;
  readonly moves: number;
}

/** An agent of the page's own. */
export type Chooser = (turn: Position & { legal: Move[] }) => Move | Promise<Move>;

export interface Members extends Playable, Position {
  /** Who plays when it plays by itself, such as `"greedy:alpha=0.25"`. */
  agent: string | Chooser;
  /** Moves a second. */
  speed: number;
  /** Goes on to the next episode when the agent's game ends. */
  loop: boolean;
  rows: number;
  columns: number;
  /** With `episode`, the tiles of that episode of a run. By default it is random. */
  seed: number | undefined;
  episode: number;
  /** A board to go on from, such as `"2 2 . . / . . . . / . 4 . . / . . . ."`. It sets the size. */
  start: string;
  readonly over: boolean;
  /** Returns false, and changes nothing, if the move is illegal. */
  move(move: Move): boolean;
  /** Has the agent make one move. */
  step(): Promise<void>;
  /** Shows the move that `expectimax` would make. There is none once the game is over. */
  hint(): Promise<Move | undefined>;
  /** Begins the same episode again. */
  restart(): void;
}

export interface Events {
  "playout-move": Position & { move: Move };
  "playout-end": Position;
}

export type Playout2048 = ElementWith<Members, Events>;
