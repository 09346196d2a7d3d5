// Maps in the Moving AI format: `type octile`, `height H`, `width W`, `map`, and then the rows.

import { Terrain } from "../kernel/terrain.js";
import { InputError, quote } from "../../../core/errors.js";
import { checkSize, MAX_SIDE } from "../search/cells.js";

const GROUND = ".GS";
/** `#` is how people draw a wall. Water is a wall for a path that starts on the ground. */
const WALLS = "@OTW#";

/** A map's cells, row by row. Ground is 0, so that they serve as a Terrain's blocked cells. */
export interface MapCells {
  width: number;
  height: number;
  kinds: Uint8Array;
}

export const WATER = 2;
const UNKNOWN = 3;

const KINDS = new Uint8Array(128).fill(UNKNOWN);
for (const character of GROUND + WALLS) {
  for (const form of [character, character.toLowerCase()]) {
    KINDS[form.charCodeAt(0)] = character === "W" ? WATER : Number(WALLS.includes(character));
  }
}

export interface Line {
  number: number;
  text: string;
}

/** The lines that are not blank, without the space around them. A byte order mark is space. */
export function* linesOf(text: string): Generator<Line> {
  let number = 1;
  for (const [, content, ending] of text.matchAll(/([^\r\n]*)(\r*\n|\r+|$)/g)) {
    if (content.trim() !== "") yield { number, text: content.trim() };
    number += ending.endsWith("\n") ? 1 : ending.length;
  }
}

function readRow({ number, text }: Line, kinds: Uint8Array, first: number): void {
  for (let x = 0; x < text.length; x++) {
    const kind = KINDS[text.charCodeAt(x)] ?? UNKNOWN;
    kinds[first + x] = kind;
    if (kind !== UNKNOWN) continue;
    const known = `ground is ${[...GROUND].join(" ")} and walls are ${[...WALLS].join(" ")}`;
    throw new InputError(
      `line ${number}, column ${x + 1}: ${quote(text[x])} is not a cell: ${known}`,
    );
  }
}

function sideOf(name: string, header: Line[]): number {
  const lines = header.filter(({ text }) => new RegExp(`^${name}\\b`, "i").test(text));
  if (lines.length !== 1) {
    throw new InputError(`before "map" there must be one line "${name} N", not ${lines.length}`);
  }
  const [{ number, text }] = lines;
  const digits = /^[\s:=]+(\d+)$/.exec(text.slice(name.length));
  if (digits) return Number(digits[1]);
  throw new InputError(`line ${number}: the ${name} must be a whole number: ${quote(text)}`);
}

/** The size and the rows. A map with no header is just its rows. */
function split(lines: Line[]): { width: number; height: number; rows: Line[] } {
  if (lines.length === 0) throw new InputError("the map is empty");
  const end = lines.findIndex(({ text }) => /^map$/i.test(text));
  if (end >= 0) {
    const header = lines.slice(0, end);
    const [height, width] = [sideOf("height", header), sideOf("width", header)];
    return { width, height, rows: lines.slice(end + 1) };
  }
  if (/^[<{]/.test(lines[0].text))
    throw new InputError("this is XML or JSON: for a map from Tiled, see Grid.fromTiled");
  if (/^version\b/i.test(lines[0].text)) throw new InputError("this is a scenario, not a map");
  if (lines.some(({ text }) => /^(type|height|width)\b/i.test(text))) {
    throw new InputError('the line "map" is missing, between the header and the rows');
  }
  return { width: lines[0].text.length, height: lines.length, rows: lines };
}

export function formatMap(terrain: Terrain): string {
  const { width, height } = terrain;
  const row = (y: number): string =>
    Array.from({ length: width }, (_, x) => (terrain.isFree(x, y) ? "." : "@")).join("");
  const rows = Array.from({ length: height }, (_, y) => `${row(y)}\n`);
  return `type octile\nheight ${height}\nwidth ${width}\nmap\n${rows.join("")}`;
}

export function parseCells(text: unknown): MapCells {
  if (typeof text !== "string") {
    const given = ArrayBuffer.isView(text) ? 'bytes (read the file as "utf8")' : quote(text);
    throw new InputError(`a map is a string, not ${given}`);
  }
  const lines: Line[] = [];
  for (const line of linesOf(text)) {
    if (lines.push(line) > 2 * MAX_SIDE) throw new InputError(`a map has at most ${MAX_SIDE} rows`);
  }
  const { width, height, rows } = split(lines);
  checkSize(width, height);
  const kinds = new Uint8Array(width * height);
  for (const [y, row] of rows.entries()) {
    if (y === height) {
      throw new InputError(`line ${row.number}: the map has more rows than its height, ${height}`);
    }
    readRow(row, kinds, y * width);
    if (row.text.length === width) continue;
    throw new InputError(`line ${row.number}: the row has ${row.text.length} cells, not ${width}`);
  }
  if (rows.length === height) return { width, height, kinds };
  throw new InputError(`the map is short: it has ${rows.length} of its ${height} rows`);
}

export function parseMap(text: unknown): Terrain {
  const { width, height, kinds } = parseCells(text);
  return new Terrain(width, height, kinds);
}
