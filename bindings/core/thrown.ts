// What users' code throws, in words.

import { quote } from "./errors.js";

/** What a stack trace calls a user's module whose lines are those that the user wrote. */
export const SCRIPT_NAME = "user-module";

/** A fault that is in words already. Its message follows the word "it". */
export class Fault extends Error {}

export function describeThrown(thrown: unknown): string {
  if (thrown instanceof Fault) return thrown.message;
  const text = thrown instanceof Error ? `${thrown.name}: ${thrown.message}` : quote(thrown);
  const line = new RegExp(`${SCRIPT_NAME}-\\d+:(\\d+)`).exec((thrown as Error)?.stack ?? "")?.[1];
  return `threw ${text.slice(0, 500)}${line ? ` (line ${line})` : ""}`;
}
