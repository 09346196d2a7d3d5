// All that runs a game's code for the element. It runs on a worker, which the element ends to stop a
// search. So each task is given the whole game, and what is kept here only saves time.

import type { Choice } from "../../agents/agent.js";
import { GENERAL_AGENTS } from "../../agents/search/general.js";
import { searchLinked } from "../../agents/search/linked.js";
import { InputError } from "../../core/errors.js";
import { describeThrown } from "../../core/thrown.js";
import { completeValues, parsePairs } from "../../core/values.js";
import { indexOfMove } from "../../rules/answers.js";
import { compiledRules } from "../../rules/compiled/definition.js";
import { type Frame, type Look, type Made, Viewer } from "../../rules/display/viewer.js";
import type { MatchOptions } from "../../rules/match.js";
import type { AgentExports } from "../../rules/named-agents.js";
import { RuleFault } from "../../rules/rules.js";
import type { Definition } from "../../rules/script.js";
import { type Code, importCode } from "./code.js";

/** `id` differs whenever any other field does. */
export interface GameSetup extends MatchOptions {
  id: number;
  rules: (Code | { name: string; definition: object }) & { view?: Code };
}

export interface Position {
  game: GameSetup;
  choices: number[];
}

export interface About {
  title?: string;
  seats: number;
  hidden: boolean;
  canSearch: boolean;
  /** Those that can play it, the game's own first. */
  agents: string[];
  /** Those of the moves that were given. */
  choices: number[];
}

/** `code` is there if the agent is a module. `spec` then gives only its parameters. */
export interface Thinker {
  spec: string;
  code?: Code;
}

interface Opened {
  id: number;
  definition: Definition;
  viewer: Viewer;
  modules: Map<string, AgentExports>;
}

/** Moves are given and returned as their indices among the legal ones. */
export type Tasks = {
  open(input: { game: GameSetup; moves: unknown[] }): Promise<About>;
  /** `looks` has one for each seat that may be next to choose, and then one for the end. */
  frame(input: Position & { looks: Look[] }): Promise<Frame & { made: Made[] }>;
  think(input: Position & Thinker): Promise<Choice<number>>;
};

async function definitionIn(code: Code): Promise<unknown> {
  if (typeof code.content === "string") return (await importCode(code)).default;
  return compiledRules(code.content as BufferSource, searchLinked);
}

export function newTasks(): Tasks {
  let opened: Opened | undefined;

  async function load({ id, rules, ...options }: GameSetup): Promise<Opened> {
    const found = "definition" in rules ? rules.definition : await definitionIn(rules);
    if (!found) throw new InputError("it has no default export");
    const definition = found as Definition;
    const { render } = rules.view ? await importCode(rules.view) : definition;
    if (rules.view && typeof render !== "function")
      throw new InputError(`${rules.view.name} must export a function named render`);
    return {
      id,
      definition,
      viewer: new Viewer(definition, options, render as Definition["render"]),
      modules: new Map(),
    };
  }

  /** Runs `work` in a position, and names the game in any complaint about it. */
  async function at<Result>(
    { game, choices }: Position,
    work: (opened: Opened) => Result | Promise<Result>,
  ): Promise<Result> {
    try {
      const current = opened?.id === game.id ? opened : (opened = await load(game));
      current.viewer.goTo(choices);
      return await work(current);
    } catch (error) {
      if (!(error instanceof RuleFault || error instanceof InputError)) throw error;
      const { message } = error;
      const isNamed = "blamed" in error || message.includes(game.rules.name);
      throw new InputError(isNamed ? message : `${game.rules.name}: ${message}`);
    }
  }

  /** A module has an instance for each seat, so that nothing it remembers reaches another. */
  async function moduleFor(
    { viewer, modules }: Opened,
    { spec, code }: Thinker,
  ): Promise<AgentExports> {
    const key = `${viewer.turn} ${spec}`;
    if (!modules.has(key)) {
      const exports: AgentExports = await importCode(code!, modules.size + 1);
      const given = parsePairs(spec.slice(code!.name.length + 1));
      const parameters = completeValues("parameter", exports.parameters ?? {}, given);
      modules.set(key, { ...exports, parameters });
    }
    return modules.get(key)!;
  }

  return {
    open: ({ game, moves }) =>
      at({ game, choices: [] }, ({ definition, viewer }) => {
        for (const move of moves) viewer.play(move);
        const { hidden, choices, match } = viewer;
        const canSearch = !hidden || definition.sample !== undefined;
        const general = canSearch ? Object.keys(GENERAL_AGENTS) : ["random"];
        const agents = [...new Set([...Object.keys(definition.agents ?? {}), ...general])];
        const title = definition.name?.toString();
        return { title, seats: match.seats, hidden, canSearch, agents, choices: [...choices] };
      }),

    frame: (input) =>
      at(input, ({ viewer }) => ({
        ...viewer.frame(input.looks.at(viewer.turn ?? -1)!),
        made: [...viewer.made],
      })),

    think: (input) =>
      at(input, async (current) => {
        const { match } = current.viewer;
        const legal = match.legal();
        try {
          const agent = input.code ? await moduleFor(current, input) : input.spec;
          const { move, values } = await match.choose(agent);
          const indexed = values.map(({ value }, index) => ({ move: index, value }));
          return { move: indexOfMove(legal, move), values: indexed };
        } catch (error) {
          if (error instanceof RuleFault) throw error;
          const problem =
            error instanceof InputError ? error.message : `it ${describeThrown(error)}`;
          const isNamed = !input.code || problem.includes(input.code.name);
          const message = isNamed ? problem : `${input.code!.name}: ${problem}`;
          throw Object.assign(new InputError(message), { blamed: true });
        }
      }),
  };
}
