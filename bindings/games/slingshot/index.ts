// playout/slingshot: levels, aiming, and the game itself.

import { loadPhysics } from "./kernel/physics.js";
import { InputError, quote } from "../../core/errors.js";
import { check } from "../../core/settings.js";
import type { Level } from "./rules/level.js";
import { checkPlaying, checkShot, checkTolerances, sizes } from "./rules/settings.js";
import { firstState, shoot, standing } from "./rules/simulation.js";
import type { Shot, Sizes, Standing, State, Tolerances } from "./types.js";

export { InputError } from "../../core/errors.js";
export { aim, releasePoint, shotFrom } from "./rules/aim.js";
export { analyse, sight } from "./analysis/analyse.js";
export { Level } from "./rules/level.js";
export { starsOf } from "./rules/score.js";
export type { Aim, Analysis, Hit, Shooter, Shot, Sight, Standing, State } from "./types.js";

export interface Simulator {
  /** The level after it has settled for two seconds. */
  start(level: Level, options?: { sizes?: Sizes }): State;
  /** The state after a shot. It changes nothing, so any state can be shot from again. */
  shoot(state: State, shot: Shot): State;
  /** Whether the level stands for ten untouched seconds. */
  check(level: Level, options?: Tolerances & { sizes?: Sizes }): Standing;
}

function checkLevel(level: Level): Level {
  if (Array.isArray(level?.pieces)) return level;
  throw new InputError(`a level comes from Level.parse, and is not ${quote(level)}`);
}

/** Loads the physics, which nothing else in the package needs. */
export async function loadSimulator(): Promise<Simulator> {
  const physics = await loadPhysics();
  return {
    start: (level, options = {}) =>
      firstState(physics, checkLevel(level), check("sizes", sizes, options.sizes)),
    check: (level, options = {}) =>
      standing(
        physics,
        checkLevel(level),
        check("sizes", sizes, options.sizes),
        checkTolerances(options),
      ),
    shoot: (state, shot) => shoot(physics, checkPlaying(state), checkShot(shot)),
  };
}
