// Checks an experiment and completes it. It reads no file and runs no code.

import { shellWord } from "../agents/transports/command-line.js";
import { InputError, quote } from "../core/errors.js";
import type { Game, Setup } from "../core/game.js";
import { withSources } from "../core/inputs.js";
import { check, completeSettings, oneOf, wholeNumber } from "../core/settings.js";
import type { CompleteExperiment } from "../core/types.js";
import { byName, formatPairs, isRecord, type Settings } from "../core/values.js";
import { expandAgents, type Locate, NO_MODULES, withLocatedPaths } from "./agents.js";
import { checkConditions, CONDITIONS, flagOf, writtenConditions } from "./conditions.js";
import { compactSpecs, identities, relabel, specOf } from "./labels.js";
import { isLeague, MAX_LEAGUE } from "./pairings.js";
import { eloIn, parseWithin } from "./within.js";

export const MAX_EPISODES = 1_000_000_000;
export const episodesSchema = wholeNumber(1, MAX_EPISODES);
export const seedSchema = wholeNumber(0, Number.MAX_SAFE_INTEGER);

const FIELDS = [
  "game",
  "options",
  "agents",
  "opponents",
  "episodes",
  "seed",
  "until",
  "minEpisodes",
  "within",
  ...CONDITIONS,
  "$schema",
];

export const isGameModule = (game: unknown): boolean =>
  typeof game === "string" && /\.([cm]?[jt]s|wasm)$/.test(game);

/** An experiment whose fields have their proper names and shapes. */
export interface Fields extends Record<string, unknown> {
  game: unknown;
  options: Record<string, unknown>;
  agents?: unknown[];
  opponents?: unknown[];
}

/** An experiment's fields under their proper names, not yet checked. */
export function fieldsOf(experiment: unknown): Record<string, unknown> {
  if (isRecord(experiment)) return byName("field", Object.entries(experiment), FIELDS);
  throw new InputError(`an experiment is an object with a game, not ${quote(experiment)}`);
}

export function checkFields(experiment: unknown): Fields {
  const { game, options = {}, ...rest } = fieldsOf(experiment);
  if (game === undefined) throw new InputError("the experiment names no game");
  if (isRecord(game)) {
    throw new InputError("give your game as the path of its module, which can go to other threads");
  }
  if (!isRecord(options)) throw new InputError(`options must be an object, not ${quote(options)}`);
  for (const name of ["agents", "opponents"]) {
    const specs = rest[name];
    if (specs === undefined || (Array.isArray(specs) && specs.length > 0)) continue;
    throw new InputError(`${name} must be a list of at least one agent, not ${quote(specs)}`);
  }
  return { ...rest, game, options };
}

function stoppingRule({
  until,
  minEpisodes,
  within,
}: Fields): Pick<Setup, "until" | "minEpisodes" | "within"> {
  if (minEpisodes !== undefined && until === undefined)
    throw new InputError('minEpisodes goes with until: "known"');
  if (within !== undefined && eloIn(within) === undefined) parseWithin(within);
  return {
    ...(until !== undefined && { until: check("until", oneOf("known"), until) }),
    ...(minEpisodes !== undefined && {
      minEpisodes: check("minEpisodes", episodesSchema, minEpisodes),
    }),
    ...(within !== undefined && { within: within as string | number }),
  };
}

export function optionsOf(game: Game, { options }: Fields, locate: Locate): Settings {
  return withLocatedPaths(game.options, completeSettings("option", game.options, options), locate);
}

/** The result has no inputs yet, and names its files by their paths. */
export function setUp(fields: Fields, game: Game, modules = NO_MODULES): Setup {
  const { agents: specs = game.defaults.agents, opponents, seed = 1 } = fields;
  if (specs.length === 0) {
    const what = game.isReferee ? "each bot's command" : "a module";
    throw new InputError(`${game.title} has no agents of its own: name ${what} with --agent`);
  }
  const rule = stoppingRule(fields);
  const agents = expandAgents(game, specs, modules);
  const usual = Math.min(
    ...agents.map(({ name }) => game.agents[name].episodes ?? game.defaults.episodes),
  );
  const { episodes = usual } = fields;
  const setup: Setup = {
    game,
    options: optionsOf(game, fields, modules.locate),
    agents,
    inputs: {},
    episodes: check("episodes", episodesSchema, episodes),
    seed: check("seed", seedSchema, seed),
    ...rule,
    ...checkConditions(game, fields),
  };
  if (opponents) {
    if (!(game.seats! > 1))
      throw new InputError(`${game.title} has one seat, so it takes no opponent`);
    // Sorted, so that the order in which they were named changes nothing.
    const all = expandAgents(game, opponents, modules);
    setup.opponents = all.sort((a, b) => (a.label < b.label ? -1 : 1));
  } else if (isLeague(setup) && agents.length > MAX_LEAGUE) {
    throw new InputError(
      `at most ${MAX_LEAGUE} agents can all meet each other: name an --opponent for these ${agents.length}`,
    );
  }
  return setup;
}

export function asTournament(setup: Setup): Setup {
  const { game, opponents } = setup;
  if (!(game.seats! > 1))
    throw new InputError(`${game.title} has one seat: compare its agents with playout run`);
  if (opponents)
    throw new InputError(
      "a tournament's agents meet each other: for named opponents, use playout run",
    );
  if (!isLeague(setup)) throw new InputError(`a tournament has from 2 to ${MAX_LEAGUE} agents`);
  return { ...setup, tournament: true };
}

/** Holds the first agent against the others or, if it is alone, against its opponents. */
export function withRequirement(setup: Setup, written: unknown): Setup {
  const { game, agents, opponents } = setup;
  const require = check("--require", oneOf("better", "no-worse"), written);
  if (agents.length > 1) return { ...setup, require };
  const [own] = identities(agents);
  const rivals = opponents?.filter((each) => identities([each])[0] !== own) ?? [];
  if (rivals.length === 0) {
    throw new InputError(
      "--require holds the first agent against others: name another --agent, or an --opponent",
    );
  }
  // With no constant sum, to outscore a rival is not to do better than it would in one's place.
  return {
    ...setup,
    require,
    agents: game.scoring === "free" ? relabel([...agents, ...rivals]) : agents,
  };
}

export function experimentOf(setup: Setup): CompleteExperiment {
  const { game, agents, opponents, episodes, seed, inputs, until, minEpisodes, within } = setup;
  const optional = Object.entries({
    opponents: opponents?.map(specOf),
    until,
    minEpisodes,
    within,
  });
  return {
    game: game.source ? inputs[game.source].source : game.name,
    options: writtenOptions(setup),
    agents: agents.map(specOf),
    episodes,
    seed,
    ...Object.fromEntries(optional.filter(([, value]) => value !== undefined)),
    ...writtenConditions(setup),
  };
}

/** The options with files named by their paths again, and without those that name none. */
export function writtenOptions({ options, inputs }: Setup): Settings {
  const given = Object.entries(options).filter(([, value]) => value !== "");
  return withSources(Object.fromEntries(given), inputs);
}

/** The shell command that plays the same episodes again. */
export function commandFor(setup: Setup): string {
  const { game, options, opponents = [], episodes, seed, until, within } = experimentOf(setup);
  const words = ["playout", setup.tournament ? "tournament" : "run", game];
  if (Object.keys(options).length > 0) words.push("--option", formatPairs(options as Settings));
  for (const spec of compactSpecs(setup.agents)) words.push("--agent", spec);
  for (const spec of opponents) words.push("--opponent", String(spec));
  const flags = {
    episodes,
    seed,
    until,
    minEpisodes: setup.minEpisodes,
    within,
    require: setup.require,
    ...writtenConditions(setup),
  };
  for (const [flag, value] of Object.entries(flags)) {
    if (value !== undefined) words.push(flagOf(flag), String(value));
  }
  return words.map(shellWord).join(" ");
}
