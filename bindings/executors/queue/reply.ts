// What a worker says about a shard: a line of JSON, and then the bytes of its columns of numbers.

import { ARRAYS } from "../../game/columns.js";
import type { Game, Played } from "../../game/game.js";
import type { Column, Columns } from "../../game/types.js";

export type Outcome =
  | { played: Played }
  /** The shard cannot be played anywhere. */
  | { failure: string; badInput: boolean }
  /** This worker will not play the run, though another might. */
  | { refusal: string };

export type Reply = Outcome & { ticket: number; worker: string };

export function encodeReply(reply: Reply): Buffer {
  const blocks: Uint8Array[] = [];
  const setAside = (_: string, value: unknown): unknown => {
    if (!ArrayBuffer.isView(value)) return value;
    blocks.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    return value.byteLength;
  };
  return Buffer.concat([Buffer.from(`${JSON.stringify(reply, setAside)}\n`), ...blocks]);
}

export function decodeReply(bytes: Buffer, game: Game): Reply {
  const headerLength = bytes.indexOf("\n") + 1;
  const reply: Reply = JSON.parse(bytes.toString("utf8", 0, headerLength));
  let at = bytes.byteOffset + headerLength;
  const restore = (columns: Columns): void => {
    for (const [name, size] of Object.entries<Column | number>(columns)) {
      const type = game.columns[name];
      if (type === "text") continue;
      columns[name] = new ARRAYS[type](bytes.buffer.slice(at, (at += Number(size))) as ArrayBuffer);
    }
  };
  if ("played" in reply) reply.played.columns.forEach(restore);
  return reply;
}
