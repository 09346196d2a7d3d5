// Boards as people type and save them. Nothing is guessed where two readings are likely.

import { InputError } from "../../../core/errors.js";

const EMPTY_MARK = /^([._·-]|null|none|0+)$/i;
/** NumPy writes 2 as 2. or 2.0e+00. */
const NUMBER = /^\d+(\.\d*)?(e\+?\d+)?$/i;
const WORD = /[^\s,;|/[\]"']+/g;
/** Such as a table's +---+---+. */
const RULE = /^[\s|+:]*-[-+|:]{2}[-\s|+:]*$|^\s*[=*~]{3,}\s*$/;
/** Such as 2) or #2. */
const NUMBERING = /^\s*(\(?\d+[).:]|#\d+)\s*$/;
const MAX_ROW = 8;

const wordsIn = (text: string): string[] => text.match(WORD) ?? [];
const isRule = (line: string): boolean => line.length < 1000 && RULE.test(line);

/** A semicolon separates rows, as in MATLAB, unless it stands between single cells, as in some CSV. */
function rowsIn(text: string): string[] {
  const betweenCells = text.split(/[;/\n]/).every((piece) => wordsIn(piece).length < 2);
  return (betweenCells ? text.replaceAll(";", ",") : text)
    .split(/[/;\n]/)
    .filter((row) => /[^ ]/.test(row) && !isRule(row));
}

function isWholeBoard(line: string): boolean {
  return (
    wordsIn(line).length > MAX_ROW || rowsIn(line).filter((row) => wordsIn(row).length).length > 1
  );
}

function isTitle(line: string, next = ""): boolean {
  // With no space, # begins a spreadsheet's error in a cell.
  if (/^ *(#+( |$)|```)/.test(line)) return true;
  if (NUMBERING.test(line)) return wordsIn(next).length > 1;
  const words = wordsIn(line);
  const isProse = /^\p{L}/u.test(words[0] ?? "") && /\p{L}{3}/u.test(line);
  if (!isProse || EMPTY_MARK.test(words[0])) return false;
  const numbers = words.filter((word) => /^\d+$/.test(word)).length;
  return numbers < 2 && (line.trimEnd().endsWith(":") || words.length !== wordsIn(next).length);
}

/** Turns nested lists into lines, with an empty one after each list of lists. */
function withoutBrackets(text: string): string {
  if (!text.includes("[")) return text;
  return text.replace(/\[([^[\]]*)\]|(\])|[[,\s]/g, (_, row?: string, end?: string) => {
    if (row !== undefined) return `${row.replace(/\s/g, " ").replace(/, *$/, "")}\n`;
    return end ? "\n" : "";
  });
}

/** A table has rules under its head or between all its rows. Others, and doubled ones, end a board. */
function splitAtRules(block: string[]): string[][] {
  const cut = (isEnd: (i: number) => boolean): string[][] => {
    const parts: string[][] = [[]];
    block.forEach((line, i) => (isEnd(i) ? parts.push([]) : parts.at(-1)!.push(line)));
    return parts.filter((part) => part.length > 0);
  };
  const parts = cut((i) => isRule(block[i]));
  const isBoard = (part: string[]): boolean =>
    part.every(isWholeBoard) || part.filter((line) => wordsIn(line).length > 0).length > 1;
  if (parts.length > 0 && parts.every(isBoard)) return parts;
  return cut((i) => isRule(block[i]) && isRule(block[i + 1] ?? ""));
}

/** Boards are separated by empty lines, titles, rules or JSON's brackets, or have a line each. */
export function splitBoards(text: string): string[] {
  const lines = text
    .replace(/\\n|\r\n?/g, "\n")
    .replace(/[^\S\n\t]/g, " ")
    .split("\n");
  const untitled = lines.map((line, i) => (isTitle(line, lines[i + 1]) ? "" : line)).join("\n");
  const blocks = (/^\s*\[/.test(untitled) ? withoutBrackets(untitled) : untitled)
    .split(/\n *\n/)
    .map((block) => block.split("\n").filter((line) => /[^ ]/.test(line)))
    .filter((block) => block.some((line) => /\S/.test(line)))
    .flatMap(splitAtRules);
  // Double spacing, as some programs print and some pages paste.
  if (blocks.every((block) => block.length === 1 && !isWholeBoard(block[0])))
    return [blocks.join("\n")];
  return blocks.flatMap((block) => (block.every(isWholeBoard) ? block : block.join("\n")));
}

/** With "" for a field between commas, tabs or bars that has nothing in it. */
function fieldsIn(row: string): string[] {
  const inside = row.replace(/^\s*\|(.*)\|\s*$/, "$1");
  const fields = inside.split(/[,|]/.test(inside) ? /[,|]/ : "\t");
  return fields.flatMap((field) => (wordsIn(field).length > 0 ? wordsIn(field) : ""));
}

/** A square board's cells may come as one list, across or down. */
function squared(rows: string[][]): string[][] {
  const cells = rows.flat();
  const side = Math.sqrt(cells.length);
  const isList = rows.length === 1 || rows.length === cells.length;
  if (!isList || !Number.isInteger(side) || side < 3) return rows;
  return Array.from({ length: side }, (_, r) => cells.slice(r * side, (r + 1) * side));
}

const isRectangle = (rows: string[][]): boolean =>
  rows.length > 1 && rows.every(({ length }) => length === rows[0].length && length <= MAX_ROW);

/** A field with nothing in it is an empty cell, or else comes from a stray or doubled separator. */
function chooseReading(fields: string[][]): string[][] {
  const kept = squared(fields);
  if (!fields.some((row) => row.includes(""))) return kept;
  const dropped = squared(fields.map((row) => row.filter(Boolean)).filter((row) => row.length > 0));
  const inner = fields.some((row) => row.slice(1, -1).includes(""));
  const marked = fields.some((row) => row.some((field) => EMPTY_MARK.test(field)));
  if (!isRectangle(dropped)) return kept;
  if (!isRectangle(kept)) return marked || !inner ? dropped : kept;

  const square = kept.length === kept[0].length;
  const [forKept, forDropped] = [inner || square, marked && !(inner && square)];
  if (forKept !== forDropped) return forKept ? kept : dropped;
  const [a, b] = [kept, dropped].map((rows) => `${rows.length}×${rows[0].length}`);
  throw new InputError(
    `this board could be ${a} or ${b}: write 0 for each empty cell, with no separator to spare`,
  );
}

/** One board's rows. What is no number stays text, for the message that refuses it. */
export function readRows(text: string): unknown[][] {
  const readCell = (field: string): unknown =>
    !field || EMPTY_MARK.test(field) ? 0 : NUMBER.test(field) ? Number(field) : field;
  return chooseReading(rowsIn(text).map(fieldsIn)).map((row) => row.map(readCell));
}
