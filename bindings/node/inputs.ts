// Reads the files that an experiment names.

import { CODE_FILES, MODULE_ENDING, PROGRAM_PREFIX } from "../agents/kinds.js";
import { type Command, splitCommand } from "../agents/transports/command-line.js";
import { hashOf, type InputFile } from "../core/inputs.js";
import { FILE_FORMATS } from "../registry/files.js";
import { compileRules } from "./assemblyscript/cache.js";
import { bundle, MAX_MODULE_MEGABYTES } from "./bundle.js";
import { filesOnDisk, isFile, readBytes } from "./files.js";

/** Other files among its arguments may be its logs. */
const SCRIPT = /\.(pyc?|[cm]?[jt]s|(ba)?sh|rb|pl|php|lua|r|jl|go|java|jar|kts|dll|exs?|wasm)$/i;
const MAX_PROGRAM_MEGABYTES = 1024;

/** A program is known by its words and by its scripts or executable, so that an edit is noticed. */
function commandOf(text: string): Command {
  const words = splitCommand(text);
  const [program, ...rest] = words;
  const named = rest.map((word, i) =>
    rest[i - 1] === "-m" ? `${word.replaceAll(".", "/")}.py` : word,
  );
  const scripts = named.filter((word) => SCRIPT.test(word) && isFile(word));
  // With a script, the program is an interpreter, which may differ from machine to machine.
  const paths = scripts.length > 0 ? scripts : [program].filter(isFile);
  const hashes = paths.map((path) => [path, hashOf(readBytes(path, MAX_PROGRAM_MEGABYTES))]);
  return { words, files: Object.fromEntries(hashes) };
}

async function readCode(source: string): Promise<InputFile> {
  if (source.startsWith(PROGRAM_PREFIX)) {
    const command = commandOf(source.slice(PROGRAM_PREFIX.length));
    return { name: CODE_FILES.program, bytes: new TextEncoder().encode(JSON.stringify(command)) };
  }
  if (/\.as\.ts$/i.test(source)) return { name: CODE_FILES.wasm, bytes: compileRules(source) };
  if (!/\.wasm$/i.test(source)) return { name: CODE_FILES.module, bytes: await bundle(source) };
  return { name: CODE_FILES.wasm, bytes: readBytes(source, MAX_MODULE_MEGABYTES) };
}

export async function readInput(source: string, ending: string): Promise<InputFile[]> {
  const format = FILE_FORMATS.find((each) => each.ending === ending);
  if (format) return format.read(source);
  return ending === MODULE_ENDING ? [await readCode(source)] : filesOnDisk(source, ending);
}
