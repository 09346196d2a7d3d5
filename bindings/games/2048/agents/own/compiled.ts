// A user's WASM file. The kernel imports its `evaluate`, so no JavaScript comes between them.

import type { UserModule } from "../../../../agents/modules.js";
import { watcher } from "../../../../agents/watch.js";
import { InputError } from "../../../../core/errors.js";
import { newKernel } from "../../kernel/instance.js";
import type { Evaluator, Size } from "../../kernel/types.js";
import type { OwnEvaluator } from "./evaluator.js";

const MAX_CELLS = 16;
const SIGNATURE = "evaluate(i64, i64) -> f64";

type Evaluate = (first: bigint, second: bigint) => number;

/** Compilers add imports for aborting and printing, which do no harm until they are called. */
class ImportCalled extends Error {}

export class CompiledEvaluator implements OwnEvaluator {
  readonly isAsync = false;
  readonly #code: WebAssembly.Module;
  #linked: { size: Size; evaluator: Evaluator } | undefined;

  constructor(public module: UserModule) {
    try {
      this.#code = new WebAssembly.Module(module.wasm as BufferSource);
    } catch (error) {
      this.#refuse(`is not valid WebAssembly (${(error as Error).message})`);
    }
  }

  #refuse(problem: string): never {
    throw new InputError(`agent ${this.module.name} ${problem}`);
  }

  #imports(): WebAssembly.Imports {
    const imports: Record<string, WebAssembly.ModuleImports> = Object.create(null);
    for (const { module, name, kind } of WebAssembly.Module.imports(this.#code)) {
      if (kind !== "function")
        this.#refuse(`imports the ${kind} ${module}.${name}: it must have its own`);
      (imports[module] ??= Object.create(null))[name] = () => {
        throw new ImportCalled(`called ${module}.${name}, but a WASM agent gets no imports`);
      };
    }
    return imports;
  }

  #instantiate({ rows, columns }: Size): Evaluate {
    const imports = this.#imports();
    const exports = this.module.watched(() => {
      const all = new WebAssembly.Instance(this.#code, imports).exports;
      // WASI's name for what runs constructors.
      if (typeof all._initialize === "function") all._initialize();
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
    if (this.#linked?.size.rows === rows && this.#linked.size.columns === columns) {
      return this.#linked.evaluator;
    }
    const evaluate = this.#instantiate(size);
    const evaluator: Evaluator = {
      compiled: watcher.tracing ? (a, b) => this.module.watched(() => evaluate(a, b)) : evaluate,
      refuse: (value, on) =>
        this.module.refuseResult(value, `a finite number, for ${JSON.stringify(on)}`),
    };
    this.#linked = { size, evaluator };
    return evaluator;
  }

  attempt<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (thrown) {
      // A trap leaves the agent's own stack and memory as they were, so the next call starts afresh.
      this.#linked = undefined;
      if (thrown instanceof ImportCalled) this.module.refuse(thrown.message);
      const trapped = thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError;
      if (trapped) this.module.refuse(`trapped: ${thrown.message}`);
      throw thrown;
    }
  }

  complete<Result>(search: () => Result): Result {
    return this.attempt(search);
  }
}
