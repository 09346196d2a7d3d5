// How agents are named in every output, and told apart in a run folder.

import type { LabelledAgent } from "../core/game.js";
import { formatSpec, PROGRAM_SPEC } from "./agent-specs.js";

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

export function specOf(agent: LabelledAgent): string {
  return agent.label.replace(/#\d+$/, "");
}

/** The shortest specs that give these agents: neighbours that differ in the last value are a sweep. */
export function compactSpecs(agents: readonly LabelledAgent[]): string[] {
  const groups: { prefix: string; values: string[] }[] = [];
  for (const spec of agents.map(specOf)) {
    // A command may have an "=" of its own.
    const isSweepable = !PROGRAM_SPEC.test(spec) && /^\S+:\S+=/.test(spec);
    const cut = isSweepable ? spec.lastIndexOf("=") + 1 : 0;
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
