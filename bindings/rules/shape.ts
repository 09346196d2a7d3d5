// Checks that a definition has the fields of a game, before any of it is played.

import { quote, refuse } from "../core/errors.js";
import { checkValue, isRecord, type Settings } from "../core/values.js";
import { MAX_SEATS } from "./rules.js";

export const NEEDED = ["start", "moves", "scores"];
export const OPTIONAL = ["turn", "measures", "show", "render", "view", "sample", "heuristic"];

export function checkRules(definition: unknown): void {
  if (!isRecord(definition)) refuse(`a game is an object, not ${quote(definition)}`);
  const given = OPTIONAL.filter((name) => definition[name] !== undefined);
  const isInPlace = definition.apply && !definition.play;
  const moving = !isInPlace ? ["play"] : definition.copy ? ["apply", "copy"] : ["apply"];
  for (const name of [...NEEDED, ...moving, ...given]) {
    if (typeof definition[name] === "function") continue;
    refuse(`${name} must be a function: a game has start, moves, play and scores, or else episode`);
  }
  if (definition.sample && !definition.view) refuse("it has sample but no view");
}

export function seatsOf(
  definition: { seats?: unknown; turn?: unknown },
  options: Settings,
): number {
  const { seats: written, turn } = definition;
  const given = typeof written === "function" ? written(options) : written;
  const declaration = { default: 1, min: 1, max: MAX_SEATS, integer: true };
  const seats = checkValue("seats", declaration, given) as number;
  return turn || seats === 1
    ? seats
    : refuse("with several seats it needs turn(state), the seat to move");
}

export function rangeOf({ range = [-Infinity, Infinity] }: { range?: unknown }): [number, number] {
  const [low, high, ...rest] = Array.isArray(range) ? range : [];
  if (typeof low === "number" && typeof high === "number" && low < high && rest.length === 0)
    return [low, high];
  refuse(`range must be the least and the greatest score, such as [0, 1], not ${quote(range)}`);
}
