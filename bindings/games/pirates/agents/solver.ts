// A user's own solver: what it is given, and the marking of its answer.

import type { UserModule } from "../../../agents/modules.js";
import type { Random } from "../../../game/random.js";
import { isRecord } from "../../../game/settings.js";
import {
  chebyshev,
  columnOf,
  formatCell,
  formatMap,
  JACK,
  NAMES,
  type PirateMap,
  rowOf,
  SIDE,
  Voyage,
} from "../rules/map.js";
import type { Cell, Puzzle } from "../types.js";
import type { Walk } from "./walk.js";

const MAX_PATH = 1000;

export function askSolver(
  module: UserModule,
  map: PirateMap,
  spyglass: number,
  random: Random,
): unknown {
  const at = (cell: number): Cell => [rowOf(cell), columnOf(cell)];
  const puzzle: Puzzle = {
    jack: at(JACK),
    davy: at(map.davy),
    kraken: at(map.kraken),
    rock: at(map.rock),
    chest: at(map.chest),
    tortuga: at(map.tortuga),
    get text() {
      return formatMap(map);
    },
    spyglass: spyglass as 1 | 2,
    random,
  };
  return module.callWithRandom("solve", puzzle);
}

const isCell = (cell: unknown): cell is Cell =>
  Array.isArray(cell) && cell.length === 2 && cell.every(Number.isInteger);
const onMap = (cell: Cell): boolean => cell.every((value) => value >= 0 && value < SIDE);

function mistakeIn(map: PirateMap, path: number[], shortest: number): string {
  if (path.length === 0) return shortest ? `gives up, but ${shortest - 1} moves win` : "";
  if (path[0] !== JACK) return `starts on ${formatCell(path[0])}, not on [0,0]`;
  const voyage = new Voyage(map);
  for (const cell of path.slice(1)) {
    if (voyage.doom) break;
    if (chebyshev(voyage.cell, cell) !== 1)
      return `goes from ${formatCell(voyage.cell)} to ${formatCell(cell)} in one move`;
    voyage.enter(cell);
  }
  if (voyage.doom) return `dies on ${formatCell(voyage.cell)}, by ${NAMES[voyage.doom]}`;
  if (voyage.cell !== map.chest) return `ends on ${formatCell(voyage.cell)}, not on the Chest`;
  return "";
}

/** A wrong path is a result, to be counted and drawn. An answer that is no path stops the run. */
export function markAnswer(
  module: UserModule,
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
  const off = (cells as Cell[]).findIndex((cell) => !onMap(cell));
  const path = (cells as Cell[])
    .slice(0, off < 0 ? undefined : off)
    .map(([row, column]) => row * SIDE + column);
  const illegal = off >= 0 ? `leaves the map for [${cells[off]}]` : mistakeIn(map, path, shortest);
  const won = path.length > 0 && !illegal;
  const detour =
    won && path.length > shortest
      ? `takes ${path.length - 1} moves, but ${shortest - 1} are enough`
      : "";
  const count = (value: unknown): number => (Number.isFinite(value) ? (value as number) : NaN);
  return { won, path, expanded: count(expanded), seen: count(seen), mistake: illegal || detour };
}
