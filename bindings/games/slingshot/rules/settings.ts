// The slingshot's settings, shared by the commands, the game and the element.

import * as z from "zod/mini";
import { InputError } from "../../../core/errors.js";
import { check, oneOf, setting, wholeNumber } from "../../../core/settings.js";
import type { Shot, State, Tolerances } from "../types.js";

export const sizes = setting(
  oneOf("classic", "research"),
  "classic",
  "research is for Phy-Q's levels",
);
export const budget = setting(wholeNumber(1, 10_000_000), 2000, "The most shots to try on a level");

const TOLERANCE = { error: "a number from 0 up" };
const tolerance = z.optional(z.number(TOLERANCE).check(z.gte(0, TOLERANCE)));

export function checkTolerances(given: { distance?: unknown; degrees?: unknown }): Tolerances {
  return {
    distance: check("distance", tolerance, given.distance),
    degrees: check("degrees", tolerance, given.degrees),
  };
}

const PULL = { error: "a number from 0 to 1" };
const TAP = { error: "a number of seconds" };
const angleSchema = z.number({ error: "a number of degrees" });
const pullSchema = z.number(PULL).check(z.gte(0, PULL), z.lte(1, PULL));
const tapSchema = z.number(TAP).check(z.gte(0, TAP));

export function checkShot(shot: Shot): Shot {
  return {
    angle: check("angle", angleSchema, shot?.angle),
    pull: check("pull", pullSchema, shot.pull),
    tap: shot.tap === undefined || shot.tap === null ? null : check("tap", tapSchema, shot.tap),
  };
}

export function checkPlaying(state: State): State {
  if (state?.status === "playing") return state;
  if (state?.status) throw new InputError(`the level is already ${state.status}`);
  throw new InputError("a state is needed here: the simulator's start gives a level's first");
}
