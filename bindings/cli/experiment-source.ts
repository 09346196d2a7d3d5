// What the argument of `playout run` stands for: a game, a file, or a run to go on with.

import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError, within } from "../game/errors.js";
import type { Setup } from "../game/game.js";
import { type FileReader, hashOf, type InputFile } from "../game/inputs.js";
import { isRecord, parseOptions } from "../game/settings.js";
import { experimentOf, fieldsOf, setUp } from "../experiment/setup.js";
import { GAME_NAMES, loadGame } from "../registry/games.js";
import { readInput } from "../node/inputs.js";
import { readJson } from "../node/json.js";
import { warn } from "../node/output.js";
import { openRun } from "../store/open.js";
import { FILE_FORMATS } from "../registry/files.js";

export interface ExperimentFlags {
  agent?: string[];
  option?: string[];
  episodes?: string;
  seed?: string;
}

const NO_EXPERIMENTS = /\.(map|xml|weights|[cm]?[jt]s|csv|html)$/i;

function withFlags(written: Record<string, unknown>, flags: ExperimentFlags): object {
  const { options = {} } = written;
  return {
    ...written,
    options: isRecord(options) ? { ...options, ...parseOptions(flags.option) } : options,
    agents: flags.agent ?? written.agents,
    episodes: flags.episodes ?? written.episodes,
    seed: flags.seed ?? written.seed,
  };
}

const isTyped = (path: string, { agent, option }: ExperimentFlags): boolean =>
  [agent, option].flat().some((flag) => flag?.includes(path));

/**
 * A path in the file is looked for beside it first, so that a study can be moved as a whole. It is
 * then written as seen from here, so that the run's own command finds it.
 */
async function fromFile(file: string, flags: ExperimentFlags): Promise<Setup> {
  const content = readJson(file);
  const found = new Map<string, string>();
  const locate: FileReader = (paths) =>
    paths.split("|").map((path) => {
      const beside = join(dirname(file), path);
      if (dirname(file) !== "." && existsSync(beside) && !isTyped(path, flags))
        found.set(path, beside);
      return { name: path, bytes: new Uint8Array() };
    });
  const written = withFlags(
    within(file, () => fieldsOf(content)),
    flags,
  );
  const relocate = (_: string, value: unknown): unknown =>
    typeof value === "string"
      ? value.replace(/[^:,=|]+/g, (word) => found.get(word) ?? word)
      : value;
  const draft = JSON.stringify(experimentOf(await setUp(written, loadGame, locate)));
  return setUp(JSON.parse(draft, relocate), loadGame, readInput);
}

function hasChanged(path: string, ending: string, copies: InputFile[]): boolean {
  const hashes = (files: InputFile[]): string[] => files.map(({ bytes }) => hashOf(bytes));
  try {
    return !isDeepStrictEqual(hashes(readInput(path, ending)), hashes(copies));
  } catch {
    // A run needs no originals.
    return false;
  }
}

/** A run goes on with its own copies of the files that it read, but for those that are named anew. */
async function fromFolder(folder: string, flags: ExperimentFlags): Promise<Setup> {
  const { setup: held } = await openRun(folder);
  const read: FileReader = (path, ending) => {
    const copies = Object.values(held.inputs).find(({ source }) => source === path)?.files;
    if (!copies) return readInput(path, ending);
    if (!hasChanged(path, ending, copies)) return copies;
    if (isTyped(path, flags)) return readInput(path, ending);
    warn(`${path} has changed, but this run goes on with its own copy from before`);
    return copies;
  };
  const setup = await setUp(withFlags(experimentOf(held), flags), loadGame, read);
  if (flags.agent) return setup;
  return { ...setup, agents: held.agents, inputs: { ...held.inputs, ...setup.inputs } };
}

/** The experiment, with the flags laid over it, and its folder if it has one. */
export async function readSetup(source: string, flags: ExperimentFlags): Promise<[Setup, string?]> {
  const from = (written: Record<string, unknown>): Promise<Setup> =>
    setUp(withFlags(written, flags), loadGame, readInput);
  const isPath = !GAME_NAMES.includes(source) && (existsSync(source) || /[./\\]/.test(source));
  if (!isPath) return [await from({ game: source })];
  const format = FILE_FORMATS.find(({ ending }) => source.toLowerCase().endsWith(ending));
  if (format) return [await from(format.experiment(source))];
  if (existsSync(source) && statSync(source).isDirectory())
    return [await fromFolder(source, flags), source];
  if (basename(source) === "run.json" && existsSync(join(dirname(source), "shards"))) {
    return readSetup(dirname(source), flags);
  }
  if (NO_EXPERIMENTS.test(source)) {
    throw new InputError(
      `${source} is no experiment: name a game (${GAME_NAMES.join(", ")}), and give files with --agent or --option`,
    );
  }
  return [await fromFile(source, flags)];
}
