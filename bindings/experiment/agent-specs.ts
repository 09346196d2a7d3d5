// The text by which users name an agent: `name:key=value`, a module's path or a command.

import { MODULE_AGENT, PROGRAM_PREFIX } from "../agents/kinds.js";
import { InputError, quote, within } from "../core/errors.js";
import { formatPairs, isRecord, parsePairs, type Settings } from "../core/values.js";

/** A module's path, which may hold colons of its own, and its parameters. */
export const MODULE_SPEC: RegExp = /^([^=]*?\.(?:[cm]?[jt]s|wasm))(?::(.*))?$/;
/** A program's command, and its parameters. */
export const PROGRAM_SPEC: RegExp = /^(exec:.*?)(?::([\w.-]+=[^\s"']*))?$/s;

/** Likewise for a referee's agent, if a space or a slash shows that it is no name. */
const COMMAND_SPEC = /^([^:]*(?:[^:\s]\s+[^:\s]|:?[/\\]).*?)(?::([\w.-]+=[^\s"']*))?$/s;

export const isProgramName = (name: unknown): boolean => String(name).startsWith(PROGRAM_PREFIX);

type Parts = [name: unknown, parameters: [string, unknown][]];

export function splitSpec(spec: unknown): Parts {
  if (typeof spec === "string") {
    const [name, ...rest] =
      [PROGRAM_SPEC, MODULE_SPEC, COMMAND_SPEC]
        .map((form) => form.exec(spec.trim()))
        .find(Boolean)
        ?.slice(1) ?? spec.split(":");
    return [name, within(`agent ${quote(spec)}`, () => parsePairs(rest.join(":")))];
  }
  const entries = isRecord(spec) ? Object.entries(spec) : [];
  const name = entries.find(([key]) => key.trim().toLowerCase() === "name");
  if (name) return [name[1], entries.filter((entry) => entry !== name)];
  throw new InputError(`an agent is a string or an object with a name, not ${quote(spec)}`);
}

/** A referee's agent is a command, with no need for `exec:`. */
export function asProgram(spec: unknown): unknown {
  const withPrefix = (name: unknown): string =>
    (isProgramName(name) ? "" : PROGRAM_PREFIX) + String(name).trim();
  if (isRecord(spec) && "name" in spec) return { ...spec, name: withPrefix(spec.name) };
  return typeof spec === "string" ? withPrefix(spec.trim()) : spec;
}

/** A path in place of a name is short for `module:file=PATH`. */
export function spellOut([name, parameters]: Parts): Parts {
  if (isProgramName(name) || MODULE_SPEC.test(String(name)))
    return [MODULE_AGENT, [["file", name], ...parameters]];
  if (!/[/\\]|\.[a-z]+$/.test(String(name))) return [name, parameters];
  if (String(name).includes("="))
    throw new InputError(`a module's path cannot hold "=": ${quote(name)}`);
  throw new InputError(
    `an agent's module ends in .js or .ts, and ${quote(name)} does not (a program is exec:COMMAND)`,
  );
}

export type Entries = Parts[1];

export function formatSpec(name: string, parameters: Settings): string {
  const { file, ...rest } = parameters;
  const isShort = isProgramName(file) || MODULE_SPEC.test(`${file}`);
  if (name === MODULE_AGENT && isShort) return formatSpec(`${file}`, rest);
  return Object.keys(parameters).length > 0 ? `${name}:${formatPairs(parameters)}` : name;
}
