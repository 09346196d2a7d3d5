// Users' own agents: loading their code, and calling it so that any fault gets a name and a place.

import type * as z from "zod/mini";
import { InputError, quote } from "../game/errors.js";
import type { AgentKind, Game, Agent } from "../game/game.js";
import type { Inputs } from "../game/inputs.js";
import type { Random } from "../game/random.js";
import {
  fileSetting,
  fileSettings,
  isRecord,
  type Schemas,
  type Settings,
} from "../game/settings.js";

/** The kind of agent that a bare path stands for. */
export const MODULE_AGENT = "module";

/** Asks a `FileReader` for a module: one file of JavaScript that holds all that it imports. */
export const MODULE_ENDING = ".js";

export function moduleSetting(description: string): z.ZodMiniType<string> {
  return fileSetting(MODULE_ENDING, description);
}

export function moduleAgent(description: string, parameters: Schemas<Settings> = {}): AgentKind {
  const file = moduleSetting("The module's path");
  return { description, parameters: { file, ...parameters }, needsFile: true };
}

export function runsUsersCode({ agents }: Pick<Game, "agents">, agent: Agent): boolean {
  return Object.entries(agents[agent.name].parameters).some(
    ([name, schema]) => fileSettings.get(schema) === MODULE_ENDING && agent.parameters[name],
  );
}

/** Follows the calls into users' code, so that another thread can tell when one never returns. */
export interface Watcher {
  enter(place: () => string): void;
  /** Also a heartbeat during long work between calls. */
  leave(): void;
}

let watcher: Watcher | undefined;

export function watchModules(newWatcher: Watcher): void {
  watcher = newWatcher;
}

export function heartbeat(): void {
  watcher?.leave();
}

function describeThrown(thrown: unknown): string {
  const text = thrown instanceof Error ? `${thrown.name}: ${thrown.message}` : quote(thrown);
  if (text.endsWith("Invalid URL")) return `${text} (a module has no folder: import its data)`;
  // A message about an import quotes the importer's URL, which here is its whole code.
  return text.replace(/data:text\/javascript\S+/g, "the module").slice(0, 500);
}

export class UserModule {
  /** The episode and the position under way. A game sets it; it is only read after a fault. */
  position: () => string = () => "while loading";
  #exports: Record<string, unknown> = {};

  private constructor(readonly name: string) {}

  static #latest = new Map<string, Promise<UserModule>>();

  /** Each thread runs a module's top level once. */
  static load(inputs: Inputs, digest: unknown): Promise<UserModule> {
    const key = String(digest);
    if (!Object.hasOwn(inputs, key)) throw new InputError("the agent module needs a file");
    const { source, files } = inputs[key];
    const loading = this.#latest.get(key) ?? new UserModule(source).#import(files[0].bytes);
    this.#latest.set(key, loading);
    return loading;
  }

  async #import(bytes: Uint8Array): Promise<this> {
    const url = `data:text/javascript,${encodeURIComponent(new TextDecoder().decode(bytes))}`;
    watcher?.enter(this.#place);
    try {
      const namespace = await import(/* @vite-ignore */ /* webpackIgnore: true */ url);
      // A CommonJS module's exports arrive as its default.
      this.#exports = { ...(isRecord(namespace.default) && namespace.default), ...namespace };
      return this;
    } catch (thrown) {
      return this.refuse(`threw ${describeThrown(thrown)}`);
    } finally {
      watcher?.leave();
    }
  }

  readonly #place = (): string => `agent ${this.name}, ${this.position()}`;

  /** Which one of the functions that a game can use the module exports. */
  form<Name extends string>(...names: Name[]): Name {
    const found = names.filter((name) => typeof this.#exports[name] === "function");
    if (found.length === 1) return found[0];
    const wanted = names.length > 1 ? `one of ${names.join(", ")}` : names[0];
    const exported = Object.keys(this.#exports).join(", ") || "nothing";
    throw new InputError(
      `agent ${this.name} must export a function named ${wanted}; it exports ${exported}`,
    );
  }

  call(name: string, input: unknown): unknown {
    watcher?.enter(this.#place);
    try {
      return (this.#exports[name] as (input: unknown) => unknown)(input);
    } catch (thrown) {
      return this.refuse(`threw ${describeThrown(thrown)}`);
    } finally {
      watcher?.leave();
    }
  }

  /** A call in which `Math.random` is the agent's stream too, so that the run repeats. */
  callWithRandom<Input extends { random: Random }>(name: string, input: Input): unknown {
    const original = Math.random;
    Math.random = input.random;
    try {
      return this.call(name, input);
    } finally {
      Math.random = original;
    }
  }

  /** Work that the game does for the module during a call, which is not the module's time. */
  serve<Result>(work: () => Result): Result {
    watcher?.leave();
    try {
      return work();
    } finally {
      watcher?.enter(this.#place);
    }
  }

  refuse(problem: string): never {
    throw new InputError(`${this.#place()}: it ${problem}`);
  }

  /** For a call whose result the game cannot use. */
  refuseResult(result: unknown, wanted: string): never {
    // Nobody will wait for it, and its failure must not end the thread.
    if (result instanceof Promise) result.catch(() => {});
    const shown = result instanceof Promise ? "a promise (it cannot be async)" : quote(result);
    return this.refuse(`returned ${shown}, not ${wanted}`);
  }
}
