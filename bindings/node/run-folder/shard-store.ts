// Reads and writes the shards of a run folder.

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { identities } from "../../experiment/agents.js";
import type { Store } from "../../experiment/drive.js";
import type { Agent, Range, Setup } from "../../experiment/game.js";
import type { Columns } from "../../experiment/types.js";
import { usingFile, writeWhole } from "../files.js";
import { warn } from "../output.js";
import { decodeShard, encodeShard } from "./arrow.js";
import { type Manifest, setupOf } from "./manifest.js";
import { namesOn, type ShardFile, shardsOn, shelfOf } from "./shelves.js";

const UNFINISHED_WRITE = /\.arrow\.\d+$/;

interface Shelf {
  folder: string;
  label: string;
  /** Part of each checksum, so that a shard of another agent or run cannot pass for this one's. */
  owner: string;
  files: ShardFile[];
}

export class ShardStore implements Store {
  readonly #shelves = new Map<Agent, Shelf>();

  constructor(
    root: string,
    manifest: Manifest,
    private readonly setup: Setup,
    private readonly writable: boolean,
  ) {
    const { game, rules, options, seed } = manifest;
    const held = identities(setupOf(manifest, setup.game).agents);
    for (const [i, identity] of identities(setup.agents).entries()) {
      const index = held.indexOf(identity);
      const { label, name, parameters } = manifest.agents[index];
      const folder = shelfOf(root, index, { name });
      const owner = JSON.stringify([game, rules, options, seed, index, name, parameters]);
      this.#shelves.set(setup.agents[i], { folder, label, owner, files: shardsOn(folder) });
      for (const left of writable ? namesOn(folder) : []) {
        if (UNFINISHED_WRITE.test(left)) rmSync(join(folder, left));
      }
    }
  }

  ranges(agent: Agent): Range[] {
    return this.#shelves.get(agent)!.files;
  }

  read(agent: Agent, range: Range): Columns | undefined {
    const shelf = this.#shelves.get(agent)!;
    const path = join(shelf.folder, (range as ShardFile).name);
    const bytes = usingFile("read", path, () => readFileSync(path));
    if (path === pathFor(shelf, range, bytes)) return decodeShard(bytes, this.setup.game.columns);
    warn(`${path} is damaged; playing its episodes again`);
    if (this.writable) rmSync(path);
    return undefined;
  }

  write(agent: Agent, range: Range, columns: Columns): void {
    if (!this.writable) return;
    const shelf = this.#shelves.get(agent)!;
    const rows = { agent: shelf.label, firstEpisode: range.start, columns };
    const bytes = encodeShard(rows, this.setup.game.columns);
    // No need to wait for the disk: a shard torn by a power cut fails its checksum.
    writeWhole(pathFor(shelf, range, bytes), bytes, false);
  }
}

function pathFor({ folder, owner }: Shelf, { start, end }: Range, bytes: Uint8Array): string {
  const episodes = [start, end - 1].map((episode) => String(episode).padStart(9, "0")).join("-");
  const checksum = crc32(bytes, crc32(owner + episodes));
  return join(folder, `${episodes}.${checksum.toString(16).padStart(8, "0")}.arrow`);
}
