// Checks an experiment and completes it.

import { MODULE_ENDING } from "../agents/modules.js";
import type { Declarations } from "../core/declarations.js";
import { InputError, quote } from "../core/errors.js";
import { type Game, type LabelledAgent, type Setup, withErrorColumns } from "../core/game.js";
import {
  addInput,
  type FileReader,
  filesInMemory,
  type Inputs,
  withDigests,
  withSources,
} from "../core/inputs.js";
import { byName, check, completeSettings, formatPairs, isRecord } from "../core/settings.js";
import { oneOf, type Settings, wholeNumber } from "../core/settings.js";
import type { CompleteExperiment } from "../core/types.js";
import {
  compactSpecs,
  expandAgents,
  type Files,
  located,
  modulesNamed,
  relabel,
  specOf,
} from "./agents.js";
import { parseWithin } from "./within.js";

export const MAX_EPISODES = 1_000_000_000;
export const episodesSchema = wholeNumber(1, MAX_EPISODES);
export const seedSchema = wholeNumber(0, Number.MAX_SAFE_INTEGER);

/** With `until` and no `episodes`, the most is this many times the game's usual number. */
const UNTIL_FACTOR = 1000;

const FIELDS = [
  "game",
  "options",
  "agents",
  "opponents",
  "episodes",
  "seed",
  "until",
  "within",
  "onError",
  "$schema",
];

export const isGameModule = (game: unknown): boolean =>
  typeof game === "string" && /\.[cm]?[jt]s$/.test(game);

/** Learns what users' code declares, by running it somewhere. */
export interface Inspector {
  parameters(digest: string, inputs: Inputs): Promise<Declarations | undefined>;
  /** It has no columns yet: they take an episode to know. */
  game(digest: string, inputs: Inputs): Promise<Game>;
  withColumns(setup: Setup): Promise<Game>;
}

export interface SetupOptions {
  inspector?: Inspector;
  /** A path as it is seen from here, if it was written elsewhere. */
  locate?: (path: string) => string;
  /** Picks one value of each option that is swept. */
  chooseOptions?: (game: Game, given: Record<string, unknown>) => Record<string, unknown>;
}

/** An experiment's fields under their proper names, not yet checked. */
export function fieldsOf(experiment: unknown): Record<string, unknown> {
  if (isRecord(experiment)) return byName("field", Object.entries(experiment), FIELDS);
  throw new InputError(`an experiment is an object with a game, not ${quote(experiment)}`);
}

function checkList(name: string, specs: unknown): unknown[] {
  if (Array.isArray(specs) && specs.length > 0) return specs;
  throw new InputError(`${name} must be a list of at least one agent, not ${quote(specs)}`);
}

function stoppingRule({ until, within }: Record<string, unknown>): Pick<Setup, "until" | "within"> {
  if (within !== undefined) parseWithin(within);
  return {
    ...(until !== undefined && { until: check("until", oneOf("known"), until) }),
    ...(within !== undefined && { within: within as string | number }),
  };
}

export async function setUp(
  experiment: unknown,
  loadGame: (name: unknown) => Promise<Game>,
  read: FileReader = filesInMemory({}),
  { inspector, locate = (path) => path, chooseOptions = (_, given) => given }: SetupOptions = {},
): Promise<Setup> {
  const fields = fieldsOf(experiment);
  if (fields.game === undefined) throw new InputError("the experiment names no game");
  if (isRecord(fields.game)) {
    throw new InputError("give your game as the path of its module, which can go to other threads");
  }

  const inputs: Inputs = {};
  const digests = new Map<string, string>();
  function digestOf(source: string, ending: string): string {
    if (!digests.has(ending + source))
      digests.set(ending + source, addInput(source, ending, read, inputs));
    return digests.get(ending + source)!;
  }
  const files: Files = {
    locate: (paths) => paths.split("|").map(locate).join("|"),
    declared: (path) => inputs[digestOf(path, MODULE_ENDING)].parameters,
  };

  const game = await (inspector && isGameModule(fields.game)
    ? inspector.game(digestOf(locate(String(fields.game)), MODULE_ENDING), inputs)
    : loadGame(fields.game));

  async function agentsOf(specs: unknown[]): Promise<LabelledAgent[]> {
    for (const path of new Set(modulesNamed(game, specs, files))) {
      const digest = digestOf(path, MODULE_ENDING);
      const declared = inputs[digest].parameters ?? (await inspector?.parameters(digest, inputs));
      if (declared) inputs[digest].parameters = declared;
    }
    return expandAgents(game, specs, files).map((agent) => ({
      ...agent,
      parameters: withDigests(game.agents[agent.name].parameters, agent.parameters, digestOf),
    }));
  }

  const rule = stoppingRule(fields);
  const usual = Math.min(game.defaults.episodes * (rule.until ? UNTIL_FACTOR : 1), MAX_EPISODES);
  const { options = {}, seed = 1, episodes = usual, onError = "stop" } = fields;
  const { agents = game.defaults.agents, opponents } = fields;
  if (agents === game.defaults.agents && game.defaults.agents.length === 0) {
    throw new InputError(`${game.title} has no agents of its own: name a module with --agent`);
  }
  if (!isRecord(options)) throw new InputError(`options must be an object, not ${quote(options)}`);
  const written = located(
    game.options,
    completeSettings("option", game.options, chooseOptions(game, options)),
    files,
  );
  const setup: Setup = {
    game,
    options: withDigests(game.options, written, digestOf),
    agents: await agentsOf(checkList("agents", agents)),
    inputs,
    episodes: check("episodes", episodesSchema, episodes),
    seed: check("seed", seedSchema, seed),
    ...rule,
  };
  if (game.seats! > 1) {
    setup.opponents = opponents
      ? await agentsOf(checkList("opponents", opponents))
      : relabel(setup.agents.slice(-1));
  } else if (opponents !== undefined) {
    throw new InputError(`${game.title} has one seat, so it takes no opponent`);
  }
  if (check("onError", oneOf("stop", "lose"), onError) === "lose") setup.onError = "lose";
  if (game.source) setup.game = await inspector!.withColumns(setup);
  return setup.onError ? { ...setup, game: withErrorColumns(setup.game) } : setup;
}

export function experimentOf(setup: Setup): CompleteExperiment {
  const { game, agents, opponents, episodes, seed, inputs, until, within, onError } = setup;
  const optional = Object.entries({ opponents: opponents?.map(specOf), until, within, onError });
  return {
    game: game.source ? inputs[game.source].source : game.name,
    options: writtenOptions(setup),
    agents: agents.map(specOf),
    episodes,
    seed,
    ...Object.fromEntries(optional.filter(([, value]) => value !== undefined)),
  };
}

/** The options with files named by their paths again, and without those that name none. */
export function writtenOptions({ options, inputs }: Setup): Settings {
  const given = Object.entries(options).filter(([, value]) => value !== "");
  return withSources(Object.fromEntries(given), inputs);
}

/** The shell command that plays the same episodes again. */
export function commandFor(setup: Setup): string {
  const {
    game,
    options,
    opponents = [],
    episodes,
    seed,
    until,
    within,
    onError,
  } = experimentOf(setup);
  const words = ["playout", "run", game];
  if (Object.keys(options).length > 0) words.push("--option", formatPairs(options as Settings));
  for (const spec of compactSpecs(setup.agents)) words.push("--agent", spec);
  for (const spec of opponents) words.push("--opponent", String(spec));
  const flags = { episodes, seed, until, within, require: setup.require, "on-error": onError };
  for (const [flag, value] of Object.entries(flags)) {
    if (value !== undefined) words.push(`--${flag}`, String(value));
  }
  return words.map(shellWord).join(" ");
}

export function shellWord(word: string): string {
  return /^[\w./:=,%-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
