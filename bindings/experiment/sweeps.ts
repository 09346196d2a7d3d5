// A value that stands for several: `a|b|c`, `from..to/step` or a list.

import { InputError, quote } from "../core/errors.js";
import { parseValue } from "../core/values.js";
import { isProgramName } from "./agent-specs.js";

export const MAX_AGENTS = 500;

export function limitAgents(count: number): void {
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
