// Runs the top level of a user's module, from its bytes.

import { quote } from "../core/errors.js";
import type { Input } from "../core/inputs.js";
import { isRecord } from "../core/settings.js";
import { faultAt, type Place, watcher } from "./watch.js";

export type Exports = Record<string, unknown>;

/** Stands for `playout` where a module takes only this from it, so that it brings nothing along. */
export const DEFINE_GAME = "data:text/javascript,export const defineGame = (game) => game";
const IMPORT_OF_DEFINE_GAME = /(?<=\bimport\s*\{\s*defineGame\s*\}\s*from\s*["'])playout(?=["'])/;

/** What a stack trace calls a module, in place of a URL that holds all of it. */
const SCRIPT_NAME = "user-module-";
/** A bundle has no lines to speak of. */
const BUNDLE_START = "globalThis.require ??=";

/** Thrown in place of ending the thread. */
export class ExitCall extends Error {}

export function describeThrown(thrown: unknown): string {
  if (thrown instanceof ExitCall) return `called ${thrown.message}`;
  const text = thrown instanceof Error ? `${thrown.name}: ${thrown.message}` : quote(thrown);
  if (text.endsWith("Invalid URL"))
    return `threw ${text} (a module has no folder: import its data)`;
  const line = new RegExp(`${SCRIPT_NAME}\\d+:(\\d+)`).exec((thrown as Error)?.stack ?? "")?.[1];
  // A message about an import quotes the importer's URL, which here is its whole code.
  return `threw ${text.replace(/data:text\/javascript\S+/g, "the module").slice(0, 500)}${line ? ` (line ${line})` : ""}`;
}

async function evaluate({ source, files }: Input, instance: number): Promise<Exports> {
  const text = new TextDecoder().decode(files[0].bytes);
  const name = text.startsWith(BUNDLE_START) ? "bundle-" : SCRIPT_NAME;
  const code = `${text.replace(IMPORT_OF_DEFINE_GAME, () => DEFINE_GAME)}\n//# sourceURL=${name}${instance}`;
  // CommonJS code looks for its files here.
  if (globalThis.process) {
    const __dirname = process.getBuiltinModule("path").dirname(source);
    Object.assign(globalThis, { __dirname, __filename: source });
  }
  // Node imports no blob, and Bun no long data URL.
  const url = globalThis.process?.versions.bun
    ? URL.createObjectURL(new Blob([code], { type: "text/javascript" }))
    : `data:text/javascript,${encodeURIComponent(code)}`;
  const namespace = await import(/* @vite-ignore */ /* webpackIgnore: true */ url);
  // A CommonJS module's exports arrive as its default.
  return { ...(isRecord(namespace.default) && namespace.default), ...namespace };
}

const imported = new Map<string, Promise<Exports>>();

/** Each thread runs a module once, and again for each further `instance`. */
export async function importModule(
  digest: string,
  input: Input,
  place: () => Place,
  instance = 0,
): Promise<Exports> {
  const key = `${digest} ${instance}`;
  watcher.enter(place);
  try {
    if (!imported.has(key)) imported.set(key, evaluate(input, instance));
    return await imported.get(key)!;
  } catch (thrown) {
    throw faultAt(place(), `it ${describeThrown(thrown)}`);
  } finally {
    watcher.leave();
  }
}
