// The general agents as an experiment names them.

import { schemasOf } from "../../core/declarations.js";
import type { AgentKind } from "../../core/game.js";
import type { Settings } from "../../core/values.js";
import { moduleSetting } from "../kinds.js";
import { GENERAL_AGENTS } from "./general.js";

/** Of the agents, and of their parameters. */
const DESCRIPTIONS: Record<string, string> = {
  random: "Plays any legal move, each as likely as the next",
  greedy: "Plays the move that leaves the best position",
  minimax: "Alpha-beta search, with the expectation over chance",
  montecarlo: "Plays the move that does best in random games",
  mcts: "Monte Carlo tree search with UCT",
  depth: "Moves to look ahead, of any seat",
  samples: "Outcomes or hidden states to average over",
  playouts: "Random games for each legal move",
  iterations: "Random games for each decision",
  exploration: "UCT's constant, for scores that span 1",
  rollout: "Moves after which a random game is cut off",
  careful: "Random games take a win in one and give none away, as they always do with ms",
  ms: "Milliseconds for each move, in place of the count",
};

/** `defaults` replace those of the agent's parameters. */
export function generalKind(name: string, defaults: Settings = {}): AgentKind {
  const { parameters } = GENERAL_AGENTS[name];
  const description = DESCRIPTIONS[name];
  const declarations = Object.entries(parameters).map(([key, declaration]) => [
    key,
    {
      ...declaration,
      description: DESCRIPTIONS[key],
      default: defaults[key] ?? declaration.default,
    },
  ]);
  const schemas = schemasOf(Object.fromEntries(declarations));
  if (name !== "greedy" && name !== "minimax") return { description, parameters: schemas };
  const heuristic = moduleSetting("A module with a heuristic, in place of the game's");
  return { description, parameters: { ...schemas, heuristic } };
}

export const generalKinds = (): Record<string, AgentKind> =>
  Object.fromEntries(Object.keys(GENERAL_AGENTS).map((name) => [name, generalKind(name)]));
