// Columns as Arrow, in a run's files and on the queue. A column's type follows from its array.
// Bitmaps and text are packed here, since the library's builders go value by value, many times slower.

import * as arrow from "@uwdata/flechette";
import type { Column, Columns } from "../core/types.js";

export type ArrowColumn = arrow.Column<unknown>;

/** A shard's file begins with two columns: the agent and the episode. */
export const SHARD_LEADING = 2;

function bitmap(length: number, isSet: (index: number) => boolean): Uint8Array {
  const bytes = new Uint8Array(8 * Math.ceil(length / 64));
  for (let i = 0; i < length; i++) if (isSet(i)) bytes[i >> 3] |= 1 << (i & 7);
  return bytes;
}

function booleans(flags: Uint8Array): ArrowColumn {
  const [type, { length }] = [arrow.bool(), flags];
  const [validity, values] = [new Uint8Array(), bitmap(length, (i) => flags[i] !== 0)];
  const Batch = arrow.batchType(type);
  return new arrow.Column([new Batch({ type, length, nullCount: 0, validity, values })]);
}

/** NaN is a missing value, which Arrow calls null. */
function floats(values: Float64Array): ArrowColumn {
  const [type, { length }] = [arrow.float64(), values];
  let nullCount = 0;
  for (let i = 0; i < length; i++) if (Number.isNaN(values[i])) nullCount++;
  if (nullCount === 0) return arrow.columnFromArray(values);
  const validity = bitmap(length, (i) => !Number.isNaN(values[i]));
  const Batch = arrow.batchType(type);
  return new arrow.Column([new Batch({ type, length, nullCount, validity, values })]);
}

/** In ASCII a character is a byte, so the whole column is converted at once. */
function texts(cells: string[]): ArrowColumn {
  const [type, { length }, joined] = [arrow.utf8(), cells, cells.join("")];
  const values = new TextEncoder().encode(joined);
  if (values.length !== joined.length) return arrow.columnFromArray(cells, type);
  const offsets = new Int32Array(length + 1);
  for (let i = 0; i < length; i++) offsets[i + 1] = offsets[i] + cells[i].length;
  const Batch = arrow.batchType(type);
  const validity = new Uint8Array();
  return new arrow.Column([new Batch({ type, length, nullCount: 0, validity, values, offsets })]);
}

function decodeTexts(batch: arrow.Batch<unknown>): string[] {
  const [{ length }, offsets] = [batch, batch.offsets as Int32Array];
  const joined = new TextDecoder().decode(
    (batch.values as Uint8Array).subarray(0, offsets[length]),
  );
  if (joined.length !== offsets[length]) return batch.slice(0, length) as string[];
  const cells = Array<string>(length);
  for (let i = 0; i < length; i++) cells[i] = joined.slice(offsets[i], offsets[i + 1]);
  return cells;
}

function encodeColumn(values: Column): ArrowColumn {
  if (Array.isArray(values)) return texts(values);
  if (values instanceof Uint8Array) return booleans(values);
  return values instanceof Float64Array ? floats(values) : arrow.columnFromArray(values);
}

function decodeColumn({ type, length, data: [batch] }: ArrowColumn): Column {
  if (type.typeId === arrow.Type.Utf8) return decodeTexts(batch);
  const values = batch.values as Uint8Array | Uint32Array | Float64Array;
  if (type.typeId === arrow.Type.Bool) {
    const flags = new Uint8Array(length);
    for (let i = 0; i < length; i++) flags[i] = (values[i >> 3] >> (i & 7)) & 1;
    return flags;
  }
  if (batch.nullCount === 0) return values;
  const numbers = values.slice();
  for (let i = 0; i < length; i++) if (!batch.isValid(i)) numbers[i] = NaN;
  return numbers;
}

/** An IPC file of one batch. `leading` columns come first. */
export function encodeColumns(
  columns: Columns,
  leading: Record<string, ArrowColumn> = {},
): Uint8Array {
  const own = Object.entries(columns).map(([name, values]) => [name, encodeColumn(values)]);
  const table = arrow.tableFromColumns([...Object.entries(leading), ...own] as [
    string,
    ArrowColumn,
  ][]);
  return arrow.tableToIPC(table, { format: "file" })!;
}

/** All but the first `leading` columns. Those of numbers may be views of `bytes`. */
export function decodeColumns(bytes: Uint8Array, leading = 0): Columns {
  // Typed arrays need their bytes aligned.
  const table = arrow.tableFromIPC(bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes));
  return Object.fromEntries(
    table.names
      .slice(leading)
      .map((name, i) => [name, decodeColumn(table.getChildAt(leading + i))]),
  );
}
