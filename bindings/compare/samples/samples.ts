// Reads each agent's values from a sheet into typed arrays.

import { InputError, quote } from "../../core/errors.js";
import {
  type DecimalMark,
  decimalMarkOf,
  isFailure,
  isMissing,
  numberOf,
  outcomeOf,
  type Warn,
} from "../sheet/cells.js";
import { type Column, plainName } from "../sheet/column.js";
import type { Row } from "../sheet/csv.js";
import { FAULT_COLUMNS } from "../columns/export.js";
import { chosenOf, namesIn } from "../columns/names.js";
import type { Roles } from "../columns/roles.js";
import type { Sheet } from "../sheet/sheet.js";

/** Why an episode has no value. From `STATED` on, a fault stands for a word in the file. */
export const enum Fault {
  NONE,
  EMPTY,
  NO_ROW,
  STATED,
}

export interface Sample {
  agent: string;
  /** NaN for an episode without a value, unless it is lost and the measure has a worst value. */
  values: Float64Array;
  faults: Uint8Array;
  /** Each episode's ID under each of the keys. The opponents' IDs come last, if there are any. */
  ids: Float64Array[];
}

export interface Samples {
  samples: Sample[];
  /** By fault. */
  reasons: string[];
}

const MAX_REASONS = 255;

/** A number for a cell. Seed 7 is also "007" and "7.0". Text gets a 53-bit hash, to save memory. */
function idOf(cell: string): number {
  if (/^\d{1,15}(?:[.,]0)?$/.test(cell)) return parseInt(cell);
  const text = cell.toLowerCase();
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let i = 0; i < text.length; i++) {
    low = Math.imul(low ^ text.charCodeAt(i), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ low, 0x85ebca6b);
  }
  return -1 - (high >>> 11) * 2 ** 32 - (low >>> 0);
}

export function cellOf({ number, cells }: Row, { name, index }: Column): string {
  if (!cells[index]) throw new InputError(`row ${number} has nothing under ${quote(name)}`);
  return cells[index];
}

export const keyOf = (row: Row, key: Column[]): number =>
  idOf(
    key.length === 1 ? cellOf(row, key[0]) : key.map((column) => idOf(cellOf(row, column))).join(),
  );

/** Makes a function that gives a cell's value, or the word that stands for a lost episode. */
export function valueReader(
  sheet: Sheet,
  columns: Column[],
  decimal: DecimalMark | undefined,
  warn: Warn,
): (row: Row, column: Column) => number | string {
  const mark =
    decimal ??
    decimalMarkOf(
      columns.map(({ spelling }) => spelling),
      sheet.separator,
      warn,
    );
  const hasNumbers = columns.some(({ numbers }) => numbers > 0);
  return ({ number, cells }, { name, index }) => {
    const cell = cells[index] ?? "";
    const value = hasNumbers ? numberOf(cell, mark) : outcomeOf(cell);
    if (value !== undefined && Math.abs(value) <= 1e100) return value;
    if (isMissing(cell)) return NaN;
    // "l2" and "12 ms" are mistyped numbers, and "win" among numbers is no loss.
    if (isFailure(cell) || (hasNumbers && /^\p{L}{2}/u.test(cell) && !outcomeOf(cell))) return cell;
    throw new InputError(
      `row ${number} has ${quote(cell)} under ${quote(name)}, which is not ${hasNumbers ? "a number" : "a win, draw or loss"}`,
    );
  };
}

export function samplesOf(
  sheet: Sheet,
  { agents, opponents, results, keys, isExport }: Roles,
  choices: { agent?: string[]; decimal?: DecimalMark },
  warn: Warn,
): Samples {
  const names = namesIn(agents ? [agents] : [], warn);
  const rivals = namesIn(opponents ? [opponents] : [], warn);
  // In the wide form, a column that ends early has fewer episodes.
  const lengths = new Map(agents ? [] : results.map(({ name, length }) => [name, length]));
  for (const [cell, name] of names)
    lengths.set(name, (lengths.get(name) ?? 0) + agents!.counts!.get(cell)!);
  const newIds = (length: number): Float64Array[] =>
    Array.from({ length: keys.length + (opponents ? 1 : 0) }, () => new Float64Array(length));
  const shared = agents ? undefined : newIds(sheet.length);
  const slots = new Map(
    chosenOf([...lengths.keys()], choices.agent).map((agent) => {
      const length = lengths.get(agent)!;
      const ids = shared?.map((list) => list.subarray(0, length)) ?? newIds(length);
      const sample = {
        agent,
        values: new Float64Array(length),
        faults: new Uint8Array(length),
        ids,
      };
      return [agent, { sample, next: 0 }];
    }),
  );
  const reasons = ["", "no value", "no row"];
  function faultOf(word: string): number {
    const reason = plainName(word).slice(0, 200);
    const known = reasons.indexOf(reason, Fault.STATED);
    return known >= 0
      ? known
      : reasons.length < MAX_REASONS
        ? reasons.push(reason) - 1
        : reasons.length - 1;
  }
  const flags = sheet.columns.filter(
    ({ name, words }) => agents && (isExport ? FAULT_COLUMNS.includes(name) : words === "status"),
  );
  function flagged({ cells }: Row): string | undefined {
    const flag = flags.find(({ index }) =>
      isExport ? cells[index] && cells[index] !== "false" : isFailure(cells[index] ?? ""),
    );
    return flag && (cells[flag.index] === "true" ? flag.words : cells[flag.index]);
  }

  // With seats, a forfeit loses one game of the episode, and the score counts that.
  const hasSeats = isExport && sheet.columns.some(({ name }) => name === "seat0");
  const read = valueReader(sheet, results, choices.decimal, warn);
  for (const row of sheet.rows()) {
    for (const column of results) {
      const slot = slots.get(agents ? names.get(cellOf(row, agents))! : column.name);
      if (!slot || slot.next === slot.sample.values.length) continue;
      const [{ values, faults, ids }, at] = [slot.sample, slot.next++];
      const value =
        (hasSeats && row.cells[column.index] ? undefined : flagged(row)) ?? read(row, column);
      values[at] = typeof value === "string" ? NaN : value;
      faults[at] =
        typeof value === "string" ? faultOf(value) : Number.isNaN(value) ? Fault.EMPTY : Fault.NONE;
      for (let i = 0; i < keys.length; i++) ids[i][at] = keyOf(row, keys[i]);
      if (opponents) ids[keys.length][at] = idOf(rivals.get(cellOf(row, opponents))!);
    }
  }
  return { samples: [...slots.values()].map(({ sample }) => sample), reasons };
}
