// Who moves when the element plays by itself.

import wasm from "#build/wasm/2048";
import script from "#build/workers/elements/2048";
import type { ReactiveControllerHost } from "lit";
import { InputError, quote } from "../../../game/errors.js";
import { agents, policyOf } from "../agents/built-in.js";
import type { Move } from "../rules/board.js";
import type { Match } from "../rules/match.js";
import { agentsOf } from "../../../web/base/agents.js";
import { Background } from "../../../web/base/background.js";
import { bestMove, type Question } from "./search.js";
import type { Chooser } from "./types.js";

export type Player = (match: Match) => Move | undefined | Promise<Move | undefined>;
export type Searcher = Background<Question, Move | undefined>;

export function newSearcher(host: ReactiveControllerHost): Searcher {
  return new Background(host, bestMove, script, wasm);
}

async function askChooser(choose: Chooser, match: Match): Promise<Move> {
  const { board, score, moves, legalMoves } = match;
  const move = await choose({ board, score, moves, legal: [...legalMoves] });
  if (legalMoves.includes(move)) return move;
  throw new InputError(`the agent chose ${quote(move)}, not one of ${legalMoves.join(", ")}`);
}

export function playerOf(agent: string | Chooser, searcher: Searcher): Player {
  if (typeof agent === "function") return (match) => askChooser(agent, match);
  const policy = policyOf(agentsOf(agents, agent, 1)[0]);
  if (!("search" in policy)) return (match) => match.ask(policy);
  return ({ board }) => searcher.run({ board, search: policy.search });
}
