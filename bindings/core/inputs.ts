// Files that a game or an agent reads. They are part of an experiment by content, not by path:
// a setting that names files is replaced by their digest, which is the key to them in `Inputs`.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Declarations } from "./declarations.js";
import { InputError, quote } from "./errors.js";
import type { Settings } from "./values.js";

export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

export interface Input {
  /** The setting as the user wrote it. */
  source: string;
  files: InputFile[];
  /** A module as a function that makes an instance of it. It is made from the file, and not stored. */
  factory?: string;
  /** What a module declares. It is kept with the run, which can then be read without running code. */
  parameters?: Declarations;
  /** Likewise, if it is a user's game. */
  game?: unknown;
  /** What a game's `share` made of the files, which are then left out. */
  shared?: unknown;
}

export type Inputs = Record<string, Input>;

/** The files that paths `a|b` name. In a folder, those with this ending. */
export type FileReader = (source: string, ending: string) => InputFile[] | Promise<InputFile[]>;

const encoder = new TextEncoder();
const asBytes = (content: string | Uint8Array): Uint8Array =>
  typeof content === "string" ? encoder.encode(content) : content;

/** The first 128 bits of SHA-256. */
export function hashOf(content: string | Uint8Array): string {
  return bytesToHex(sha256(asBytes(content))).slice(0, 32);
}

const notPassed: FileReader = (name) => {
  throw new InputError(`${quote(name)} is not among the files passed to run()`);
};

export function filesInMemory(
  files: Record<string, string | Uint8Array>,
  otherwise: FileReader = notPassed,
): FileReader {
  return async (source, ending) => {
    const read = (name: string): ReturnType<FileReader> =>
      Object.hasOwn(files, name)
        ? [{ name, bytes: asBytes(files[name]) }]
        : otherwise(name, ending);
    return (
      await Promise.all(
        (source.startsWith("exec:") ? [source] : source.split("|")).map(async (name) => read(name)),
      )
    ).flat();
  };
}

export function digestOf(files: InputFile[]): string {
  return `content-${hashOf(files.map(({ name, bytes }) => name + hashOf(bytes)).join("\n"))}`;
}

/** The settings as they were written, with paths in place of digests. */
export function withSources(settings: Settings, inputs: Inputs): Settings {
  return Object.fromEntries(
    Object.entries(settings).map(([name, value]) => [name, inputs[`${value}`]?.source ?? value]),
  );
}

/** A worker meets the same files in every shard, and reads them once. */
export function lastResult<Result>(): (digest: string, read: () => Result) => Result {
  let last: { digest: string; result: Result } | undefined;
  return (digest, read) =>
    (last = last?.digest === digest ? last : { digest, result: read() }).result;
}
