// Things that a test needs and a machine may lack.

import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

function announce(what, found) {
  if (!found) process.stderr.write(`SKIPPED: the tests that need ${what}\n`);
  return found;
}

/** A program's path. Where it is missing its tests are skipped, but never in CI. */
export function program(setting, ...names) {
  const folders = process.env.PATH.split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[setting] ?? candidates.find(existsSync);
  if (!found && process.env.CI) throw new Error(`${names[0]} is not on PATH, nor in ${setting}`);
  return announce(`${names[0]} (put it on PATH, or set ${setting})`, found);
}

/** Reference data that is not ours to ship, kept in a folder beside the checkout. */
export function shared(path) {
  const full = resolve(import.meta.dirname, "../../../shared", path);
  return announce(`../shared/${path}`, existsSync(full) ? full : undefined);
}
