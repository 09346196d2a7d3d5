// The rule for every file that a command writes: a user's work is never replaced.
//
// A file that the user names may be replaced. A file whose name the command chooses is replaced only
// if playout wrote it and nobody has edited it since. A hidden record in each folder holds the hashes
// of such files.

import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { basename, dirname, join, parse, resolve } from "node:path";
import * as z from "zod/mini";
import { InputError } from "../core/errors.js";
import { readBytes, readText, usingFile, writeWhole } from "./files.js";
import { warn } from "./output.js";

const RECORD = ".playout-written.json";
const FORMAT = 1;
/** No command writes a larger file by this rule. */
const MAX_MEGABYTES = 256;

const recordSchema = z.object({
  format: z.literal(FORMAT),
  /** By file name, the SHA-256 of the contents that playout may replace. */
  files: z.record(z.string(), z.array(z.string())),
});

const sha256 = (content: string | Uint8Array): string =>
  createHash("sha256").update(content).digest("hex");

/** A missing or damaged record lists nothing, so nothing is replaced. */
function recordIn(folder: string): Record<string, string[]> {
  try {
    return recordSchema.parse(JSON.parse(readText(join(folder, RECORD), 1))).files;
  } catch {
    return {};
  }
}

/** Undefined if writing to `path` loses nothing: it is missing or empty, or is no regular file. */
function contentAtRisk(path: string): Uint8Array | undefined {
  const held = usingFile("write", path, () => statSync(path, { throwIfNoEntry: false }));
  if (!held?.isFile() || held.size === 0) return undefined;
  return held.size > MAX_MEGABYTES * 2 ** 20 ? new Uint8Array() : readBytes(path, MAX_MEGABYTES);
}

/** Why the file at `path` must be kept, if it must. */
function reasonToKeep(path: string): string | undefined {
  const held = contentAtRisk(path);
  if (!held) return undefined;
  const hashes = recordIn(dirname(path))[basename(path)];
  if (!hashes) return `${path} exists, and playout has no record of writing it`;
  return hashes.includes(sha256(held)) ? undefined : `${path} was edited after playout wrote it`;
}

const refusal = (reason: string): InputError =>
  new InputError(`${reason}: move it, or choose another place with --out`);

function writeAndRecord(path: string, content: string): void {
  const [folder, name, held] = [dirname(path), basename(path), contentAtRisk(path)];
  const record = (hashes: string[]): void => {
    const files = { ...recordIn(folder), [name]: hashes };
    writeWhole(join(folder, RECORD), `${JSON.stringify({ format: FORMAT, files })}\n`, false);
  };
  // If the command is killed between the writes, the record must match either content.
  record([sha256(content), ...(held && !reasonToKeep(path) ? [sha256(held)] : [])]);
  writeWhole(path, content);
  if (held) record([sha256(content)]);
}

/** Throws if `writeOwn` would refuse one of these files. Call it before long work. */
export function checkOwn(paths: string[]): void {
  for (const path of paths) {
    const reason = reasonToKeep(path);
    if (reason) throw refusal(reason);
  }
}

/** Writes a file whose name the command chose and programs rely on, such as grades.csv. */
export function writeOwn(path: string, content: string): void {
  checkOwn([path]);
  writeAndRecord(path, content);
}

/**
 * Writes a page to the file that the user `named`, or else to `usual`. If `usual` must be kept, the
 * page gets the next free name, such as report-2.html. Returns the path that was written.
 */
export function writePage(usual: string, page: string, named?: string): string {
  if (named !== undefined) {
    (resolve(named) === resolve(usual) ? writeAndRecord : writeWhole)(named, page);
    return named;
  }
  const { dir, name, ext } = parse(usual);
  let path = usual;
  for (let n = 2; reasonToKeep(path); n++) path = join(dir, `${name}-${n}${ext}`);
  if (path !== usual) warn(`${reasonToKeep(usual)}, so the new page is ${path}`);
  writeAndRecord(path, page);
  return path;
}

/** For a file that no other content may replace, such as a trained model or a generated level. */
export function checkSame(path: string, content: string): void {
  const held = contentAtRisk(path);
  if (held && sha256(held) !== sha256(content)) throw refusal(`${path} holds something else`);
}
