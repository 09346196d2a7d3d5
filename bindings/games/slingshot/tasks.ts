// The work that the commands spread over threads.

import { loadPhysics } from "./kernel/physics.js";
import type { TaskRunner } from "../../game/game.js";
import { GAME_STREAM, randomStream } from "../../game/random.js";
import { generateLevel } from "./generator/generate.js";
import { isFinished, type Lesson } from "./agents/lesson.js";
import type { Senses } from "./agents/planner/leads.js";
import { type Practice, practise } from "./agents/qlearner/practice.js";
import { searchFor, type Searching } from "./agents/search.js";
import { firstState, standing } from "./rules/simulation.js";
import type { Difficulty, LevelData, Sizes, Standing, Tolerances } from "./types.js";

interface Course {
  level: LevelData;
  sizes: Sizes;
  lesson: Lesson;
  budget: number;
  /** Stop at the first win, however few its stars. */
  anyWin?: boolean;
  senses?: Senses;
  /** Of a slice. */
  milliseconds?: number;
}

function isDone(lesson: Lesson, { budget, anyWin = false }: Course): boolean {
  return isFinished(lesson, budget) || (anyWin && lesson.best.won);
}

/** How long a lesson is away on a worker: all that a kill can lose. */
const SLICE_MILLISECONDS = 1500;

/** The next slice mostly comes to the same worker, which then need not simulate its states again. */
let paused: { key: string; search: Searching } | undefined;

export const tasks = {
  async stand(input: {
    level: LevelData;
    sizes: Sizes;
    tolerances: Tolerances;
  }): Promise<Standing> {
    return standing(await loadPhysics(), input.level, input.sizes, input.tolerances);
  },

  /** Takes the lesson a slice further. Where a slice ends has no effect on what is learned. */
  async learn(course: Course): Promise<Lesson> {
    const { level, sizes, senses, milliseconds = SLICE_MILLISECONDS } = course;
    const physics = await loadPhysics();
    const keyOf = (lesson: Lesson): string => JSON.stringify([level, sizes, senses, lesson]);
    const search =
      paused?.key === keyOf(course.lesson)
        ? paused.search
        : searchFor(
            physics,
            firstState(physics, level, sizes),
            structuredClone(course.lesson),
            senses,
          );
    paused = undefined;
    const end = performance.now() + milliseconds;
    while (!isDone(search.lesson, course) && performance.now() < end) search.advance();
    paused = { key: keyOf(search.lesson), search };
    return structuredClone(search.lesson);
  },

  async generate(input: {
    seed: number;
    index: number;
    difficulty: Difficulty;
  }): Promise<LevelData> {
    const random = randomStream(input.seed, input.index, GAME_STREAM);
    return generateLevel(await loadPhysics(), random, input.difficulty);
  },

  async practise(input: { weights: Float64Array; seed: number; index: number }): Promise<Practice> {
    return practise(await loadPhysics(), input.weights, input.seed, input.index);
  },
};

export type SlingshotRunner = TaskRunner<typeof tasks>;

export async function learnLevel(
  runner: SlingshotRunner,
  course: Course,
  onSlice?: (lesson: Lesson) => void,
): Promise<Lesson> {
  let { lesson } = course;
  while (!isDone(lesson, course)) {
    lesson = await runner.run("learn", { ...course, lesson });
    onSlice?.(lesson);
  }
  return lesson;
}
