// How an experiment names users' code: as a module, a WASM file or a program.

import type * as z from "zod/mini";
import type { AgentConfig, AgentKind, Game } from "../core/game.js";
import type { Input, Inputs } from "../core/inputs.js";
import { type Settings } from "../core/values.js";
import { fileSetting, fileSettings, type Schemas } from "../core/settings.js";

/** The kind of agent that a bare path stands for. */
export const MODULE_AGENT = "module";

/** Asks a `FileReader` for code: JavaScript with all that it imports, WASM or a command. */
export const MODULE_ENDING = ".js";
export const PROGRAM_PREFIX = "exec:";

/** The name of the only file of such an input. */
export const CODE_FILES = { module: "module.js", wasm: "module.wasm", program: "program.json" };

export const isProgram = ({ source, files }: Input): boolean =>
  source.startsWith(PROGRAM_PREFIX) && files[0].name === CODE_FILES.program;
export const isWasm = ({ source }: Pick<Input, "source">): boolean =>
  /\.(wasm|as\.ts)$/i.test(source);

export function moduleSetting(description: string): z.ZodMiniType<string> {
  return fileSetting(MODULE_ENDING, description);
}

export function moduleAgent(description: string, parameters: Schemas<Settings> = {}): AgentKind {
  const file = moduleSetting("The module's path");
  return { description, parameters: { file, ...parameters }, needsFile: true };
}

/** The name of the parameter by which this kind of agent takes a module, if it takes one. */
export function moduleParameter({ parameters }: AgentKind): string | undefined {
  return Object.keys(parameters).find((key) => fileSettings.get(parameters[key]) === MODULE_ENDING);
}

/** The module, WASM file or program that an agent names, if it names one. */
export function moduleOf(
  game: Game,
  { name, parameters }: AgentConfig,
  inputs: Inputs,
): Input | undefined {
  return inputs[String(parameters[moduleParameter(game.agents[name]) ?? ""])];
}

export function runsUsersCode(game: Pick<Game, "agents" | "source">, agent: AgentConfig): boolean {
  const name = moduleParameter(game.agents[agent.name]);
  return Boolean(game.source || (name && agent.parameters[name]));
}
