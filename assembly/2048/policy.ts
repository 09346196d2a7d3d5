// An agent narrows the legal moves to the best, then breaks the tie.
// `greedy` narrows by hα, and `random` is that rule with no narrowing and ties broken at random.

import { Random } from "../random";
import { surveyedGain, surveyedMerges, surveyedMoves, survey } from "./board";

/** α is a whole number of thousandths, so that no rounding decides between boards. */
export const ALPHA_SCALE: i32 = 1000;

export const NO_MOVE: i32 = -1;

/** How the best moves are found. */
export const BY_RULE: i32 = 0;
export const BY_SEARCH: i32 = 1;
export const BY_PLAYOUTS: i32 = 2;

export let method: i32 = BY_RULE;
export let greedy: bool = false;
export let alpha: i32 = 0;
export let randomTies: bool = true;

/** For each set of moves, a bit for each, its members in the tie order. */
const ranked: usize = memory.data(16 * 4);

/** `order` holds the four moves in two bits each, the preferred one lowest. */
export function setPolicy(
  how: i32,
  isGreedy: bool,
  thousandths: i32,
  atRandom: bool,
  order: i32,
): void {
  method = how;
  greedy = isGreedy;
  alpha = thousandths;
  randomTies = atRandom;
  memory.fill(ranked, u8(NO_MOVE), 16 * 4);
  for (let moves = 0; moves < 16; moves++) {
    for (let i = 0, rank = 0; i < 4; i++) {
      const move = (order >> (2 * i)) & 3;
      if ((moves >> move) & 1) store<i8>(ranked + 4 * moves + rank++, move);
    }
  }
}

export function hAlpha(h0: i32, h1: i32, thousandths: i32): i32 {
  return (ALPHA_SCALE - thousandths) * h0 + thousandths * h1;
}

/** The move that stands at `rank` in the tie order among `moves`, a bit for each. */
export function rankedMove(moves: i32, rank: i32): i32 {
  return load<i8>(ranked + 4 * moves + rank);
}

export function breakTie(moves: i32, stream: usize): i32 {
  return rankedMove(moves, randomTies ? Random.below(stream, popcnt(moves)) : 0);
}

export function movesByRule(): i32 {
  survey(true);
  const verticalMoves = surveyedMoves;
  const verticalValue = hAlpha(surveyedGain, surveyedMerges, alpha);
  survey(false);
  const lead = verticalValue - hAlpha(surveyedGain, surveyedMerges, alpha);

  // An axis can only lead by merging, and then both its moves are legal.
  if (greedy && lead != 0) return lead > 0 ? verticalMoves : surveyedMoves;
  return verticalMoves | surveyedMoves;
}
