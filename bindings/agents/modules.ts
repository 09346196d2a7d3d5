// Users' own agents, as a game calls them: any fault gets a name and a place.

import type * as z from "zod/mini";
import { InputError, quote } from "../core/errors.js";
import type { AgentConfig, AgentKind, Game } from "../core/game.js";
import type { Input, Inputs } from "../core/inputs.js";
import type { Random } from "../core/random.js";
import { fileSetting, fileSettings, type Schemas, type Settings } from "../core/settings.js";
import { describeThrown, type Exports, importModule } from "./import.js";
import { Program, PROGRAM_FILE, PROGRAM_PREFIX, ProgramFault } from "./program.js";
import { AgentError, faultAt, type Place, watcher } from "./watch.js";

/** The kind of agent that a bare path stands for. */
export const MODULE_AGENT = "module";

/** Asks a `FileReader` for an agent: JavaScript that holds all that it imports, WASM or a command. */
export const MODULE_ENDING = ".js";

export function moduleSetting(description: string): z.ZodMiniType<string> {
  return fileSetting(MODULE_ENDING, description);
}

export function moduleAgent(description: string, parameters: Schemas<Settings> = {}): AgentKind {
  const file = moduleSetting("The module's path");
  return { description, parameters: { file, ...parameters }, needsFile: true };
}

/** The name of the parameter by which this kind of agent takes a module, if it takes one. */
export function moduleParameter({ parameters }: AgentKind): string | undefined {
  return Object.keys(parameters).find((key) => fileSettings.get(parameters[key]) === MODULE_ENDING);
}

/** The module, WASM file or program that an agent names, if it names one. */
export function moduleOf(
  game: Game,
  { name, parameters }: AgentConfig,
  inputs: Inputs,
): Input | undefined {
  return inputs[String(parameters[moduleParameter(game.agents[name]) ?? ""])];
}

export function runsUsersCode(game: Pick<Game, "agents" | "source">, agent: AgentConfig): boolean {
  const name = moduleParameter(game.agents[agent.name]);
  return Boolean(game.source || (name && agent.parameters[name]));
}

export const isProgram = ({ source, files }: Input): boolean =>
  source.startsWith(PROGRAM_PREFIX) && files[0].name === PROGRAM_FILE;
export const isWasm = ({ source }: Input): boolean => /\.wasm$/i.test(source);

function pick(settings: Settings, names: string[]): Settings {
  return Object.freeze(Object.fromEntries(names.map((name) => [name, settings[name]])));
}

export class UserModule {
  /** The episode and the position under way. A game sets it; it is only read after a fault. */
  position: () => string = () => "while loading";
  readonly key: string;
  /** The bytes, if the agent is a WASM file. */
  wasm?: Uint8Array;
  #exports: Exports = {};
  #program?: Program;
  #episode?: number;
  /** A function's own default for a second argument stands, unless there are parameters to pass. */
  readonly #second?: Settings;

  private constructor(
    readonly name: string,
    private readonly agent: AgentConfig,
    /** The agent's values of those that the code declares. */
    readonly parameters: Settings,
  ) {
    this.key = JSON.stringify([agent.name, agent.parameters]);
    if (Object.keys(parameters).length > 0) this.#second = parameters;
  }

  /** `digest` is the value of one of the agent's parameters. Another `instance` is a fresh copy. */
  static async load(
    inputs: Inputs,
    digest: unknown,
    agent: AgentConfig,
    instance = 0,
  ): Promise<UserModule> {
    const key = String(digest);
    if (!Object.hasOwn(inputs, key)) throw new InputError("the agent module needs a file");
    const input = inputs[key];
    // A program declares nothing, and takes whatever it is given.
    const names = isProgram(input)
      ? Object.keys(agent.parameters).filter((name) => agent.parameters[name] !== key)
      : Object.keys(input.parameters ?? {});
    const module = new UserModule(input.source, agent, pick(agent.parameters, names));
    if (isProgram(input)) module.#program = Program.of(key, input, agent.isOpponent);
    else if (isWasm(input)) module.wasm = input.files[0].bytes;
    else module.#exports = await importModule(key, input, module.#place, instance);
    return module;
  }

  /** An agent that a user's game brings along. */
  static of(exports: Exports, agent: AgentConfig): UserModule {
    const module = new UserModule(agent.name, agent, Object.freeze({ ...agent.parameters }));
    module.#exports = exports;
    return module;
  }

  /** For calls that the game watches itself. Undefined for a program or a WASM file. */
  get exports(): Exports | undefined {
    return this.#program || this.wasm ? undefined : this.#exports;
  }

  readonly #place = (): Place => {
    const [agent, episode] = [this.agent, this.#episode];
    const text = `agent ${this.name}, ${this.position()}`;
    return episode === undefined ? { text } : { text, blame: { agent, episode } };
  };

  /** Which one of the functions that a game can use the module exports. A program has the first. */
  form<Name extends string>(...names: Name[]): Name {
    if (this.#program) return names[0];
    if (this.wasm) throw new InputError(`agent ${this.name}: this game takes no WASM agents`);
    const found = names.filter((name) => typeof this.#exports[name] === "function");
    if (found.length === 1) return found[0];
    const wanted = names.length > 1 ? `one of ${names.join(", ")}` : names[0];
    const exported = Object.keys(this.#exports).join(", ") || "nothing";
    throw new InputError(
      `agent ${this.name} must export a function named ${wanted}; it exports ${exported}`,
    );
  }

  /** From here on, a fault belongs to this episode. */
  begin(seed: number, episode: number): void {
    this.#episode = episode;
    this.#program?.begin(seed, episode);
  }

  /** Gives a promise if the function is async, or the agent is a program. */
  call(name: string, argument: unknown, second: unknown = this.#second): unknown {
    if (this.#program) return this.ask(name, { input: argument });
    watcher.enter(this.#place);
    let result: unknown;
    try {
      result = (this.#exports[name] as (...values: unknown[]) => unknown)(argument, second);
    } catch (thrown) {
      this.refuseThrown(thrown);
    }
    return this.#returned(result);
  }

  /** Adds `parameters` to `input`. If that has `random`, so is `Math.random`, and the run repeats. */
  ask(name: string, given: object): unknown {
    const input = given as { random?: Random; parameters?: Settings };
    input.parameters = this.parameters;
    if (this.#program) return this.#awaited(this.#program.ask(name, input));
    const original = Math.random;
    const restore = (): void => void (Math.random = original);
    Math.random = input.random ?? original;
    let result: unknown;
    try {
      result = this.call(name, input);
    } finally {
      if (!(result instanceof Promise)) restore();
    }
    return result instanceof Promise ? result.finally(restore) : result;
  }

  /** Runs `work` as one call into the agent. */
  watched<Result>(work: () => Result): Result {
    watcher.enter(this.#place);
    let result: Result;
    try {
      result = work();
    } catch (thrown) {
      this.refuseThrown(thrown);
    }
    return this.#returned(result) as Result;
  }

  /** Work that the game does for the module during a call, which is not the module's time. */
  serve<Result>(work: () => Result): Result {
    watcher.leave();
    try {
      return work();
    } finally {
      watcher.enter(this.#place);
    }
  }

  refuse(problem: string): never {
    throw faultAt(this.#place(), `it ${problem}`);
  }

  /** For a call whose result the game cannot use. */
  refuseResult(result: unknown, wanted: string): never {
    // Nobody will wait for it, and its failure must not end the thread.
    if (result instanceof Promise) result.catch(() => {});
    const shown = result instanceof Promise ? "a promise (it cannot be async here)" : quote(result);
    return this.refuse(`returned ${shown}, not ${wanted}`);
  }

  #returned(result: unknown): unknown {
    if (result instanceof Promise) return this.#awaited(result);
    watcher.leave();
    return result;
  }

  #awaited(result: Promise<unknown>): Promise<unknown> {
    return result.then(
      (value) => (watcher.leave(), value),
      (thrown) => this.refuseThrown(thrown),
    );
  }

  refuseThrown(thrown: unknown): never {
    watcher.leave();
    if (thrown instanceof AgentError) throw thrown;
    if (thrown instanceof ProgramFault && !thrown.started) this.#episode = undefined;
    return this.refuse(thrown instanceof ProgramFault ? thrown.message : describeThrown(thrown));
  }
}
