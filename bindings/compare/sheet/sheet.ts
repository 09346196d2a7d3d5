// Finds the table in a CSV file, among the titles, notes and totals that people keep around it.

import { findName, InputError, quote } from "../../core/errors.js";
import { anyNumberOf, isMissing, isResult, type Warn } from "./cells.js";
import { Column, plainName } from "./column.js";
import { type Row, rowsOf, separatorOf, type Source, textOf } from "./csv.js";

export interface Sheet {
  columns: Column[];
  separator: string;
  length: number;
  /** Reads the table's rows again. */
  rows(): Iterable<Row>;
}

/** The header is among this many first rows, and notes are among as many last ones. */
const MARGIN = 200;
const TOTAL =
  /^(?:(?:grand |sub)?total|sum|mean|average|avg|median|std|st ?dev|sd|count|min|max)s?:?$/i;

const UNIT = /^(?:-|[mnµu]?s|sec|seconds|kg|[km]?m|[kmg]b|%|pts|points|units?|\[\D*\]|\(\D*\))$/i;

const filled = ({ cells }: Row): string[] => cells.filter(Boolean);
const isWords = (row?: Row): boolean =>
  row !== undefined &&
  !filled(row).some((cell) => anyNumberOf(cell) !== undefined || isMissing(cell));

/** The first row that fills every column in common use. The first column may be unnamed. */
function headerIn(rows: Row[]): Row {
  const width = Math.max(...rows.map(({ cells }) => cells.findLastIndex(Boolean) + 1));
  const used = [...Array(width).keys()].filter(
    (i) => 2 * rows.filter(({ cells }) => cells[i]).length > rows.length,
  );
  const covers = ({ cells }: Row): boolean =>
    used.slice(used.length > 2 ? 1 : 0).every((i) => cells[i]);
  // Above a narrow table, a line such as "Date:,1 May" is as wide as the header.
  const isCaption = (row: Row, next?: Row): boolean =>
    isWords(next) &&
    covers(next!) &&
    !filled(next!).some(isResult) &&
    (!isWords(row) || filled(row)[0].endsWith(":") || next!.number > row.number + 1);
  let at = Math.max(0, rows.findIndex(covers));
  while (isCaption(rows[at], rows[at + 1])) at++;
  return !isWords(rows[at]) && isWords(rows[at - 1]) && filled(rows[at - 1]).length > 1
    ? rows[at - 1]
    : rows[at];
}

/** The rows under the header, without its repeats or a row of units, and without totals and notes at the end. */
function* bodyOf(rows: Iterable<Row>, header: Row, warn?: Warn): Generator<Row> {
  // A label that came before is an agent's name, even if it is "max".
  const labels = new Set<string>();
  let footer: Row[] = [];
  for (const row of rows) {
    const { number, cells } = row;
    if (number <= header.number || header.cells.every((name, i) => cells[i] === name)) continue;
    if (number === header.number + 1 && filled(row).every((cell) => UNIT.test(cell))) continue;
    const label = cells.find(Boolean)!;
    const isNew = anyNumberOf(label) === undefined && !labels.has(label);
    if (isNew && labels.size < 10 * MARGIN) labels.add(structuredClone(label));
    const isNote = isNew && filled(row).length === 1 && !isResult(label) && !isMissing(label);
    footer.push(row);
    if ((isNote || (isNew && TOTAL.test(label))) && footer.length < MARGIN) continue;
    yield* footer;
    footer = [];
  }
  for (const row of footer)
    warn?.(`row ${row.number}, ${quote(filled(row)[0])}, is left out as a total or a note`);
}

export function columnNamed({ columns }: Sheet, typed: string): Column {
  const name = findName("column", typed, columns.map((column) => column.name).filter(Boolean));
  return columns.find((column) => column.name === name)!;
}

export function readSheet(source: Source, warn: Warn): Sheet {
  const [start = ""] = textOf(source);
  const separator = separatorOf(start);
  const first: Row[] = [];
  for (const row of rowsOf(source, separator)) if (first.push(row) === MARGIN) break;
  if (first.length === 0) throw new InputError("it is empty");
  const header = headerIn(first);
  if (filled(header).every((cell) => anyNumberOf(cell) !== undefined)) {
    throw new InputError(`row ${header.number} must name the columns, but it holds results`);
  }
  const all = header.cells.map((name, index) => new Column(plainName(name), index));
  const columns = all.filter(({ name }, index) => name || index === 0);
  const names = columns.map(({ name }) => name.toLowerCase());
  const twice = columns.find((_, i) => names.indexOf(names[i]) < i);
  if (twice) throw new InputError(`two columns are named ${quote(twice.name)}`);
  const leftmost = header.cells.findIndex(Boolean);
  let length = 0;
  for (const { number, cells } of bodyOf(rowsOf(source, separator), header, warn)) {
    const stray = cells.find(
      (cell, i) => i > leftmost && !header.cells[i] && anyNumberOf(cell) !== undefined,
    );
    if (stray !== undefined) {
      throw new InputError(
        `row ${number} has ${quote(stray)} in a column with no name in row ${header.number}; a cell that holds ${quote(separator)} needs quotes`,
      );
    }
    for (const column of columns) column.add(cells[column.index] ?? "", length, number, separator);
    length++;
  }
  if (length === 0) throw new InputError("it has no rows of results under its header");
  return { columns, separator, length, rows: () => bodyOf(rowsOf(source, separator), header) };
}
