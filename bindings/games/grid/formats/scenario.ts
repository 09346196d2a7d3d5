// Moving AI scenarios: `version 1`, and then a line for each query with its shortest length.

import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { InputError, quote, within } from "../../../core/errors.js";
import type { InputFile } from "../../../core/inputs.js";
import { formatNumber, plural } from "../../../stats/format.js";
import { placeOf } from "../kernel/engine.js";
import type { Terrain } from "../kernel/terrain.js";
import type { Query } from "../search/attempt.js";
import { checkSize } from "../search/cells.js";
import { type Line, linesOf, type MapCells, parseCells } from "./map-file.js";
import { Surfaces } from "./surfaces.js";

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
  const plain = /[",;]/.test(text) ? [] : text.split(/\s+/);
  if (plain.length === 2 + NUMBERS.length) return plain;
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

const isVersion = ({ text }: Line): boolean => /^"?version\b/i.test(text);
const isQuery = ({ text }: Line): boolean => /^"?\d+"?[\s,;].*\d"?[\s,;]*$/.test(text);

/** The number of the line with the version, if no query comes before it; or else 0. */
function headerOf(name: string, text: string): number {
  for (const line of linesOf(text)) {
    if (/^map$/i.test(line.text)) throw new InputError(`${name} is a map, not a scenario`);
    if (isVersion(line)) return line.number;
    if (isQuery(line)) break;
  }
  return 0;
}

/** Comments, and lines before the version such as a title, are skipped. */
export function* entriesOf({ name, bytes }: InputFile): Generator<Entry> {
  const text = legacyHookDecode(bytes);
  const header = headerOf(name, text);
  let isEmpty = true;
  for (const line of linesOf(text)) {
    if (line.number < header || line.text.startsWith("#")) continue;
    const entry = within(`${name}, line ${line.number}`, () => {
      if (!isVersion(line)) return parseEntry(line.text, line.number);
      if (/^\W*version\W+1([.,]0+)?\W*$/i.test(line.text)) return undefined;
      throw new InputError(`only scenarios of version 1 can be read, not ${quote(line.text)}`);
    });
    if (entry) yield entry;
    isEmpty &&= !entry;
  }
  if (isEmpty) throw new InputError(`${name} has no queries`);
}

/** What the queries of one scenario on one terrain have in common. */
interface Source {
  scenario: string;
  map: string;
  terrain: Terrain;
}

/** A query's source, line, start, goal and stated length. */
const FIELDS = 5;
const BLOCK = 4096;
const MOST_SIZES = 8;

/** The queries that can be run, packed into blocks of numbers, and notes on the others. */
export class Queries {
  length = 0;
  /** Those that cannot be run, such as one that starts on a tree. */
  skipped = 0;
  readonly notes: string[] = [];
  readonly #sources: Source[] = [];
  readonly #blocks: Float64Array[] = [];

  at(index: number): StatedQuery {
    const first = FIELDS * (index % BLOCK);
    const block = this.#blocks[Math.floor(index / BLOCK)];
    const [source, line, start, goal, stated] = block.subarray(first, first + FIELDS);
    return { ...this.#sources[source], line, start, goal, stated };
  }

  *[Symbol.iterator](): Generator<StatedQuery> {
    for (let i = 0; i < this.length; i++) yield this.at(i);
  }

  /** Adds a scenario's queries, each on the map that `mapFor` gives for its path. */
  add(file: InputFile, mapFor: (path: string) => InputFile | undefined): this {
    const scenario = file.name;
    const maps = new Map<string, MapCells>();
    const scaled = new Map<string, Surfaces>();
    const sources = new Map<Terrain, number>();
    const skippedBefore = this.skipped;
    let firstSkipped = "";
    for (const { line, map: path, numbers } of entriesOf(file)) {
      const [width, height, startX, startY, goalX, goalY, stated] = numbers;
      const [map, key] = [baseName(path), `${width} ${height} ${path}`];
      if (!scaled.has(key)) {
        const at = `${scenario}, line ${line}`;
        if (!maps.has(path)) maps.set(path, readMap(at, map, mapFor(path)));
        scaled.set(
          key,
          within(at, () =>
            this.#scale(map, maps.get(path)!, width, height, scaled.size / maps.size),
          ),
        );
      }
      const terrain = scaled.get(key)!.joining([startX, startY], [goalX, goalY]);
      if (typeof terrain === "string") {
        this.skipped++;
        firstSkipped ||= `line ${line}: ${terrain} on ${map}`;
        continue;
      }
      if (!sources.has(terrain))
        sources.set(terrain, this.#sources.push({ scenario, map, terrain }) - 1);
      if (this.length % BLOCK === 0) this.#blocks.push(new Float64Array(FIELDS * BLOCK));
      const fields = [
        sources.get(terrain)!,
        line,
        placeOf(startX, startY),
        placeOf(goalX, goalY),
        stated,
      ];
      this.#blocks.at(-1)!.set(fields, FIELDS * (this.length++ % BLOCK));
    }
    const count = this.skipped - skippedBefore;
    if (count > 0) {
      const queries = count === 1 ? "1 query" : `${formatNumber(count)} queries`;
      this.notes.push(`${scenario} has ${queries} that cannot be run, first at ${firstSkipped}`);
    }
    return this;
  }

  /** The format requires scaling a map to the size that a query gives. */
  #scale(
    map: string,
    cells: MapCells,
    width: number,
    height: number,
    sizesPerMap: number,
  ): Surfaces {
    if (width === cells.width && height === cells.height) return new Surfaces(cells);
    const [wanted, actual] = [`${width}×${height}`, `${cells.width}×${cells.height}`];
    if (width === cells.height && height === cells.width) {
      throw new InputError(
        `the query is for a map of ${wanted}, but ${map} is ${actual}: are the two swapped?`,
      );
    }
    if (sizesPerMap >= MOST_SIZES) {
      throw new InputError(`a scenario may scale a map to at most ${plural(MOST_SIZES, "size")}`);
    }
    checkSize(width, height);
    this.notes.push(`${map} is scaled from ${actual} to ${wanted}, as its scenario asks`);
    return Surfaces.scaled(cells, width, height);
  }

  /** Throws if there is nothing to run. */
  checked(): this {
    if (this.length > 0) return this;
    throw new InputError(`no query can be run: ${this.notes.at(-1)}`);
  }
}

function readMap(at: string, map: string, file: InputFile | undefined): MapCells {
  if (!file) throw new InputError(`${at}: its map ${quote(map)} was not given`);
  return within(file.name, () => parseCells(legacyHookDecode(file.bytes)));
}

const isMapFile = ({ name }: InputFile): boolean => name.toLowerCase().endsWith(".map");

/** The queries in a list of scenarios and maps. Of maps with one name, a scenario takes the next. */
export function queriesIn(files: InputFile[]): Queries {
  if (files.every(isMapFile)) throw new InputError(`${files[0].name} is a map, not a scenario`);
  const queries = new Queries();
  for (const [i, file] of files.entries()) {
    if (isMapFile(file)) continue;
    queries.add(file, (path) => {
      const isIt = ({ name }: InputFile): boolean => baseName(name) === baseName(path);
      return files.slice(i).find(isIt) ?? files.find(isIt);
    });
  }
  return queries.checked();
}
