// What a worker says about a shard: a line of JSON, and then each agent's columns as Arrow.

import { decodeColumns, encodeColumns } from "../../experiment/arrow.js";
import type { Played } from "../../core/game.js";

export type Outcome =
  | { played: Played }
  /** The shard cannot be played anywhere. */
  | { failure: string; badInput: boolean }
  /** This worker will not play the run, though another might. */
  | { refusal: string };

export type Reply = Outcome & { ticket: number; worker: string };

export function encodeReply(reply: Reply): Buffer {
  if (!("played" in reply)) return Buffer.from(`${JSON.stringify(reply)}\n`);
  const tables = reply.played.columns.map((columns) => encodeColumns(columns));
  const played = { ...reply.played, columns: tables.map(({ length }) => length) };
  return Buffer.concat([Buffer.from(`${JSON.stringify({ ...reply, played })}\n`), ...tables]);
}

export function decodeReply(bytes: Buffer): Reply {
  let at = bytes.indexOf("\n") + 1;
  const reply = JSON.parse(bytes.toString("utf8", 0, at));
  if (!reply.played) return reply;
  const lengths: number[] = reply.played.columns;
  reply.played.columns = lengths.map((length) => decodeColumns(bytes.subarray(at, (at += length))));
  return reply;
}
