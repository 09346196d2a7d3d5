import { yieldToEventLoop } from "../core/event-loop.js";
import type { LocalExecutor } from "../experiment/schedule.js";
import { type Playable, playTimed, type Tasks } from "../core/game.js";
import { replayTask } from "./replay.js";

/** Works on the calling thread, and lets the event loop turn between tasks. */
export function inlineExecutor(game: Playable): LocalExecutor {
  const tasks: Tasks = { ...game.tasks, replay: replayTask(game) };
  let closed = false;
  let previous: Promise<unknown> = Promise.resolve();
  function inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const result = previous.then(async () => {
      await yieldToEventLoop();
      if (closed) throw new Error("The run was stopped");
      return work();
    });
    previous = result;
    return result;
  }
  return {
    width: 1,
    play: (shard, onEpisode) => inTurn(() => playTimed(game, shard, onEpisode)),
    run: (name, input) => inTurn(() => tasks[name](input as never)),
    async close() {
      closed = true;
    },
  };
}
