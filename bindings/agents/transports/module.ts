// A user's JavaScript module, of which each instance runs the top level anew.

import type { Input } from "../../core/inputs.js";
import { isRecord } from "../../core/values.js";
import { describeThrown, SCRIPT_NAME } from "../../core/thrown.js";
import { CODE_FILES } from "../kinds.js";
import { faultAt, watcher } from "../watch.js";
import { hostFor, type ModuleHost } from "./module-host.js";
import type { Exports, Transport } from "./transport.js";
import { checkUnchanged, dataOf } from "./unchanged.js";

type Factory = (host: ModuleHost) => Promise<Exports>;

const factories = new Map<string, Promise<Factory>>();

const isBundle = ({ files }: Input): boolean => files[0].name === CODE_FILES.module;

async function compile(input: Input, compilation: number): Promise<Factory> {
  // A bundle's lines mean nothing to its author.
  const name = isBundle(input) ? "bundle" : SCRIPT_NAME;
  const code = `${input.factory}\n//# sourceURL=${name}-${compilation}`;
  // Node imports no blob, and Bun no long data URL.
  const url = globalThis.process?.versions.bun
    ? URL.createObjectURL(new Blob([code], { type: "text/javascript" }))
    : `data:text/javascript,${encodeURIComponent(code)}`;
  return (await import(/* @vite-ignore */ /* webpackIgnore: true */ url)).default;
}

/**
 * Runs the module's top level. `name` begins the message about a fault. Instances with the same
 * `compilation` share their optimised machine code, and nothing else.
 */
export async function instantiate(
  name: string,
  digest: string,
  input: Input,
  compilation = 0,
): Promise<Exports> {
  const place = { text: `${name}, while loading`, isStartUp: true };
  const key = `${digest} ${compilation}`;
  if (globalThis.process && isBundle(input)) checkUnchanged(name, dataOf(input.factory!));
  watcher.enter(() => place, true);
  try {
    if (!factories.has(key)) factories.set(key, compile(input, compilation));
    const exports = await (await factories.get(key)!)(hostFor(input.source, isBundle(input)));
    // A CommonJS module's exports arrive as its default.
    return { ...(isRecord(exports.default) && exports.default), ...exports };
  } catch (thrown) {
    throw faultAt(place, describeThrown(thrown));
  } finally {
    watcher.leave();
  }
}

export function moduleTransport(exports: Exports): Transport {
  type Exported = (argument: unknown, second: unknown) => unknown;
  return {
    kind: "module",
    exports,
    call: (name, argument, second) => (exports[name] as Exported)(argument, second),
  };
}
