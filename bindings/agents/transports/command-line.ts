// A program's command, as it is typed and as a run keeps it.

import { InputError, quote } from "../../core/errors.js";
import type { Input } from "../../core/inputs.js";
import { checkUnchanged, type Hashes } from "./unchanged.js";

/** What a program's input file holds, as JSON. */
export interface Command {
  words: string[];
  /** The scripts or the executable that the words name. */
  files: Hashes;
}

/** The words of a program's command, if its files are still those that the run began with. */
export function wordsOf({ source, files }: Input, kind: "agent" | "game"): string[] {
  if (!globalThis.process) throw new InputError("a program can only be run from Node");
  const command: Command = JSON.parse(new TextDecoder().decode(files[0].bytes));
  checkUnchanged(`${kind} ${source}`, command.files);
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

export function shellWord(word: string): string {
  return /^[\w./:=,%-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
