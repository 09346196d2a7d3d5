// From an experiment as it is written to one that can be played, users' code and all.

import { isProgram, isWasm, MODULE_ENDING } from "../agents/modules.js";
import type { AgentError } from "../agents/watch.js";
import { sweptOptions } from "../experiment/option-sweep.js";
import { type LocalExecutor, shardOf } from "../experiment/schedule.js";
import { type Inspector, setUp, type SetupOptions } from "../experiment/setup.js";
import type { Declarations } from "../core/declarations.js";
import { findName, InputError, quote } from "../core/errors.js";
import type { Game, Setup } from "../core/game.js";
import { addInput, type FileReader, filesInMemory, type Inputs } from "../core/inputs.js";
import { formatPairs, isRecord } from "../core/settings.js";
import type { Experiment } from "../core/types.js";
import { loadGame } from "../registry/games.js";
import { checkTimeout, poolFor } from "./executor.js";
import type { RunOptions } from "./types.js";

const PROBED_EPISODES = 20;

export interface LoadOptions {
  timeout?: unknown;
  locate?: (path: string) => string;
}

/** Asks a thread, which it starts only if there is code to look into. */
class ThreadInspector implements Inspector {
  #thread?: Promise<LocalExecutor>;

  constructor(private readonly timeout?: number) {}

  async #ask(task: string, input: unknown): Promise<unknown> {
    const { playable } = await import("../arena/play.js");
    this.#thread ??= poolFor({ ...playable, name: "", source: "any" }, 1, this.timeout);
    return (await this.#thread).run(task, input);
  }

  async parameters(digest: string, { [digest]: input }: Inputs): Promise<Declarations | undefined> {
    if (isProgram(input) || isWasm(input)) return undefined;
    if (!new TextDecoder().decode(input.files[0].bytes).includes("parameters")) return undefined;
    return (await this.#ask("parameters", { digest, inputs: { [digest]: input } })) as Declarations;
  }

  async game(digest: string, inputs: Inputs): Promise<Game> {
    inputs[digest].game = await this.#ask("describe", { digest, inputs });
    return loadGame(digest, inputs);
  }

  async withColumns(setup: Setup): Promise<Game> {
    const { game, inputs } = setup;
    Object.assign(inputs[game.name].game!, { columns: await this.#columns(setup) });
    return loadGame(game.name, inputs);
  }

  /** From the first episode that an agent finishes. */
  async #columns(setup: Setup): Promise<unknown> {
    const { agents, onError } = setup;
    for (let probe = 0; ; probe++) {
      const start = Math.floor(probe / agents.length);
      const shard = shardOf(setup, [agents[probe % agents.length]], { start, end: start + 1 });
      try {
        return await this.#ask("columns", shard);
      } catch (error) {
        if (!onError || !(error as AgentError).blame || start === PROBED_EPISODES) throw error;
      }
    }
  }

  async close(): Promise<void> {
    await (await this.#thread)?.close();
  }
}

async function inspecting<Result>(
  timeout: unknown,
  work: (inspector: Inspector) => Promise<Result>,
): Promise<Result> {
  const inspector = new ThreadInspector(checkTimeout(timeout));
  try {
    return await work(inspector);
  } finally {
    await inspector.close();
  }
}

export function loadSetup(
  experiment: unknown,
  read: FileReader,
  { timeout, locate }: LoadOptions = {},
): Promise<Setup> {
  return inspecting(timeout, (inspector) =>
    setUp(experiment, loadGame, read, { inspector, locate }),
  );
}

/** A user's game alone, whatever is wrong with an experiment on it. */
export function loadUserGame(path: string, read: FileReader): Promise<Game> {
  const inputs: Inputs = {};
  const digest = addInput(path, MODULE_ENDING, read, inputs);
  return inspecting(undefined, (inspector) => inspector.game(digest, inputs));
}

/** A setup for each value of the options that are swept. */
export function loadSweep(
  experiment: unknown,
  read: FileReader,
  { timeout, locate }: LoadOptions,
): Promise<Setup[]> {
  return inspecting(timeout, async (inspector) => {
    const setups = new Map<string, Setup>();
    let studies: Record<string, unknown>[] | undefined;
    for (let i = 0; i < (studies?.length ?? 1); i++) {
      const chooseOptions: SetupOptions["chooseOptions"] = (game, given) =>
        (studies ??= sweptOptions(game, given))[i];
      const setup = await setUp(experiment, loadGame, read, { inspector, locate, chooseOptions });
      setups.set(formatPairs(setup.options), setup);
    }
    return [...setups.values()];
  });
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
  const { files = {}, timeout } = options as RunOptions;
  const setup = await loadSetup(experiment, filesInMemory(files, otherFiles), { timeout });
  if (setup.within !== undefined && !setup.until)
    throw new InputError('within goes with until: "known"');
  return [setup, setup.game.check?.(setup) ?? []];
}
