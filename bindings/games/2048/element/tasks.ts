// A search may take as long as its user asks, so it runs apart from the page.

import type { SearchLimits } from "../kernel/engine.js";
import type { Move, ReadonlyBoard } from "../rules/board.js";
import { expectimaxPolicy, hintFrom } from "../agents/hint.js";

function bestMove({
  board,
  search,
}: {
  board: ReadonlyBoard;
  search: SearchLimits;
}): Move | undefined {
  return hintFrom(expectimaxPolicy(search), board).move ?? undefined;
}

export const tasks = { bestMove };
