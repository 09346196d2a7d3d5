// Where a run folder keeps each agent's shards: shards/<agent>/<first>-<last episode>.<checksum>.arrow.
// A pairing has a folder as an agent does.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Range } from "../core/game.js";
import { usingFile } from "../node/files.js";

const SHARD_NAME = /^(\d{9})-(\d{9})\.[\da-f]{8}\.arrow$/;

export interface ShardFile extends Range {
  name: string;
}

const padded = (index: number): string => String(index).padStart(3, "0");

/** `index` is the agent's place in run.json. */
export function agentFolder(root: string, index: number, { name }: { name: string }): string {
  return join(root, "shards", `${padded(index)}-${name}`);
}

export function pairingFolder(root: string, indices: number[]): string {
  return join(root, "shards", indices.map(padded).join("-vs-"));
}

function namesIn(folder: string): string[] {
  return existsSync(folder) ? usingFile("read", folder, () => readdirSync(folder)).toSorted() : [];
}

export function shardsIn(folder: string): ShardFile[] {
  return namesIn(folder).flatMap((name) => {
    const [first, last] = SHARD_NAME.exec(name)?.slice(1).map(Number) ?? [];
    return first <= last ? [{ name, start: first, end: last + 1 }] : [];
  });
}

/** For each of a run's agents, the episode at which its last shard ends. */
export function storedEnds(root: string, agents: { name: string }[]): number[] {
  const endIn = (folder: string): number => shardsIn(folder).at(-1)?.end ?? 0;
  const ends = agents.map((agent, i) => endIn(agentFolder(root, i, agent)));
  for (const name of namesIn(join(root, "shards"))) {
    for (const i of /^\d+(-vs-\d+)+$/.test(name) ? name.split("-vs-").map(Number) : []) {
      ends[i] = Math.max(ends[i], endIn(join(root, "shards", name)));
    }
  }
  return ends;
}
