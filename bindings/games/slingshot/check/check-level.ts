// All that `slingshot check` finds out about one level.

import { proportion } from "../../../stats/intervals.js";
import type { Proportion } from "../../../stats/types.js";
import type { Checkpoint } from "../agents/checkpoint.js";
import { discardPhysics, loadPhysics, type Physics } from "../kernel/physics.js";
import { isBlock, pigsIn } from "../rules/catalogue.js";
import { leaveUntouched, standing } from "../rules/simulation.js";
import type { LevelData, Sizes, Standing, State, Tolerances } from "../types.js";
import { sampleWins } from "./sample.js";
import { solve } from "./solve.js";

export interface CheckTask {
  level: LevelData;
  sizes: Sizes;
  tolerances: Tolerances;
  /** The solver's budget of shots. Without one, the solver is not run. */
  budget?: number;
  /** How many episodes of random shots to play. */
  sample?: number;
}

export interface LevelCheck extends Standing {
  pigs: number;
  blocks: number;
  /** Only for a level that does not stand at classic sizes. */
  standsAtResearchSizes?: boolean;
  solved?: boolean;
  shotsTried?: number;
  birdsUsed?: number;
  solution?: Pick<Checkpoint["best"], "score" | "shots">;
  sample?: { episodes: number; firstShot: Proportion; allBirds: Proportion };
}

function solutionOf(physics: Physics, first: State, budget: number): Partial<LevelCheck> {
  if (first.status !== "playing") return { solved: false };
  const {
    best: { won, score, shots },
    tried,
  } = solve(physics, first, budget);
  const win = won && { birdsUsed: shots.length, solution: { score, shots } };
  return { solved: won, shotsTried: tried, ...win };
}

function sampleOf(physics: Physics, first: State, episodes: number): LevelCheck["sample"] {
  const { firstShot, allBirds } = sampleWins(physics, first, episodes);
  return {
    episodes,
    firstShot: proportion(firstShot, episodes),
    allBirds: proportion(allBirds, episodes),
  };
}

export async function checkLevel({
  level,
  sizes,
  tolerances,
  budget,
  sample,
}: CheckTask): Promise<LevelCheck> {
  const physics = await loadPhysics();
  try {
    const {
      first,
      standing: { stable, unsteady },
    } = leaveUntouched(physics, level, sizes, tolerances);
    const blocks = level.pieces.filter(isBlock).length;
    const result: LevelCheck = { stable, pigs: pigsIn(level), blocks, unsteady };
    if (!stable && sizes === "classic") {
      result.standsAtResearchSizes = standing(physics, level, "research", tolerances).stable;
    }
    if (budget) Object.assign(result, solutionOf(physics, first, budget));
    if (sample && first.status === "playing") result.sample = sampleOf(physics, first, sample);
    return result;
  } catch (error) {
    discardPhysics();
    throw error;
  }
}
