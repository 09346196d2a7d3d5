import { isProgram } from "../agents/kinds.js";
import { DEFAULT_TIMEOUT_SECONDS } from "../agents/watch.js";
import { type Game, type OnEpisode, type Played, type Shard } from "../core/game.js";
import type { Inputs } from "../core/inputs.js";
import type { LocalExecutor } from "../experiment/schedule.js";
import { Threads } from "./threads.js";
import { watchedCall } from "./watchdog.js";

/** Plays on worker threads, each running `script`. A thread starts when there is work for it. */
export function poolExecutor(
  script: string,
  workers: number,
  timeout = DEFAULT_TIMEOUT_SECONDS,
  share: Game["share"] = (input) => input,
): LocalExecutor {
  const threads = new Threads(script, workers);
  let hasPrograms = false;

  /** `input` is asked for again if the task has to be traced. */
  async function run<Result>(
    name: string,
    input: (tracing: boolean) => unknown,
    onRows?: OnEpisode,
  ): Promise<Result> {
    const attempt = (tracing: boolean): ReturnType<typeof watchedCall<Result>> => {
      const request = { input: input(tracing), timeout, tracing, blaming: onRows !== undefined };
      return watchedCall(threads, name, request, onRows);
    };
    return ((await attempt(false)) ?? (await attempt(true)))!.result;
  }

  async function play(shard: Shard, onEpisode?: OnEpisode): Promise<Played> {
    const digests = Object.keys(shard.inputs);
    let { start } = shard;
    const onRows: OnEpisode = (rows) => (start++, onEpisode!(rows));
    const send = (inputs: Inputs): Promise<Played | null> =>
      run("play", () => ({ shard: { ...shard, start, inputs }, digests }), onEpisode && onRows);
    const shared = (): Inputs =>
      Object.fromEntries(digests.map((digest) => [digest, share(shard.inputs[digest], digest)]));
    hasPrograms ||= Object.values(shard.inputs).some(isProgram);
    return (await send({})) ?? (await send(shared()))!;
  }

  return {
    width: workers,
    play,
    run: (name, input) => run(name, () => input),
    // A thread that stops its programs itself also collects their exit statuses.
    close: () => threads.close(hasPrograms ? "stopPrograms" : undefined),
  };
}
