// Where a run plays, on this machine.

import { runsUsersCode } from "../agents/kinds.js";
import { DEFAULT_TIMEOUT_SECONDS } from "../agents/watch.js";
import { withForfeits } from "../executors/forfeits.js";
import { inlineExecutor } from "../executors/inline.js";
import { CORES, threadsAllowed } from "../executors/platform.js";
import { type LocalExecutor, secondsLeft, type Store } from "../experiment/schedule.js";
import { type AgentConfig, type Game, mayForfeit, type Setup } from "../core/game.js";
import { check, wholeNumber } from "../core/settings.js";
import { checkValue } from "../core/values.js";
import { loadArenaScript, loadWorkerScript } from "../registry/games.js";

/** Less work than this is done before threads would have earned their start. */
const SMALL_RUN_SECONDS = 0.3;

/** From this length on, a shard would hold off Ctrl-C and progress if it had the main thread. */
const LONG_EPISODE_SECONDS = 1;

const TIMEOUT = { default: DEFAULT_TIMEOUT_SECONDS, min: 0.01, max: 86_400 };

export function checkWorkers(workers: unknown): number | undefined {
  return workers === undefined ? undefined : check("workers", wholeNumber(1, 1024), workers);
}

export function checkTimeout(timeout: unknown): number | undefined {
  return timeout === undefined ? undefined : (checkValue("timeout", TIMEOUT, timeout) as number);
}

/** Under a clock, an agent that is far past its time has lost already. */
export function timeoutFor({ game, moveTime }: Setup, given: unknown): number | undefined {
  if (!moveTime) return checkTimeout(given) ?? game.timeout;
  return Math.max(checkTimeout(given) ?? 0, Math.ceil(1 + (2 * moveTime) / 1000));
}

/** Under a clock, half of the cores stay free: two that the system counts are often one. */
export function workersFor({ moveTime }: Setup, cores = CORES): number | undefined {
  return moveTime ? Math.max(1, Math.floor(cores / 2)) : undefined;
}

export async function poolFor(
  game: Game,
  workers = CORES,
  timeout?: number,
  store?: Store,
): Promise<LocalExecutor> {
  if (!(await threadsAllowed())) return inlineExecutor(game);
  const { poolExecutor } = await import("../executors/pool.js");
  const script = (store?.forThreads?.script ?? "") + (await loadWorkerScript(game));
  return poolExecutor(script, workers, timeout, game.share);
}

/** One thread with the arena's tasks, for users' code that is not yet part of a game. */
export async function arenaThread(timeout?: number): Promise<LocalExecutor> {
  if (!(await threadsAllowed())) return inlineExecutor((await import("../arena/play.js")).playable);
  const { poolExecutor } = await import("../executors/pool.js");
  return poolExecutor(await loadArenaScript(), 1, timeout);
}

export async function executorFor(game: Game, workers?: number): Promise<LocalExecutor> {
  return workers === 1 ? inlineExecutor(game) : poolFor(game, workers);
}

async function cheapest(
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
  const needsThread = "document" in globalThis || agents.some(slow);
  return workers === 1 && !needsThread
    ? inlineExecutor(game)
    : poolFor(game, workers, undefined, store);
}

export async function chooseExecutor(
  setup: Setup,
  store: Store,
  options: { workers?: unknown; timeout?: unknown },
): Promise<LocalExecutor> {
  // Threads disturb each other's timings.
  const workers = checkWorkers(options.workers) ?? (setup.game.clock ? 1 : workersFor(setup));
  const executor = await cheapest(setup, store, workers, timeoutFor(setup, options.timeout));
  return mayForfeit(setup) ? withForfeits(executor, setup.game) : executor;
}
