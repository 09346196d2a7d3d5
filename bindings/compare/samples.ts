// Each agent's values, lined up by episode where the sheet allows it.

import { findName, InputError, quote } from "../core/errors.js";
import { formatNumber } from "../stats/format.js";
import { type DecimalMark, decimalMarkOf, isFailure, valueOf } from "./cells.js";
import type { Roles } from "./roles.js";
import { plainName, type Sheet, type SheetColumn } from "./sheet.js";

export interface Sample {
  agent: string;
  /** Its rows in the sheet. */
  rows: number[];
  /** NaN where a cell is empty, or names a failure. */
  values: number[];
  /** The words in those cells, by their place in `values`. An empty cell has "". */
  failures: Map<number, string>;
}

export interface Pairing {
  by: string[];
  episodes: number;
  /** For each agent, the episode of each of its values. */
  places: number[][];
}

const MAX_AGENTS = 500;
const MAX_NAME = 200;
const MAX_PAIRED_VALUES = 20_000_000;

type Rows = Pick<Sample, "agent" | "rows"> & { column: SheetColumn };

/** Names that differ only in case, spaces or a last full stop are one agent's. */
function rowsByAgent(
  agents: SheetColumn,
  column: SheetColumn,
  { place }: Sheet,
  warn: (message: string) => void,
): Rows[] {
  const byKey = new Map<string, Rows>();
  const bySpelling = new Map<string, Rows>();
  for (const [row, cell] of agents.cells.entries()) {
    if (!bySpelling.has(cell)) {
      const agent = plainName(cell);
      if (!agent) throw new InputError(`${place(row)} names no agent under ${quote(agents.name)}`);
      const key = agent.normalize("NFKC").toLowerCase().replace(/\.$/, "");
      const group = byKey.get(key) ?? { agent, rows: [], column };
      if (group.agent !== agent)
        warn(`${quote(agent)} in ${place(row)} is taken for ${quote(group.agent)}`);
      byKey.set(key, group);
      bySpelling.set(cell, group);
    }
    bySpelling.get(cell)!.rows.push(row);
  }
  return [...byKey.values()];
}

/** A column that ends early has fewer episodes, not empty ones. */
function rowsOfColumn(column: SheetColumn): Rows {
  const length = column.cells.findLastIndex(Boolean) + 1;
  return { agent: column.name, rows: Array.from({ length }, (_, row) => row), column };
}

export function samplesOf(
  sheet: Sheet,
  { agents, results }: Roles,
  choices: { agent?: string[]; decimal?: DecimalMark },
  warn: (message: string) => void,
): Sample[] {
  const all = agents ? rowsByAgent(agents, results[0], sheet, warn) : results.map(rowsOfColumn);
  const names = all.map(({ agent }) => agent);
  const chosen = choices.agent?.map((typed) => all[names.indexOf(findName("agent", typed, names))]);
  const groups = [...new Set(chosen ?? all)];
  if (groups.length > MAX_AGENTS) {
    throw new InputError(
      `it has ${formatNumber(groups.length)} agents, and the limit is ${MAX_AGENTS}`,
    );
  }
  const columns = results.map(({ cells }) => cells);
  const mark = choices.decimal ?? decimalMarkOf(columns, sheet, warn);
  return groups.map(({ agent, rows, column }) => {
    if (agent.length > MAX_NAME) {
      throw new InputError(`the name ${quote(agent)} is longer than ${MAX_NAME} characters`);
    }
    const failures = new Map<number, string>();
    const values = rows.map((row, i) => {
      const cell = column.cells[row];
      const value = valueOf(cell, mark);
      if (value === undefined) {
        throw new InputError(
          `${sheet.place(row)} has ${quote(cell)} under ${quote(column.name)}, which is not a number`,
        );
      }
      if (Number.isNaN(value)) failures.set(i, isFailure(cell) ? cell.toLowerCase() : "");
      return value;
    });
    return { agent, rows, values, failures };
  });
}

/** Seed 7 is also "007" and "7.0". */
const plainKey = (cell: string): string => cell.replace(/^0+(?=\d)|[.,]0$/g, "").toLowerCase();

/** Gives the reason if these columns do not name each of an agent's episodes once. */
function pairBy(key: SheetColumn[], samples: Sample[], { place }: Sheet): Pairing | string {
  const by = key.map(({ name }) => name);
  const episodes = new Map<string, number>();
  const places: number[][] = [];
  for (const { agent, rows } of samples) {
    const own = new Map<number, number>();
    for (const row of rows) {
      const cells = key.map((column) => plainKey(column.cells[row]));
      if (cells.includes("")) return `${place(row)} has no ${by[cells.indexOf("")]}`;
      const name = cells.join(", ");
      const episode = episodes.get(name) ?? episodes.size;
      episodes.set(name, episode);
      if (own.has(episode)) {
        return `${quote(agent)} has the ${by.join(" and ")} ${quote(name)} in both ${place(own.get(episode)!)} and ${place(row)}`;
      }
      own.set(episode, row);
    }
    places.push([...own.keys()]);
  }
  return { by, episodes: episodes.size, places };
}

/** Every two agents share at least half of the episodes of the one with fewer. */
function isShared({ episodes, places }: Pairing): boolean {
  if (places.every(({ length }) => length === episodes)) return true;
  return places.every((own, i) => {
    const has = new Uint8Array(episodes);
    for (const episode of own) has[episode] = 1;
    return places.slice(0, i).every((other) => {
      const shared = other.reduce((count, episode) => count + has[episode], 0);
      return 2 * shared >= Math.min(own.length, other.length);
    });
  });
}

export function pairingOf(
  sheet: Sheet,
  { keys, mustPair }: Roles,
  samples: Sample[],
  warn: (message: string) => void,
): Pairing | undefined {
  let [fault, unshared] = ["", ""];
  for (const key of keys) {
    const pairing = pairBy(key, samples, sheet);
    if (typeof pairing === "string") fault ||= pairing;
    else if (!isShared(pairing)) unshared ||= pairing.by.join(" and ");
    else if (pairing.episodes * samples.length <= MAX_PAIRED_VALUES) return pairing;
    else {
      const limit = formatNumber(MAX_PAIRED_VALUES);
      throw new InputError(`agents times episodes is more than ${limit}: choose some with --agent`);
    }
  }
  if (fault && mustPair) {
    throw new InputError(
      `${fault}: name the columns that tell episodes apart with --pair-by, or add --unpaired`,
    );
  }
  if (unshared)
    warn(`some agents have too few of each ${unshared} in common, so episodes are not paired`);
  return undefined;
}
