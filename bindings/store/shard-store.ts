// Reads and writes the shards of a run folder.

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import script from "#build/workers/store";
import { identities } from "../experiment/labels.js";
import { entriesOf } from "../experiment/pairings.js";
import type { Store } from "../experiment/schedule.js";
import type { LabelledAgent, PackedShard, Range, Setup, ShardTarget } from "../core/game.js";
import type { Columns } from "../core/types.js";
import { removeDrafts, replaceInBackground, usingFile } from "../node/files.js";
import { warn } from "../node/output.js";
import { decodeShard } from "./arrow.js";
import { identitiesIn, type Manifest } from "./manifest.js";
import { checksumOf, pathFor, writeShard } from "./packing.js";
import { type ShardFile, shardsIn, agentFolder, pairingFolder } from "./shard-files.js";

interface AgentShards extends ShardTarget {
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
      const [index, ...rivals] = (entry.pairing?.agents ?? [entry]).map(indexOf);
      const { label, name, parameters } = manifest.agents[index];
      const others = entry.pairing ? rivals.map((i) => manifest.agents[i]) : opponents;
      const folder = entry.pairing
        ? pairingFolder(root, [index, ...rivals])
        : agentFolder(root, index, { name });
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
    const checksum = checksumOf(shards.owner, range, bytes);
    if (path === pathFor(shards.folder, range, checksum)) return decodeShard(bytes);
    warn(`${path} is damaged; playing its episodes again`);
    if (this.writable) rmSync(path);
    return undefined;
  }

  write(
    agent: LabelledAgent,
    range: Range,
    columns: Columns,
    packed?: PackedShard,
  ): Promise<void> | void {
    if (!this.writable) return;
    const shards = this.#agents.get(agent.label)!;
    if (!packed) return writeShard(shards, range, columns);
    return replaceInBackground(pathFor(shards.folder, range, packed.checksum), packed.bytes);
  }

  get forThreads(): Store["forThreads"] {
    const targetOf = (agent: LabelledAgent): ShardTarget => {
      const { folder, label, owner } = this.#agents.get(agent.label)!;
      return { folder, label, owner };
    };
    return this.writable ? { script, targetOf } : undefined;
  }
}
