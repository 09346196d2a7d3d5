// The table in a CSV file, found among the titles, notes and totals that people keep around it.

import { dsvFormat } from "d3-dsv";
import { InputError, quote } from "../core/errors.js";
import { formatNumber } from "../stats/format.js";
import { isMissing, isNumber, isResult } from "./cells.js";

export interface SheetColumn {
  name: string;
  cells: string[];
}

export interface Sheet {
  columns: SheetColumn[];
  separator: string;
  /** Names the row of a column's cell, as a spreadsheet numbers it. */
  place(index: number): string;
}

interface Row {
  number: number;
  cells: string[];
}

const MAX_ROWS = 3_000_000;
const MAX_COLUMNS = 1000;
/** The separator and the header are found from this much of the file's start. */
const SAMPLED_ROWS = 200;
const SAMPLED_CHARACTERS = 1 << 18;

/** Where two fit equally well, the rarer in text wins. */
const SEPARATORS = ["\t", ";", ",", "|"];
const TOTAL =
  /^(?:(?:grand |sub)?total|sum|mean|average|avg|median|std|st ?dev|sd|count|min|max)s?:?$/i;

const filled = ({ cells }: Row): string[] => cells.filter(Boolean);

/** On one line, and with nothing that a terminal would obey. */
export const plainName = (cell: string): string => cell.replace(/[\s\p{Cc}]+/gu, " ").trim();

function tidy(cell: string): string {
  const text = cell.trim();
  return text.endsWith('"') ? text.replace(/^=?"(.*)"$/s, "$1") : text;
}

function separatorOf(text: string): string {
  const stated = /^"?sep=(.)"?\s*$/im.exec(text.slice(0, 10));
  if (stated) return stated[1];
  const rowsOfOneWidth = (separator: string): number => {
    const rows = dsvFormat(separator).parseRows(text.slice(0, SAMPLED_CHARACTERS));
    const counts = new Map<number, number>();
    for (const { length } of rows.slice(0, SAMPLED_ROWS)) {
      if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
    }
    return Math.max(0, ...counts.values());
  };
  const fits = SEPARATORS.map(rowsOfOneWidth);
  return SEPARATORS[fits.indexOf(Math.max(...fits))];
}

function rowsOf(text: string, separator: string): Row[] {
  const rows = dsvFormat(separator).parseRows(text, (cells, i) => {
    if (i > MAX_ROWS) throw new InputError(`it has more than ${formatNumber(MAX_ROWS)} rows`);
    const row = { number: i + 1, cells: cells.map(tidy) };
    if (row.cells.findLastIndex(Boolean) >= MAX_COLUMNS) {
      throw new InputError(`row ${row.number} has more than ${formatNumber(MAX_COLUMNS)} cells`);
    }
    return row.cells.some(Boolean) && !/^(?:# |sep=)/i.test(row.cells[0]) ? row : null;
  });
  // The parser lets an open quote take the rest of the file as one cell.
  const last = rows.at(-1);
  if (/[\r\n]/.test(last?.cells.at(-1) ?? "") && text.split('"').length % 2 === 0) {
    throw new InputError(`row ${last!.number} has a quote that is not closed`);
  }
  return rows;
}

/** The first row that names every column in common use. The first may be a nameless row number. */
function headerIn(rows: Row[]): number {
  const sample = rows.slice(0, SAMPLED_ROWS);
  const width = Math.max(...sample.map(({ cells }) => cells.findLastIndex(Boolean) + 1));
  const used = Array.from({ length: width }, (_, i) => i).filter(
    (i) => 2 * sample.filter(({ cells }) => cells[i]).length > sample.length,
  );
  const needed = used.length > 2 ? used.slice(1) : used;
  const covers = (row: Row): boolean => needed.every((i) => row.cells[i]);
  const isWords = (row?: Row): boolean =>
    row !== undefined && !filled(row).some((cell) => isResult(cell) || isMissing(cell));
  let at = Math.max(0, sample.findIndex(covers));
  // Above a narrow table, a line such as "Date:,1 May" is as wide as the header.
  const isCaption = (row: Row, next: Row): boolean =>
    !isWords(row) || filled(row)[0].endsWith(":") || next.number > row.number + 1;
  for (let next = sample[at + 1]; isWords(next) && covers(next); next = sample[++at + 1]) {
    if (!isCaption(sample[at], next)) break;
  }
  const isData = !isWords(sample[at]);
  return isData && isWords(sample[at - 1]) && filled(sample[at - 1]).length > 1 ? at - 1 : at;
}

/** Takes totals and notes off the end. A label that the table has too is an agent's. */
function dropFooter(rows: Row[], warn: (message: string) => void): void {
  const isFooter = (row: Row): boolean => {
    const [label, ...rest] = filled(row);
    const isNote = rest.length === 0 && !isResult(label) && !isMissing(label);
    const column = row.cells.indexOf(label);
    const isAlone = (): boolean =>
      rows.every((other) => other === row || other.cells[column] !== label);
    return (isNote || TOTAL.test(label)) && isAlone();
  };
  for (let left = SAMPLED_ROWS; left > 0 && rows.length > 1 && isFooter(rows.at(-1)!); left--) {
    const row = rows.pop()!;
    warn(`row ${row.number}, ${quote(filled(row)[0])}, is left out as a total or a note`);
  }
}

export function readSheet(text: string, warn: (message: string) => void): Sheet {
  if (text.includes("\0")) throw new InputError("it is not text: save the sheet as CSV");
  const separator = separatorOf(text);
  const all = rowsOf(text, separator);
  if (all.length === 0) throw new InputError("it is empty");
  const at = headerIn(all);
  const header = all[at];
  if (filled(header).every(isResult)) {
    throw new InputError(`row ${header.number} must name the columns, but it holds results`);
  }
  // Files that were joined repeat their header.
  const isHeader = ({ cells }: Row): boolean => header.cells.every((name, i) => cells[i] === name);
  const rows = all.slice(at + 1).filter((row) => !isHeader(row));
  dropFooter(rows, warn);
  if (rows.length === 0) throw new InputError("it has no rows under its header");

  const first = header.cells.findIndex(Boolean);
  for (const { number, cells } of rows) {
    const stray = cells.find((cell, i) => i > first && !header.cells[i] && isNumber(cell));
    if (stray === undefined) continue;
    throw new InputError(
      `row ${number} has ${quote(stray)} in a column with no name in row ${header.number}; ` +
        `a cell that holds ${quote(separator)} needs quotes`,
    );
  }
  const columns = header.cells.flatMap((name, i) =>
    name ? [{ name: plainName(name), cells: rows.map(({ cells }) => cells[i] ?? "") }] : [],
  );
  const numbers = rows.map(({ number }) => number);
  return { columns, separator, place: (index) => `row ${numbers[index]}` };
}
