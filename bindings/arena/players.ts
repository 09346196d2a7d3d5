// An experiment's agent as an `Agent` at a table. Here alone is it decided what users' code sees.

import type { Agent } from "../agents/agent.js";
import { MODULE_AGENT } from "../agents/kinds.js";
import { type Lineup, loadCode, type Role } from "../agents/load.js";
import { generalAgent } from "../agents/search/general.js";
import type { UserCode } from "../agents/user-code.js";
import { InputError } from "../core/errors.js";
import type { AgentConfig } from "../core/game.js";
import { describeLegal, indexOfJsonMove, indexOfMove, turnForUser } from "../rules/answers.js";
import type { Heuristic, Move, Rules } from "../rules/rules.js";
import type { Definition } from "../rules/script.js";
import { type Loaded, loadPartOf } from "./load.js";

export interface Player {
  agent: Agent;
  /** The user's code that it calls, if any. */
  code?: UserCode;
  searches: boolean;
}

function asking(code: UserCode, rules: Rules): Agent {
  return {
    move(turn) {
      const { legal } = turn;
      const moveOf = (answer: unknown): Move => {
        const index = (code.transport.exports ? indexOfMove : indexOfJsonMove)(legal, answer);
        return index >= 0 ? legal[index] : code.refuseResult(answer, describeLegal(legal));
      };
      const answer = code.ask("move", turnForUser(turn, rules));
      return answer instanceof Promise ? answer.then(moveOf) : moveOf(answer);
    },
  };
}

export function heuristicOf(code: UserCode): Heuristic {
  code.form("heuristic");
  const checked = (value: unknown): number =>
    Number.isFinite(value) ? (value as number) : code.refuseResult(value, "a finite number");
  return (state, seat) => {
    const value = code.call("heuristic", state, { seat, parameters: code.parameters });
    return value instanceof Promise ? value.then(checked) : checked(value);
  };
}

export async function playerFor(
  game: Loaded<Definition>,
  rules: Rules,
  lineup: Lineup,
  role: Role & { agent: AgentConfig },
): Promise<Player> {
  const { name, parameters } = role.agent;
  let code: UserCode | undefined;
  if (name === MODULE_AGENT) code = await loadCode(lineup, parameters.file, role);
  else if (Object.hasOwn(game.description.agents, name))
    code = await loadPartOf(game, lineup, role, ({ agents }) => agents![name]);
  if (code?.form("move", "heuristic") === "move")
    return { agent: asking(code, rules), code, searches: false };

  const searches = Boolean(code) || name !== "random";
  if (searches && !rules.canSearch) {
    throw new InputError(
      `${game.name} has view but no sample(view, random), so ${code?.name ?? name} could only search by cheating`,
    );
  }
  if (code) return { agent: generalAgent(rules, "greedy", {}, heuristicOf(code)), code, searches };

  if (parameters.heuristic) code = await loadCode(lineup, parameters.heuristic, role);
  else if ("heuristic" in parameters && game.definition.heuristic && !rules.compiled)
    code = await loadPartOf(game, lineup, role, ({ heuristic }) => ({ heuristic }));
  return {
    agent: generalAgent(rules, name, parameters, code && heuristicOf(code)),
    code,
    searches,
  };
}
