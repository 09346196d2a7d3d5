// From what a user writes for an agent, to the agents that it stands for, and back.

import { findName, InputError, quote, within } from "../core/errors.js";
import type { AgentConfig, AgentKind, Game, LabelledAgent, Setup } from "../core/game.js";
import { isProgram, MODULE_AGENT, moduleOf, moduleParameter } from "../agents/modules.js";
import { PROGRAM_PREFIX } from "../agents/program.js";
import { type Declarations, schemasOf, valueSchema } from "../core/declarations.js";
import type { Inputs } from "../core/inputs.js";
import { byName, completeSettings, formatPairs, isRecord, parsePairs } from "../core/settings.js";
import { fileSettings, parseValue, type Schemas, type Settings } from "../core/settings.js";

export const MAX_AGENTS = 500;

/** A module's path, which may hold colons of its own, and its parameters. */
export const MODULE_SPEC: RegExp = /^([^=]*?\.(?:[cm]?[jt]s|wasm))(?::(.*))?$/;
/** A program's command, and its parameters. */
export const PROGRAM_SPEC: RegExp = /^(exec:.*?)(?::([\w.-]+=[^\s"']*))?$/s;

const isProgramName = (name: unknown): boolean => String(name).startsWith(PROGRAM_PREFIX);

/** What is needed to expand agents that name files. */
export interface Files {
  /** A path as it is seen from here. */
  locate(paths: string): string;
  /** What the module at this path declares. */
  declared(path: string): Declarations | undefined;
}

const NO_FILES: Files = { locate: (paths) => paths, declared: () => undefined };

function limitAgents(count: number): void {
  if (count > MAX_AGENTS) throw new InputError(`an experiment has at most ${MAX_AGENTS} agents`);
}

function expandRange(text: string): number[] {
  const parts = /^([^/]+?)\.\.([^/]+)\/([^/]+)$/.exec(text)?.slice(1).map(parseValue) ?? [];
  const [from, to, step] = parts.filter((part) => typeof part === "number");
  if (!(step > 0 && to >= from)) {
    throw new InputError(`a range rises as from..to/step, such as 0..1/0.25, not ${quote(text)}`);
  }
  const count = Math.floor((to - from) / step + 1e-9) + 1;
  limitAgents(count);
  // Rounding undoes binary arithmetic: 3 × 0.05 must be 0.15.
  return Array.from({ length: count }, (_, i) => Number((from + i * step).toFixed(10)));
}

export function expandSweep(value: unknown): unknown[] {
  if (Array.isArray(value)) {
    if (value.length === 0) throw new InputError("a sweep needs at least one value");
    return value;
  }
  if (typeof value !== "string" || isProgramName(value)) return [value];
  return value
    .split("|")
    .flatMap((part): unknown[] => (/^[\s\d.+-]*\d\s*\.\./.test(part) ? expandRange(part) : [part]));
}

type Parts = [name: unknown, parameters: [string, unknown][]];

export function splitSpec(spec: unknown): Parts {
  if (typeof spec === "string") {
    const [name, ...rest] =
      (PROGRAM_SPEC.exec(spec.trim()) ?? MODULE_SPEC.exec(spec.trim()))?.slice(1) ??
      spec.split(":");
    return [name, within(`agent ${quote(spec)}`, () => parsePairs(rest.join(":")))];
  }
  const entries = isRecord(spec) ? Object.entries(spec) : [];
  const name = entries.find(([key]) => key.trim().toLowerCase() === "name");
  if (name) return [name[1], entries.filter((entry) => entry !== name)];
  throw new InputError(`an agent is a string or an object with a name, not ${quote(spec)}`);
}

/** A path in place of a name is short for `module:file=PATH`. */
function spellOut([name, parameters]: Parts): Parts {
  if (isProgramName(name) || MODULE_SPEC.test(String(name)))
    return [MODULE_AGENT, [["file", name], ...parameters]];
  if (!/[/\\]|\.[a-z]+$/.test(String(name))) return [name, parameters];
  if (String(name).includes("="))
    throw new InputError(`a module's path cannot hold "=": ${quote(name)}`);
  throw new InputError(
    `an agent's module ends in .js or .ts, and ${quote(name)} does not (a program is exec:COMMAND)`,
  );
}

type Entries = Parts[1];

function parseSpec(game: Game, spec: unknown): [name: string, entries: Entries] {
  const [typed, entries] = spellOut(splitSpec(spec));
  return [findName("agent", typed, Object.keys(game.agents)), entries];
}

/** The same entries once for each module that they name, with its path. */
function byModule(kind: AgentKind, entries: Entries, { locate }: Files): [Entries, string?][] {
  const entry = entries.find(([key]) => key.trim().toLowerCase() === moduleParameter(kind));
  if (!entry) return [[entries]];
  return expandSweep(entry[1]).map((path) => [
    entries.map((each) => (each === entry ? [entry[0], path] : each)),
    typeof path === "string" && path.trim() ? locate(path.trim()) : undefined,
  ]);
}

/** The paths of the modules that these agents name. */
export function modulesNamed(game: Game, specs: readonly unknown[], files: Files): string[] {
  return specs.flatMap((spec) => {
    const [name, entries] = parseSpec(game, spec);
    return byModule(game.agents[name], entries, files).flatMap(([, path]) => path ?? []);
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
  files: Files,
): LabelledAgent[] {
  let combinations: Record<string, unknown>[] = [{}];
  for (const [key, swept] of Object.entries(byName("parameter", entries, Object.keys(schemas)))) {
    const values = expandSweep(swept);
    limitAgents(combinations.length * values.length);
    combinations = combinations.flatMap((rest) => values.map((v) => ({ ...rest, [key]: v })));
  }
  return combinations.map((given) => {
    const parameters = located(schemas, completeSettings("parameter", schemas, given), files);
    const shown = Object.fromEntries(Object.keys(given).map((key) => [key, parameters[key]]));
    return { name, parameters, label: formatSpec(name, shown) };
  });
}

export function located(
  schemas: Schemas<Settings>,
  settings: Settings,
  { locate }: Files,
): Settings {
  return Object.fromEntries(
    Object.entries(settings).map(([key, value]) => [
      key,
      fileSettings.has(schemas[key]) && value ? locate(String(value)) : value,
    ]),
  );
}

function expandSpec(game: Game, spec: unknown, files: Files): LabelledAgent[] {
  const [name, all] = parseSpec(game, spec);
  const kind = game.agents[name];
  return byModule(kind, all, files).flatMap(([entries, path]) => {
    const declared = isProgramName(path)
      ? anyValues(entries.map(([key]) => key))
      : schemasOf(path ? files.declared(path) : undefined);
    return within(`agent ${name === MODULE_AGENT && path ? path : name}`, () =>
      sweep(name, schemasWith(kind, declared), entries, files),
    );
  });
}

export function expandAgents(
  game: Game,
  specs: readonly unknown[],
  files = NO_FILES,
): LabelledAgent[] {
  const agents: LabelledAgent[] = [];
  for (const spec of specs) {
    agents.push(...expandSpec(game, spec, files));
    limitAgents(agents.length);
  }
  return relabel(agents);
}

/** Makes the labels unique: an agent may be entered twice, as a control. */
export function relabel(agents: readonly LabelledAgent[]): LabelledAgent[] {
  const labels = numberRepeats(agents.map(specOf));
  return agents.map((agent, i) => ({ ...agent, label: labels[i] }));
}

function numberRepeats(names: string[]): string[] {
  const seen = new Map<string, number>();
  return names.map((name) => {
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return count === 1 ? name : `${name}#${count}`;
  });
}

/** What makes agents the same, however they were written. */
export function identities(agents: readonly LabelledAgent[]): string[] {
  return numberRepeats(agents.map(({ name, parameters }) => formatSpec(name, parameters)));
}

function formatSpec(name: string, parameters: Settings): string {
  const { file, ...rest } = parameters;
  const isShort = isProgramName(file) || MODULE_SPEC.test(`${file}`);
  if (name === MODULE_AGENT && isShort) return formatSpec(`${file}`, rest);
  return Object.keys(parameters).length > 0 ? `${name}:${formatPairs(parameters)}` : name;
}

export function specOf(agent: LabelledAgent): string {
  return agent.label.replace(/#\d+$/, "");
}

/** The shortest specs that give these agents: neighbours that differ in the last value are a sweep. */
export function compactSpecs(agents: readonly LabelledAgent[]): string[] {
  const groups: { prefix: string; values: string[] }[] = [];
  for (const spec of agents.map(specOf)) {
    const cut = PROGRAM_SPEC.test(spec) ? 0 : spec.lastIndexOf("=") + 1;
    const [prefix, value] = [spec.slice(0, cut), spec.slice(cut)];
    const last = groups.at(-1);
    if (cut > 0 && last?.prefix === prefix) last.values.push(value);
    else groups.push({ prefix, values: [value] });
  }
  return groups.map(({ prefix, values }) => {
    const numbers = values.map(Number);
    const step = Number((numbers[1] - numbers[0]).toFixed(10));
    const even = numbers.every((value, i) => Math.abs(value - numbers[0] - i * step) < 1e-9);
    const isRange = values.length > 3 && step > 0 && even;
    return prefix + (isRange ? `${values[0]}..${values.at(-1)}/${step}` : values.join("|"));
  });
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
