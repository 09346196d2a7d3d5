// From what a user writes for an agent, to the agents that it stands for.

import {
  isProgram,
  MODULE_AGENT,
  moduleOf,
  moduleParameter,
  PROGRAM_PREFIX,
} from "../agents/kinds.js";
import { type Declarations, schemasOf, valueSchema } from "../core/declarations.js";
import { findName, InputError, quote, within } from "../core/errors.js";
import type { AgentConfig, AgentKind, Game, LabelledAgent, Setup } from "../core/game.js";
import type { Inputs } from "../core/inputs.js";
import { completeSettings, fileSettings, type Schemas } from "../core/settings.js";
import { byName, type Settings } from "../core/values.js";
import {
  asProgram,
  type Entries,
  formatSpec,
  isProgramName,
  spellOut,
  splitSpec,
} from "./agent-specs.js";
import { compactSpecs, identities, relabel } from "./labels.js";
import { isLeague, type Side, sidesOfAgent } from "./pairings.js";
import { expandSweep, limitAgents } from "./sweeps.js";

/** Gives paths `a|b` as they are seen from here, if they were written elsewhere. */
export type Locate = (paths: string) => string;

/** What is needed to expand agents that name files. */
export interface Modules {
  locate: Locate;
  /** What the module at this path declares. */
  declared(path: string): Declarations | undefined;
}

export const NO_MODULES: Modules = { locate: (paths) => paths, declared: () => undefined };

function parseSpec(game: Game, spec: unknown): [name: string, entries: Entries] {
  const [typed, entries] = spellOut(splitSpec(game.isReferee ? asProgram(spec) : spec));
  return [findName("agent", typed, Object.keys(game.agents)), entries];
}

/** The same entries once for each module that they name, with its path. */
function byModule(kind: AgentKind, entries: Entries, locate: Locate): [Entries, string?][] {
  const entry = entries.find(([key]) => key.trim().toLowerCase() === moduleParameter(kind));
  if (!entry) return [[entries]];
  return expandSweep(entry[1]).map((path) => [
    entries.map((each) => (each === entry ? [entry[0], path] : each)),
    typeof path === "string" && path.trim() ? locate(path.trim()) : undefined,
  ]);
}

/** The paths of the modules that these agents name. */
export function modulesNamed(game: Game, specs: readonly unknown[], locate: Locate): string[] {
  return specs.flatMap((spec) => {
    const [name, entries] = parseSpec(game, spec);
    return byModule(game.agents[name], entries, locate).flatMap(([, path]) => path ?? []);
  });
}

/** The kind's own come first, and stand where a module declares the same name. */
function schemasWith(kind: AgentKind, declared: Schemas<Settings>): Schemas<Settings> {
  return { ...kind.parameters, ...declared, ...kind.parameters };
}

/** A program declares nothing, and takes any parameter. */
function anyValues(names: string[]): Schemas<Settings> {
  return Object.fromEntries(names.map((name) => [name.trim(), valueSchema]));
}

/** For an agent that has been set up. */
export function parameterSchemas(
  game: Game,
  agent: AgentConfig,
  inputs: Inputs,
): Schemas<Settings> {
  const kind = game.agents[agent.name];
  const input = moduleOf(game, agent, inputs);
  if (input && isProgram(input)) return schemasWith(kind, anyValues(Object.keys(agent.parameters)));
  return schemasWith(kind, schemasOf(input?.parameters));
}

/** Checks a stored agent, and gives it the defaults of any parameters that it lacks. */
export function completeAgent<Stored extends AgentConfig>(
  game: Game,
  agent: Stored,
  inputs: Inputs,
): Stored {
  if (!Object.hasOwn(game.agents, agent.name)) {
    throw new InputError(`the agent ${agent.name} needs a newer playout`);
  }
  const schemas = parameterSchemas(game, agent, inputs);
  return { ...agent, parameters: completeSettings("parameter", schemas, agent.parameters) };
}

function sweep(
  name: string,
  schemas: Schemas<Settings>,
  entries: Entries,
  modules: Modules,
): LabelledAgent[] {
  let combinations: Record<string, unknown>[] = [{}];
  for (const [key, swept] of Object.entries(byName("parameter", entries, Object.keys(schemas)))) {
    const values = expandSweep(swept);
    limitAgents(combinations.length * values.length);
    combinations = combinations.flatMap((rest) => values.map((v) => ({ ...rest, [key]: v })));
  }
  return combinations.map((given) => {
    const parameters = withLocatedPaths(
      schemas,
      completeSettings("parameter", schemas, given),
      modules.locate,
    );
    const shown = Object.fromEntries(Object.keys(given).map((key) => [key, parameters[key]]));
    return { name, parameters, label: formatSpec(name, shown) };
  });
}

export function withLocatedPaths(
  schemas: Schemas<Settings>,
  settings: Settings,
  locate: Locate,
): Settings {
  return Object.fromEntries(
    Object.entries(settings).map(([key, value]) => [
      key,
      fileSettings.has(schemas[key]) && value ? locate(String(value)) : value,
    ]),
  );
}

function expandSpec(game: Game, spec: unknown, modules: Modules): LabelledAgent[] {
  const [name, all] = parseSpec(game, spec);
  const kind = game.agents[name];
  return byModule(kind, all, modules.locate).flatMap(([entries, path]) => {
    const declared = isProgramName(path)
      ? anyValues(entries.map(([key]) => key))
      : schemasOf(path ? modules.declared(path) : undefined);
    return within(`agent ${name === MODULE_AGENT && path ? path : name}`, () =>
      sweep(name, schemasWith(kind, declared), entries, modules),
    );
  });
}

export function expandAgents(
  game: Game,
  specs: readonly unknown[],
  modules = NO_MODULES,
): LabelledAgent[] {
  const agents: LabelledAgent[] = [];
  for (const spec of specs) {
    agents.push(...expandSpec(game, spec, modules));
    limitAgents(agents.length);
  }
  const asTyped = (label: string): string =>
    game.isReferee ? label.slice(PROGRAM_PREFIX.length) : label;
  return relabel(agents.map((agent) => ({ ...agent, label: asTyped(agent.label) })));
}

/** The one of a run's agents that `typed` names: by its label, or by any spec that means it. */
export function findAgent({ game, agents, inputs }: Setup, typed: string): LabelledAgent {
  const labelled = agents.find(({ label }) => label === typed.trim());
  if (labelled) return labelled;
  const digestOf = (path: string): string =>
    Object.keys(inputs).find((digest) => inputs[digest].source === path) ?? path;
  const [wanted, ...others] = identities(
    expandAgents(game, [typed], {
      locate: digestOf,
      declared: (digest) => inputs[digest]?.parameters,
    }),
  );
  const found = others.length === 0 && agents[identities(agents).indexOf(wanted)];
  if (found) return found;
  const held = compactSpecs(agents).join(" ");
  throw new InputError(`${quote(typed)} is not one agent of this run, which has: ${held}`);
}

/** An agent's games in a league are in several pairings: this is the first that has the rivals named. */
export function findSide(setup: Setup, agent: LabelledAgent, typed?: string): Side {
  const sides = sidesOfAgent(setup, agent);
  if (typed === undefined) return sides[0];
  if (!isLeague(setup)) throw new InputError("--opponent is for a run whose agents met each other");
  const exact = sides.find(({ opponent }) => opponent === typed.trim());
  if (exact) return exact;
  const rival = findAgent(setup, typed);
  const side = sides.find(({ rivals }) => rivals!.includes(rival));
  if (!side) throw new InputError(`${agent.label} did not meet ${rival.label}`);
  return side;
}
