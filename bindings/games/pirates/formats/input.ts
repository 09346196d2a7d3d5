// The assignment's input, as people type it.

import { InputError, quote } from "../../../core/errors.js";
import { brokenRule, formatCell, formatMap, JACK, NAMES, OBJECTS } from "../rules/map.js";
import { type PirateMap, SIDE } from "../rules/map.js";

export interface Input {
  map: PirateMap;
  spyglass?: number;
}

const MAX_LENGTH = 10_000;
const CLEAN = /^\[0,0\](?: \[[0-8],[0-8]\]){5}$/;
const BRACKETS = /[[(][^[\]()]*[\])]/g;
const ORDER = ["jack", ...OBJECTS] as const;

function parseCell(text: string, index: number): number {
  const name = NAMES[ORDER[index]];
  const numbers = /^.\s*([+-]?\d+)\s*[,;\s]\s*([+-]?\d+)\s*.$/.exec(text.replace(/\s+/g, " "));
  if (!numbers)
    throw new InputError(`the cell of ${name} must be [row,column], not ${quote(text)}`);
  const [row, column] = numbers.slice(1).map(Number);
  if ([row, column].every((value) => value >= 0 && value < SIDE)) return row * SIDE + column;
  throw new InputError(`${name} is off the map at ${quote(text)}: rows and columns are 0 to 8`);
}

function parseSpyglass(rest: string): number | undefined {
  const words = rest.replace(/spyglass|scenario/gi, "").match(/[^\s,;:="[\]]+/g) ?? [];
  if (words.length === 0) return undefined;
  if (words.length === 1 && /^[12]$/.test(words[0])) return Number(words[0]);
  throw new InputError(`after the map comes the spyglass, 1 or 2, not ${quote(words.join(" "))}`);
}

function validated(map: PirateMap): PirateMap {
  const problem = brokenRule(map);
  if (problem) throw new InputError(problem);
  return map;
}

/** A fast path for the standard form, since parsing in full takes longer than solving. */
function parseClean(text: string): PirateMap {
  const digit = (at: number): number => text.charCodeAt(at) - 48;
  const cell = (index: number): number => SIDE * digit(6 * index + 1) + digit(6 * index + 3);
  return { davy: cell(1), kraken: cell(2), rock: cell(3), chest: cell(4), tortuga: cell(5) };
}

/** Reads six cells and perhaps a spyglass. Lines before the map, such as a title, are skipped. */
export function parseInput(text: unknown): Input {
  if (typeof text !== "string") throw new InputError(`a map is a string, not ${quote(text)}`);
  if (text.length > MAX_LENGTH)
    throw new InputError(`an input has at most ${MAX_LENGTH} characters`);
  if (CLEAN.test(text)) return { map: validated(parseClean(text)) };
  const lines = text.split(/[\r\n]+/);
  const first = lines.findIndex((line) => /[[(]\s*[+-]?\d+\s*[,;\s]/.test(line));
  const body = lines.slice(Math.max(0, first)).join("\n");
  const cells = body.match(BRACKETS) ?? [];
  if (cells.length !== ORDER.length) {
    throw new InputError(
      `a map has 6 cells such as [0,0] (Jack, Davy Jones, Kraken, Rock, Chest, Tortuga), not ${cells.length}`,
    );
  }
  const [jack, davy, kraken, rock, chest, tortuga] = cells.map(parseCell);
  if (jack !== JACK) throw new InputError(`Jack must start on [0,0], not ${formatCell(jack)}`);
  const between = body.split(BRACKETS);
  const stray = /[^\s,;"[]+/.exec(between.slice(1, -1).join(" "));
  if (stray) throw new InputError(`${quote(stray[0])} stands between the map's cells`);
  const map = validated({ davy, kraken, rock, chest, tortuga });
  return { map, spyglass: parseSpyglass(between.at(-1)!) };
}

/** The whole of an `input.txt`. */
export function formatInput(map: PirateMap, spyglass: number): string {
  return `${formatMap(map)}\n${spyglass}\n`;
}
