import { expandAgents } from "../../experiment/agents.js";
import { findName, InputError, quote } from "../../experiment/errors.js";
import type { Agent, Game } from "../../experiment/game.js";
import { MODULE_AGENT } from "../../experiment/modules.js";
import { check, fileSettings, wholeNumber } from "../../experiment/settings.js";
import { MAX_EPISODES, seedSchema } from "../../experiment/setup.js";

type Kinds = Game["agents"];

/** These cannot play without a file. */
const FROM_FILES = [MODULE_AGENT, "ntuple"];

export function builtInAgents(kinds: Kinds): string[] {
  return Object.keys(kinds).filter((name) => !FROM_FILES.includes(name));
}

/** The agents that an `agent` attribute names. Spaces part them, except within one's parameters. */
export function agentsOf(kinds: Kinds, text: string, most: number): Agent[] {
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
  const readsFile = ({ name, parameters }: Agent): boolean =>
    FROM_FILES.includes(name) ||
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
