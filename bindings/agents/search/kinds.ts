// The agents that can play any rules. Their budgets are counts, never time, so that rows repeat.

import * as z from "zod/mini";
import type { AgentKind } from "../../core/game.js";
import { setting, wholeNumber } from "../../core/settings.js";
import { moduleSetting } from "../modules.js";

export const DEFAULT_SAMPLES = 60;

const EXPLORATION = { error: "a number from 0 to 10" };
const explorationSchema = z
  .number(EXPLORATION)
  .check(z.gte(0, EXPLORATION), z.lte(10, EXPLORATION));

const evaluation = {
  heuristic: moduleSetting("A module with a heuristic, in place of the game's or of final scores"),
  samples: setting(
    wholeNumber(1, 100_000),
    DEFAULT_SAMPLES,
    "Outcomes or hidden states to average over",
  ),
};

export const GENERAL_AGENTS: Record<string, AgentKind> = {
  random: { description: "Plays any legal move, each as likely as the next", parameters: {} },
  greedy: { description: "Plays the move that leaves the best position", parameters: evaluation },
  minimax: {
    description: "Alpha-beta search, with the expectation over chance",
    parameters: {
      depth: setting(wholeNumber(1, 100), 4, "Moves to look ahead, of any seat"),
      ...evaluation,
    },
  },
  montecarlo: {
    description: "Plays the move that does best in random games",
    parameters: { playouts: setting(wholeNumber(1, 1e7), 50, "Random games for each legal move") },
  },
  mcts: {
    description: "Monte Carlo tree search with UCT",
    parameters: {
      iterations: setting(wholeNumber(1, 1e6), 500, "Random games for each decision"),
      exploration: setting(explorationSchema, 1, "UCT's constant, for scores that span 1"),
    },
  },
};
