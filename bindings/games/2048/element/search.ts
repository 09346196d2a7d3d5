// A search may take as long as its user asks, so it runs apart from the page.

import type { Search } from "../kernel/engine.js";
import type { Move, ReadonlyBoard } from "../rules/board.js";
import { lineHeuristic, WEIGHTS } from "../agents/heuristic.js";
import { hintFrom } from "../agents/hint.js";

export interface Question {
  board: ReadonlyBoard;
  search: Search;
}

const judge = { line: lineHeuristic(WEIGHTS) };

/** As `expectimax` plays. It does without `policyOf`, which would bring the schemas along. */
export function bestMove({ board, search }: Question): Move | undefined {
  return hintFrom({ judge, search, ties: [0, 1, 2, 3] }, board).move ?? undefined;
}
