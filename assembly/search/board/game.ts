// Calls to a compiled game, with the checks that are cheap enough for every move.

import * as rules from "./rules";

export const MAX_MOVES = 4096;

export let seats = 0;
let low: f64 = 0;
let high: f64 = 0;

export function setScores(count: i32, least: f64, most: f64): void {
  seats = count;
  low = least;
  high = most;
}

// A wrong result traps. The binding then does the same work through the checked rules, which name
// the fault.

export function listMoves(state: usize, out: usize): i32 {
  const count = rules.moves(state, out);
  if (u32(count) > u32(MAX_MOVES)) unreachable();
  return count;
}

export function seatToMove(state: usize): i32 {
  const seat = seats > 1 ? rules.turn(state) : 0;
  if (u32(seat) >= u32(seats)) unreachable();
  return seat;
}

export function finalScore(state: usize, seat: i32): f64 {
  const score = rules.score(state, seat);
  if (!(score >= low && score <= high && isFinite(score))) unreachable();
  return score;
}
