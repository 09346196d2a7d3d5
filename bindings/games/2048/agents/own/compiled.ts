// A user's WASM file. The kernel imports its `evaluate`, so no JavaScript comes between them.

import type { UserCode } from "../../../../agents/user-code.js";
import { watcher } from "../../../../agents/watch.js";
import { InputError } from "../../../../core/errors.js";
import { Fault } from "../../../../core/thrown.js";
import { newKernel } from "../../kernel/instance.js";
import type { Evaluator, Size } from "../../kernel/types.js";
import type { OwnEvaluator } from "./evaluator.js";

const MAX_CELLS = 16;
const SIGNATURE = "evaluate(i64, i64) -> f64";

type Evaluate = (first: bigint, second: bigint) => number;

export class CompiledEvaluator implements OwnEvaluator {
  readonly isAsync = false;
  #linked: { size: Size; tracing: boolean; evaluator: Evaluator } | undefined;

  constructor(private readonly module: UserCode) {}

  #refuse(problem: string): never {
    throw new InputError(`agent ${this.module.name} ${problem}`);
  }

  #instantiate({ rows, columns }: Size): Evaluate {
    const { transport } = this.module;
    // Each link begins with a fresh instance.
    transport.stop!();
    const exports = this.module.watched(() => {
      const all = transport.exports!;
      if (typeof all.setSize === "function") all.setSize(rows, columns);
      return all;
    });
    if (typeof exports.evaluate !== "function") {
      this.#refuse(
        `must export ${SIGNATURE}; it exports ${Object.keys(exports).join(", ") || "nothing"}`,
      );
    }
    try {
      // Only linking a function tells its type.
      newKernel({ compiledValue: exports.evaluate as Evaluate });
    } catch (error) {
      if (!(error instanceof WebAssembly.LinkError)) throw error;
      this.#refuse(`must export ${SIGNATURE}, and its evaluate has another type`);
    }
    return exports.evaluate as Evaluate;
  }

  forSize(size: Size): Evaluator {
    const { rows, columns } = size;
    if (rows * columns > MAX_CELLS) {
      this.#refuse(
        `is WASM, which plays boards of up to ${MAX_CELLS} cells, not ${rows}×${columns}`,
      );
    }
    const { tracing } = watcher;
    const linked = this.#linked;
    if (linked?.size.rows === rows && linked.size.columns === columns && linked.tracing === tracing)
      return linked.evaluator;
    const evaluate = this.#instantiate(size);
    const evaluator: Evaluator = {
      compiled: tracing ? (a, b) => this.module.watched(() => evaluate(a, b)) : evaluate,
      refuse: (value, on) =>
        this.module.refuseResult(value, `a finite number, for ${JSON.stringify(on)}`),
    };
    this.#linked = { size, tracing, evaluator };
    return evaluator;
  }

  attempt<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (thrown) {
      // A trap leaves the agent's own stack and memory as they were, so the next call starts afresh.
      this.#linked = undefined;
      if (thrown instanceof Fault) this.module.refuse(thrown.message);
      const trapped = thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError;
      if (trapped) this.module.refuse(`trapped: ${thrown.message}`);
      throw thrown;
    }
  }

  complete<Result>(search: () => Result): Result {
    return this.attempt(search);
  }
}
