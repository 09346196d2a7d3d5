// A compiled state as JavaScript sees it: an object with the fields of an AssemblyScript `State`,
// or for any other language, `{ bytes }`.

import { refuse } from "../../core/errors.js";
import type { Exports } from "./instance.js";

export type Fields = Record<string, unknown>;

/** What the compiler found in a game in AssemblyScript. It is JSON in the section "playout". */
export interface Manifest {
  name?: string;
  /** The type of each field, as a typed array is named, or "Bool". */
  fields?: Record<string, string>;
  /** The options that are true or false. */
  booleans?: string[];
}

export interface Codec {
  /** The state's bytes, which the game's functions are given. */
  block(): Uint8Array;
  read(): Fields;
  write(state?: Fields): void;
}

export function manifestOf(module: WebAssembly.Module): Manifest {
  const [section] = WebAssembly.Module.customSections(module, "playout");
  return section ? JSON.parse(new TextDecoder().decode(section)) : {};
}

/** Reads and writes the state at one address. */
export function codecAt(at: number, module: WebAssembly.Module, exports: Exports): Codec {
  const { memory, layout, stateBytes } = exports;
  const { fields } = manifestOf(module);
  let bytes = new Uint8Array();
  let views: { name: string; type: string; isArray: boolean; view: Uint8Array }[];

  function block(): Uint8Array {
    // Views are emptied when the memory grows.
    if (bytes.length > 0) return bytes;
    const size = stateBytes();
    views = Object.entries(fields ?? { bytes: "Uint8" }).map(([name, type], i) => {
      // `layout` gives each field's offset, and then its length, or −1 if it is not an array.
      const [offset, length] = fields ? [layout(2 * i), layout(2 * i + 1)] : [0, size];
      const List = globalThis[`${type}Array` as "Uint8Array"] ?? Uint8Array;
      return {
        name,
        type,
        isArray: length >= 0,
        view: new List(memory.buffer, at + offset, Math.abs(length)),
      };
    });
    return (bytes = new Uint8Array(memory.buffer, at, size));
  }

  return {
    block,
    read() {
      block();
      const state: Fields = {};
      for (const { name, type, isArray, view } of views)
        state[name] = isArray ? view.slice() : type === "Bool" ? view[0] > 0 : view[0];
      return state;
    },
    write(state) {
      block().fill(0);
      for (const { name, isArray, view } of state ? views : []) {
        const value = state![name] as Uint8Array & number;
        if (value === undefined || (isArray && value.length !== view.length))
          refuse(`the state's ${name} is missing, or has the wrong length`);
        if (isArray) view.set(value);
        else view[0] = value;
      }
    },
  };
}
