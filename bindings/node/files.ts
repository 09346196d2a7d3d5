// Reads and writes files, and turns the system's errors into plain messages.

import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import {
  closeSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename, dirname, join, relative, sep } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../core/errors.js";
import type { InputFile } from "../core/inputs.js";

const MAX_INPUT_MEGABYTES = 256;
const MEGABYTE = 2 ** 20;
const PIECE = 2 ** 16;

/** Faults of the machine, which are not reported as bad input. */
const MACHINE_FAULTS = ["ENOSPC", "EDQUOT", "EIO", "EFBIG"];

const BUSY = ["EPERM", "EACCES", "EBUSY"];
/** On other systems those errors are permanent, so waiting would only delay the message. */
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

/** Returns a function that reads the file in pieces, from its start, each time that it is called. */
export function piecesOf(path: string, maxMegabytes: number): () => Iterable<Uint8Array> {
  const stats = usingFile("read", path, () => statSync(path));
  // A pipe can be read only once.
  if (!stats.isFile() || stats.size > maxMegabytes * MEGABYTE)
    return inPieces(readBytes(path, maxMegabytes));
  return function* () {
    const file = usingFile("read", path, () => openSync(path, "r"));
    try {
      for (let at = 0; at < stats.size; at += PIECE) {
        const piece = new Uint8Array(Math.min(PIECE, stats.size - at));
        yield piece.subarray(
          0,
          usingFile("read", path, () => readSync(file, piece, 0, piece.length, at)),
        );
      }
    } finally {
      closeSync(file);
    }
  };
}

export const inPieces = (bytes: Uint8Array): (() => Iterable<Uint8Array>) =>
  function* () {
    for (let at = 0; at < bytes.length; at += PIECE) yield bytes.subarray(at, at + PIECE);
  };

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

export const readStandardInput = async (maxMegabytes: number): Promise<string> =>
  legacyHookDecode(await standardInputBytes(maxMegabytes));

export async function standardInputBytes(maxMegabytes: number): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    if ((size += chunk.length) > maxMegabytes * MEGABYTE) {
      throw new InputError(`standard input is larger than the limit of ${maxMegabytes} MB`);
    }
  }
  return Buffer.concat(chunks);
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

/** A mistyped flag must not put a page or a drawing in place of a map, a module or weights. */
export function refuseToReplace(flag: string, path: string, kind: keyof typeof BEGINNINGS): void {
  const held = usingFile("write", path, () => statSync(path, { throwIfNoEntry: false }));
  if (!held?.isFile() || held.size === 0 || path.toLowerCase().endsWith(`.${kind}`)) return;
  const isSmall = held.size <= MAX_INPUT_MEGABYTES * MEGABYTE;
  if (isSmall && readText(path, MAX_INPUT_MEGABYTES).startsWith(BEGINNINGS[kind])) return;
  throw new InputError(
    `${flag} would overwrite ${path}, which is not an ${kind.toUpperCase()} file`,
  );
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

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // A killed process that its parent has not yet collected still takes signals.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

const DRAFT = /\.playout-draft-(\d+)$/;
/** Each folder is swept at the first write to it. */
const swept = new Set<string>();

/** Removes the drafts that a killed process left in a folder. */
export function removeDrafts(folder: string): void {
  swept.add(folder);
  try {
    for (const name of readdirSync(folder)) {
      const pid = Number(DRAFT.exec(name)?.[1]);
      // In a container, the killed process may have had this one's number.
      if (pid && (pid === process.pid || !isRunning(pid))) rmSync(join(folder, name));
    }
  } catch {
    // A draft that cannot be removed does no harm.
  }
}

/**
 * Writes a draft and renames it, so the file is never half written. Makes the folder if needed.
 * write-file-atomic is not used, because it mistakes the short write of a full disk for a whole one.
 * It replaces any file: for a name that the user did not give, see own-files.ts.
 */
export function writeWhole(path: string, content: string | Uint8Array, flush = true): void {
  usingFile("write", path, () => {
    const held = statSync(path, { throwIfNoEntry: false });
    // Such as /dev/stdout, which must not be replaced.
    if (held && !held.isFile()) return writeFileSync(path, content);
    makeFolder(dirname(path));
    const target = held ? realpathSync(path) : path;
    if (!swept.has(dirname(target))) removeDrafts(dirname(target));
    viaDraft(target, (draft) => writeFileSync(draft, content, { flush, mode: held?.mode }));
  });
}

const draftOf = (path: string): string => `${path}.playout-draft-${process.pid}`;

function viaDraft(path: string, write: (draft: string) => void): void {
  const draft = draftOf(path);
  try {
    write(draft);
    retryWhileBusy(() => renameSync(draft, path), BUSY_SECONDS);
  } finally {
    rmSync(draft, { force: true });
  }
}

/**
 * `writeWhole` for a file with a checksum in playout's own folder. It does not wait for the disk,
 * and it removes no drafts, so several threads may call it at once.
 */
export function replaceFile(path: string, content: Uint8Array): void {
  usingFile("write", path, () => {
    makeFolder(dirname(path));
    viaDraft(path, (draft) => writeFileSync(draft, content));
  });
}

/** `replaceFile`, with the bytes written by one of Node's own threads. */
export async function replaceInBackground(path: string, content: Uint8Array): Promise<void> {
  makeFolder(dirname(path));
  const [written] = await Promise.allSettled([writeFile(draftOf(path), content)]);
  usingFile("write", path, () =>
    viaDraft(path, () => {
      if (written.status === "rejected") throw written.reason;
    }),
  );
}

export function isFile(word: string): boolean {
  try {
    return statSync(word).isFile();
  } catch {
    return false;
  }
}
