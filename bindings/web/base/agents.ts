import { expandAgents } from "../../experiment/agents.js";
import { findName, InputError, quote } from "../../core/errors.js";
import type { LabelledAgent, Game } from "../../core/game.js";
import { check, fileSettings, wholeNumber } from "../../core/settings.js";
import { MAX_EPISODES, seedSchema } from "../../experiment/setup.js";

type Kinds = Game["agents"];

export function builtInAgents(kinds: Kinds): string[] {
  return Object.keys(kinds).filter((name) => !kinds[name].needsFile);
}

/** The agents that an `agent` attribute names. Spaces separate them, except within one's parameters. */
export function agentsOf(kinds: Kinds, text: string, most: number): LabelledAgent[] {
  const specs = String(text)
    .replace(/\s+/g, " ")
    .replace(/ ?([:,=|]) ?/g, "$1")
    .trim()
    .split(" ");
  // A misspelt name is offered only the agents that can play here.
  for (const [name] of specs.map((spec) => spec.toLowerCase().split(":"))) {
    if (/^\w+$/.test(name) && !(name in kinds)) findName("agent", name, builtInAgents(kinds));
  }
  const agents = expandAgents({ agents: kinds } as Game, specs);
  const readsFile = ({ name, parameters }: LabelledAgent): boolean =>
    kinds[name].needsFile ||
    Object.entries(kinds[name].parameters).some(
      ([key, schema]) => fileSettings.has(schema) && parameters[key],
    );
  const refuse = (problem: string): never => {
    throw new InputError(`agent ${quote(text)} ${problem}`);
  };
  if (agents.some(readsFile)) refuse("needs a file, which an element does not read");
  if (agents.length > most) refuse(`names ${agents.length} agents, and ${most} can play`);
  return agents;
}

/** The attributes that name an episode of a run. */
export function checkEpisode(seed: unknown, episode: unknown): { seed: number; episode: number } {
  return {
    seed: check("seed", seedSchema, seed),
    episode: check("episode", wholeNumber(0, MAX_EPISODES - 1), episode),
  };
}
