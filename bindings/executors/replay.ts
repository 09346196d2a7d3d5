// A replay on a thread, a batch of steps at a time: a game on a large board has millions.

import type { Episode, Playable, Step, TaskRunner } from "../core/game.js";

const BATCH = 2000;

interface Batch {
  episode: Episode;
  from: number;
}

export function replayTask(game: Playable): (batch: Batch) => Promise<Step[]> {
  let steps: AsyncGenerator<Step> | undefined;
  let reached = 0;
  async function* play(episode: Episode): AsyncGenerator<Step> {
    yield* await game.replay(episode);
  }
  return async ({ episode, from }) => {
    // A thread that takes over from a silent one starts again.
    if (!steps || from === 0) [steps, reached] = [play(episode), 0];
    const batch: Step[] = [];
    while (batch.length < BATCH) {
      const { done, value } = await steps.next();
      if (done) break;
      if (reached++ >= from) batch.push(value);
    }
    return batch;
  };
}

/** `runner` has one thread. */
export async function* stepsOn(runner: TaskRunner, episode: Episode): AsyncGenerator<Step> {
  for (let from = 0; ; from += BATCH) {
    const batch = (await runner.run("replay", { episode, from } satisfies Batch)) as Step[];
    yield* batch;
    if (batch.length < BATCH) return;
  }
}
