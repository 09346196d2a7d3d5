// Where a run plays, on this machine.

import { runsUsersCode } from "../agents/modules.js";
import { withForfeits } from "../executors/forfeits.js";
import { inlineExecutor } from "../executors/inline.js";
import { CORES, threadsAllowed } from "../executors/platform.js";
import { type LocalExecutor, secondsLeft, type Store } from "../experiment/schedule.js";
import type { AgentConfig, Game, Playable, Setup } from "../core/game.js";
import { check, wholeNumber } from "../core/settings.js";
import { loadWorkerScript } from "../registry/games.js";

/** Less work than this is done before threads would have earned their start. */
const SMALL_RUN_SECONDS = 0.3;

/** From this length on, a shard would hold off Ctrl-C and progress if it had the main thread. */
const LONG_EPISODE_SECONDS = 1;

export function checkWorkers(workers: unknown): number | undefined {
  return workers === undefined ? undefined : check("workers", wholeNumber(1, 1024), workers);
}

export function checkTimeout(timeout: unknown): number | undefined {
  return timeout === undefined ? undefined : check("timeout", wholeNumber(1, 86_400), timeout);
}

export async function poolFor(
  game: Playable & Pick<Game, "name" | "source" | "share">,
  workers = CORES,
  timeout?: number,
): Promise<LocalExecutor> {
  if (!(await threadsAllowed())) return inlineExecutor(game);
  const { poolExecutor } = await import("../executors/pool.js");
  return poolExecutor(await loadWorkerScript(game), workers, timeout, game.share);
}

export async function executorFor(game: Game, workers?: number): Promise<LocalExecutor> {
  return workers === 1 ? inlineExecutor(game) : poolFor(game, workers);
}

function cheapest(
  setup: Setup,
  store: Store,
  workers?: number,
  timeout?: number,
): Promise<LocalExecutor> {
  const { game, agents } = setup;
  // Only another thread can stop a user's code that hangs.
  if (agents.some((agent) => runsUsersCode(game, agent))) return poolFor(game, workers, timeout);
  if (secondsLeft(setup, store) < SMALL_RUN_SECONDS) return executorFor(game, 1);
  const slow = (agent: AgentConfig): boolean =>
    game.secondsPerEpisode(setup.options, agent) >= LONG_EPISODE_SECONDS;
  // A page's own thread is for the page.
  if ("document" in globalThis || agents.some(slow)) return poolFor(game, workers);
  return executorFor(game, workers);
}

export async function chooseExecutor(
  setup: Setup,
  store: Store,
  options: { workers?: unknown; timeout?: unknown },
): Promise<LocalExecutor> {
  // Threads disturb each other's timings.
  const workers = checkWorkers(options.workers) ?? (setup.game.clock ? 1 : undefined);
  const executor = await cheapest(setup, store, workers, checkTimeout(options.timeout));
  return setup.onError ? withForfeits(executor, setup.game) : executor;
}
