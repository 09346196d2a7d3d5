// What a worker says about a shard: a line of JSON, and then each agent's columns as Arrow. For a
// stored run those are the shard's files, which the coordinator writes as they are.

import { decodeColumns, encodeColumns, SHARD_LEADING } from "../../experiment/arrow.js";
import type { Played } from "../../core/game.js";

export type Outcome =
  | { played: Played }
  /** The shard cannot be played anywhere. */
  | { failure: string; badInput: boolean }
  /** This worker will not play the run, though another might. */
  | { refusal: string };

export type Reply = Outcome & { ticket: number; worker: string };

/** Each part starts at a multiple of this, so that the columns can be read in place. */
const ALIGNMENT = 8;
const paddingAfter = (length: number): number => -length & (ALIGNMENT - 1);

export function encodeReply(reply: Reply): Buffer {
  if (!("played" in reply)) return Buffer.from(`${JSON.stringify(reply)}\n`);
  const { columns, seconds, packed } = reply.played;
  const tables = packed?.map(({ bytes }) => bytes) ?? columns.map((each) => encodeColumns(each));
  const lengths = tables.map(({ length }) => length);
  const checksums = packed?.map(({ checksum }) => checksum);
  const json = JSON.stringify({ ...reply, played: { seconds, lengths, checksums } });
  const line = `${json}${" ".repeat(paddingAfter(Buffer.byteLength(json) + 1))}\n`;
  const padded = tables.flatMap((table) => [table, new Uint8Array(paddingAfter(table.length))]);
  return Buffer.concat([Buffer.from(line), ...padded]);
}

export function decodeReply(bytes: Buffer): Reply {
  let at = bytes.indexOf("\n") + 1;
  const reply = JSON.parse(bytes.toString("utf8", 0, at));
  if (!reply.played) return reply;
  const { seconds, lengths, checksums } = reply.played as {
    seconds: number;
    lengths: number[];
    checksums?: number[];
  };
  const tables = lengths.map((length) =>
    bytes.subarray(at, (at += length + paddingAfter(length))).subarray(0, length),
  );
  const columns = tables.map((table) => decodeColumns(table, checksums ? SHARD_LEADING : 0));
  const packed = checksums?.map((checksum, i) => ({ bytes: tables[i], checksum: checksum >>> 0 }));
  return { ...reply, played: { columns, seconds, packed } };
}
