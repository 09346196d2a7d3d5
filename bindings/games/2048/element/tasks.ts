// A search may take as long as its user asks, so it runs apart from the page.

import type { Policy, SearchLimits } from "../kernel/types.js";
import { GameState, type Saved } from "../rules/state.js";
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

/** For an agent that draws random numbers, whose stream is part of the state. */
function ask({ saved, policy }: { saved: Saved; policy: Policy }): [Move | undefined, Saved] {
  const state = Object.assign(new GameState({ rows: 2, columns: 2 }), { saved });
  return [state.ask(policy), state.saved];
}

export const tasks = { bestMove, ask };
