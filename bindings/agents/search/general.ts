// The general agents, which can play any rules.

import { InputError } from "../../core/errors.js";
import { below } from "../../core/random.js";
import type { Declaration } from "../../core/types.js";
import type { Settings } from "../../core/values.js";
import type { Move, Rules } from "../../rules/rules.js";
import type { Agent, AgentTurn, Choice } from "../agent.js";
import { now } from "../watch.js";
import {
  BY_CLOCK,
  CAREFUL_MCTS,
  type Found,
  MCTS,
  MINIMAX,
  MONTE_CARLO,
  type Plan,
} from "./kernel.js";
import { search } from "./search.js";

/** Their descriptions are in kinds.ts, which `playout/play` does without. */
interface GeneralAgent {
  parameters: Record<string, Declaration>;
  plan?(parameters: Record<string, number>): Plan;
}

function count(fallback: number, max: number, min = 1): Declaration {
  return { default: fallback, min, max, integer: true };
}

const MAX_DEPTH = 100;
/** Under a clock, a search stops when it has used this share of its time. */
const CLOCK_SHARE = 0.7;

const samples = count(60, 100_000);
const rollout = count(1000, 1e6, 0);
const ms = { default: 0, min: 0, max: 3.6e6 };

export const GENERAL_AGENTS: Record<string, GeneralAgent> = {
  random: { parameters: {} },
  greedy: {
    parameters: { samples },
    plan: (given) => [MINIMAX, 1, given.samples ?? samples.default, 0],
  },
  minimax: {
    parameters: { depth: count(4, MAX_DEPTH), ms, samples },
    plan: (given) => [MINIMAX, given.ms ? BY_CLOCK : given.depth, given.samples, 0],
  },
  montecarlo: {
    parameters: { playouts: count(50, 1e7), rollout },
    plan: (given) => [MONTE_CARLO, given.playouts, 0, given.rollout],
  },
  mcts: {
    parameters: {
      iterations: count(500, 1e7),
      ms,
      exploration: { default: 1, min: 0, max: 10 },
      rollout,
      careful: { default: false },
    },
    plan: (given) => [
      given.careful || given.ms ? CAREFUL_MCTS : MCTS,
      given.ms ? BY_CLOCK : given.iterations,
      given.exploration,
      given.rollout,
    ],
  },
};

/** Undefined for `random`. */
export function planOf(name: string, parameters: Settings): Plan | undefined {
  return GENERAL_AGENTS[name].plan?.(parameters as Record<string, number>);
}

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
  const plan = planOf(name, parameters);
  if (!plan) return RANDOM_AGENT;
  if (!rules.canSearch) {
    throw new InputError(
      `the game has view but no sample(view, random), so ${name} could only search by cheating`,
    );
  }

  function find(turn: AgentTurn, wantsValues: boolean): Found | Promise<Found> {
    const { state: view, legal, seat, random, milliseconds = Infinity } = turn;
    const deadline =
      now() + Math.min(Number(parameters.ms) || Infinity, CLOCK_SHARE * milliseconds);
    const decision = {
      rules,
      view,
      seat,
      count: legal.length,
      seed: random(),
      plan: plan!,
      deadline,
      wantsValues,
    };
    return search(decision, heuristic);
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
