// The searches that can play any rules. A decision is `describe`, `begin`, then `search`.

import { MAX_DEPTH } from "./limits";
import { mcts } from "./mcts/search";
import { minimax } from "./minimax";
import { montecarlo } from "./montecarlo";

export { begin, describe, valueOf } from "./decision";
// Exported so that it is not inlined: a runtime optimises a hot function only for its next call.
export { iterate } from "./mcts/tree";

/**
 * Returns the index of a legal move. `method` is 1 for minimax, whose `setting` is its samples, 2 for
 * Monte Carlo, and 3 for MCTS, whose `setting` is its exploration. 4 is MCTS with careful rollouts.
 */
export function search(method: i32, budget: i32, setting: f64, rollout: i32): i32 {
  if (method == 1) return minimax(min(budget, MAX_DEPTH), i32(setting));
  return method == 2 ? montecarlo(budget, rollout) : mcts(budget, setting, rollout, method == 4);
}
