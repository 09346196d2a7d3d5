// A run from start to end: choose an executor, drive it, and tally the rows.

import { inlineExecutor } from "./executors/inline.js";
import { CORES, threadsAllowed } from "./executors/platform.js";
import {
  schedule,
  type Executor,
  type LocalExecutor,
  NO_STORE,
  secondsLeft,
  type Store,
} from "./experiment/schedule.js";
import { findName, InputError, quote } from "./game/errors.js";
import type { Game, Agent, Setup } from "./game/game.js";
import { type FileReader, filesInMemory } from "./game/inputs.js";
import { runsUsersCode } from "./agents/modules.js";
import { check, isRecord, wholeNumber } from "./game/settings.js";
import { experimentOf, setUp } from "./experiment/setup.js";
import type { Experiment } from "./game/types.js";
import type { RunOptions, RunResult } from "./index.js";
import { loadGame, loadWorkerScript } from "./registry/games.js";
import type { Findings } from "./stats/findings.js";
import { Tally } from "./stats/tally.js";

/** Less work than this is done before threads would have earned their start. */
const SMALL_RUN_SECONDS = 0.3;

/** From this length on, a shard would hold off Ctrl-C and progress if it had the main thread. */
const LONG_EPISODE_SECONDS = 1;

export interface RunSetupOptions extends Omit<RunOptions, "files" | "queue"> {
  /** In place of this machine's threads. */
  executor?: Executor;
}

export function checkWorkers(workers: unknown): number | undefined {
  return workers === undefined ? undefined : check("workers", wholeNumber(1, 1024), workers);
}

export function checkTimeout(timeout: unknown): number | undefined {
  return timeout === undefined ? undefined : check("timeout", wholeNumber(1, 86_400), timeout);
}

export async function poolFor(
  game: Game,
  workers = CORES,
  timeout?: number,
): Promise<LocalExecutor> {
  if (!(await threadsAllowed())) return inlineExecutor(game);
  const { poolExecutor } = await import("./executors/pool.js");
  return poolExecutor(await loadWorkerScript(game), workers, timeout);
}

export async function executorFor(game: Game, workers?: number): Promise<LocalExecutor> {
  return workers === 1 ? inlineExecutor(game) : poolFor(game, workers);
}

function chooseExecutor(setup: Setup, store: Store, options: RunSetupOptions): Promise<Executor> {
  const { game, agents } = setup;
  // Threads disturb each other's timings.
  const workers = checkWorkers(options.workers) ?? (game.clock ? 1 : undefined);
  const timeout = checkTimeout(options.timeout);
  // Only another thread can stop a user's code that hangs.
  if (agents.some((agent) => runsUsersCode(game, agent))) return poolFor(game, workers, timeout);
  if (secondsLeft(setup, store) < SMALL_RUN_SECONDS) return executorFor(game, 1);
  const slow = (agent: Agent): boolean =>
    game.secondsPerEpisode(setup.options, agent) >= LONG_EPISODE_SECONDS;
  // A page's own thread is for the page.
  if ("document" in globalThis || agents.some(slow)) return poolFor(game, workers);
  return executorFor(game, workers);
}

export async function runSetup(
  setup: Setup,
  options: RunSetupOptions,
  store: Store = NO_STORE,
): Promise<Findings> {
  const { signal, onProgress, onRows } = options;
  const labels = setup.agents.map(({ label }) => label);
  const tally = new Tally(labels, setup.game.measures(setup.agents), setup.game.rates);
  const total = setup.episodes * labels.length;
  const executor = options.executor ?? (await chooseExecutor(setup, store, options));
  let done = 0;
  for await (const { agent, start, end, columns } of schedule(setup, executor, store, signal)) {
    tally.add(agent.label, columns);
    done += end - start;
    onRows?.({ agent: agent.label, firstEpisode: start, columns });
    onProgress?.({ done, total });
  }
  return tally.findings();
}

export function resultOf(setup: Setup, { summary }: Findings, warnings: string[]): RunResult {
  return { experiment: experimentOf(setup), ...summary, warnings };
}

const OPTIONS = ["workers", "queue", "timeout", "signal", "files", "onProgress", "onRows"];

/** Checks the arguments of `run()`. Gives the experiment, and what its game has to warn of. */
export async function prepare(
  experiment: Experiment,
  options: RunOptions,
  otherFiles?: FileReader,
): Promise<[Setup, string[]]> {
  if (!isRecord(options)) throw new InputError(`options must be an object, not ${quote(options)}`);
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown !== undefined) {
    throw new InputError(
      `the option ${quote(unknown)} is written "${findName("option", unknown, OPTIONS)}"`,
    );
  }
  const setup = await setUp(
    experiment,
    loadGame,
    filesInMemory((options as RunOptions).files ?? {}, otherFiles),
  );
  return [setup, setup.game.check?.(setup) ?? []];
}
