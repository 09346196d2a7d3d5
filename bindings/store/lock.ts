// Keeps two commands from writing to one place. A lock that a killed process left is taken over.

import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { InputError } from "../core/errors.js";
import { isRunning, makeFolder, removeDrafts, usingFile } from "../node/files.js";

/**
 * Each process first writes a claim under its own name, then looks for others. Two can never both
 * find none, and clearing a dead one's claim cannot race with a new one. Returns the release.
 */
export function lock(path: string, what: string): () => void {
  const [folder, prefix] = [dirname(path), `${basename(path)}.lock-`];
  const host = encodeURIComponent(hostname());
  const own = `${prefix}${process.pid}@${host}`;
  const release = (): void => {
    process.off("exit", release);
    rmSync(join(folder, own), { force: true });
  };
  makeFolder(folder);
  usingFile("write to", what, () => writeFileSync(join(folder, own), ""));
  process.on("exit", release);
  for (const claim of readdirSync(folder).filter((name) => name.startsWith(prefix))) {
    if (claim === own) continue;
    const [pid, where] = claim.slice(prefix.length).split("@");
    if (where !== host || isRunning(Number(pid))) {
      release();
      throw new InputError(
        `${what} is in use by process ${pid} on ${where}; if that has ended, delete ${join(folder, claim)}`,
      );
    }
    rmSync(join(folder, claim), { force: true });
  }
  removeDrafts(folder);
  return release;
}
