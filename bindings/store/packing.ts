// Turns a shard's rows into its file. Any thread or worker can, so that the coordinator need not.

import { join } from "node:path";
import { crc32 } from "node:zlib";
import type { PackedShard, Range, ShardTarget } from "../core/game.js";
import type { Columns } from "../core/types.js";
import { replaceFile } from "../node/files.js";
import { encodeShard } from "./arrow.js";

const episodesIn = ({ start, end }: Range): string =>
  [start, end - 1].map((episode) => String(episode).padStart(9, "0")).join("-");

export function checksumOf(owner: string, range: Range, bytes: Uint8Array): number {
  return crc32(bytes, crc32(owner + episodesIn(range)));
}

export function pathFor(folder: string, range: Range, checksum: number): string {
  return join(folder, `${episodesIn(range)}.${checksum.toString(16).padStart(8, "0")}.arrow`);
}

export function packShard(
  { label, owner }: Omit<ShardTarget, "folder">,
  range: Range,
  columns: Columns,
): PackedShard {
  const bytes = encodeShard({ agent: label, firstEpisode: range.start, columns });
  return { bytes, checksum: checksumOf(owner, range, bytes) };
}

export function writeShard(target: ShardTarget, range: Range, columns: Columns): void {
  const { bytes, checksum } = packShard(target, range, columns);
  replaceFile(pathFor(target.folder, range, checksum), bytes);
}
