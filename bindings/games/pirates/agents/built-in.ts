import type { SearchSettings } from "../kernel/engine.js";
import type { AgentKind, AgentConfig } from "../../../core/game.js";
import { moduleAgent } from "../../../agents/kinds.js";
import { setting, wholeNumber, yesOrNo } from "../../../core/settings.js";

export const spyglass = setting(
  wholeNumber(1, 2),
  1,
  "1 shows the 8 neighbours; 2 shows the 12 cells within two straight steps",
);
export const bound = setting(yesOrNo, false, "Cut off branches that cannot beat the best path");

export const agents: Record<string, AgentKind> = {
  astar: { description: "A* with the Chebyshev distance", parameters: { spyglass } },
  backtracking: { description: "Depth-first search", parameters: { spyglass, bound } },
  explorer: {
    description: "Walks the map, knowing only what it has seen",
    parameters: { spyglass },
  },
  module: moduleAgent("Your own solver, checked for legal and shortest paths", { spyglass }),
};

export const ASTAR: SearchSettings = { algorithm: "astar", spyglass: 1, bound: false };
export const BACKTRACKING: SearchSettings = { ...ASTAR, algorithm: "backtracking" };

/** The kernel's search that an agent stands for, if it is one. */
export function searchOf({ name, parameters }: AgentConfig): SearchSettings | undefined {
  if (name !== "astar" && name !== "backtracking") return undefined;
  return {
    algorithm: name,
    spyglass: Number(parameters.spyglass),
    bound: parameters.bound === true,
  };
}
