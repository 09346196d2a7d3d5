// Values a position by a random game from it.

import { below, hasHeuristic, high, low, next, seats } from "./decision";
import { LONG_ROLLOUT, MAX_SEATS, SPARE_SLOT } from "./limits";
import * as model from "./model";

/** If this many rollouts are cut off before any ends, long ones tell nothing, and they get short. */
const PATIENCE = 8;
const CREDIT = 16;
/** Among more moves than this, care costs more than it gains. */
const MAX_CAREFUL_MOVES = 16;

/** The last result: an f64 for each seat. */
export const scores = memory.data(8 * MAX_SEATS, 16);
/** The least and the greatest result of any seat in this search. */
export let lowestSeen: f64 = 0;
export let highestSeen: f64 = 0;

let limit = 0;
/** Rollouts are careful while this is above 0. Each takes 1 from it, and each loss avoided adds 1. */
export let care = 0;
let cutOff = 0;
let hasEnded = false;
/** The heuristic of an even position, and the sum of its distances from that. */
let centre: f64 = 0;
let distances: f64 = 0;

export function beginRollouts(moves: i32, careful: bool = false): void {
  care = careful ? CREDIT : 0;
  limit = moves;
  cutOff = 0;
  hasEnded = false;
  lowestSeen = Infinity;
  highestSeen = -Infinity;
}

export function scoreOf(seat: i32): f64 {
  return load<f64>(scores + 8 * seat);
}

function record(seat: i32, score: f64): void {
  store<f64>(scores + 8 * seat, score);
  if (score < lowestSeen) lowestSeen = score;
  if (score > highestSeen) highestSeen = score;
}

export function readScores(slot: i32): void {
  hasEnded = true;
  for (let seat = 0; seat < seats; seat++) record(seat, model.score(slot, seat));
}

/** Whether the seat to move in a listed slot can end the game with this score. The end is in SPARE_SLOT. */
export function canFinish(slot: i32, count: i32, score: f64): bool {
  for (let i = 0; i < count; i++) {
    if (model.play(SPARE_SLOT, slot, model.move(slot, i)) || model.list(SPARE_SLOT)) continue;
    if (model.score(SPARE_SLOT, ctz(model.movers(slot))) >= score) return true;
  }
  return false;
}

function isSmallTurn(slot: i32, count: i32): bool {
  return count > 0 && count <= MAX_CAREFUL_MOVES && popcnt(model.movers(slot)) == 1;
}

/**
 * Plays on from slot 0, with seats that take a win in one and do not give one away. That costs a
 * move for each legal one, but shows threats that random moves miss. Returns the last slot.
 */
function playCarefully(count: i32): i32 {
  const win = high < Infinity || highestSeen <= lowestSeen ? high : highestSeen;
  if (canFinish(0, count, win)) return SPARE_SLOT;
  let slot = 0;
  for (let length = 0; length < limit && isSmallTurn(slot, count); length++) {
    let nextCount = 0;
    for (let left = count, index = below(count); ; care++) {
      const isCertain = !model.play(slot ^ 1, slot, model.move(slot, index++ % count));
      nextCount = model.list(slot ^ 1);
      if (!isSmallTurn(slot ^ 1, nextCount) || !canFinish(slot ^ 1, nextCount, win)) break;
      if (!--left || !isCertain || model.movers(0) == model.movers(1)) return SPARE_SLOT;
    }
    slot ^= 1;
    count = nextCount;
  }
  return slot;
}

/** Sets `scores`. Returns whether the game was over already. */
export function rollOut(from: i32): bool {
  let slot = from;
  let isOpen = false;
  if (care > 0) {
    care--;
    const count = model.list(0);
    if ((isOpen = isSmallTurn(0, count))) slot = playCarefully(count);
  }
  const length = model.playOut(slot, limit, next());
  if (length < 0) estimate(slot);
  else readScores(slot);
  return length == 0 && !isOpen;
}

/** An unfinished game counts as the middle of the range, moved toward an end by the heuristic. */
function estimate(slot: i32): void {
  const hasRange = isFinite(high - low);
  const least = hasRange ? low : hasEnded ? lowestSeen : -1;
  const half = ((hasRange ? high : hasEnded ? highestSeen : 1) - least) / 2;
  if (hasHeuristic && !cutOff) {
    model.restart(SPARE_SLOT);
    centre = distances = 0;
    for (let seat = 0; seat < seats; seat++) centre += model.heuristic(SPARE_SLOT, seat) / seats;
  }
  if (++cutOff == PATIENCE && !hasEnded && limit == LONG_ROLLOUT) limit = hasHeuristic ? 0 : 100;
  for (let seat = 0; seat < seats; seat++) {
    const value = hasHeuristic ? model.heuristic(slot, seat) : 0;
    const lead = hasHeuristic ? value - centre : 0;
    distances += abs(lead);
    const share = lead ? lead / (abs(lead) + distances / (cutOff * seats)) : 0;
    // A solo game without a range has no scale but the heuristic's own.
    const isRaw = hasHeuristic && seats == 1 && !hasRange;
    record(seat, isRaw ? value : least + half + half * share);
  }
}
