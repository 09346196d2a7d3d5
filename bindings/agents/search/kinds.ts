// The general agents as an experiment names them.

import { schemasOf } from "../../core/declarations.js";
import type { AgentKind } from "../../core/game.js";
import type { Settings } from "../../core/values.js";
import { moduleSetting } from "../kinds.js";
import { GENERAL_AGENTS } from "./general.js";

/** `defaults` replace those of the agent's parameters. */
export function generalKind(name: string, defaults: Settings = {}): AgentKind {
  const { description, parameters, takesHeuristic } = GENERAL_AGENTS[name];
  const declarations = Object.entries(parameters).map(([key, declaration]) => [
    key,
    { ...declaration, default: defaults[key] ?? declaration.default },
  ]);
  const schemas = schemasOf(Object.fromEntries(declarations));
  if (!takesHeuristic) return { description, parameters: schemas };
  const heuristic = moduleSetting("A module with a heuristic, in place of the game's");
  return { description, parameters: { ...schemas, heuristic } };
}

export const generalKinds = (): Record<string, AgentKind> =>
  Object.fromEntries(Object.keys(GENERAL_AGENTS).map((name) => [name, generalKind(name)]));
