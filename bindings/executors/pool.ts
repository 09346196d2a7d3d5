import { isProgram } from "../agents/modules.js";
import { DEFAULT_TIMEOUT_SECONDS, faultAt } from "../agents/watch.js";
import type { LocalExecutor } from "../experiment/schedule.js";
import type { Game, Played, Shard } from "../core/game.js";
import type { Inputs } from "../core/inputs.js";
import type { Heartbeat, Request } from "./messages.js";
import { Threads } from "./threads.js";

/** A task that is silent for this share of the timeout is run again, with its calls traced. */
const SUSPICIOUS_SHARE = 0.3;

/** Plays on worker threads, each running `script`. A thread starts when there is work for it. */
export function poolExecutor(
  script: string,
  workers: number,
  timeout = DEFAULT_TIMEOUT_SECONDS,
  share: Game["share"] = (input) => input,
): LocalExecutor {
  const threads = new Threads(script, workers);
  let hasPrograms = false;

  /**
   * Reporting every call would slow an agent a hundredfold. So a thread only gives heartbeats,
   * and when those stop, the task is run again to find the call: it will be the same one.
   */
  function run<Result>(name: string, input: unknown, tracing = false): Promise<Result> {
    return new Promise((resolve, reject) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const hung = new AbortController();
      const giveUp = (place: Heartbeat): void => {
        hung.abort();
        if (place) reject(faultAt(place, `it gave no answer in ${timeout} s`));
        else resolve(run(name, input, true));
      };
      const on = (place: Heartbeat): void => {
        clearTimeout(timer);
        if (tracing && !place) return;
        timer = setTimeout(() => giveUp(place), 1000 * timeout * (place ? 1 : SUSPICIOUS_SHARE));
      };
      const request: Request = { input, timeout, tracing };
      threads
        .call<Result, Heartbeat>(name, request, { on, signal: hung.signal })
        .then(resolve, (error) => hung.signal.aborted || reject(error))
        .finally(() => clearTimeout(timer));
    });
  }

  async function play(shard: Shard): Promise<Played> {
    const digests = Object.keys(shard.inputs);
    const send = (inputs: Inputs): Promise<Played | null> =>
      run("play", { shard: { ...shard, inputs }, digests });
    const shared = (): Inputs =>
      Object.fromEntries(digests.map((digest) => [digest, share(shard.inputs[digest], digest)]));
    hasPrograms ||= Object.values(shard.inputs).some(isProgram);
    return (await send({})) ?? (await send(shared()))!;
  }

  return {
    width: workers,
    play,
    run: (name, input) => run(name, input),
    // A thread that stops its programs itself also collects their exit statuses.
    close: () => threads.close(hasPrograms ? "stopPrograms" : undefined),
  };
}
