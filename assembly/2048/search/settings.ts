import { Lines } from "./lines";

/** What gives a board its value. Boards other than 4×4 always go to `judgeBoard`. */
export const enum Judge {
  Lines,
  Board,
  Network,
}

export const MAX_DEPTH: i32 = 10;

export let judge: Judge = Judge.Lines;
/** In the agent's own moves, so 1 is greedy play. With 0, as deep as the budget allows. */
export let fixedDepth: i32 = 1;
export let budget: f64 = 0;
/** A position less likely than this is judged as it stands. */
export let cutoff: f64 = 0;

export function setSearch(newJudge: Judge, depth: i32, positions: f64, chance: f64): void {
  judge = newJudge;
  fixedDepth = depth;
  budget = positions;
  cutoff = chance;
  if (judge == Judge.Lines) Lines.prepare();
}
