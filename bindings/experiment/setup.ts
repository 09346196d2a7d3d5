// Checks an experiment and completes it.

import { compactSpecs, expandAgents, specOf } from "./agents.js";
import { InputError, quote } from "../game/errors.js";
import type { Game, Setup } from "../game/game.js";
import { type FileReader, filesInMemory, type Inputs, withDigests } from "../game/inputs.js";
import type { Settings } from "../game/settings.js";
import {
  byName,
  check,
  completeSettings,
  formatPairs,
  isRecord,
  wholeNumber,
} from "../game/settings.js";
import type { Experiment } from "../game/types.js";

export const MAX_EPISODES = 1_000_000_000;
export const episodesSchema = wholeNumber(1, MAX_EPISODES);
export const seedSchema = wholeNumber(0, Number.MAX_SAFE_INTEGER);

const FIELDS = ["game", "options", "agents", "episodes", "seed", "$schema"];

/** An experiment's fields under their proper names, not yet checked. */
export function fieldsOf(experiment: unknown): Record<string, unknown> {
  if (isRecord(experiment)) return byName("field", Object.entries(experiment), FIELDS);
  throw new InputError(`an experiment is an object with a game, not ${quote(experiment)}`);
}

export async function setUp(
  experiment: unknown,
  loadGame: (name: unknown) => Promise<Game>,
  read: FileReader = filesInMemory({}),
): Promise<Setup> {
  const fields = fieldsOf(experiment);
  if (fields.game === undefined) throw new InputError("the experiment names no game");
  const game = await loadGame(fields.game);
  const { options = {}, seed = 1 } = fields;
  const { agents = game.defaults.agents, episodes = game.defaults.episodes } = fields;
  if (!isRecord(options)) throw new InputError(`options must be an object, not ${quote(options)}`);
  if (!Array.isArray(agents) || agents.length === 0) {
    throw new InputError(`agents must be a list of at least one agent, not ${quote(agents)}`);
  }
  const inputs: Inputs = {};
  return {
    game,
    options: withDigests(
      game.options,
      completeSettings("option", game.options, options),
      read,
      inputs,
    ),
    agents: expandAgents(game, agents).map((agent) => ({
      ...agent,
      parameters: withDigests(game.agents[agent.name].parameters, agent.parameters, read, inputs),
    })),
    inputs,
    episodes: check("episodes", episodesSchema, episodes),
    seed: check("seed", seedSchema, seed),
  };
}

export function experimentOf(setup: Setup): Required<Experiment> {
  const { game, agents, episodes, seed } = setup;
  return {
    game: game.name,
    options: writtenOptions(setup),
    agents: agents.map(specOf),
    episodes,
    seed,
  };
}

/** The options with files named by their paths again, and without those that name none. */
export function writtenOptions({ options, inputs }: Setup): Settings {
  const given = Object.entries(options).filter(([, value]) => value !== "");
  return Object.fromEntries(
    given.map(([name, value]) => [name, inputs[`${value}`]?.source ?? value]),
  );
}

/** The shell command that plays the same episodes again. */
export function commandFor(setup: Setup): string {
  const { game, agents, episodes, seed } = setup;
  const options = writtenOptions(setup);
  const words = ["playout", "run", game.name];
  if (Object.keys(options).length > 0) words.push("--option", formatPairs(options));
  for (const spec of compactSpecs(agents)) words.push("--agent", spec);
  words.push("--episodes", String(episodes), "--seed", String(seed));
  return words.map(shellWord).join(" ");
}

export function shellWord(word: string): string {
  return /^[\w./:=,-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
