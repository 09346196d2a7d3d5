// From what a user writes for an agent, to the agents that it stands for, and back.

import { findName, InputError, quote, within } from "../game/errors.js";
import type { LabelledAgent, Game } from "../game/game.js";
import { MODULE_AGENT } from "../agents/modules.js";
import { byName, completeSettings, formatPairs, isRecord, parsePairs } from "../game/settings.js";
import { parseValue, type Settings } from "../game/settings.js";

export const MAX_AGENTS = 500;

/** A module's path, which may hold colons of its own, and its parameters. */
export const MODULE_SPEC: RegExp = /^([^=]*?\.[cm]?[jt]s)(?::(.*))?$/;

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

function expandSweep(value: unknown): unknown[] {
  if (Array.isArray(value)) {
    if (value.length === 0) throw new InputError("a sweep needs at least one value");
    return value;
  }
  if (typeof value !== "string") return [value];
  return value
    .split("|")
    .flatMap((part): unknown[] => (/^[\s\d.+-]*\d\s*\.\./.test(part) ? expandRange(part) : [part]));
}

type Parts = [name: unknown, parameters: [string, unknown][]];

function splitSpec(spec: unknown): Parts {
  if (typeof spec === "string") {
    const [name, ...rest] = MODULE_SPEC.exec(spec.trim())?.slice(1) ?? spec.split(":");
    return [name, within(`agent ${quote(spec)}`, () => parsePairs(rest.join(":")))];
  }
  const entries = isRecord(spec) ? Object.entries(spec) : [];
  const name = entries.find(([key]) => key.trim().toLowerCase() === "name");
  if (name) return [name[1], entries.filter((entry) => entry !== name)];
  throw new InputError(`an agent is a string or an object with a name, not ${quote(spec)}`);
}

/** A path in place of a name is short for `module:file=PATH`. */
function spellOut([name, parameters]: Parts): Parts {
  if (MODULE_SPEC.test(String(name))) return [MODULE_AGENT, [["file", name], ...parameters]];
  if (!/[/\\]/.test(String(name))) return [name, parameters];
  if (String(name).includes("="))
    throw new InputError(`a module's path cannot hold "=": ${quote(name)}`);
  throw new InputError(`an agent's module ends in .js or .ts, and ${quote(name)} does not`);
}

function expandSpec(game: Game, spec: unknown): LabelledAgent[] {
  const [typedName, entries] = spellOut(splitSpec(spec));
  const name = findName("agent", typedName, Object.keys(game.agents));
  const schemas = game.agents[name].parameters;
  return within(`agent ${name}`, () => {
    let combinations: Record<string, unknown>[] = [{}];
    for (const [key, sweep] of Object.entries(byName("parameter", entries, Object.keys(schemas)))) {
      const values = expandSweep(sweep);
      limitAgents(combinations.length * values.length);
      combinations = combinations.flatMap((rest) => values.map((v) => ({ ...rest, [key]: v })));
    }
    return combinations.map((given) => {
      const parameters = completeSettings("parameter", schemas, given);
      const shown = Object.fromEntries(Object.keys(given).map((key) => [key, parameters[key]]));
      return { name, parameters, label: formatSpec(name, shown) };
    });
  });
}

export function expandAgents(game: Game, specs: readonly unknown[]): LabelledAgent[] {
  const agents: LabelledAgent[] = [];
  for (const spec of specs) {
    agents.push(...expandSpec(game, spec));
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
  if (name === MODULE_AGENT && MODULE_SPEC.test(`${file}`)) return formatSpec(`${file}`, rest);
  return Object.keys(parameters).length > 0 ? `${name}:${formatPairs(parameters)}` : name;
}

export function specOf(agent: LabelledAgent): string {
  return agent.label.replace(/#\d+$/, "");
}

/** The shortest specs that give these agents: neighbours that differ in the last value are a sweep. */
export function compactSpecs(agents: readonly LabelledAgent[]): string[] {
  const groups: { prefix: string; values: string[] }[] = [];
  for (const spec of agents.map(specOf)) {
    const cut = spec.lastIndexOf("=") + 1;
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
export function findAgent(
  game: Game,
  agents: readonly LabelledAgent[],
  typed: string,
): LabelledAgent {
  const labelled = agents.find(({ label }) => label === typed.trim());
  if (labelled) return labelled;
  const [wanted, ...others] = identities(expandAgents(game, [typed]));
  const found = others.length === 0 && agents[identities(agents).indexOf(wanted)];
  if (found) return found;
  const held = compactSpecs(agents).join(" ");
  throw new InputError(`${quote(typed)} is not one agent of this run, which has: ${held}`);
}
