// A user's game on a thread.

import { isProgram, isWasm } from "../agents/kinds.js";
import { type Lineup, loadCode, type Role } from "../agents/load.js";
import { searchLinked } from "../agents/search/linked.js";
import { instantiate } from "../agents/transports/module.js";
import type { Exports } from "../agents/transports/transport.js";
import type { UserCode } from "../agents/user-code.js";
import { watcher } from "../agents/watch.js";
import { InputError, within } from "../core/errors.js";
import { describeThrown } from "../core/thrown.js";
import type { Input, Inputs } from "../core/inputs.js";
import { compiledRules } from "../rules/compiled/definition.js";
import type { Description } from "./description.js";

export interface Loaded<Definition = Exports> {
  /** As a message begins. */
  name: string;
  digest: string;
  definition: Definition;
  description: Description;
}

/** The rules have one instance on a thread, which lets the runtime treat its top level as constants. */
const definitions = new Map<string, unknown>();
const AGENTS_COMPILATION = 1;

function compiledIn(name: string, { files }: Input): unknown {
  watcher.enter(() => ({ text: `${name}, while loading` }), true);
  try {
    return within(name, () => compiledRules(files[0].bytes as BufferSource, searchLinked));
  } catch (thrown) {
    throw thrown instanceof InputError
      ? thrown
      : new InputError(`${name}, while loading: it ${describeThrown(thrown)}`);
  } finally {
    watcher.leave();
  }
}

export async function definitionOf(digest: string, inputs: Inputs): Promise<unknown> {
  if (!definitions.has(digest)) {
    const input = inputs[digest];
    if (isProgram(input)) return input;
    const name = `game ${input.source}`;
    const definition = isWasm(input)
      ? compiledIn(name, input)
      : (await instantiate(name, digest, input)).default;
    definitions.set(digest, definition);
  }
  return definitions.get(digest);
}

export async function loadGameIn<Definition = Exports>(
  inputs: Inputs,
): Promise<Loaded<Definition>> {
  const digest = Object.keys(inputs).find((key) => inputs[key].game)!;
  return {
    name: `game ${inputs[digest].source}`,
    digest,
    definition: (await definitionOf(digest, inputs)) as Definition,
    description: inputs[digest].game as Description,
  };
}

/** Code of the game's that plays for an agent. Like any agent, it gets an instance of its own. */
export function loadPartOf<Definition>(
  { digest }: Loaded<Definition>,
  lineup: Lineup,
  role: Role,
  part: (definition: Definition) => object,
): Promise<UserCode> {
  const partOf = (exports: Exports): Exports => part(exports.default as Definition) as Exports;
  return loadCode(lineup, digest, { ...role, compilation: AGENTS_COMPILATION, within: partOf });
}
