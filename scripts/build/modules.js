// The modules under build/, which one step writes and the next inlines, and what each is made of.

import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const madeOf = new Map();

export const foldersWith = (parent, file) =>
  readdirSync(parent).filter((name) => existsSync(join(parent, name, file)));

export function writeModule(path, code, sources = []) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, code);
  madeOf.set(path, sources);
}

export function writeTextModule(path, text, sources) {
  writeModule(path, `export default ${JSON.stringify(text)};\n`, sources);
}

/** These files, with each generated module replaced by what went into it. */
export const originalsOf = (files) =>
  files.flatMap((file) => (madeOf.has(file) ? originalsOf(madeOf.get(file)) : file));
