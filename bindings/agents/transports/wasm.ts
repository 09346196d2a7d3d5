// A user's WASM file as an agent. It has its own memory, and gets no imports.

import { InputError } from "../../core/errors.js";
import type { Input } from "../../core/inputs.js";
import { Fault } from "../../core/thrown.js";
import type { Exports, Transport } from "./transport.js";

export class WasmTransport implements Transport {
  readonly kind = "wasm";
  readonly #code: WebAssembly.Module;
  readonly #imports: Record<string, WebAssembly.ModuleImports> = Object.create(null);
  #exports?: Exports;

  constructor({ source, files }: Input) {
    try {
      this.#code = new WebAssembly.Module(files[0].bytes as BufferSource);
    } catch (error) {
      const { message } = error as Error;
      throw new InputError(`agent ${source} is not valid WebAssembly (${message})`);
    }
    for (const { module, name, kind } of WebAssembly.Module.imports(this.#code)) {
      if (kind !== "function") {
        throw new InputError(
          `agent ${source} imports the ${kind} ${module}.${name}: it must have its own`,
        );
      }
      // Compilers add imports for aborting and printing, which do no harm until they are called.
      (this.#imports[module] ??= Object.create(null))[name] = () => {
        throw new Fault(`called ${module}.${name}, but a WASM agent gets no imports`);
      };
    }
  }

  /** The first use runs the file's start-up code. */
  get exports(): Exports {
    if (this.#exports) return this.#exports;
    const { exports } = new WebAssembly.Instance(this.#code, this.#imports);
    // WASI's name for what runs constructors.
    if (typeof exports._initialize === "function") exports._initialize();
    return (this.#exports = exports);
  }

  call(name: string, argument: unknown, second: unknown): unknown {
    return (this.exports[name] as (...values: unknown[]) => unknown)(argument, second);
  }

  /** A trap leaves the stack and the memory as they were, so the instance is dropped. */
  stop(): void {
    this.#exports = undefined;
  }
}
