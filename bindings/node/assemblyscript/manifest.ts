// Runs a newly compiled game once, to read its name and the types that the compiler resolved, and
// adds those to the module. JavaScript then needs no AssemblyScript support to read its states.

import { instantiateSync } from "@assemblyscript/loader";
import { InputError } from "../../core/errors.js";
import type { Manifest } from "../../rules/compiled/states.js";
import type { Outline } from "./exports.js";

type Described = Record<
  "_initialize" | "stateBytes" | "fieldTypes" | "optionTypes",
  () => number
> & {
  name?: () => number;
};

const TYPES: Record<string, string> = {
  bool: "Bool",
  i8: "Int8",
  u8: "Uint8",
  i16: "Int16",
  u16: "Uint16",
  i32: "Int32",
  u32: "Uint32",
  i64: "BigInt64",
  u64: "BigUint64",
  f32: "Float32",
  f64: "Float64",
};

/** The standard library's sources of numbers that would not repeat, by the names of their imports. */
const IMPURE: Record<string, string> = {
  seed: "Math.random",
  "Date.now": "Date.now",
  "performance.now": "performance.now",
};

function customSection(name: string, text: string): Buffer {
  const content = Buffer.from(String.fromCharCode(name.length) + name + text);
  // Its size is in LEB128, padded to four bytes.
  const size = [0, 7, 14, 21].map(
    (shift) => ((content.length >> shift) & 127) | (shift < 21 ? 128 : 0),
  );
  return Buffer.concat([Buffer.from([0, ...size]), content]);
}

export function withManifest(
  bytes: Uint8Array<ArrayBuffer>,
  path: string,
  outline: Omit<Outline, "module">,
): Buffer {
  const module = new WebAssembly.Module(bytes);
  const imports: Record<string, Record<string, () => void>> = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    if (IMPURE[name]) {
      throw new InputError(
        `${path}: it uses ${IMPURE[name]}. For chance, import random from "playout/assembly"`,
      );
    }
    if (name !== "abort") imports[from] = { ...imports[from], [name]: () => {} };
  }
  const { exports: game } = instantiateSync<Described>(module, imports);
  try {
    game._initialize();
    game.stateBytes();
  } catch (error) {
    throw new InputError(`${path}: while loading, it stopped: ${(error as Error).message}`);
  }
  const texts = (pointer: number): string[] => game.__getArray(pointer).map(game.__getString);
  const [fieldTypes, optionTypes] = [texts(game.fieldTypes()), texts(game.optionTypes())];
  const fields = outline.fields.map(({ name, isArray, place }, i) => {
    const type = isArray ? /^StaticArray<(\w+)>$/.exec(fieldTypes[i])?.[1] : fieldTypes[i];
    if (type && Object.hasOwn(TYPES, type)) return [name, TYPES[type]];
    const example = `${name}: StaticArray<u8> = new StaticArray<u8>(42)`;
    throw new InputError(
      `${place}: a field of State is a number, a bool, or a StaticArray of those, as in ${example}`,
    );
  });
  const manifest: Manifest = {
    name: game.name && game.__getString(game.name()),
    fields: Object.fromEntries(fields),
    booleans: outline.options.filter((_, i) => optionTypes[i] === "bool"),
  };
  return Buffer.concat([bytes, customSection("playout", JSON.stringify(manifest))]);
}
