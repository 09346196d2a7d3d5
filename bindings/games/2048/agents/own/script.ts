// A module's `line`, `heuristic` or `evaluate`, or a program that values boards.

import type { UserCode } from "../../../../agents/user-code.js";
import { heartbeat, watcher } from "../../../../agents/watch.js";
import { boardAt } from "../../kernel/cells.js";
import type { Evaluator, LinePlace } from "../../kernel/types.js";
import type { OwnEvaluator } from "./evaluator.js";

export type Form = "line" | "heuristic" | "evaluate";

type Argument = number[] | number[][] | Uint8Array;

/** Reading the clock at each call would cost as much as a quick function does. */
const CALLS_PER_HEARTBEAT = 64;
/** These end the call into the kernel, which can neither wait nor change its table on the way. */
const PROVED_ASYNC = Symbol();
const PROVED_PLACED = Symbol();

export class ScriptEvaluator implements OwnEvaluator {
  isAsync: boolean;
  readonly #evaluator: Evaluator;
  readonly #call: (argument: Argument, third: unknown) => unknown;
  #calls = 0;
  /** For the search under way, if the function is async. */
  readonly #answers = new Map<string, number>();
  readonly #questions = new Map<string, [Argument, unknown]>();

  constructor(
    private readonly module: UserCode,
    form: Form,
  ) {
    const { transport, parameters } = module;
    const { exports } = transport;
    const own = (exports?.[form] as ((...values: unknown[]) => unknown) | undefined)?.bind(exports);
    // With no parameters to pass, a function's own default for its second argument stands.
    const isOptional = form !== "evaluate" && (own?.length ?? 0) < 2;
    const second = isOptional && Object.keys(parameters).length === 0 ? undefined : parameters;
    this.#call = own
      ? (first, third) => own(first, second, third)
      : (board) => this.module.ask(form, { board });
    this.isAsync = !own;

    if (form === "line") {
      this.#evaluator = this.#byLines();
    } else if (form === "heuristic") {
      this.#evaluator = { cells: (cells, size) => this.#value(boardAt(cells, 0, size), undefined) };
    } else {
      this.#evaluator = {
        cells: (cells, size) => this.#value(cells, size),
        cellsInLanes: (cells, size) => {
          let value;
          try {
            value = own!(cells, parameters, size);
          } catch (thrown) {
            module.refuseThrown(thrown);
          }
          return Number.isFinite(value) ? (value as number) : this.#unusable(value, cells);
        },
      };
    }
  }

  /** Equal lines share one value, in a table an eighth the size, until the code reads a place. */
  #byLines(): Evaluator {
    let asked: LinePlace;
    const read = (): LinePlace => ((evaluator.placed = true), asked);
    const watchedPlace: LinePlace = {
      get axis() {
        return read().axis;
      },
      get index() {
        return read().index;
      },
    };
    const evaluator = {
      placed: false,
      line: (tiles: number[], place: LinePlace): number => {
        if (evaluator.placed) return this.#value(tiles, place);
        asked = place;
        const value = this.#value(tiles, watchedPlace);
        if (evaluator.placed) throw PROVED_PLACED;
        return value;
      },
    };
    return evaluator;
  }

  forSize(): Evaluator {
    return this.#evaluator;
  }

  #value(argument: Argument, third: unknown): number {
    if (this.isAsync) return this.#answerOrNaN(argument, third);
    const value = watcher.tracing ? this.#watched(argument, third) : this.#direct(argument, third);
    return Number.isFinite(value) ? (value as number) : this.#unusable(value, argument);
  }

  #unusable(value: unknown, argument: Argument): never {
    if (!(value instanceof Promise)) return this.#refuse(value, argument);
    value.catch(() => {});
    this.isAsync = true;
    throw PROVED_ASYNC;
  }

  #direct(argument: Argument, third: unknown): unknown {
    if (++this.#calls % CALLS_PER_HEARTBEAT === 0) heartbeat();
    try {
      return this.#call(argument, third);
    } catch (thrown) {
      return this.module.refuseThrown(thrown);
    }
  }

  #watched(argument: Argument, third: unknown): unknown {
    return this.module.watched(() => this.#call(argument, third));
  }

  #refuse(value: unknown, argument: Argument): never {
    return this.module.refuseResult(value, `a finite number, for ${JSON.stringify([...argument])}`);
  }

  #answerOrNaN(argument: Argument, third: unknown): number {
    const isPlaced = "line" in this.#evaluator && this.#evaluator.placed;
    const key = `${argument} ${isPlaced ? JSON.stringify(third) : ""}`;
    if (!this.#answers.has(key)) this.#questions.set(key, [argument.slice(), third]);
    return this.#answers.get(key) ?? NaN;
  }

  attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (thrown) {
      if (thrown === PROVED_PLACED) return this.attempt(work);
      if (thrown === PROVED_ASYNC) return undefined;
      throw thrown;
    }
  }

  /** Which boards a search meets does not depend on their values, so one pass collects them all. */
  async complete<Result>(search: () => Result): Promise<Result> {
    try {
      for (;;) {
        const result = this.attempt(search);
        if (result !== undefined && this.#questions.size === 0) return result;
        for (const [key, [argument, third]] of this.#questions) {
          // A program's calls are watched already.
          const ask = this.module.transport.exports ? this.#watched.bind(this) : this.#call;
          const value = await ask(argument, third);
          if (!Number.isFinite(value)) this.#refuse(value, argument);
          this.#answers.set(key, value as number);
        }
        this.#questions.clear();
      }
    } finally {
      this.#questions.clear();
      this.#answers.clear();
    }
  }
}
