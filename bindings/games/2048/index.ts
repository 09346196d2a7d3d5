// playout/2048: the rules, the heuristics and a hint on the caller's own boards, and environments.

import { Engine } from "./kernel/engine.js";
import { Slider } from "./kernel/slide.js";
import type { LinePlace, Size } from "./kernel/types.js";
import { InputError, quote } from "../../core/errors.js";
import { check, completeSettings } from "../../core/settings.js";
import { alphaSchema, DEFAULT_ALPHA, policyOf, searchSettings } from "./agents/built-in.js";
import {
  type Board,
  checkBoard,
  type Move,
  moveNumber,
  parseBoard,
  type ReadonlyBoard,
} from "./rules/board.js";
import { type Hint, hintFrom } from "./agents/hint.js";

export { InputError };
export type { Board, Move } from "./rules/board.js";
export {
  Environment,
  VectorEnvironment,
  type VectorStep,
  type Afterstates,
} from "./rules/environment.js";
export { rules, type State } from "./rules/definition.js";
export type { Hint } from "./agents/hint.js";

/** A module's `move`. `random` gives numbers from 0 up to 1, from the agent's own stream. */
export type MoveChooser = (turn: { board: Board; legal: Move[]; random: () => number }) => Move;

/** A module's `heuristic`: the value of a board after a move, the higher the better. */
export type BoardHeuristic = (board: Board) => number;

/** A module's `line`: the value of a row, from the left, or of a column, from the top. */
export type LineHeuristic = (tiles: number[]) => number;

/** A module's `line` that takes parameters, or asks which line it has. */
export type LineEvaluator<Parameters = Record<string, number>> = (
  tiles: number[],
  parameters: Parameters,
  place: LinePlace,
) => number | Promise<number>;

/** A module's `evaluate`. `cells` has log2 of each tile, row by row, and is used again. */
export type CellEvaluator<Parameters = Record<string, number>> = (
  cells: Uint8Array,
  parameters: Parameters,
  size: Readonly<Size>,
) => number | Promise<number>;

export interface Slide {
  /** After the move, and before any new tile. */
  board: Board;
  /** The sum of the tiles made by merges. */
  reward: number;
  /** False for an illegal move, which changes nothing. */
  moved: boolean;
}

function load(board: ReadonlyBoard): Engine {
  return Engine.for().load(checkBoard(board));
}

/** Makes a move on a copy of the board. */
export function slide(board: ReadonlyBoard, move: Move): Slide {
  const engine = load(board);
  const number = moveNumber(move);
  const moved = Boolean((engine.legalMoves() >> number) & 1);
  const reward = engine.slide(number);
  return { board: engine.board, reward, moved };
}

let slider: Slider | undefined;

/**
 * The quick form of `slide`, for a 4×4 board of 16 cells that hold log2 of their tiles. It writes the
 * board after the move to `into`, and returns the reward, or −1 if the move is illegal.
 */
export function slideCells(
  cells: Uint8Array,
  move: Move | number,
  into: Uint8Array = cells,
): number {
  if (!isCells(cells) || !isCells(into)) {
    throw new InputError("slideCells() needs a Uint8Array of 16 cells, and writes to another such");
  }
  const number = typeof move === "number" && (move & 3) === move ? move : moveNumber(move);
  const reward = (slider ??= new Slider()).slide(cells, number, into);
  if (reward >= -1) return reward;
  const limit = slider.exponentLimit;
  throw new InputError(
    `a cell is log2 of its tile, up to ${limit}, not ${quote(Math.max(...cells))}`,
  );
}

function isCells(cells: unknown): boolean {
  return cells instanceof Uint8Array && cells.length === 16;
}

/** The move of the agent `expectimax`, on a board or its text. The options are that agent's. */
export function hint(
  board: ReadonlyBoard | string,
  options: { depth?: number | "auto"; positions?: number; cutoff?: number } = {},
): Hint {
  const parameters = { ...completeSettings("option", searchSettings("auto"), options) };
  const checked = typeof board === "string" ? parseBoard(board) : checkBoard(board);
  return hintFrom(policyOf({ name: "expectimax", parameters }), checked);
}

/** Minus the sum of log2 of the tiles. */
export function h0(board: ReadonlyBoard): number {
  return load(board).h0();
}

/** The number of empty cells. */
export function h1(board: ReadonlyBoard): number {
  return load(board).h1();
}

/** (1 − α)·h0 + α·h1. Boards that are equal in exact arithmetic get the same number. */
export function hAlpha(board: ReadonlyBoard, alpha: number = DEFAULT_ALPHA): number {
  return load(board).hAlpha(check("alpha", alphaSchema, alpha));
}
