// A run keeps no copy of a program, or of the data beside a module. It keeps their hashes.

import { InputError } from "../../core/errors.js";
import { hashOf } from "../../core/inputs.js";

/** By path, the hash of each file when the run began. */
export type Hashes = Record<string, string>;

/** Begins the last line of a module's bundle, if it needs more than its own text. */
export const NEEDS = "\n// needs ";

/** The data files that a module's bundle lists. */
export function dataOf(code: string): Hashes {
  const at = code.lastIndexOf(NEEDS);
  return at < 0 ? {} : JSON.parse(code.slice(at + NEEDS.length, code.indexOf("\n", at + 1))).files;
}

/** A large file is hashed again only if it has been touched. */
const known = new Map<string, { stamp: string; hash: string }>();

/** `name` begins the message. */
export function checkUnchanged(name: string, hashes: Hashes): void {
  const { readFileSync, statSync } = process.getBuiltinModule("fs");
  for (const [path, hash] of Object.entries(hashes)) {
    const file = statSync(path, { throwIfNoEntry: false });
    if (!file) throw new InputError(`${name}: there is no ${path} here`);
    const stamp = `${file.ctimeMs} ${file.size}`;
    if (known.get(path)?.stamp !== stamp)
      known.set(path, { stamp, hash: hashOf(readFileSync(path)) });
    if (known.get(path)!.hash === hash) continue;
    throw new InputError(`${name}: ${path} has changed since the run began`);
  }
}
