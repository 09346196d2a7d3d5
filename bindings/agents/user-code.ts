// One instance of a user's agent, as a game calls it: any fault gets a name and a place.

import { InputError, quote } from "../core/errors.js";
import type { AgentConfig, SeatInGame } from "../core/game.js";
import type { Random } from "../core/random.js";
import type { Settings } from "../core/values.js";
import { describeThrown } from "../core/thrown.js";
import { StartUpFault, type Transport } from "./transports/transport.js";
import { AgentError, faultAt, type Place, watcher } from "./watch.js";

export class UserCode {
  /** The episode and the position under way. A game sets it; it is only read after a fault. */
  position: () => string = () => "while loading";
  #episode?: number;
  /** A function's own default for a second argument stands, unless there are parameters to pass. */
  readonly #second?: Settings;

  constructor(
    /** As the user wrote it. */
    readonly name: string,
    readonly transport: Transport,
    /** The agent's values of those that the code declares. */
    readonly parameters: Settings,
    private readonly agent: AgentConfig,
    private readonly at?: SeatInGame,
  ) {
    if (Object.keys(parameters).length > 0) this.#second = parameters;
  }

  readonly place = (): Place => {
    const [agent, at, episode] = [this.agent, this.at, this.#episode];
    const text = `agent ${this.name}, ${this.position()}`;
    return episode === undefined ? { text } : { text, blame: { agent, episode, at } };
  };

  /** Which one of the functions that a game can use the module exports. A program has the first. */
  form<Name extends string>(...names: Name[]): Name {
    if (this.transport.kind === "wasm") {
      throw new InputError(`agent ${this.name}: this game takes no WASM agents`);
    }
    const { exports } = this.transport;
    if (!exports) return names[0];
    const found = names.filter((name) => typeof exports[name] === "function");
    if (found.length === 1) return found[0];
    const wanted = names.length > 1 ? `one of ${names.join(", ")}` : names[0];
    const exported = Object.keys(exports).join(", ") || "nothing";
    throw new InputError(
      `agent ${this.name} must export a function named ${wanted}; it exports ${exported}`,
    );
  }

  /** A game begins. From here on, a fault belongs to this episode. */
  begin(seed: number, episode: number): void {
    this.#episode = episode;
    this.transport.begin?.(seed, episode);
    // At a table, several agents take turns, and it names each as it asks.
    if (!this.at) watcher.suspect(this.place);
  }

  /** Calls a function that takes a plain argument. The result is a promise if that is async. */
  call(name: string, argument: unknown, second: unknown = this.#second): unknown {
    if (!this.transport.exports) return this.ask(name, { input: argument });
    watcher.enter(this.place);
    let result: unknown;
    try {
      result = this.transport.call(name, argument, second);
    } catch (thrown) {
      this.refuseThrown(thrown);
    }
    return this.#returned(result);
  }

  /** Adds `parameters` to `input`. If that has `random`, so is `Math.random`, and the run repeats. */
  ask(name: string, given: object): unknown {
    const input = given as { random?: Random; parameters?: Settings };
    input.parameters = this.parameters;
    // A program keeps its own time, since it can say more about the cause of a hang.
    if (!this.transport.exports) return this.#returned(this.transport.call(name, input));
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
    watcher.enter(this.place);
    let result: Result;
    try {
      result = work();
    } catch (thrown) {
      this.refuseThrown(thrown);
    }
    return this.#returned(result) as Result;
  }

  /** Work that the game does for the agent during a call, which is not the agent's time. */
  serve<Result>(work: () => Result): Result {
    watcher.leave();
    try {
      return work();
    } finally {
      watcher.enter(this.place);
    }
  }

  /** `problem` follows the word "it". */
  refuse(problem: string): never {
    throw faultAt(this.place(), problem);
  }

  /** For a call whose result the game cannot use. */
  refuseResult(result: unknown, wanted: string): never {
    // Nobody will wait for it, and its failure must not end the thread.
    if (result instanceof Promise) result.catch(() => {});
    const shown = result instanceof Promise ? "a promise (it cannot be async here)" : quote(result);
    return this.refuse(`returned ${shown}, not ${wanted}`);
  }

  refuseThrown(thrown: unknown): never {
    watcher.leave();
    if (thrown instanceof AgentError) throw thrown;
    if (thrown instanceof StartUpFault) this.#episode = undefined;
    return this.refuse(describeThrown(thrown));
  }

  #returned(result: unknown): unknown {
    if (result instanceof Promise) {
      return result.then(
        (value) => (watcher.leave(), value),
        (thrown) => this.refuseThrown(thrown),
      );
    }
    watcher.leave();
    return result;
  }
}
