import { timeoutFor } from "../runner/executor.js";
import type { Executor } from "../experiment/schedule.js";
import type { Setup } from "../core/game.js";
import { check, wholeNumber } from "../core/settings.js";
import { loadWorkerScript } from "../registry/games.js";

interface Choice {
  queue?: string;
  wait?: unknown;
  timeout?: unknown;
  workers?: unknown;
}

const DEFAULT_WAIT_SECONDS = 30;

/** Opens the queue's executor, runs `work` with it, and closes it. With no queue, `work` gets none. */
export async function withQueue<Result>(
  setup: Setup,
  { queue: url, wait = DEFAULT_WAIT_SECONDS, timeout, workers }: Choice,
  warn: (message: string) => void,
  work: (executor?: Executor) => Promise<Result>,
): Promise<Result> {
  if (url === undefined) return work();
  if (workers !== undefined) warn("on a queue, each `playout worker` sets its own --workers");
  const { Coordinator } = await import("../executors/queue/coordinator.js");
  const executor = await Coordinator.open(setup, await loadWorkerScript(setup.game), {
    url,
    wait: check("wait", wholeNumber(1, 86_400), wait),
    timeout: timeoutFor(setup, timeout),
    warn,
  });
  try {
    return await work(executor);
  } finally {
    await executor.close();
  }
}
