/** What gives a board its value. */
export const LINES: i32 = 0;
export const BOARD: i32 = 1;
export const COMPILED: i32 = 2;
export const NETWORK: i32 = 3;

export const MAX_DEPTH: i32 = 10;

export let evaluator: i32 = LINES;
/** In the agent's own moves, so 1 is greedy play. With 0, as deep as the budget allows. */
export let fixedDepth: i32 = 1;
export let budget: f64 = 0;
/** A position less likely than this is valued as it stands. */
export let cutoff: f64 = 0;

export function setSearch(kind: i32, depth: i32, positions: f64, chance: f64): void {
  evaluator = kind;
  fixedDepth = depth;
  budget = positions;
  cutoff = chance;
}
