// Tells the two ways to write a game apart, and checks the names of its fields.

import { nearestName, refuse } from "../core/errors.js";
import { checkRules, NEEDED, OPTIONAL } from "../rules/shape.js";

type Fields = Record<string, unknown>;

const DATA = ["name", "seats", "options", "agents", "range", "lowerIsBetter"];
const FIELDS = [...NEEDED, ...OPTIONAL, "play", "episode", ...DATA];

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
export function checkShape(definition: Fields): "rules" | "episode" {
  refuseMisspelt(definition);
  if (!("episode" in definition)) {
    checkRules(definition);
    return "rules";
  }
  if (typeof definition.episode !== "function") refuse("episode must be a function");
  if ((definition.seats ?? 1) !== 1) refuse("a game in episode form has one seat");
  return "episode";
}
