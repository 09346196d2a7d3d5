import { yieldToEventLoop } from "../game/event-loop.js";
import type { LocalExecutor } from "../experiment/schedule.js";
import { type Game, playTimed } from "../game/game.js";

/** Works on the calling thread, and lets the event loop turn between tasks. */
export function inlineExecutor(game: Game): LocalExecutor {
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
    play: (shard) => inTurn(() => playTimed(game, shard)),
    run: (name, input) => inTurn(() => game.tasks![name](input as never)),
    async close() {
      closed = true;
    },
  };
}
