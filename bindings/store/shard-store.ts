// Reads and writes the shards of a run folder.

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { identities } from "../experiment/labels.js";
import { entriesOf } from "../experiment/pairings.js";
import type { Store } from "../experiment/schedule.js";
import type { LabelledAgent, Range, Setup } from "../core/game.js";
import type { Columns } from "../core/types.js";
import { removeDrafts, usingFile, writeWhole } from "../node/files.js";
import { warn } from "../node/output.js";
import { decodeShard, encodeShard } from "./arrow.js";
import { identitiesIn, type Manifest } from "./manifest.js";
import { type ShardFile, shardsIn, agentFolder, pairingFolder } from "./shard-files.js";

interface AgentShards {
  folder: string;
  label: string;
  /** Part of each checksum, so that a shard of another agent or run cannot pass for this one's. */
  owner: string;
  files: ShardFile[];
}

export class ShardStore implements Store {
  /** By the label of an agent or a pairing. */
  readonly #agents = new Map<string, AgentShards>();

  constructor(
    root: string,
    manifest: Manifest,
    setup: Setup,
    private readonly writable: boolean,
  ) {
    const { game, rules, options, seed, opponents } = manifest;
    const held = identitiesIn(manifest, setup);
    const ids = identities(setup.agents);
    const indexOf = (agent: LabelledAgent): number =>
      held.indexOf(ids[setup.agents.indexOf(agent)]);
    for (const entry of entriesOf(setup)) {
      const index = indexOf(entry.pairing?.agent ?? entry);
      const rival = entry.pairing && indexOf(entry.pairing.rival);
      const { label, name, parameters } = manifest.agents[index];
      const others = rival === undefined ? opponents : [manifest.agents[rival]];
      const folder =
        rival === undefined
          ? agentFolder(root, index, { name })
          : pairingFolder(root, index, rival);
      const owner = JSON.stringify([
        game,
        rules,
        options,
        seed,
        index,
        name,
        parameters,
        ...(others ? [identities(others)] : []),
      ]);
      this.#agents.set(entry.label, { folder, label, owner, files: shardsIn(folder) });
      if (writable) removeDrafts(folder);
    }
  }

  ranges(agent: LabelledAgent): Range[] {
    return this.#agents.get(agent.label)!.files;
  }

  read(agent: LabelledAgent, range: Range): Columns | undefined {
    const shards = this.#agents.get(agent.label)!;
    const path = join(shards.folder, (range as ShardFile).name);
    const bytes = usingFile("read", path, () => readFileSync(path));
    if (path === pathFor(shards, range, bytes)) return decodeShard(bytes);
    warn(`${path} is damaged; playing its episodes again`);
    if (this.writable) rmSync(path);
    return undefined;
  }

  write(agent: LabelledAgent, range: Range, columns: Columns): void {
    if (!this.writable) return;
    const shards = this.#agents.get(agent.label)!;
    const rows = { agent: shards.label, firstEpisode: range.start, columns };
    const bytes = encodeShard(rows);
    // No need to wait for the disk: a shard torn by a power cut fails its checksum.
    writeWhole(pathFor(shards, range, bytes), bytes, false);
  }
}

function pathFor({ folder, owner }: AgentShards, { start, end }: Range, bytes: Uint8Array): string {
  const episodes = [start, end - 1].map((episode) => String(episode).padStart(9, "0")).join("-");
  const checksum = crc32(bytes, crc32(owner + episodes));
  return join(folder, `${episodes}.${checksum.toString(16).padStart(8, "0")}.arrow`);
}
