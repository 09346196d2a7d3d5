// Named values that a user sets: a game's options and an agent's parameters.
// A schema's error message says what the value must be; `check` makes the sentence.

import * as z from "zod/mini";
import { InputError, nearestName, quote } from "./errors.js";
import type { Value } from "./types.js";
import { byName, parseValue } from "./values.js";

export type Schemas<Values> = { [Name in keyof Values]: z.ZodMiniType<Values[Name]> };

export function wholeNumber(least: number, most: number): z.ZodMiniType<number> {
  const error = `a whole number from ${least} to ${most.toLocaleString("en-US")}`;
  return z.int({ error }).check(z.gte(least, { error }), z.lte(most, { error }));
}

export const yesOrNo: z.ZodMiniType<boolean> = z.boolean({ error: "true or false" });

export function oneOf<const Word extends string>(...words: Word[]): z.ZodMiniType<Word> {
  const error = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(words);
  return z.enum(words, { error }) as z.ZodMiniType<Word>;
}

/** Gives a schema its default, and the description that editors show. */
export function setting<Type extends Value>(
  schema: z.ZodMiniType<Type>,
  fallback: Type,
  description: string,
): z.ZodMiniType<Type> {
  const described = z.prefault(schema, fallback).check(z.describe(description));
  return described as z.ZodMiniType<Type>;
}

/** For each setting that names files, the ending by which they are found in a folder. */
export const fileSettings = new Map<z.ZodMiniType, string>();

/** Names files or folders, as `a|b` or as a list. By default it names none. */
export function fileSetting(ending: string, description: string): z.ZodMiniType<string> {
  const schema = z
    .optional(z.union([z.string(), z.array(z.string())]))
    .check(z.describe(description));
  fileSettings.set(schema, ending);
  return schema as z.ZodMiniType<string>;
}

export function check<Type>(name: string, schema: z.ZodMiniType<Type>, value: unknown): Type {
  if (fileSettings.has(schema)) {
    const paths = [value ?? ""].flat();
    if (paths.every((path) => typeof path === "string")) return paths.join("|").trim() as Type;
    throw new InputError(`${name} must be a path or a list of paths, not ${quote(value)}`);
  }
  const read = typeof value === "string" ? parseValue(value) : value;
  const result = schema.safeParse(read);
  if (result.success) return result.data;
  if (typeof read === "string" && schema.safeParse(read.toLowerCase()).success) {
    return schema.parse(read.toLowerCase());
  }
  // Text that happens to look like a number.
  if (schema.safeParse(value).success) return schema.parse(value);
  const [issue] = result.error.issues;
  throw new InputError(`${name} must be ${issue.message}, not ${quote(read)}${hint(issue, read)}`);
}

function hint(issue: z.core.$ZodIssue, value: unknown): string {
  if (issue.code !== "invalid_value" || typeof value !== "string") return "";
  const words = issue.values.filter((each) => typeof each === "string");
  const nearest = words.length > 2 && nearestName(value, words);
  return nearest ? `: did you mean "${nearest}"?` : "";
}

/** Checks the given values, and fills in the defaults. */
export function completeSettings<Values>(
  kind: string,
  schemas: Schemas<Values>,
  given: Record<string, unknown>,
): Values {
  const named = byName(kind, Object.entries(given), Object.keys(schemas));
  const entries = Object.entries<z.ZodMiniType>(schemas);
  return Object.fromEntries(
    entries.map(([name, schema]) => [name, check(name, schema, named[name])]),
  ) as Values;
}
