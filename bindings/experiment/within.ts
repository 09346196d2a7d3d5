import { InputError, quote } from "../core/errors.js";
import { parseValue } from "../core/values.js";

/** The Elo in a margin such as 20elo, which only a game that is won or lost can have. */
export function eloIn(written: unknown): number | undefined {
  const [, amount] = /^\s*(\d*\.?\d+)\s*elo\s*$/i.exec(String(written)) ?? [];
  return amount === undefined ? undefined : Number(amount);
}

/** Reads a gap too small to matter: an amount such as 25, or a share such as 0.5%. */
export function parseWithin(written: unknown): { amount: number; relative: boolean } {
  const text = String(written).trim();
  const relative = text.endsWith("%");
  const amount = parseValue(relative ? text.slice(0, -1) : text);
  if (typeof amount === "number" && amount >= 0 && amount < Infinity) {
    return { amount: relative ? amount / 100 : amount, relative };
  }
  throw new InputError(
    `within must be an amount such as 25, or a share such as 0.5%, not ${quote(written)}`,
  );
}
