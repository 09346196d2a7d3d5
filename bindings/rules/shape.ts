// Checks that a definition has the fields of a game, before any of it is played.

import { InputError, nearestName, quote } from "../core/errors.js";
import { checkValue, isRecord, type Settings } from "../core/values.js";
import { MAX_SEATS } from "./rules.js";

type Fields = Record<string, unknown>;

const NEEDED = ["start", "moves", "scores"];
const OPTIONAL = ["turn", "measures", "show", "render", "view", "sample", "heuristic"];
const DATA = ["name", "seats", "options", "agents", "range", "lowerIsBetter"];
const FIELDS = [...NEEDED, ...OPTIONAL, "play", "episode", ...DATA];

function refuse(problem: string): never {
  throw new InputError(problem);
}

/** A game may have helpers of its own, but a field that is nearly ours would be ignored in silence. */
function refuseMisspelt(definition: Fields): void {
  for (const field of Object.keys(definition)) {
    const meant = nearestName(field, FIELDS);
    const isNear =
      meant && Math.abs(meant.length - field.length) <= 1 && meant[0] === field[0].toLowerCase();
    const differing = [...field].filter((letter) => !meant?.includes(letter)).length;
    if (isNear && differing <= 1 && !(meant in definition))
      refuse(`it has ${field}: did you mean ${meant}?`);
  }
}

/** Says whether the game is written as rules or as a whole episode. */
export function checkShape(definition: unknown): "rules" | "episode" {
  if (!isRecord(definition)) refuse(`a game is an object, not ${quote(definition)}`);
  refuseMisspelt(definition);
  const isEpisode = "episode" in definition;
  const given = OPTIONAL.filter((name) => definition[name] !== undefined);
  const isInPlace = definition.apply && !definition.play;
  const needed = [
    ...NEEDED,
    ...(!isInPlace ? ["play"] : definition.copy ? ["apply", "copy"] : ["apply"]),
  ];
  for (const name of isEpisode ? ["episode"] : [...needed, ...given]) {
    if (typeof definition[name] === "function") continue;
    refuse(`${name} must be a function: a game has start, moves, play and scores, or else episode`);
  }
  if (definition.sample && !definition.view) refuse("it has sample but no view");
  return isEpisode ? "episode" : "rules";
}

export function seatsOf(
  definition: { seats?: unknown; turn?: unknown },
  options: Settings,
): number {
  const { seats: written, turn } = definition;
  const given = typeof written === "function" ? written(options) : written;
  const declaration = { default: 1, min: 1, max: MAX_SEATS, integer: true };
  const seats = checkValue("seats", declaration, given) as number;
  if (seats === 1) return seats;
  if ("episode" in definition) refuse("a game in episode form has one seat");
  return turn ? seats : refuse("with several seats it needs turn(state), the seat to move");
}

export function rangeOf({ range = [-Infinity, Infinity] }: { range?: unknown }): [number, number] {
  const [low, high, ...rest] = Array.isArray(range) ? range : [];
  if (typeof low === "number" && typeof high === "number" && low < high && rest.length === 0)
    return [low, high];
  refuse(`range must be the least and the greatest score, such as [0, 1], not ${quote(range)}`);
}
