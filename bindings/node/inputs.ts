// Reads the files that an experiment names.

import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { splitCommand } from "../agents/command-line.js";
import { MODULE_ENDING } from "../agents/modules.js";
import { type Command, PROGRAM_FILE, PROGRAM_PREFIX } from "../agents/program.js";
import { hashOf, type InputFile } from "../game/inputs.js";
import { FILE_FORMATS } from "../registry/files.js";
import { bundle, MAX_MODULE_MEGABYTES } from "./bundle.js";
import { filesOnDisk, readBytes } from "./files.js";

const MAX_PROGRAM_MEGABYTES = 1024;

function isFile(word: string): boolean {
  try {
    return statSync(word).isFile();
  } catch {
    return false;
  }
}

/** A program is known by its words and by its script or executable, so that an edit is noticed. */
function commandOf(text: string): Command {
  const words = splitCommand(text);
  const [program, ...rest] = words;
  const own = /[/\\]/.test(program) ? [program] : [];
  // An absolute path is likely to be an interpreter's.
  const path = (isAbsolute(program) ? [...rest, ...own] : [...own, ...rest]).find(isFile);
  if (!path) return { words };
  return { words, file: { path, hash: hashOf(readBytes(path, MAX_PROGRAM_MEGABYTES)) } };
}

function readAgent(source: string): InputFile {
  if (source.startsWith(PROGRAM_PREFIX)) {
    const command = commandOf(source.slice(PROGRAM_PREFIX.length));
    return { name: PROGRAM_FILE, bytes: new TextEncoder().encode(JSON.stringify(command)) };
  }
  if (!/\.wasm$/i.test(source)) return { name: "module.js", bytes: bundle(source) };
  return { name: "module.wasm", bytes: readBytes(source, MAX_MODULE_MEGABYTES) };
}

export function readInput(source: string, ending: string): InputFile[] {
  const format = FILE_FORMATS.find((each) => each.ending === ending);
  if (format) return format.read(source);
  return ending === MODULE_ENDING ? [readAgent(source)] : filesOnDisk(source, ending);
}
