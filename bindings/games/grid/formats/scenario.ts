// Moving AI scenarios: `version 1`, and then a line for each query with its shortest length.

import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { Terrain } from "../kernel/terrain.js";
import { xOf, yOf } from "../kernel/engine.js";
import { InputError, quote, within } from "../../../game/errors.js";
import type { InputFile } from "../../../game/inputs.js";
import { formatPlace, type Query } from "../search/attempt.js";
import { checkPoint } from "../search/cells.js";
import { linesOf, parseMap } from "./map-file.js";

export const SCENARIO_ENDING = ".scen";

const NUMBERS = ["width", "height", "start x", "start y", "goal x", "goal y", "length"];

/** A query as its line gives it. */
export interface Entry {
  line: number;
  /** The map's path, with `/` between folders. */
  map: string;
  /** In the order of NUMBERS. */
  numbers: number[];
}

export interface StatedQuery extends Query {
  scenario: string;
  line: number;
  map: string;
  /** The shortest length that the file states, with eight neighbours and no corner cutting. */
  stated: number;
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** Files round lengths to two decimals, or to six digits. */
export function matchesStated(length: number, stated: number): boolean {
  return Math.abs(length - stated) <= Math.max(0.01, 1e-5 * stated);
}

/** A path may hold spaces and a length a decimal comma, so the separator is found by counting. */
function fieldsOf(text: string): string[] {
  const splits = [/\t/, /;/, /,/, /\s/].map((separator) =>
    text
      .split(separator)
      .map((field) => field.replaceAll('"', "").trim())
      .filter((field) => field !== ""),
  );
  return splits.find((fields) => fields.length >= 2 + NUMBERS.length) ?? splits.at(-1)!;
}

function parseEntry(text: string, line: number): Entry {
  const fields = fieldsOf(text);
  if (fields.length < 2 + NUMBERS.length) {
    const wanted = `bucket, map, ${NUMBERS.join(", ")}`;
    throw new InputError(`a query has 9 fields (${wanted}), not ${fields.length}`);
  }
  const numbers = fields.slice(-NUMBERS.length).map((field, i) => {
    const isLength = NUMBERS[i] === "length";
    const value = Number(isLength ? field.replace(",", ".") : field);
    if (value >= 0 && (isLength ? value < Infinity : Number.isInteger(value))) return value;
    const wanted = isLength ? "a number" : "a whole number";
    throw new InputError(`the ${NUMBERS[i]} must be ${wanted} from 0 up, not ${quote(field)}`);
  });
  return { line, map: fields.slice(1, -NUMBERS.length).join(" ").replaceAll("\\", "/"), numbers };
}

/** Comments, and lines before the version such as a title, are passed over. */
export function parseScenario({ name, bytes }: InputFile): Entry[] {
  const lines = [...linesOf(legacyHookDecode(bytes))].filter(({ text }) => !text.startsWith("#"));
  if (lines.slice(0, 9).some(({ text }) => /^map$/i.test(text))) {
    throw new InputError(`${name} is a map, not a scenario`);
  }
  const isVersion = ({ text }: { text: string }): boolean => /^"?version\b/i.test(text);
  const firstQuery = lines.findIndex(({ text }) => /^"?\d+"?[\s,;].*\d"?[\s,;]*$/.test(text));
  const version = lines.findIndex(isVersion);
  const skipped = version >= 0 && (firstQuery < 0 || version < firstQuery) ? version : 0;
  const entries = lines.slice(skipped).flatMap((line) =>
    within(`${name}, line ${line.number}`, () => {
      if (!isVersion(line)) return [parseEntry(line.text, line.number)];
      if (/^\W*version\W+1([.,]0+)?\W*$/i.test(line.text)) return [];
      throw new InputError(`only scenarios of version 1 can be read, not ${quote(line.text)}`);
    }),
  );
  if (entries.length === 0) throw new InputError(`${name} has no queries`);
  return entries;
}

function readMap({ name, bytes }: InputFile): Terrain {
  return within(name, () => parseMap(legacyHookDecode(bytes)));
}

function fit({ map, numbers }: Entry, terrain: Terrain): Query {
  const [width, height] = numbers;
  if (width !== terrain.width || height !== terrain.height) {
    const actual = `${baseName(map)} is ${terrain.width}×${terrain.height}`;
    throw new InputError(`the query is for a map of ${width}×${height}, but ${actual}`);
  }
  const [start, goal] = ["the start", "the goal"].map((name, i) => {
    const place = checkPoint(terrain, name, numbers.slice(2 + 2 * i, 4 + 2 * i));
    if (terrain.isFree(xOf(place), yOf(place))) return place;
    throw new InputError(`${name} ${formatPlace(place)} is a wall on ${baseName(map)}`);
  });
  return { terrain, start, goal };
}

/** One scenario's queries, each held to the map that `mapFor` gives for its path. */
export function queriesOf(
  scenario: InputFile,
  mapFor: (path: string) => InputFile | undefined,
): StatedQuery[] {
  const terrains = new Map<string, Terrain>();
  return parseScenario(scenario).map((entry) => {
    const { line, map, numbers } = entry;
    const at = `${scenario.name}, line ${line}`;
    if (!terrains.has(map)) {
      const file = mapFor(map);
      if (!file) throw new InputError(`${at}: its map ${quote(baseName(map))} was not given`);
      terrains.set(map, readMap(file));
    }
    const query = within(at, () => fit(entry, terrains.get(map)!));
    return { ...query, scenario: scenario.name, line, map: baseName(map), stated: numbers[6] };
  });
}

const isMapFile = ({ name }: InputFile): boolean => name.toLowerCase().endsWith(".map");

/** The queries in a list of scenarios and maps. Of maps with one name, a scenario takes the next. */
export function queriesIn(files: InputFile[]): StatedQuery[] {
  if (files.every(isMapFile)) throw new InputError(`${files[0].name} is a map, not a scenario`);
  return files.flatMap((file, i) => {
    if (isMapFile(file)) return [];
    return queriesOf(file, (path) => {
      const isIt = ({ name }: InputFile): boolean => baseName(name) === baseName(path);
      return files.slice(i).find(isIt) ?? files.find(isIt);
    });
  });
}
