// Who moves when the element plays by itself.

import wasm from "#build/wasm/2048";
import script from "#build/workers/elements/2048";
import type { ReactiveControllerHost } from "lit";
import { InputError, quote } from "../../../core/errors.js";
import { agents, policyOf } from "../agents/built-in.js";
import type { Move } from "../rules/board.js";
import type { GameState } from "../rules/state.js";
import { agentsOf } from "../../../web/base/agents.js";
import { Background } from "../../../web/base/background.js";
import { tasks } from "./tasks.js";
import type { Chooser } from "./types.js";

export type Agent = (state: GameState) => Move | undefined | Promise<Move | undefined>;

export const newBackground = (host: ReactiveControllerHost): Background<typeof tasks> =>
  new Background(host, tasks, script, wasm);

async function askChooser(choose: Chooser, state: GameState): Promise<Move> {
  const { board, score, moves, legalMoves } = state;
  const move = await choose({ board, score, moves, legal: [...legalMoves] });
  if (legalMoves.includes(move)) return move;
  throw new InputError(`the agent chose ${quote(move)}, not one of ${legalMoves.join(", ")}`);
}

export function agentOf(agent: string | Chooser, background: Background<typeof tasks>): Agent {
  if (typeof agent === "function") return (state) => askChooser(agent, state);
  const policy = policyOf(agentsOf(agents, agent, 1)[0]);
  if ("playouts" in policy) {
    return async (state) => {
      const [move, saved] = await background.run("ask", { saved: state.saved, policy });
      state.saved = saved;
      return move;
    };
  }
  if (!("search" in policy)) return (state) => state.ask(policy);
  return ({ board }) => background.run("bestMove", { board, search: policy.search });
}
