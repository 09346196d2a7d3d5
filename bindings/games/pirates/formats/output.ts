// The assignment's two output files: written exactly, and read leniently.

import { InputError } from "../../../core/errors.js";
import { ASTAR, BACKTRACKING } from "../agents/built-in.js";
import { formatCell } from "../rules/map.js";
import type { Cell } from "../types.js";
import { formatMilliseconds, gridLines } from "../view/text.js";

export const OUTPUTS = [
  { title: "A*", file: "outputAStar.txt", search: ASTAR },
  { title: "Backtracking", file: "outputBacktracking.txt", search: BACKTRACKING },
];

export function formatOutput(path: readonly number[], nanoseconds: number): string {
  if (path.length === 0) return "Lose\n";
  const grid = gridLines((cell) => (path.includes(cell) ? "*" : "-"), " ");
  const rule = "-".repeat(grid[0].length);
  const lines = ["Win", path.length - 1, path.map(formatCell).join(" "), rule, ...grid, rule];
  return `${lines.join("\n")}\n${formatMilliseconds(nanoseconds)}\n`;
}

/** What a file claims. A loss has no cells. */
export interface Output {
  cells: Cell[];
  moves?: number;
}

const WIN = /\b(?:wins?|won|victory)\b/i;
const LOSS = /\b(?:loo?ses?|lost|loss|no path)\b/i;
/** As in the label "Result (Win/Lose):". */
const EITHER = /\b(?:win ?(?:\/|or) ?loo?se|loo?se ?(?:\/|or) ?win)\b/gi;
const BRACKETED = /[[({] *(-?\d+)(?: ?[,;] ?| )(-?\d+) *[\])}]/g;
const BARE = /(?<![\d.,])(-?\d), ?(-?\d)(?![\d.]|,\d)/g;
const TIME = /\b\d+(?:[.,]\d+)?(?:e-?\d+)? ?(?:[mnµu]?s|[a-z]{0,5}sec(?:ond)?s?)\b/gi;
const SPYGLASS = /\b(?:spyglass|scenario|variant)\W{0,3}[12]\b/gi;
const NUMBER = /(?<![\w.])\d+(?:\.\d+)?/;
const LABELLED_NUMBER = /\b(?:moves|steps|length|cost)\W{1,3}(\d+)|\b(\d+) (?:moves|steps)\b/i;

/** The first run of lines that have cells, and where it starts. */
function findPath(lines: string[], form: RegExp): { cells: Cell[]; before: string } | undefined {
  const found = lines.map((line) => [...line.matchAll(form)]);
  const start = found.findIndex((matches) => matches.length > 0);
  if (start < 0) return undefined;
  const end = found.findIndex((matches, i) => i > start && matches.length === 0);
  const matches = found.slice(start, end < 0 ? undefined : end).flat();
  return {
    cells: matches.map(([, row, column]) => [Number(row), Number(column)]),
    before: [...lines.slice(0, start), lines[start].slice(0, matches[0].index)].join("\n"),
  };
}

/**
 * Reads Win or Lose, then the moves and the path. What comes before, the drawing and the time are
 * skipped. An error's message is a phrase that follows the file's name.
 */
export function parseOutput(written: string): Output {
  if (written.trim() === "") throw new InputError("is empty");
  const text = written.replace(/[^\S\r\n]+/g, " ").replace(EITHER, "");
  const [win, loss] = [WIN.exec(text), LOSS.exec(text)];
  if (win && loss) throw new InputError(`says both ${win[0]} and ${loss[0]}`);
  if (loss) return { cells: [] };
  if (!win) throw new InputError("says neither Win nor Lose");

  const rest = text.slice(win.index).replace(TIME, "").replace(SPYGLASS, "");
  const lines = rest.split(/[\r\n]+/).filter((line) => /\w/.test(line));
  const path = findPath(lines, BRACKETED) ?? findPath(lines, BARE);
  if (!path) throw new InputError("says Win, but has no path of cells such as [0,0]");
  const labelled = LABELLED_NUMBER.exec(path.before) ?? LABELLED_NUMBER.exec(rest);
  const moves = labelled?.[1] ?? labelled?.[2] ?? NUMBER.exec(path.before)?.[0];
  if (moves === undefined) throw new InputError("has no number of moves");
  return { cells: path.cells, moves: Number(moves) };
}
