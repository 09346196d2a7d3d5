// Opening a run folder, to add to it or to read it.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Store } from "../experiment/schedule.js";
import { InputError } from "../core/errors.js";
import { type LabelledAgent, mayForfeit, type Setup, withErrorColumns } from "../core/game.js";
import { toListing } from "../experiment/listing.js";
import { entriesOf } from "../experiment/pairings.js";
import { shellWord } from "../agents/transports/command-line.js";
import { loadGame } from "../registry/games.js";
import { makeFolder } from "../node/files.js";
import { lock } from "./lock.js";
import { warn } from "../node/output.js";
import type { Findings } from "../stats/findings.js";
import { checkRoomFor, readCollection } from "./collection.js";
import { readCopies, writeCopies } from "./copies.js";
import { extendManifest } from "./extend.js";
import { readManifest, setupOf, writeManifest } from "./manifest.js";
import { ShardStore } from "./shard-store.js";

export interface StoredRun {
  folder: string;
  setup: Setup;
  store: Store;
  machines: string[];
  /** False if the game's rules have changed since. */
  canPlay: boolean;
  /** Whether a run until known has come to its end. */
  stopped: boolean;
}

/** Refuses another experiment's folder, without touching it. */
export function checkFolderFor(
  folder: string,
  setup: Setup,
  listing = toListing(setup.inputs).listing,
): void {
  checkRoomFor(folder, "run");
  extendManifest(folder, setup, listing, "");
  if (!readManifest(folder) && existsSync(join(folder, "shards"))) {
    throw new InputError(`${folder} has shards but no run.json: use another folder`);
  }
}

export async function writingTo<Result extends Findings | undefined>(
  folder: string,
  setup: Setup,
  machine: string,
  action: (store: Store) => Promise<Result>,
): Promise<Result> {
  const { listing, contents } = toListing(setup.inputs);
  checkFolderFor(folder, setup, listing);
  makeFolder(folder);
  const release = lock(join(folder, "run"), folder);
  try {
    const manifest = extendManifest(folder, setup, listing, machine);
    writeCopies(folder, contents);
    writeManifest(folder, manifest);
    const store = new ShardStore(folder, manifest, setup, true);
    const begun = new Set(entriesOf(setup).map((agent) => store.ranges(agent).length > 0));
    if (setup.game.clock && begun.size > 1) {
      warn("new agents are timed apart from the stored ones; a new folder would be fairer");
    }
    const findings = await action(store);
    if (findings?.summary.stopped) writeManifest(folder, { ...manifest, stopped: true });
    return findings;
  } finally {
    release();
  }
}

export async function openRun(folder: string): Promise<StoredRun> {
  const manifest = readManifest(folder);
  if (!manifest) {
    const { kind, runs } = readCollection(folder) ?? {};
    if (runs)
      throw new InputError(
        `${folder} holds a ${kind}: name one of its runs, such as ${join(folder, runs[0])}`,
      );
    const why = existsSync(folder) ? "it has no run.json" : "it does not exist";
    throw new InputError(`${folder} is not a run folder: ${why}`);
  }
  const inputs = await readCopies(folder, manifest.inputs ?? {});
  const game = await loadGame(manifest.game, inputs);
  const setup = setupOf(manifest, mayForfeit(manifest) ? withErrorColumns(game) : game, inputs);
  const store = new ShardStore(folder, manifest, setup, false);
  return {
    setup: underRules(setup, manifest.rules, folder),
    store,
    folder,
    machines: manifest.machines ?? [],
    canPlay: manifest.rules === game.rules,
    stopped: manifest.stopped ?? false,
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

export function isFinished(run: StoredRun): boolean {
  const { setup } = run;
  return (
    run.stopped ||
    entriesOf(setup).every((entry) => finishedEpisodes(run, entry) === setup.episodes)
  );
}

export function resumeCommand(folder: string): string {
  return `playout ${readManifest(folder)?.tournament ? "tournament" : "run"} ${shellWord(folder)}`;
}

export function warnUnfinished(folder: string, what: string): void {
  warn(`${folder} is unfinished, so ${what}. Finish it with: ${resumeCommand(folder)}`);
}
