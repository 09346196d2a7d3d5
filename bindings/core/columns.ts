import { type ColumnType, RECORD, type Shard } from "./game.js";
import type { Column, Columns } from "./types.js";

type Types = Record<string, ColumnType>;
type Cells = { uint32: number; float64: number; boolean: boolean; text: string };

export type Row<Own extends Types> = { -readonly [Name in keyof Own]: Cells[Own[Name]] };

export const ARRAYS = { uint32: Uint32Array, float64: Float64Array, boolean: Uint8Array };

/** For games that work out a row at a time. */
export function columnsOf<Own extends Types>(types: Own, rows: Row<Own>[]): Columns {
  const column = (name: string, type: ColumnType): Column => {
    const cells = rows.map((row) => row[name]);
    return type === "text" ? cells.map(String) : new ARRAYS[type](cells.map(Number));
  };
  return Object.fromEntries(
    Object.entries(types).map(([name, type]) => [name, column(name, type)]),
  );
}

/** The types of a shard's columns. Its rows may have a record in any case. */
export function withRecord<Own extends Types>(types: Own, { recording }: Shard<unknown>): Own {
  return recording ? { ...types, [RECORD]: "text" } : types;
}

/** For games whose agents share a shard: `play` gives an episode's row for each of them. */
export function columnsByAgent<Own extends Types>(
  types: Own,
  { agents, start, end }: Pick<Shard, "agents" | "start" | "end">,
  play: (episode: number) => Row<Own>[],
): Columns[] {
  const episodes = Array.from({ length: end - start }, (_, i) => play(start + i));
  const rowsOf = (agent: number): Row<Own>[] => episodes.map((rows) => rows[agent]);
  return agents.map((_, agent) => columnsOf(types, rowsOf(agent)));
}

export function sliceRows(columns: Columns, from: number, to: number): Columns {
  return Object.fromEntries(
    Object.entries(columns).map(([name, column]) => [name, column.slice(from, to)]),
  );
}

export function joinRows(parts: Columns[]): Columns {
  const joined = (name: string, first: Column): Column => {
    const cells = parts.flatMap((part) => [...part[name]]);
    return Array.isArray(first)
      ? (cells as string[])
      : new (first.constructor as typeof Float64Array)(cells as number[]);
  };
  if (parts.length === 1) return parts[0];
  const shared = Object.entries(parts[0]).filter(([name]) => parts.every((part) => name in part));
  return Object.fromEntries(shared.map(([name, first]) => [name, joined(name, first)]));
}
