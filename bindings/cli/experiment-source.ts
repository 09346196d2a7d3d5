// What the argument of `playout run` stands for: a game, a file, or a run to go on with.

import { existsSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { PROGRAM_PREFIX } from "../agents/kinds.js";
import { CONDITIONS } from "../experiment/conditions.js";
import { splitSpec } from "../experiment/agent-specs.js";
import { findAgent } from "../experiment/agents.js";
import { identities, specOf } from "../experiment/labels.js";
import { isLeague } from "../experiment/pairings.js";
import { experimentOf, fieldsOf, isGameModule } from "../experiment/setup.js";
import { InputError, within } from "../core/errors.js";
import type { Setup } from "../core/game.js";
import { type FileReader, hashOf, type Input, type InputFile } from "../core/inputs.js";
import { isRecord, parseOptions } from "../core/values.js";
import { readInput } from "../node/inputs.js";
import { readJson } from "../node/json.js";
import { warn } from "../node/output.js";
import { FILE_FORMATS } from "../registry/files.js";
import { GAME_NAMES } from "../registry/games.js";
import { loadSetup, loadSweep } from "../runner/prepare.js";
import { readManifest } from "../store/manifest.js";
import { openRun } from "../store/open.js";

export interface ExperimentFlags {
  agent?: string[];
  opponent?: string[];
  option?: string[];
  episodes?: string;
  seed?: string;
  until?: string;
  minEpisodes?: string;
  within?: string;
  require?: string;
  /** Set by the command of that name. */
  tournament?: true;
  out?: string;
  onError?: string;
  openings?: string;
  maxMoves?: string;
  moveTime?: string;
  timeout?: string;
  /** `agent` was read from a tuning's folder, and not typed. */
  isAgentStored?: boolean;
}

type Written = Record<string, unknown>;

/** An experiment, and how its paths are read. */
interface Source {
  written: Written;
  locate?: (path: string) => string;
}

function withFlags(written: Written, flags: ExperimentFlags): Written {
  const { options = {} } = written;
  const { agent: agents, opponent: opponents, episodes, seed, until, minEpisodes, within } = flags;
  const given = [
    ...Object.entries({ agents, opponents, episodes, seed, until, minEpisodes, within }),
    ...CONDITIONS.map((name) => [name, flags[name]]),
  ];
  return {
    ...written,
    options: isRecord(options) ? { ...options, ...parseOptions(flags.option) } : options,
    ...Object.fromEntries(given.filter(([, value]) => value !== undefined)),
  };
}

const isTyped = (path: string, flags: ExperimentFlags): boolean =>
  [flags.isAgentStored ? [] : flags.agent, flags.opponent, flags.option]
    .flat()
    .some((flag) => flag?.includes(path));

function readExperiment(file: string): unknown {
  try {
    return readJson(file);
  } catch (error) {
    if (/\.json[c5]?$/i.test(file) || !existsSync(file)) throw error;
    throw new InputError(
      `${file} is no experiment: name a game (${GAME_NAMES.join(", ")}), and give files with --agent or --option`,
    );
  }
}

/**
 * A path in the file is looked for beside it first, so that a study can be moved as a whole. It is
 * then written as seen from here, so that the run's own command finds it.
 */
function fromFile(file: string, flags: ExperimentFlags): Source {
  const content = readExperiment(file);
  const locate = (path: string): string => {
    const beside = join(dirname(file), path);
    const mayBeBeside = dirname(file) !== "." && !isAbsolute(path) && !isTyped(path, flags);
    return mayBeBeside && existsSync(beside) ? beside : path;
  };
  return { written: within(file, () => fieldsOf(content)), locate };
}

async function hasChanged(path: string, ending: string, copies: InputFile[]): Promise<boolean> {
  const hashes = (files: InputFile[]): string[] => files.map(({ bytes }) => hashOf(bytes));
  try {
    return !isDeepStrictEqual(hashes(await readInput(path, ending)), hashes(copies));
  } catch {
    // A run needs no originals.
    return false;
  }
}

/** Equal files under two names are stored once, and only the agents' labels have both names. */
function inputAt({ inputs, agents, opponents = [] }: Setup, path: string): Input | undefined {
  const agent = [...agents, ...opponents].find((each) => splitSpec(specOf(each))[0] === path);
  return (
    Object.values(inputs).find(({ source }) => source === path) ??
    inputs[String(agent?.parameters.file)]
  );
}

/** A run goes on with its own copies of the files that it read, but for those that are named anew. */
async function fromFolder(folder: string, flags: ExperimentFlags): Promise<Setup> {
  const { setup: held } = await openRun(folder);
  const read: FileReader = async (path, ending) => {
    const copies = inputAt(held, path)?.files;
    if (!copies) return readInput(path, ending);
    // Of a program there is no copy, and the thread that starts it says what has changed.
    if (path.startsWith(PROGRAM_PREFIX) && !isTyped(path, flags)) return copies;
    if (!(await hasChanged(path, ending, copies))) return copies;
    if (isTyped(path, flags)) return readInput(path, ending);
    warn(
      `${path} has changed, or an earlier playout bundled it; this run goes on with its own copy`,
    );
    return copies;
  };
  const written: Written = { ...experimentOf(held) };
  const { until, minEpisodes } = held;
  // The size of a fixed run is no limit for one that is to go on until it knows, nor is a default limit.
  if (flags.until && (!until || minEpisodes)) delete written.episodes;
  // The games that a league has already played all count.
  if (flags.until && !until && isLeague(held)) written.minEpisodes = held.episodes;
  if (flags.episodes && !flags.until && minEpisodes) {
    delete written.until;
    delete written.minEpisodes;
  }
  const joins = flags.agent && isLeague(held);
  const agent = joins ? joining(held, flags) : flags.agent;
  const given = await loadSetup(withFlags(written, { ...flags, agent }), read, {
    ...flags,
    require: flags.require ?? (flags.agent ? undefined : held.require),
    tournament: flags.tournament ?? held.tournament,
    isStored: true,
  });
  const setup = { ...given, studies: held.studies };
  if (joins) {
    // A member under another path or spelling is no new agent.
    const members = identities(held.agents);
    const ids = identities(given.agents);
    setup.agents = given.agents.filter((_, i) => members.includes(ids[i]) || !/#\d+$/.test(ids[i]));
  }
  if (flags.agent || given.agents.length > held.agents.length) return setup;
  return { ...setup, agents: held.agents, inputs: { ...setup.inputs, ...held.inputs } };
}

/** A league keeps its agents, and those that are named join it. A requirement is about the first named. */
function joining(held: Setup, { agent: named = [], require }: ExperimentFlags): string[] {
  const isHeld = (typed: string): boolean => {
    try {
      return Boolean(findAgent(held, typed));
    } catch {
      return false;
    }
  };
  const members = held.agents.map(specOf);
  const all = [...members, ...named.filter((typed) => !isHeld(typed))];
  if (!require) return all;
  const first = isHeld(named[0]) ? held.agents.indexOf(findAgent(held, named[0])) : members.length;
  return [all[first], ...all.toSpliced(first, 1)];
}

/** The folder that the argument names, if it names one. */
export function folderNamed(source: string): string | undefined {
  if (GAME_NAMES.includes(source) || !existsSync(source)) return undefined;
  if (statSync(source).isDirectory()) return source;
  const isManifest = basename(source) === "run.json" && existsSync(join(dirname(source), "shards"));
  return isManifest ? dirname(source) : undefined;
}

function sourceOf(source: string, flags: ExperimentFlags): Source {
  const isPath = !GAME_NAMES.includes(source) && (existsSync(source) || /[./\\]/.test(source));
  if (!isPath || isGameModule(source) || source.startsWith(PROGRAM_PREFIX))
    return { written: { game: source } };
  const format = FILE_FORMATS.find(({ ending }) => source.toLowerCase().endsWith(ending));
  return format ? { written: format.experiment(source) } : fromFile(source, flags);
}

/** The experiment, with the flags laid over it, and its folder if it has one. */
export async function readSetup(source: string, flags: ExperimentFlags): Promise<[Setup, string?]> {
  const folder = folderNamed(source);
  if (folder) return [await fromFolder(folder, flags), folder];
  const { written, locate } = sourceOf(source, flags);
  return [await loadSetup(withFlags(written, flags), readInput, { ...flags, locate })];
}

/** Likewise, for what is no folder: an experiment for each value of the options that are swept. */
export function readSweep(source: string, flags: ExperimentFlags): Promise<Setup[]> {
  const { written, locate } = sourceOf(source, flags);
  // New agents must not change the openings of those that the folder already has rows of.
  const held = flags.out === undefined ? undefined : readManifest(flags.out);
  const fields = withFlags({ openings: held?.openings, ...written }, flags);
  return loadSweep(fields, readInput, { ...flags, locate, isStored: held !== undefined });
}
