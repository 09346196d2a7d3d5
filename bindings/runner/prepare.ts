// From an experiment as it is written to one that can be played. It goes one way: read the game and
// the agents' modules, have a thread describe them, build the set-up, and read the other files.

import { isProgram, isWasm } from "../agents/kinds.js";
import type { Declarations } from "../core/declarations.js";
import { findName, InputError, quote } from "../core/errors.js";
import { type Game, type LabelledAgent, mayForfeit, type Setup } from "../core/game.js";
import { withErrorColumns } from "../core/game.js";
import { type FileReader, filesInMemory } from "../core/inputs.js";
import type { Experiment } from "../core/types.js";
import { formatPairs, isRecord, type Settings } from "../core/values.js";
import { isProgramName } from "../experiment/agent-specs.js";
import { type Modules, modulesNamed } from "../experiment/agents.js";
import { InputFiles } from "../experiment/input-files.js";
import { withUsualLength } from "../experiment/length.js";
import { entriesOf } from "../experiment/pairings.js";
import { sweptOptions } from "../experiment/option-sweep.js";
import { checkFields, type Fields, isGameModule, optionsOf, setUp } from "../experiment/setup.js";
import { asTournament, withRequirement } from "../experiment/setup.js";
import { loadGame } from "../registry/games.js";
import { Describer } from "./describer.js";
import { usualOpenings } from "./openings.js";
import type { RunOptions } from "./types.js";

export interface LoadOptions {
  timeout?: unknown;
  /** A path as it is seen from here, if it was written elsewhere. */
  locate?: (path: string) => string;
  /** The first agent is held to this. */
  require?: unknown;
  tournament?: true;
  /** It adds to stored rows, which have settled whether there are openings. */
  isStored?: boolean;
}

class Loader {
  readonly #files: InputFiles;
  readonly #locate: (paths: string) => string;

  constructor(
    read: FileReader,
    private readonly describer: Describer,
    private readonly options: LoadOptions,
  ) {
    const { locate = (path) => path } = options;
    this.#files = new InputFiles(read);
    this.#locate = (paths) => paths.split("|").map(locate).join("|");
  }

  /** A user's game has no columns yet. `options` may decide its number of seats. */
  async game(name: unknown, options?: Settings): Promise<Game> {
    if (!isGameModule(name) && !isProgramName(name)) return loadGame(name);
    const { inputs } = this.#files;
    const digest = await this.#files.digestOf(this.#locate(String(name)));
    inputs[digest].game = await this.describer.game(digest, inputs[digest], options);
    return loadGame(digest, inputs);
  }

  async #modules(game: Game, { agents = [], opponents = [] }: Fields): Promise<Modules> {
    const declared = new Map<string, Declarations | undefined>();
    for (const path of modulesNamed(game, [...agents, ...opponents], this.#locate)) {
      const digest = await this.#files.digestOf(path);
      const input = this.#files.inputs[digest];
      const parameters =
        isProgram(input) || isWasm(input)
          ? undefined
          : await this.describer.parameters(digest, input);
      if (parameters) input.parameters = parameters;
      declared.set(path, parameters);
    }
    return { locate: this.#locate, declared: (path) => declared.get(path) };
  }

  async #withDigests(game: Game, agents: LabelledAgent[]): Promise<LabelledAgent[]> {
    const result = [];
    for (const agent of agents) {
      const { parameters: schemas } = game.agents[agent.name];
      result.push({
        ...agent,
        parameters: await this.#files.withDigests(schemas, agent.parameters),
      });
    }
    return result;
  }

  async setup(fields: Fields): Promise<Setup> {
    const options = optionsOf(await this.game(fields.game), fields, this.#locate);
    const game = await this.game(fields.game, options);
    const written = setUp(fields, game, await this.#modules(game, fields));
    const { inputs } = this.#files;
    let setup: Setup = {
      ...written,
      options: await this.#files.withDigests(game.options, written.options),
      agents: await this.#withDigests(game, written.agents),
      opponents: written.opponents && (await this.#withDigests(game, written.opponents)),
      inputs,
    };
    if (game.source) {
      Object.assign(inputs[game.source].game!, await this.describer.survey(setup));
      setup.game = await loadGame(game.source, inputs);
    }
    const { require, tournament, isStored } = this.options;
    if (tournament) setup = asTournament(setup);
    if (require !== undefined) setup = withRequirement(setup, require);
    // It refuses a league that is too large, before any folder has changed.
    entriesOf(setup);
    if (fields.episodes === undefined) setup = withUsualLength(setup);
    if (fields.openings === undefined && !isStored) {
      const openings = await usualOpenings(setup, (agent) =>
        this.describer.repeatsItself(setup, agent),
      );
      if (openings) setup.openings = openings;
    }
    return mayForfeit(setup) ? { ...setup, game: withErrorColumns(setup.game) } : setup;
  }
}

/** `work` makes a loader for each set-up. They share one thread, which starts only if there is code. */
async function withLoaders<Result>(
  read: FileReader,
  options: LoadOptions,
  work: (newLoader: () => Loader) => Promise<Result>,
): Promise<Result> {
  const describer = new Describer(options.timeout);
  try {
    return await work(() => new Loader(read, describer, options));
  } finally {
    await describer.close();
  }
}

export function loadSetup(
  experiment: unknown,
  read: FileReader = filesInMemory({}),
  options: LoadOptions = {},
): Promise<Setup> {
  return withLoaders(read, options, (newLoader) => newLoader().setup(checkFields(experiment)));
}

/** A user's game alone, whatever is wrong with an experiment on it. */
export function loadUserGame(path: string, read: FileReader): Promise<Game> {
  return withLoaders(read, {}, (newLoader) => newLoader().game(path));
}

/** A setup for each value of the options that are swept. */
export function loadSweep(
  experiment: unknown,
  read: FileReader,
  loadOptions: LoadOptions,
): Promise<Setup[]> {
  return withLoaders(read, loadOptions, async (newLoader) => {
    const fields = checkFields(experiment);
    const setups = new Map<string, Setup>();
    let loader: Loader | undefined = newLoader();
    for (const options of sweptOptions(await loader.game(fields.game), fields.options)) {
      const setup = await (loader ?? newLoader()).setup({ ...fields, options });
      setups.set(formatPairs(setup.options), setup);
      loader = undefined;
    }
    const studies = setups.size > 1 ? setups.size : undefined;
    return [...setups.values()].map((setup) => ({ ...setup, studies }));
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
