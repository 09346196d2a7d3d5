// The general agents, which can play any rules.

import { InputError } from "../../core/errors.js";
import { below, type Random } from "../../core/random.js";
import type { Declaration } from "../../core/types.js";
import type { Settings } from "../../core/values.js";
import type { Heuristic, Move, Rules, State } from "../../rules/rules.js";
import type { Agent, AgentTurn, Choice } from "../agent.js";
import { minimaxBy } from "./heuristic.js";
import { mcts } from "./mcts.js";
import { minimax } from "./minimax.js";
import { monteCarlo } from "./montecarlo.js";
import type { Decision, Found } from "./search.js";

type Numbers = Record<string, number>;
type Search = (decision: Decision, given: Numbers, heuristic?: Heuristic) => Found | Promise<Found>;

interface GeneralAgent {
  description: string;
  parameters: Record<string, Declaration>;
  /** Whether a user's module can replace the game's heuristic. */
  takesHeuristic?: true;
  search?: Search;
}

function count(fallback: number, max: number, description: string): Declaration {
  return { default: fallback, min: 1, max, integer: true, description };
}

const SAMPLES = count(60, 100_000, "Outcomes or hidden states to average over");

const toDepth: Search = (decision, { depth = 1, samples = +SAMPLES.default }, heuristic) =>
  heuristic ? minimaxBy(heuristic, decision, depth, samples) : minimax(decision, depth, samples);

export const GENERAL_AGENTS: Record<string, GeneralAgent> = {
  random: { description: "Plays any legal move, each as likely as the next", parameters: {} },
  greedy: {
    description: "Plays the move that leaves the best position",
    parameters: { samples: SAMPLES },
    takesHeuristic: true,
    search: toDepth,
  },
  minimax: {
    description: "Alpha-beta search, with the expectation over chance",
    parameters: { depth: count(4, 100, "Moves to look ahead, of any seat"), samples: SAMPLES },
    takesHeuristic: true,
    search: toDepth,
  },
  montecarlo: {
    description: "Plays the move that does best in random games",
    parameters: { playouts: count(50, 1e7, "Random games for each legal move") },
    search: (decision, { playouts }) => monteCarlo(decision, playouts),
  },
  mcts: {
    description: "Monte Carlo tree search with UCT",
    parameters: {
      iterations: count(500, 1e6, "Random games for each decision"),
      exploration: {
        default: 1,
        min: 0,
        max: 10,
        description: "UCT's constant, for scores that span 1",
      },
    },
    search: (decision, { iterations, exploration }) => mcts(decision, iterations, exploration),
  },
};

export const RANDOM_AGENT: Agent = {
  move: ({ legal, random }) => legal[below(legal.length, random)],
  assess: (turn) => ({
    move: RANDOM_AGENT.move(turn),
    values: Array.from(turn.legal, (move) => ({ move, value: 0 })),
  }),
};

/** `name` is one of `GENERAL_AGENTS`, and `parameters` are complete. */
export function generalAgent(
  rules: Rules,
  name: string,
  parameters: Settings,
  heuristic = rules.heuristic,
): Agent {
  const { search } = GENERAL_AGENTS[name];
  if (!search) return RANDOM_AGENT;
  if (!rules.canSearch) {
    throw new InputError(
      `the game has view but no sample(view, random), so ${name} could only search by cheating`,
    );
  }

  function find(turn: AgentTurn, wantsValues: boolean): Found | Promise<Found> {
    const { state: view, legal, seat, random } = turn;
    const world = rules.hidden
      ? (given: Random): State => rules.sample(view, given)
      : (): State => view;
    const decision = { rules, seat, legal, world, random, wantsValues };
    return search!(decision, parameters as Numbers, heuristic);
  }

  return {
    move(turn): Move | Promise<Move> {
      const { legal } = turn;
      if (legal.length === 1) return legal[0];
      const found = find(turn, false);
      return found instanceof Promise ? found.then(({ best }) => legal[best]) : legal[found.best];
    },
    async assess(turn): Promise<Choice> {
      const { legal } = turn;
      const { best, values } = await find(turn, true);
      const valued = Array.from(legal, (move, i) => ({ move, value: values[i] }));
      return { move: legal[best], values: valued };
    },
  };
}
