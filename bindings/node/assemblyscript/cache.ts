// Games in AssemblyScript, compiled when they are first used and again when a source changes.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, resolve } from "node:path";
import envPaths from "env-paths";
import { InputError } from "../../core/errors.js";
import { hashOf } from "../../core/inputs.js";
import { readText, writeWhole } from "../files.js";
import { type Compiled, MAX_SOURCE_MEGABYTES, packageFile, readSupport } from "./sources.js";

/** The compiler's package.json: the one beside the game, or else the one beside playout. */
function findCompiler(path: string): string {
  const paths = [dirname(resolve(path)), packageFile(".")];
  try {
    return createRequire(import.meta.url).resolve("assemblyscript/package.json", { paths });
  } catch {
    throw new InputError(
      `${path} needs the AssemblyScript compiler: npm install --save-dev assemblyscript`,
    );
  }
}

function readCached(file: string, folder: string): Compiled | undefined {
  try {
    const compiled: Compiled = JSON.parse(readFileSync(file, "utf8"));
    const isCurrent = Object.entries(compiled.sources).every(
      ([name, hash]) => hashOf(readText(join(folder, name), MAX_SOURCE_MEGABYTES)) === hash,
    );
    return isCurrent ? compiled : undefined;
  } catch {
    return undefined;
  }
}

/** The bytes of the compiled rules. */
export function compileRules(path: string): Uint8Array {
  const source = readText(path, MAX_SOURCE_MEGABYTES);
  const compiler = findCompiler(path);
  const program = packageFile("dist/compiler.js");
  const tools = [readFileSync(compiler, "utf8"), readFileSync(program, "utf8"), readSupport()];
  const key = hashOf(JSON.stringify([basename(path), source, tools]));
  const file = join(envPaths("playout", { suffix: "" }).cache, `${key}.json`);
  let compiled = readCached(file, dirname(path));
  if (!compiled) {
    const options = { encoding: "utf8", maxBuffer: Infinity } as const;
    const printed = execFileSync(process.execPath, [program, path, dirname(compiler)], options);
    const { error } = (compiled = JSON.parse(printed));
    if (error) throw new InputError(error);
    try {
      mkdirSync(dirname(file), { recursive: true });
      writeWhole(file, printed);
    } catch {
      // Without a cache, it is compiled each time.
    }
  }
  return Buffer.from(compiled!.wasm, "base64");
}
