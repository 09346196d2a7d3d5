// Opening a run folder, to add to it or to read it.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Store } from "../experiment/schedule.js";
import { InputError } from "../game/errors.js";
import type { LabelledAgent, Setup } from "../game/game.js";
import { toListing } from "../experiment/listing.js";
import { shellWord } from "../experiment/setup.js";
import { loadGame } from "../registry/games.js";
import { makeFolder } from "../node/files.js";
import { lock } from "./lock.js";
import { warn } from "../node/output.js";
import { readCopies, writeCopies } from "./copies.js";
import { extendManifest, readManifest, setupOf, writeManifest } from "./manifest.js";
import { ShardStore } from "./shard-store.js";

export interface StoredRun {
  setup: Setup;
  store: Store;
  machines: string[];
}

export async function writingTo<Result>(
  folder: string,
  setup: Setup,
  machine: string,
  action: (store: Store) => Promise<Result>,
): Promise<Result> {
  const { listing, contents } = toListing(setup.inputs);
  // Refuse another experiment's folder before touching it, even with a lock.
  extendManifest(folder, setup, listing, machine);
  if (!readManifest(folder) && existsSync(join(folder, "shards"))) {
    throw new InputError(`${folder} has shards but no run.json: use another folder`);
  }
  makeFolder(folder);
  const release = lock(join(folder, "run"), folder);
  try {
    const manifest = extendManifest(folder, setup, listing, machine);
    writeCopies(folder, contents);
    writeManifest(folder, manifest);
    const store = new ShardStore(folder, manifest, setup, true);
    const begun = new Set(setup.agents.map((agent) => store.ranges(agent).length > 0));
    if (setup.game.clock && begun.size > 1) {
      warn("new agents are timed apart from the stored ones; a new folder would be fairer");
    }
    return await action(store);
  } finally {
    release();
  }
}

export async function openRun(folder: string): Promise<StoredRun> {
  const manifest = readManifest(folder);
  if (!manifest) {
    const why = existsSync(folder) ? "it has no run.json" : "it does not exist";
    throw new InputError(`${folder} is not a run folder: ${why}`);
  }
  const inputs = readCopies(folder, manifest.inputs ?? {});
  const setup = { ...setupOf(manifest, await loadGame(manifest.game)), inputs };
  const store = new ShardStore(folder, manifest, setup, false);
  return {
    setup: underRules(setup, manifest.rules, folder),
    store,
    machines: manifest.machines ?? [],
  };
}

/** Stored rows can always be read, but only the rules that they were played under can redo them. */
function underRules(setup: Setup, rules: number, folder: string): Setup {
  if (rules === setup.game.rules) return setup;
  const refuse = (): never => {
    throw new InputError(
      `${folder} was played under rules version ${rules}; this playout has ${setup.game.rules}`,
    );
  };
  return { ...setup, game: { ...setup.game, rules, play: refuse, replay: refuse } };
}

/** How many of an agent's episodes are stored, from the first on and without a gap. */
export function finishedEpisodes({ setup, store }: StoredRun, agent: LabelledAgent): number {
  const reach = store
    .ranges(agent)
    .reduce((next, { start, end }) => (start === next ? end : next), 0);
  return Math.min(reach, setup.episodes);
}

export function resumeCommand(folder: string): string {
  return `playout run ${shellWord(folder)}`;
}

export function warnUnfinished(folder: string, what: string): void {
  warn(`${folder} is unfinished, so ${what}. Finish it with: ${resumeCommand(folder)}`);
}
