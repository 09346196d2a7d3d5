import type { Route } from "../types.js";

/** A search used up its budget of expansions before it knew the answer. */
export class BudgetError extends Error {
  override name = "BudgetError";
  /** The best path that it had found, which may not be the shortest. */
  readonly best: Route | null;

  constructor(budget: number, best: Route | null) {
    const outcome = best ? "it knew that its path was the shortest" : "it found a path";
    const count = budget.toLocaleString("en-US");
    super(`the search ran out of its budget of ${count} expansions before ${outcome}`);
    this.best = best;
  }
}
