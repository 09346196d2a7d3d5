// A program's command, as it is typed and as a run keeps it.

import { InputError, quote } from "../../core/errors.js";
import { hashOf, type Input } from "../../core/inputs.js";

/** What a program's input file holds, as JSON. */
export interface Command {
  words: string[];
  /** By path, the hashes of the scripts or the executable that the words name. A run keeps no copy. */
  files: Record<string, string>;
}

/** The words of a program's command, if its files are still those that the run began with. */
export function wordsOf({ source, files }: Input, kind: "agent" | "game"): string[] {
  if (!globalThis.process) throw new InputError("a program can only be run from Node");
  const { existsSync, readFileSync } = process.getBuiltinModule("fs");
  const command: Command = JSON.parse(new TextDecoder().decode(files[0].bytes));
  for (const [path, hash] of Object.entries(command.files)) {
    if (!existsSync(path)) throw new InputError(`${kind} ${source}: there is no ${path} here`);
    if (hashOf(readFileSync(path)) === hash) continue;
    throw new InputError(`${kind} ${source}: ${path} has changed since the run began`);
  }
  return command.words;
}

/**
 * Splits a command into arguments as a shell would, but expands nothing. A backslash only escapes
 * a quote or a space, so that Windows paths stay whole.
 */
export function splitCommand(text: string): string[] {
  const part = /"((?:\\"|[^"])*)"|'([^']*)'|\\(["' ])/g;
  const word = new RegExp(`(?:${part.source}|[^\\s"'])+`, "g");
  if (text.replace(word, "").trim()) {
    throw new InputError(`the command ${quote(text)} has a quote that is not closed`);
  }
  const unquote = (_: string, double?: string, single?: string, escaped?: string): string =>
    double?.replaceAll('\\"', '"') ?? single ?? escaped!;
  const words = (text.match(word) ?? []).map((each) => each.replace(part, unquote));
  if (words.length === 0) throw new InputError("the command is empty");
  return words;
}
