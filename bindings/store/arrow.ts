// A shard as an Arrow IPC file.

import * as arrow from "@uwdata/flechette";
import type { ColumnType } from "../game/game.js";
import type { Column, Columns, Rows } from "../game/types.js";

type Types = Record<string, ColumnType>;

const hasNaN = (values: Column): boolean => (values as Float64Array).includes(NaN);

function encodeColumn(values: Column, type: ColumnType): arrow.Column<unknown> {
  if (type === "text") return arrow.columnFromArray(values, arrow.utf8());
  if (type === "boolean") return arrow.columnFromArray(values, arrow.bool());
  if (type === "uint32" || !hasNaN(values)) return arrow.columnFromArray(values);
  const nullable = Array.from(values as Float64Array, (v) => (Number.isNaN(v) ? null : v));
  return arrow.columnFromArray(nullable, arrow.float64());
}

function decodeColumn(column: arrow.Column<unknown>, type: ColumnType): Column {
  const values = column.toArray() as ArrayLike<number>;
  if (type === "text") return Array.from(values, String);
  if (type === "boolean") return new Uint8Array(values);
  if (type === "uint32") return new Uint32Array(values);
  return column.nullCount ? Float64Array.from(values, (v) => v ?? NaN) : new Float64Array(values);
}

/** Made from its parts, since building it value by value would take longer than all the rest. */
function repeated(text: string, length: number): arrow.Column<unknown> {
  const type = arrow.dictionary(arrow.utf8(), arrow.int8());
  const Batch = arrow.batchType(type);
  const [validity, values] = [new Uint8Array(), new Int8Array(length)];
  const batch = new Batch({ type, length, nullCount: 0, validity, values });
  return new arrow.Column(
    [batch.setDictionary(arrow.columnFromArray([text], type.dictionary))],
    type,
  );
}

function counting(first: number, length: number): arrow.Column<unknown> {
  const numbers = new Uint32Array(length);
  for (let i = 0; i < length; i++) numbers[i] = first + i;
  return arrow.columnFromArray(numbers);
}

export function encodeShard({ agent, firstEpisode, columns }: Rows, types: Types): Uint8Array {
  const { length } = Object.values(columns)[0];
  const table = arrow.tableFromColumns({
    agent: repeated(agent, length),
    episode: counting(firstEpisode, length),
    ...Object.fromEntries(
      Object.entries(types).map(([name, type]) => [name, encodeColumn(columns[name], type)]),
    ),
  });
  return arrow.tableToIPC(table, { format: "file" })!;
}

export function decodeShard(bytes: Uint8Array, types: Types): Columns {
  const table = arrow.tableFromIPC(bytes);
  return Object.fromEntries(
    Object.entries(types).map(([name, type]) => [name, decodeColumn(table.getChild(name), type)]),
  );
}
