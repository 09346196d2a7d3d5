// The work that the commands spread over threads.

import { loadPhysics } from "./kernel/physics.js";
import type { TaskRunner } from "../../core/game.js";
import { GAME_STREAM, randomStream } from "../../core/random.js";
import { checkLevel } from "./check/check-level.js";
import { generateLevel } from "./generator/generate.js";
import { isFinished, type Checkpoint } from "./agents/checkpoint.js";
import type { Analyses } from "./agents/planner/ranking.js";
import { labelLevel, type Labels, winsLevel } from "./agents/predictor/labels.js";
import { type Experience, collectExperience } from "./agents/qlearner/experience.js";
import { qlearnerModels } from "./agents/qlearner/model.js";
import { searchFor, type ShotSearch } from "./agents/search.js";
import { firstState } from "./rules/simulation.js";
import type { Difficulty, LevelData, Sizes } from "./types.js";

interface SearchTask {
  level: LevelData;
  sizes: Sizes;
  checkpoint: Checkpoint;
  budget: number;
  analyses?: Analyses;
  /** Of a slice. */
  milliseconds?: number;
}

/** How long a search runs between checkpoints: all that a kill can lose. */
const SLICE_MILLISECONDS = 1500;

/** The next slice mostly comes to the same worker, which then need not simulate its states again. */
let paused: { key: string; search: ShotSearch } | undefined;

export const tasks = {
  check: checkLevel,

  /** Takes the search a slice further. Where a slice ends has no effect on what is learned. */
  async learn(task: SearchTask): Promise<Checkpoint> {
    const { level, sizes, analyses, milliseconds = SLICE_MILLISECONDS } = task;
    const physics = await loadPhysics();
    const keyOf = (checkpoint: Checkpoint): string =>
      JSON.stringify([level, sizes, analyses, checkpoint]);
    const search =
      paused?.key === keyOf(task.checkpoint)
        ? paused.search
        : searchFor(
            physics,
            firstState(physics, level, sizes),
            structuredClone(task.checkpoint),
            analyses,
          );
    paused = undefined;
    const end = performance.now() + milliseconds;
    while (!isFinished(search.checkpoint, task.budget) && performance.now() < end) search.advance();
    paused = { key: keyOf(search.checkpoint), search };
    return structuredClone(search.checkpoint);
  },

  async generate(input: {
    seed: number;
    index: number;
    difficulty: Difficulty;
  }): Promise<LevelData> {
    const random = randomStream(input.seed, input.index, GAME_STREAM);
    return generateLevel(await loadPhysics(), random, input.difficulty);
  },

  async collectExperience(input: {
    weights: Float64Array;
    seed: number;
    index: number;
  }): Promise<Experience> {
    return collectExperience(await loadPhysics(), input.weights, input.seed, input.index);
  },

  async labelLevel(input: { seed: number; index: number }): Promise<Labels> {
    return labelLevel(await loadPhysics(), qlearnerModels.shipped.weights, input.seed, input.index);
  },

  async winsLevel(input: { weights: Float64Array; seed: number; index: number }): Promise<boolean> {
    return winsLevel(await loadPhysics(), input.weights, input.seed, input.index);
  },
};

export type SlingshotRunner = TaskRunner<typeof tasks>;

export async function learnLevel(
  runner: SlingshotRunner,
  task: SearchTask,
  onSlice?: (checkpoint: Checkpoint) => void,
): Promise<Checkpoint> {
  let { checkpoint } = task;
  while (!isFinished(checkpoint, task.budget)) {
    checkpoint = await runner.run("learn", { ...task, checkpoint });
    onSlice?.(checkpoint);
  }
  return checkpoint;
}
