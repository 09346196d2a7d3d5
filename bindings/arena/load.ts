// A user's game on a thread.

import { type Exports, importModule } from "../agents/import.js";
import { UserModule } from "../agents/modules.js";
import type { AgentConfig } from "../core/game.js";
import type { Inputs } from "../core/inputs.js";
import type { Description } from "./description.js";

export interface Loaded<Definition = Exports> {
  /** As a message begins. */
  name: string;
  definition: Definition;
  description: Description;
}

export async function importGame(digest: string, inputs: Inputs): Promise<unknown> {
  const text = `game ${inputs[digest].source}, while loading`;
  return (await importModule(digest, inputs[digest], () => ({ text }))).default;
}

export async function loadGameIn(inputs: Inputs): Promise<Loaded> {
  const digest = Object.keys(inputs).find((key) => inputs[key].game)!;
  return {
    name: `game ${inputs[digest].source}`,
    definition: (await importGame(digest, inputs)) as Exports,
    description: inputs[digest].game as Description,
  };
}

/** One of the game's own agents, if it has that name. */
export function ownAgent(
  { definition, description }: Loaded<object>,
  agent: AgentConfig,
): UserModule | undefined {
  if (!Object.hasOwn(description.agents, agent.name)) return undefined;
  return UserModule.of(
    (definition as { agents: Record<string, Exports> }).agents[agent.name],
    agent,
  );
}
