// A shard's file: its agent, its episodes' numbers, and the game's columns.

import * as arrow from "@uwdata/flechette";
import {
  type ArrowColumn,
  decodeColumns,
  encodeColumns,
  SHARD_LEADING,
} from "../experiment/arrow.js";
import type { Columns, Rows } from "../core/types.js";

/** Made from its parts, since building it value by value would take longer than all the rest. */
function repeated(text: string, length: number): ArrowColumn {
  const type = arrow.dictionary(arrow.utf8(), arrow.int8());
  const Batch = arrow.batchType(type);
  const [validity, values] = [new Uint8Array(), new Int8Array(length)];
  const batch = new Batch({ type, length, nullCount: 0, validity, values });
  return new arrow.Column(
    [batch.setDictionary(arrow.columnFromArray([text], type.dictionary))],
    type,
  );
}

function counting(first: number, length: number): ArrowColumn {
  const numbers = new Uint32Array(length);
  for (let i = 0; i < length; i++) numbers[i] = first + i;
  return arrow.columnFromArray(numbers);
}

export function encodeShard({ agent, firstEpisode, columns }: Rows): Uint8Array {
  const { length } = Object.values(columns)[0];
  const leading = { agent: repeated(agent, length), episode: counting(firstEpisode, length) };
  return encodeColumns(columns, leading);
}

export const decodeShard = (bytes: Uint8Array): Columns => decodeColumns(bytes, SHARD_LEADING);
