// Each kind of agent as one function that chooses a move. Here alone is it decided what an agent sees.

import { DEFAULT_SAMPLES } from "../../agents/search/kinds.js";
import { mcts } from "../../agents/search/mcts.js";
import { type Evaluator, minimax } from "../../agents/search/minimax.js";
import { monteCarlo } from "../../agents/search/montecarlo.js";
import { below, type Decision, type Move, type State } from "../../agents/search/search.js";
import { MODULE_AGENT, UserModule } from "../../agents/modules.js";
import { copyOf, isDeepEqual, jsonReplacer, keyOf } from "../../core/data.js";
import { InputError, quote } from "../../core/errors.js";
import type { AgentConfig, Shard } from "../../core/game.js";
import { quickStream, type Random } from "../../core/random.js";
import type { Settings } from "../../core/settings.js";
import { type Loaded, ownAgent } from "../load.js";
import type { Definition, Rules } from "./rules.js";

/** The index of a move among the legal ones. */
type Choice = number | Promise<number>;

export interface Chooser {
  choose(state: State, legal: ArrayLike<Move>, seat: number, random: Random): Choice;
  /** The user's code that it calls, if any. */
  module?: UserModule;
  searches?: boolean;
}

const SHOWN_MOVES = 12;

function asking(module: UserModule, rules: Rules, options: Settings): Chooser["choose"] {
  return (state, moves, seat, random) => {
    const legal = Array.from(moves, copyOf);
    const indexOf = (answer: unknown): number => {
      // A program's answer has been through JSON.
      const isAnswer = (move: Move): boolean =>
        isDeepEqual(move, answer) ||
        (!module.exports && JSON.stringify(move, jsonReplacer) === JSON.stringify(answer));
      const index = Array.prototype.findIndex.call(moves, isAnswer);
      if (index >= 0) return index;
      const shown = Array.from(moves).slice(0, SHOWN_MOVES).map(quote).join(", ");
      return module.refuseResult(
        answer,
        `a legal move (${shown}${moves.length > SHOWN_MOVES ? ", …" : ""})`,
      );
    };
    const answer = module.ask("move", {
      state: copyOf(rules.view(state, seat)),
      legal,
      seat,
      random,
      options,
    });
    return answer instanceof Promise ? answer.then(indexOf) : indexOf(answer);
  };
}

/** Thrown out of a search that has met an async heuristic. */
class Pending {
  constructor(readonly value: Promise<unknown>) {}
}

/** A search cannot wait. So it is repeated, with the values that it asked for, until it asks for no more. */
async function withAwaitedValues(
  search: (evaluate: Evaluator) => number,
  evaluate: (state: State) => Promise<number>,
): Promise<number> {
  const values = new Map<string, number>();
  for (;;) {
    const wanted = new Map<string, State>();
    const choice = search((state) => {
      const key = keyOf(state);
      if (!values.has(key)) wanted.set(key, state);
      return values.get(key) ?? 0;
    });
    if (wanted.size === 0) return choice;
    for (const [key, state] of wanted) values.set(key, await evaluate(state));
  }
}

function byHeuristic(
  module: UserModule,
  depth: number,
  samples: number,
): (decision: Decision) => Choice {
  const checked = (value: unknown): number =>
    typeof value === "number" && Number.isFinite(value)
      ? value
      : module.refuseResult(value, "a finite number");
  return (decision) => {
    const context = { seat: decision.seat, parameters: module.parameters };
    const call = (state: State): unknown => module.call("heuristic", state, context);
    const seed = Math.floor(decision.random() * 2 ** 32);
    // The heuristic gets states that share nothing with the game's.
    const world = (random: Random): State => copyOf(decision.world(random));
    const search = (evaluate: Evaluator): number =>
      minimax({ ...decision, world, random: quickStream(seed, 0, 0) }, depth, samples, evaluate);
    try {
      return search((state) => {
        const value = call(state);
        if (value instanceof Promise) throw new Pending(value);
        return checked(value);
      });
    } catch (thrown) {
      if (!(thrown instanceof Pending)) throw thrown;
      return thrown.value.then(() =>
        withAwaitedValues(search, async (state) => checked(await call(state))),
      );
    }
  };
}

function searching(
  rules: Rules,
  search: (decision: Decision) => Choice,
  module?: UserModule,
): Chooser {
  const choose: Chooser["choose"] = (state, legal, seat, random) => {
    if (legal.length === 1) return 0;
    const view = rules.view(state, seat);
    const world = rules.hidden
      ? (given: Random): State => rules.sample(view, given)
      : (): State => view;
    return search({ model: rules, seat, legal, world, random });
  };
  return { choose, module, searches: true };
}

export async function chooserFor(
  game: Loaded<Definition>,
  rules: Rules,
  agent: AgentConfig,
  { inputs, options }: Pick<Shard, "inputs" | "options">,
): Promise<Chooser> {
  const { name, parameters } = agent;
  const own =
    name === MODULE_AGENT
      ? await UserModule.load(inputs, parameters.file, agent)
      : ownAgent(game, agent);
  if (own?.form("move", "heuristic") === "move")
    return { choose: asking(own, rules, options), module: own };
  if (!own && name === "random")
    return { choose: (_, legal, __, random) => below(legal.length, random) };

  if (game.description.barsSearch) {
    throw new InputError(
      `${game.name} has view but no sample(view, random), so ${own?.name ?? name} could only search by cheating`,
    );
  }
  if (own) return searching(rules, byHeuristic(own, 1, DEFAULT_SAMPLES), own);
  const {
    playouts,
    iterations,
    exploration,
    depth = 1,
    samples,
  } = parameters as Record<string, number>;
  if (name === "montecarlo") return searching(rules, (decision) => monteCarlo(decision, playouts));
  if (name === "mcts")
    return searching(rules, (decision) => mcts(decision, iterations, exploration));

  const { heuristic } = game.definition as Partial<Definition>;
  const module = parameters.heuristic
    ? await UserModule.load(inputs, parameters.heuristic, agent)
    : heuristic && UserModule.of({ heuristic }, agent);
  if (!module) return searching(rules, (decision) => minimax(decision, depth, samples));
  module.form("heuristic");
  return searching(rules, byHeuristic(module, depth, samples), module);
}
