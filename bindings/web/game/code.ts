// A game's or an agent's code: fetched on the page, and imported where the game is played.

import { InputError, quote } from "../../core/errors.js";
import { describeThrown, SCRIPT_NAME } from "../../core/thrown.js";
import { isRecord } from "../../core/values.js";

/** A module's text or a compiled game's bytes, and the address that its imports are relative to. */
export interface Code {
  name: string;
  content: string | Uint8Array;
  base: string;
}

/** All that a module needs of `playout` to define a game. */
const PLAYOUT = "data:text/javascript,export const defineGame = (game) => game";
const SPECIFIER = /(\b(?:from|import)\s*\(?\s*)(["'])(playout(?:\/play)?|\.{0,2}\/[^"'\s]*)\2/g;

/** Each `instance` runs the module's top level anew. */
export async function importCode(
  { name, content, base }: Code,
  instance = 0,
): Promise<Record<string, unknown>> {
  const resolve = (_: string, before: string, __: string, specifier: string): string =>
    before + JSON.stringify(specifier.startsWith("playout") ? PLAYOUT : new URL(specifier, base));
  const text = `${String(content).replace(SPECIFIER, resolve)}\n//# sourceURL=${SCRIPT_NAME}-${instance}`;
  const url = `data:text/javascript,${encodeURIComponent(text)}`;
  try {
    const exports = await import(/* @vite-ignore */ /* webpackIgnore: true */ url);
    return { ...(isRecord(exports.default) && exports.default), ...exports };
  } catch (thrown) {
    if (thrown instanceof SyntaxError && /^\s*</.test(text))
      throw new InputError(`${quote(name)} is not a module: it is a web page`);
    if (thrown instanceof SyntaxError && /\.m?ts$/.test(name))
      throw new InputError(`${name} is TypeScript, which a browser cannot run: compile it first`);
    // A failed import quotes the importer's address, which here is its whole text.
    const problem = describeThrown(thrown).replace(/data:text\/javascript\S*/g, name);
    throw new InputError(`${name}, while loading: it ${problem}`);
  }
}
