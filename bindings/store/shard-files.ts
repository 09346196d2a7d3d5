// Where a run folder keeps each agent's shards: shards/<agent>/<first>-<last episode>.<checksum>.arrow.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Range } from "../core/game.js";
import { usingFile } from "../node/files.js";

const SHARD_NAME = /^(\d{9})-(\d{9})\.[\da-f]{8}\.arrow$/;

export interface ShardFile extends Range {
  name: string;
}

/** `index` is the agent's place in run.json. */
export function agentFolder(root: string, index: number, { name }: { name: string }): string {
  return join(root, "shards", `${String(index).padStart(3, "0")}-${name}`);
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
  return agents.map((agent, i) => shardsIn(agentFolder(root, i, agent)).at(-1)?.end ?? 0);
}
