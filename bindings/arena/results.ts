// The objects that users' code returns for an episode, as rows.

import { quote } from "../core/errors.js";
import { AGENT_ERROR, OPPONENT_ERROR } from "../core/game.js";
import { isRecord } from "../core/values.js";
import type { Description } from "./description.js";

export type Result = Record<string, number | boolean | string | null | undefined>;
type Types = Description["columns"];

const MAX_COLUMNS = 100;
const TYPES = { number: "float64", boolean: "boolean", string: "text" } as const;
const WORDS = { float64: "a finite number", boolean: "true or false", text: "text" };

const typeOf = (value: unknown): Types[string] | undefined =>
  TYPES[typeof value as keyof typeof TYPES];

/** `refuse` takes what is wrong, as it reads after the function's name. */
type Refuse = (problem: string) => never;

export function typesIn(result: unknown, taken: string[], refuse: Refuse): Types {
  if (!isRecord(result))
    return refuse(`returned ${quote(result)}, not an object such as { score: 1 }`);
  const entries = Object.entries(result);
  if (entries.length > MAX_COLUMNS) refuse(`returned more than ${MAX_COLUMNS} keys`);
  const reserved = ["agent", "episode", AGENT_ERROR, OPPONENT_ERROR, ...taken];
  for (const [name] of entries) {
    const isFree = !reserved.includes(name) && !(name in {});
    if (!isFree || !/^[\p{L}_]/u.test(name))
      refuse(`returned ${quote(name)}, which cannot be the name of a column`);
  }
  return Object.fromEntries(entries.map(([name, value]) => [name, typeOf(value) ?? "float64"]));
}

/** A number may be null, which is a missing value. */
export function checkResult(result: unknown, types: Types, refuse: Refuse): Result {
  if (!isRecord(result))
    return refuse(`returned ${quote(result)}, not an object such as { score: 1 }`);
  for (const name in result) {
    if (!Object.hasOwn(types, name)) {
      refuse(
        `returned ${name}, which the first episode did not: return the same keys each time, with null for a missing number`,
      );
    }
  }
  for (const name in types) {
    const value = result[name];
    const isRight =
      types[name] === "float64"
        ? value === null || Number.isFinite(value)
        : typeOf(value) === types[name];
    if (!isRight) refuse(`returned ${quote(value)} for ${name}, not ${WORDS[types[name]]}`);
  }
  return result as Result;
}
