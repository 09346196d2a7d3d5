import workerpool from "workerpool";
import type { LocalExecutor } from "../experiment/schedule.js";
import { InputError } from "../game/errors.js";
import type { Played, Shard } from "../game/game.js";
import type { ShardRequest, Heartbeat } from "./messages.js";
import { threadOptions } from "./platform.js";

/** How long one call into a user's code may take. */
const DEFAULT_TIMEOUT_SECONDS = 10;
/** A shard that is silent for this share of the timeout is played again, with its calls traced. */
const SUSPICIOUS_SHARE = 0.3;

/** A failure loses its class on the way from a worker. */
function restore(error: Error): never {
  if (error.name === "InputError") throw new InputError(error.message);
  if (!(error instanceof workerpool.TerminateError)) throw error;
  const [reason] = error.message.replace(/^Workerpool Worker /, "").split("\n");
  throw new Error(`a worker thread ended early (${reason.toLowerCase()})`);
}

/** Plays on worker threads, each running `script`. A thread starts when there is work for it. */
export function poolExecutor(
  script: string,
  workers: number,
  timeout = DEFAULT_TIMEOUT_SECONDS,
): LocalExecutor {
  const [source, options] = threadOptions(script);
  const pool = workerpool.pool(source, {
    ...options,
    maxWorkers: workers,
    workerTerminateTimeout: 100,
  });

  /**
   * Reporting every call would slow an agent a hundredfold. So a worker only gives heartbeats,
   * and when those stop, the shard is played again to find the call: it will be the same one.
   */
  function send(request: ShardRequest): Promise<Played | null> {
    return new Promise((resolve, reject) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      let givenUp = false;
      const giveUp = (place: Heartbeat): void => {
        givenUp = true;
        task.cancel();
        if (place) reject(new InputError(`${place}: it gave no answer in ${timeout} s`));
        else resolve(send({ ...request, tracing: true }));
      };
      const on = (place: Heartbeat): void => {
        clearTimeout(timer);
        if (givenUp || (request.tracing && !place)) return;
        timer = setTimeout(() => giveUp(place), 1000 * timeout * (place ? 1 : SUSPICIOUS_SHARE));
      };
      const task = pool.exec("request", [request], { on });
      task.then(resolve, (error) => givenUp || reject(error)).finally(() => clearTimeout(timer));
    });
  }

  async function play(shard: Shard): Promise<Played> {
    const request = { shard, digests: Object.keys(shard.inputs), tracing: false };
    const played = await send({ ...request, shard: { ...shard, inputs: {} } });
    return played ?? (await send(request))!;
  }

  return {
    width: workers,
    play: (shard) => play(shard).catch(restore),
    run: async (name, input) => pool.exec(name, [input]).catch(restore),
    close: async () => void (await pool.terminate(true)),
  };
}
