import { InputError, quote } from "../core/errors.js";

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
