import * as z from "zod/mini";
import type { Evaluator, Policy, SearchLimits, SearchPolicy, Ties } from "../kernel/types.js";
import type { AgentKind, AgentConfig } from "../../../core/game.js";
import { MODULE_AGENT, moduleAgent, moduleSetting } from "../../../agents/kinds.js";
import { fileSetting, type Schemas, setting, wholeNumber } from "../../../core/settings.js";
import { MOVES } from "../rules/board.js";
import { BUILT_IN } from "./heuristic.js";

export const DEFAULT_ALPHA = 0.5;

const ALPHA = { error: "a number from 0 to 1 with at most three decimals" };
export const alphaSchema = z.number(ALPHA).check(
  z.gte(0, ALPHA),
  z.lte(1, ALPHA),
  z.refine((alpha) => Math.round(alpha * 1000) / 1000 === alpha, ALPHA),
);

const TIES = { error: '"random" or an order of the letters u, d, r and l' };
const tiesSchema = z.string(TIES).check(z.regex(/^(random|(?!.*(.).*\2)[udrl]{4})$/, TIES));
const ties = setting(tiesSchema, "udrl", "The order of preference among equal moves, or random");

const DEPTH = { error: '"auto" or a whole number from 1 to 10' };
const depthSchema = z.literal(["auto", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10], DEPTH);
const CUTOFF = { error: "a chance from 0 to 1" };
const cutoffSchema = z.number(CUTOFF).check(z.gte(0, CUTOFF), z.lte(1, CUTOFF));

const DOWNGRADE = { error: "0 for never, or a tile from 1024 to 65536" };
const downgradeSchema = z.literal([0, 1024, 2048, 4096, 8192, 16384, 32768, 65536], DOWNGRADE);

export function searchSettings(depth: SearchLimits["depth"]): Schemas<SearchLimits> {
  return {
    depth: setting<SearchLimits["depth"]>(
      depthSchema,
      depth,
      "Its own moves to look ahead, or auto to fit the board",
    ),
    positions: setting(wholeNumber(1, 1e9), 100_000, "With depth=auto, about the most for a move"),
    cutoff: setting(
      cutoffSchema,
      0.0001,
      "A position less likely than this is searched no further",
    ),
  };
}

export const agents: Record<string, AgentKind> = {
  random: { description: "Plays any legal move, each as likely as the next", parameters: {} },
  greedy: {
    description: "Plays the move that leaves the best board by hα = (1 − α)·h0 + α·h1",
    parameters: {
      alpha: setting(alphaSchema, DEFAULT_ALPHA, "The weight of h1, the number of empty cells"),
      ties,
    },
  },
  expectimax: {
    description: "Looks several moves ahead, over all the tiles that may appear",
    parameters: {
      ...searchSettings("auto"),
      heuristic: moduleSetting("A module with your own heuristic"),
    },
  },
  montecarlo: {
    description: "Plays the move after which random games to the end score most",
    parameters: {
      playouts: setting(wholeNumber(1, 1e6), 100, "The random games for each legal move"),
    },
  },
  ntuple: {
    description: "Plays by a network from `playout 2048 train`, with search if the depth is over 1",
    needsFile: true,
    parameters: {
      weights: fileSetting(".weights", "The network"),
      ...searchSettings(1),
      downgrade: setting<number>(
        downgradeSchema,
        0,
        "From this tile on, it sees the large tiles halved",
      ),
    },
  },
  module: moduleAgent("Your own move chooser, or greedy play by your own heuristic", { ties }),
};

function tiesOf({ parameters }: AgentConfig): Ties {
  const order = String(parameters.ties ?? "udrl");
  const moveOf = (letter: string): number => MOVES.findIndex((move) => move.startsWith(letter));
  return order === "random" ? order : [...order].map(moveOf);
}

export function searchPolicyOf(agent: AgentConfig, evaluator: Evaluator): SearchPolicy {
  // A module plays greedily. If it has a `depth` or the like, that is a parameter of its own.
  const { name, parameters } = agent;
  const limits = name === MODULE_AGENT ? {} : (parameters as Partial<SearchLimits>);
  const { depth = 1, positions = 0, cutoff = 0 } = limits;
  const downgrade = name === "ntuple" ? Number(parameters.downgrade ?? 0) : 0;
  return { evaluator, search: { depth, positions, cutoff }, downgrade, ties: tiesOf(agent) };
}

/** `evaluator` is the one in the agent's file, if it names one. */
export function policyOf(agent: AgentConfig, evaluator: Evaluator = BUILT_IN): Policy {
  const { name, parameters } = agent;
  if (name === "random") return { greedy: false, alpha: 0, ties: "random" };
  const ties = tiesOf(agent);
  if (name === "greedy") return { greedy: true, alpha: Number(parameters.alpha), ties };
  if (name === "montecarlo") return { playouts: Number(parameters.playouts), ties };
  return searchPolicyOf(agent, evaluator);
}
