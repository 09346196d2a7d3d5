// The conditions of play: as users write them, and as a run or a queue keeps them.

import * as z from "zod/mini";
import { InputError, quote } from "../core/errors.js";
import { type Conditions, conditionsOf, type Game } from "../core/game.js";
import { check, oneOf, wholeNumber } from "../core/settings.js";
import type { Experiment } from "../core/types.js";

export const openingsSchema = wholeNumber(0, 1000);
export const maxMovesSchema = wholeNumber(1, 10_000_000);
const MAX_MOVE_MILLISECONDS = 3_600_000;

export const conditionsShape = {
  onError: z.optional(z.literal("lose")),
  openings: z.optional(openingsSchema),
  maxMoves: z.optional(maxMovesSchema),
  moveTime: z.optional(z.number().check(z.positive())),
};

export const CONDITIONS = Object.keys(conditionsShape) as (keyof Conditions)[];

/** A field's name as a flag, such as `--move-time`. */
export const flagOf = (field: string): string =>
  `--${field.replace(/[A-Z]/g, "-$&").toLowerCase()}`;

/** A bare number is refused, since it could be seconds or milliseconds. */
function parseMilliseconds(written: unknown): number {
  const [, amount, unit] = /^\s*(\d*\.?\d+)\s*(ms|s)\s*$/i.exec(String(written)) ?? [];
  const milliseconds = Number(`${amount}e${unit?.length === 1 ? 3 : 0}`);
  if (milliseconds > 0 && milliseconds <= MAX_MOVE_MILLISECONDS) return milliseconds;
  throw new InputError(
    `moveTime must be a time of up to an hour with its unit, such as 50ms or 1.5s, not ${quote(written)}`,
  );
}

export function checkConditions(game: Game, fields: Record<string, unknown>): Conditions {
  const { onError = "stop", openings, maxMoves, moveTime } = fields;
  const misplaced = CONDITIONS.find((name) => name !== "onError" && fields[name] !== undefined);
  if (misplaced && !game.hasMatches) {
    throw new InputError(
      `${flagOf(misplaced)} is for a game written as rules, and ${game.title} is not`,
    );
  }
  return conditionsOf({
    onError: check("onError", oneOf("stop", "lose"), onError) === "lose" ? "lose" : undefined,
    openings: check("openings", z.optional(openingsSchema), openings),
    maxMoves: check("maxMoves", z.optional(maxMovesSchema), maxMoves),
    moveTime: moveTime === undefined ? undefined : parseMilliseconds(moveTime),
  });
}

export function writtenConditions(conditions: Conditions): Pick<Experiment, keyof Conditions> {
  const { moveTime, ...rest } = conditionsOf(conditions);
  return moveTime ? { ...rest, moveTime: `${moveTime}ms` } : rest;
}
