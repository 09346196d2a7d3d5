// Values a position by a random game from it.

import { hasHeuristic, high, low, next, seats } from "./decision";
import { LONG_ROLLOUT, MAX_SEATS, SPARE_SLOT } from "./limits";
import * as model from "./model";

/** If this many rollouts are cut off before any ends, long ones tell nothing, and they get short. */
const PATIENCE = 8;

/** The last result: an f64 for each seat. */
export const scores = memory.data(8 * MAX_SEATS, 16);
/** The least and the greatest result of any seat in this search. */
export let lowestSeen: f64 = 0;
export let highestSeen: f64 = 0;

let limit = 0;
let cutOff = 0;
let hasEnded = false;
/** The heuristic of an even position, and the sum of its distances from that. */
let centre: f64 = 0;
let distances: f64 = 0;

export function beginRollouts(moves: i32): void {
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

/** Sets `scores`. Returns whether the game was over already. */
export function rollOut(slot: i32): bool {
  const length = model.playOut(slot, limit, next());
  if (length < 0) estimate(slot);
  else readScores(slot);
  return length == 0;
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
    if (hasHeuristic && seats == 1 && !hasRange) record(0, value);
    else store<f64>(scores + 8 * seat, least + half + half * share);
  }
}
