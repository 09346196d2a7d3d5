// Settings as users type them, and their checks against a declaration. It needs no schema library,
// so that `playout/play` stays small.

import { findName, InputError, quote } from "./errors.js";
import type { Declaration, Value } from "./types.js";

export type Settings = Record<string, Value>;

/** What a typed word stands for: a number, true or false, or else itself. */
export function parseValue(text: string): Value {
  const word = text.trim();
  if (/^[+-]?(\d[\d_]*(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(word)) {
    return Number(word.replaceAll("_", ""));
  }
  return /^(true|false)$/i.test(word) ? word.toLowerCase() === "true" : word;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The entries under their proper names. An unknown or repeated name is refused. */
export function byName<Type>(
  kind: string,
  entries: Iterable<[string, Type]>,
  names: readonly string[],
): Partial<Record<string, Type>> {
  const named: Record<string, Type> = {};
  for (const [typed, value] of entries) {
    const name = findName(kind, typed, names);
    if (Object.hasOwn(named, name)) throw new InputError(`the ${kind} ${name} is given twice`);
    named[name] = value;
  }
  return named;
}

/** Splits `key=value,key=value`. */
export function parsePairs(text: string): [string, string][] {
  const pairs = text.split(",").filter((pair) => pair.trim() !== "");
  return pairs.map((pair) => {
    const equals = pair.indexOf("=");
    if (equals > 0) return [pair.slice(0, equals), pair.slice(equals + 1)];
    const hint = /^\s*\d/.test(pair) ? " (write a decimal as 0.5, and a list as a|b|c)" : "";
    throw new InputError(`expected key=value, not ${quote(pair)}${hint}`);
  });
}

export function formatPairs(settings: Settings): string {
  return Object.entries(settings)
    .map(([name, value]) => `${name}=${value}`)
    .join(",");
}

/** Reads the values of a repeated `--option key=value,key=value`. */
export function parseOptions(flags: string[] = []): Record<string, string> {
  return Object.fromEntries(flags.flatMap(parsePairs));
}

/** What a value must be, such as "a whole number from 1 to 100". */
export function wantedBy(declaration: Declaration): string {
  const { min = -Infinity, max = Infinity, integer, choices, default: fallback } = declaration;
  if (choices) return `one of ${choices.join(", ")}`;
  if (typeof fallback !== "number") return typeof fallback === "boolean" ? "true or false" : "text";
  const [least, most] = [min, max].map((bound) =>
    Number.isSafeInteger(bound) ? bound.toLocaleString("en-US") : bound,
  );
  const bounded = max < Infinity ? ` from ${least} to ${most}` : ` of at least ${least}`;
  const span = min > -Infinity ? bounded : max < Infinity ? ` of at most ${most}` : "";
  return `a ${integer ? "whole " : ""}number${span}`;
}

export function checkValue(name: string, declaration: Declaration, given: unknown): Value {
  const { min = -Infinity, max = Infinity, integer, choices, default: fallback } = declaration;
  if (given === undefined) return fallback;
  const fits = (value: unknown): boolean => {
    if (choices) return choices.includes(value as Value);
    if (typeof value !== "number" || typeof fallback !== "number")
      return typeof value === typeof fallback;
    return (
      (integer ? Number.isSafeInteger : Number.isFinite)(value) && value >= min && value <= max
    );
  };
  const read = typeof given === "string" ? parseValue(given) : given;
  if (fits(read) || fits(given)) return (fits(read) ? read : given) as Value;
  throw new InputError(`${name} must be ${wantedBy(declaration)}, not ${quote(read)}`);
}

/** Checks the given values, and fills in the defaults. A bare value declares its own default. */
export function completeValues(
  kind: string,
  declared: Record<string, Value | Declaration>,
  given: Iterable<[string, unknown]>,
): Settings {
  const named = byName(kind, given, Object.keys(declared));
  return Object.fromEntries(
    Object.entries(declared).map(([name, each]) => [
      name,
      checkValue(name, typeof each === "object" ? each : { default: each }, named[name]),
    ]),
  );
}
