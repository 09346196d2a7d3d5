// An instance of compiled rules, with its options set.

import { refuse } from "../../core/errors.js";
import type { Random } from "../../core/random.js";
import { Fault } from "../../core/thrown.js";
import type { Settings } from "../../core/values.js";

/** The exports of a game. Their addresses and results are all numbers. */
export type Exports = Record<string, (...values: number[]) => number> & {
  memory: WebAssembly.Memory;
};

const NEEDED = ["memory", "seats", "stateBytes", "start", "moves", "play", "score"];
const MAX_STATE_BYTES = 2 ** 20;
const PAGE = 2 ** 16;
/** Left free below what is reserved, for an allocator that takes all of the memory to be its own. */
const HEAP_PAGES = 256;

/** The string at an address: AssemblyScript's if the module has its runtime, and otherwise C's. */
export function textAt({ memory, __new }: Exports, at: number, isUtf16 = Boolean(__new)): string {
  const bytes = new Uint8Array(memory.buffer, at);
  const length = isUtf16 ? new Uint32Array(memory.buffer)[at / 4 - 1] : bytes.indexOf(0);
  return new TextDecoder(isUtf16 ? "utf-16" : "utf-8").decode(bytes.subarray(0, length));
}

/** Returns the address of that many bytes, which the game leaves alone. */
export function reserve({ memory, __new, __pin, malloc }: Exports, bytes: number): number {
  if (__new) return __pin(__new(bytes, 0));
  try {
    return PAGE * (memory.grow(HEAP_PAGES + Math.ceil(bytes / PAGE) + 1) + HEAP_PAGES);
  } catch {
    return malloc?.(bytes) || refuse("its memory must be able to grow");
  }
}

export function instantiate(
  module: WebAssembly.Module,
  options: Settings,
  random: Random,
): Exports {
  const read = (at: number): string => textAt(exports, at, true);
  // AssemblyScript imports these by itself. Standard output is for results.
  const env = {
    abort(message: number, file: number, line: number): never {
      const place = file && !read(file).startsWith("~") ? ` (${read(file)}, line ${line})` : "";
      throw new Fault(`stopped: ${message ? read(message) : "an assertion failed"}${place}`);
    },
    "console.log": (at: number) => console.error(read(at)),
  };
  const imports: WebAssembly.Imports = { env, playout: { random } };
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    if (!imports[from]?.[name])
      refuse(`it imports ${from}.${name}, but may import only playout.random`);
  }
  const exports = new WebAssembly.Instance(module, imports).exports as Exports;
  for (const name of NEEDED) if (!exports[name]) refuse(`it does not export ${name}`);

  const entries = Object.entries(options);
  // Options are set first, so that the constants at the top of a file can depend on them.
  for (const [name, value] of entries) exports[`set_${name}`](+value);
  exports._initialize?.();
  for (const [name, value] of entries) {
    if (Math.fround(exports[`get_${name}`]()) !== Math.fround(+value))
      refuse(`option ${name} cannot be ${value}`);
  }
  const bytes = exports.stateBytes();
  if (!(bytes > 0 && bytes <= MAX_STATE_BYTES))
    refuse(`a state must have from 1 to ${MAX_STATE_BYTES} bytes`);
  return exports;
}
