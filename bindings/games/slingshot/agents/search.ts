// What the learner and the planner have in common: each takes a lesson one shot further.

import type { Physics } from "../kernel/physics.js";
import type { Settings } from "../../../game/settings.js";
import { Learner } from "./learner.js";
import type { Lesson } from "./lesson.js";
import type { Senses } from "./planner/leads.js";
import { Planner } from "./planner/planner.js";
import type { Shot, State } from "../types.js";

export interface Tried {
  before: State;
  shot: Shot;
}

export interface Searching {
  readonly lesson: Lesson;
  /** A step that only moves the search on gives no shot. */
  advance(): Tried | undefined;
}

/** From a planner's parameters. Each is on unless it is switched off. */
export function sensesOf({ obstacles, bounces, taps }: Settings = {}): Senses {
  return { obstacles: obstacles !== false, bounces: bounces !== false, taps: taps !== false };
}

/** Goes on with whichever search the lesson holds, and changes the lesson in place. */
export function searchFor(
  physics: Physics,
  first: State,
  lesson: Lesson,
  senses: Senses = sensesOf(),
): Searching {
  return lesson.search && "branches" in lesson.search
    ? new Planner(physics, first, lesson, senses)
    : new Learner(physics, first, lesson);
}
