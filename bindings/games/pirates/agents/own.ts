// A user's own solver: what it is given, and the marking of its answer.

import type { UserCode } from "../../../agents/user-code.js";
import type { Random } from "../../../core/random.js";
import { isRecord } from "../../../core/values.js";
import { formatInput } from "../formats/input.js";
import { columnOf, formatMap, JACK, type PirateMap, rowOf } from "../rules/map.js";
import { markPath } from "../rules/marking.js";
import type { Cell, Puzzle } from "../types.js";
import type { Walk } from "./walk.js";

const MAX_PATH = 1000;

export function puzzleOf(
  map: PirateMap,
  spyglass: number,
  random: Random,
): Omit<Puzzle, "parameters"> {
  const at = (cell: number): Cell => [rowOf(cell), columnOf(cell)];
  return {
    jack: at(JACK),
    davy: at(map.davy),
    kraken: at(map.kraken),
    rock: at(map.rock),
    chest: at(map.chest),
    tortuga: at(map.tortuga),
    get text() {
      return formatMap(map);
    },
    get input() {
      return formatInput(map, spyglass);
    },
    spyglass: spyglass as 1 | 2,
    random,
  };
}

const isCell = (cell: unknown): cell is Cell =>
  Array.isArray(cell) && cell.length === 2 && cell.every(Number.isInteger);

/** A wrong path is a result, to be counted and drawn. An answer that is no path stops the run. */
export function markAnswer(
  module: UserCode,
  answer: unknown,
  map: PirateMap,
  shortest: number,
): Walk {
  const {
    path: given,
    expanded,
    seen,
  } = isRecord(answer) ? answer : { path: answer, expanded: NaN, seen: NaN };
  const cells = given === null ? [] : given;
  if (!Array.isArray(cells) || cells.length > MAX_PATH || !Array.from(cells).every(isCell)) {
    module.refuseResult(
      answer,
      `a list of up to ${MAX_PATH} cells [row, column], or null for a loss`,
    );
  }
  const count = (value: unknown): number => (Number.isFinite(value) ? (value as number) : NaN);
  return { ...markPath(map, cells, shortest), expanded: count(expanded), seen: count(seen) };
}
