import { Engine } from "../kernel/engine.js";
import type { Policy, SearchLimits } from "../kernel/types.js";
import { type Move, MOVES, type ReadonlyBoard } from "../rules/board.js";
import { BUILT_IN } from "./heuristic.js";

export interface Hint {
  /** Null when no move is legal. */
  move: Move | null;
  /** What the search expects of each move, the higher the better; null for an illegal one. */
  values: Record<Move, number | null>;
}

export function hintFrom(policy: Policy, board: ReadonlyBoard): Hint {
  const engine = Engine.for(policy).startGame(0, 0).load(board);
  const move = MOVES[engine.agentMove()] ?? null;
  const values = engine.moveValues().map((value, i) => [MOVES[i], value]);
  return { move, values: Object.fromEntries(values) };
}

/** As the built-in `expectimax` plays. */
export function expectimaxPolicy(search: SearchLimits): Policy {
  return { evaluator: BUILT_IN, search, ties: [0, 1, 2, 3] };
}
