// The agents that `Match.choose` takes. They run in the caller's own thread, with no time-out.

import type { Agent } from "../agents/agent.js";
import { GENERAL_AGENTS, generalAgent } from "../agents/search/general.js";
import { findName, InputError, quote, within } from "../core/errors.js";
import { completeValues, parsePairs, type Settings } from "../core/values.js";
import type { OwnAgent } from "./definition.js";
import { describeLegal, indexOfMove, turnForUser } from "./answers.js";
import type { Rules } from "./rules.js";
import type { Definition } from "./script.js";

/** What an agent's module exports. */
// oxlint-disable-next-line no-explicit-any
export type AgentExports<View = unknown, Move = unknown> = OwnAgent<any, Move, any, View>;

function usersAgent(own: AgentExports, parameters: Settings, rules: Rules): Agent {
  if (typeof own?.move === "function") {
    return {
      async move(turn) {
        const answer = await own.move!({ ...turnForUser(turn, rules), parameters });
        const index = indexOfMove(turn.legal, answer);
        if (index >= 0) return turn.legal[index];
        throw new InputError(
          `the agent returned ${quote(answer)}, not ${describeLegal(turn.legal)}`,
        );
      },
    };
  }
  if (typeof own?.heuristic !== "function") {
    throw new InputError(`an agent is a name, or has move or heuristic, unlike ${quote(own)}`);
  }
  return generalAgent(rules, "greedy", {}, (state, seat) =>
    own.heuristic!(state, { seat, parameters }),
  );
}

export function agentFor(
  agent: string | AgentExports,
  rules: Rules,
  { agents = {} }: Pick<Definition, "agents">,
): Agent {
  if (typeof agent !== "string") {
    return usersAgent(agent, completeValues("parameter", agent?.parameters ?? {}, []), rules);
  }
  const [typed, ...rest] = agent.split(":");
  const all = { ...GENERAL_AGENTS, ...agents };
  const name = findName("agent", typed, Object.keys(all));
  const parameters = within(`agent ${name}`, () =>
    completeValues("parameter", all[name].parameters ?? {}, parsePairs(rest.join(":"))),
  );
  return Object.hasOwn(agents, name)
    ? usersAgent(agents[name], parameters, rules)
    : generalAgent(rules, name, parameters);
}
