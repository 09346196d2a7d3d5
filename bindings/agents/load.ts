// The one loader of users' agents. An instance belongs to one agent with its parameters, against
// one set of opponents, in one seat of one game of an episode. So it never meets the same chances
// twice, and nothing that it remembers reaches another agent.

import { InputError } from "../core/errors.js";
import type { AgentConfig, Episode, SeatInGame } from "../core/game.js";
import type { Input } from "../core/inputs.js";
import type { Settings } from "../core/values.js";
import { keptInstance } from "./instances.js";
import { isProgram, isWasm } from "./kinds.js";
import { instantiate, moduleTransport } from "./transports/module.js";
import type { Exports, Transport } from "./transports/transport.js";
import { WasmTransport } from "./transports/wasm.js";
import { UserCode } from "./user-code.js";

/** Whose episodes the instance plays in. */
export type Lineup = Pick<Episode<unknown>, "inputs" | "agent"> &
  Partial<Pick<Episode<unknown>, "options" | "seed" | "opponents">>;

export interface Role {
  /** By default the line-up's own agent. */
  agent?: AgentConfig;
  at?: SeatInGame;
  /** Each number is a separate compilation of a module, which the runtime optimises in its own way. */
  compilation?: number;
  /** For an agent that is part of a game's module: finds its functions among the exports. */
  within?: (exports: Exports) => Exports;
}

async function transportFor(digest: string, input: Input, role: Role): Promise<Transport> {
  if (isProgram(input)) {
    const { ProgramTransport } = await import("./transports/program.js");
    return new ProgramTransport(input, role.at?.seat);
  }
  if (isWasm(input)) return new WasmTransport(input);
  const name = `${role.within ? "game" : "agent"} ${input.source}`;
  const exports = await instantiate(name, digest, input, role.compilation);
  return moduleTransport(role.within?.(exports) ?? exports);
}

function parametersFor({ parameters }: AgentConfig, digest: string, input: Input): Settings {
  // A program declares nothing, and takes whatever it is given.
  const names = isProgram(input)
    ? Object.keys(parameters).filter((name) => parameters[name] !== digest)
    : Object.keys(input.parameters ?? {});
  return Object.fromEntries(names.map((name) => [name, parameters[name]]));
}

/** `digest` names the code among the line-up's inputs. */
export function loadCode(lineup: Lineup, digest: unknown, role: Role = {}): Promise<UserCode> {
  const { inputs, options, seed, opponents } = lineup;
  const { agent = lineup.agent, at, within } = role;
  const key = String(digest);
  if (!Object.hasOwn(inputs, key)) throw new InputError("the agent module needs a file");
  const input = inputs[key];
  const compilation = isProgram(input) ? 0 : role.compilation;
  return keptInstance(
    JSON.stringify([lineup.agent, opponents, options, seed]),
    JSON.stringify([key, agent, at, compilation]),
    async () => {
      const transport = await transportFor(key, input, role);
      const parameters = within ? { ...agent.parameters } : parametersFor(agent, key, input);
      const name = within ? agent.name : input.source;
      return new UserCode(name, transport, Object.freeze(parameters), agent, at);
    },
  );
}
