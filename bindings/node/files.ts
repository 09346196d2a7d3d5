// Files that users name, with the system's complaints turned into plain ones.

import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../core/errors.js";
import type { InputFile } from "../core/inputs.js";

const MAX_INPUT_MEGABYTES = 256;
const MEGABYTE = 2 ** 20;

/** The machine's trouble rather than a wrong path, so not bad input. */
const MACHINE_FAULTS = ["ENOSPC", "EDQUOT", "EIO", "EFBIG"];

const BUSY = ["EPERM", "EACCES", "EBUSY"];
/** Elsewhere those errors last, so waiting would only delay the message. */
const BUSY_SECONDS = process.platform === "win32" ? 10 : 0;

/** A game's own kind of file, which needs others beside it or is an experiment by itself. */
export interface FileFormat {
  ending: string;
  read(paths: string): InputFile[];
  /** What `playout run FILE` plays. */
  experiment(path: string): Record<string, unknown>;
}

export function usingFile<Result>(verb: string, path: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    const [code, reason] = /^(E[A-Z]+): ([^,]+)/.exec((error as Error).message)?.slice(1) ?? [];
    if (code === undefined) throw error;
    const Kind = MACHINE_FAULTS.includes(code) ? Error : InputError;
    throw new Kind(`cannot ${verb} ${path}: ${reason}`);
  }
}

export function readBytes(path: string, maxMegabytes: number): Uint8Array {
  return usingFile("read", path, () => {
    if (statSync(path).size <= maxMegabytes * MEGABYTE) return readFileSync(path);
    throw new InputError(`${path} is larger than the limit of ${maxMegabytes} MB`);
  });
}

export function readText(path: string, maxMegabytes: number): string {
  return legacyHookDecode(readBytes(path, maxMegabytes));
}

/** The path itself, or for a folder every file below it with this ending. */
export function pathsIn(path: string, ending: string): string[] {
  if (!existsSync(path) || !statSync(path).isDirectory()) return [path];
  const names = usingFile("read", path, () =>
    readdirSync(path, { recursive: true, encoding: "utf8" }),
  );
  const found = names.filter((name) => name.toLowerCase().endsWith(ending)).toSorted();
  if (found.length === 0) throw new InputError(`${path} has no ${ending} file`);
  return found.map((name) => join(path, name));
}

export function filesOnDisk(source: string, ending: string): InputFile[] {
  return source.split("|").flatMap((path) =>
    pathsIn(path, ending).map((found) => ({
      name: found === path ? basename(path) : relative(path, found).replaceAll(sep, "/"),
      bytes: readBytes(found, MAX_INPUT_MEGABYTES),
    })),
  );
}

export async function readStandardInput(maxMegabytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    if ((size += chunk.length) > maxMegabytes * MEGABYTE) {
      throw new InputError(`standard input is larger than the limit of ${maxMegabytes} MB`);
    }
  }
  return legacyHookDecode(Buffer.concat(chunks));
}

/** One level at a time, since Node's recursive mkdir spins for ever in a place such as /proc. */
export function makeFolder(path: string): void {
  const isMade = (): boolean => existsSync(path) && statSync(path).isDirectory();
  if (isMade()) return;
  if (!existsSync(dirname(path)) && dirname(path) !== path) makeFolder(dirname(path));
  try {
    usingFile("make the folder", path, () => mkdirSync(path));
  } catch (error) {
    if (!isMade()) throw error;
  }
}

const BEGINNINGS = { html: "<!doctype html", svg: "<svg" };

/** A slip of the shell must not put a page or a drawing in place of a map, a module or weights. */
export function refuseToReplace(flag: string, path: string, kind: keyof typeof BEGINNINGS): void {
  const held = usingFile("write", path, () => statSync(path, { throwIfNoEntry: false }));
  if (!held?.isFile() || held.size === 0 || path.toLowerCase().endsWith(`.${kind}`)) return;
  const isSmall = held.size <= MAX_INPUT_MEGABYTES * MEGABYTE;
  if (isSmall && readText(path, MAX_INPUT_MEGABYTES).startsWith(BEGINNINGS[kind])) return;
  throw new InputError(`${flag} would overwrite ${path}, which is no ${kind.toUpperCase()} file`);
}

/** Windows refuses a rename for a moment while a reader or a virus scanner has either file open. */
export function retryWhileBusy(action: () => void, seconds: number): void {
  const deadline = performance.now() + 1000 * seconds;
  for (let milliseconds = 1; ; milliseconds = Math.min(100, 2 * milliseconds)) {
    try {
      return action();
    } catch (error) {
      const isBusy = BUSY.includes((error as NodeJS.ErrnoException).code!);
      if (!isBusy || performance.now() >= deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
    }
  }
}

/**
 * Writes all of it or none, making the folder if need be. write-file-atomic would do, but that it
 * takes the short write of a full disk for a whole one, and puts it in place of the good file.
 */
export function writeWhole(path: string, content: string | Uint8Array, flush = true): void {
  usingFile("write", path, () => {
    const held = statSync(path, { throwIfNoEntry: false });
    // Such as /dev/stdout, which must not be replaced.
    if (held && !held.isFile()) return writeFileSync(path, content);
    makeFolder(dirname(path));
    const target = held ? realpathSync(path) : path;
    const draft = `${target}.${process.pid}`;
    try {
      writeFileSync(draft, content, { flush, mode: held?.mode });
      retryWhileBusy(() => renameSync(draft, target), BUSY_SECONDS);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}
