// What the learner and the planner have in common: each resumes from a checkpoint, one shot at a time.

import type { Physics } from "../kernel/physics.js";
import type { Settings } from "../../../core/values.js";
import { Learner } from "./learner.js";
import type { Checkpoint, SimulatedShot } from "./checkpoint.js";
import type { Analyses } from "./planner/ranking.js";
import { Planner } from "./planner/planner.js";
import type { State } from "../types.js";

export interface ShotSearch {
  readonly checkpoint: Checkpoint;
  /** A step that only moves the search on gives no shot. */
  advance(): SimulatedShot | undefined;
}

/** From a planner's parameters. Each is on unless it is switched off. */
export function analysesOf({ obstacles, bounces, taps }: Settings = {}): Analyses {
  return { obstacles: obstacles !== false, bounces: bounces !== false, taps: taps !== false };
}

/** Goes on with whichever search the checkpoint holds, and changes the checkpoint in place. */
export function searchFor(
  physics: Physics,
  first: State,
  checkpoint: Checkpoint,
  analyses: Analyses = analysesOf(),
): ShotSearch {
  return checkpoint.search && "branches" in checkpoint.search
    ? new Planner(physics, first, checkpoint, analyses)
    : new Learner(physics, first, checkpoint);
}
