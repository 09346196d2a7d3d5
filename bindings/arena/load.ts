// A user's game on a thread.

import { type Lineup, loadCode, type Role } from "../agents/load.js";
import { instantiate } from "../agents/transports/module.js";
import type { Exports } from "../agents/transports/transport.js";
import type { UserCode } from "../agents/user-code.js";
import type { Inputs } from "../core/inputs.js";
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

export async function definitionOf(digest: string, inputs: Inputs): Promise<unknown> {
  if (!definitions.has(digest)) {
    const input = inputs[digest];
    definitions.set(digest, (await instantiate(`game ${input.source}`, digest, input)).default);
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
  const within = (exports: Exports): Exports => part(exports.default as Definition) as Exports;
  return loadCode(lineup, digest, { ...role, compilation: AGENTS_COMPILATION, within });
}
