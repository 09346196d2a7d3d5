// Alpha-beta search that deepens one move at a time, with the expectation over chance. Every other
// seat is taken to play against this one. With hidden information, a move's value is its mean over
// sampled states.
//
// Values do not depend on how far away a result is. The quickest win and the slowest loss are still
// chosen, because a deeper search replaces the best move only with a strictly better one.

import * as chance from "./chance/chance";
import {
  hasHeuristic,
  high,
  isAssessing,
  isHidden,
  isLate,
  legalCount,
  low,
  next,
  ownSeat,
  scramble,
  seats,
  setValue,
  shuffledMoves,
  step,
  uniform,
} from "./decision";
import { LONG_ROLLOUT, MAX_DEPTH, SPARE_SLOT } from "./limits";
import { allocate, find, insert, isFull } from "./memory";
import * as model from "./model";
import { beginOrdering, listInOrder, pickMove, rewardMove } from "./ordering";
import { beginRollouts, highestSeen, lowestSeen, readScores, scoreOf } from "./rollout";

/** Beside a heuristic, whose scale is unknown, the value of a won game. */
const WON: f64 = 1e12;
/** Below the first move, chance gets one in this many of the samples. */
const DEEP_DIVISOR = 5;
const SURVEY_GAMES = 16;
/** In place of a depth, for a result that no deeper search can change. */
const FINAL = MAX_DEPTH + 1;

/** What is known of a position at one distance from the root. */
@unmanaged
class Transposition {
  lower: f64;
  upper: f64;
  /** The depth of the search that found the bounds. */
  depth: i32;
  bestMove: i32;
}

let depth = 0;
let samples = 0;
/** No value is outside these. */
let bottom: f64 = 0;
let top: f64 = 0;
/** Counts the unfinished games that were valued, to tell whether a result is final. */
let horizons = 0;
let isSurveyed = false;
/** Whether it met more scores than those of a win, a draw and a loss. */
let isForPoints = false;
let isStopped = false;

/** A few random games show which scores there are. */
function survey(): void {
  if (isSurveyed) return;
  isSurveyed = true;
  beginRollouts(LONG_ROLLOUT);
  let first: f64 = NaN;
  let second: f64 = NaN;
  let third: f64 = NaN;
  let changes = 0;
  for (let game = 0; game < SURVEY_GAMES; game++) {
    model.restart(SPARE_SLOT);
    if (model.playOut(SPARE_SLOT, LONG_ROLLOUT, next()) < 0) continue;
    readScores(SPARE_SLOT);
    for (let seat = 0; seat < seats; seat++) {
      const score = scoreOf(seat);
      if (score == first || score == second || score == third) continue;
      third = second;
      second = first;
      first = score;
      changes++;
    }
  }
  isForPoints = changes > 3;
}

function unfinishedValue(ply: i32): f64 {
  horizons++;
  if (hasHeuristic) return model.heuristic(ply, ownSeat);
  if (isFinite(high - low)) return (low + high) / 2;
  survey();
  return lowestSeen <= highestSeen ? (lowestSeen + highestSeen) / 2 : min(max(0, low), high);
}

/** The real score, except that in a game that is won or lost, those results outweigh the heuristic. */
function finalValue(ply: i32): f64 {
  const score = model.score(ply, ownSeat);
  if (!hasHeuristic) return score;
  let least = low;
  let most = high;
  if (low < -1 || high > 1) {
    if (seats == 1) return score;
    survey();
    readScores(ply);
    if (isForPoints || lowestSeen == highestSeen) return score;
    least = lowestSeen;
    most = highestSeen;
  }
  return score >= most ? WON : score <= least ? -WON : score;
}

/** The value of making a move in the slot `ply`. */
function after(ply: i32, code: i32, alpha: f64, beta: f64): f64 {
  if (!model.play(ply + 1, ply, code)) {
    return depth - ply > 2 ? remembered(ply + 1, alpha, beta) : search(ply + 1, alpha, beta, null);
  }
  const count = ply == 0 && !isHidden ? samples : (samples + DEEP_DIVISOR - 1) / DEEP_DIVISOR;
  const offset = uniform();
  let mean: f64 = 0;
  for (let i = 0; i < count && !isStopped; i++) {
    chance.spread(i, count, offset);
    model.play(ply + 1, ply, code);
    chance.spread(0, 0, 0);
    // An outcome that comes again is found in the table.
    mean += (remembered(ply + 1, bottom, top) - mean) / (i + 1);
  }
  return mean;
}

/** `search`, through the transposition table. */
function remembered(ply: i32, alpha: f64, beta: f64): f64 {
  const hash = model.hash(ply);
  const key = scramble(reinterpret<u64>(hash) + (u64(ply) << 56));
  let known = changetype<Transposition>(find(key));
  if (!changetype<usize>(known)) {
    if (!hash || isFull()) return search(ply, alpha, beta, null);
    known = changetype<Transposition>(insert(key, allocate(offsetof<Transposition>())));
  } else if (known.depth >= depth) {
    const isEnough = known.lower >= beta || known.lower == known.upper;
    if (isEnough || known.upper <= alpha) {
      horizons += i32(known.depth != FINAL);
      return isEnough ? known.lower : known.upper;
    }
  }
  const before = horizons;
  const value = search(ply, alpha, beta, known);
  known.lower = value > alpha ? value : bottom;
  known.upper = value < beta ? value : top;
  known.depth = horizons == before || value >= top || value <= bottom ? FINAL : depth;
  return value;
}

/** Seats that move at once choose in turn, this one first, so it never counts on their moves. */
function staged(ply: i32, waiting: i32, alpha: f64, beta: f64): f64 {
  if (!waiting) return after(ply, model.JOINT, alpha, beta);
  const isOwn = (waiting >> ownSeat) & 1;
  const seat = isOwn ? ownSeat : ctz(waiting);
  for (let i = 0; i < model.choices(ply, seat) && alpha < beta; i++) {
    model.stage(ply, seat, i);
    const value = staged(ply, waiting ^ (1 << seat), alpha, beta);
    if (isOwn) alpha = max(alpha, value);
    else beta = min(beta, value);
  }
  return isOwn ? alpha : beta;
}

/** The value of the slot `ply` if it is between `alpha` and `beta`, and otherwise a bound on it. */
function search(ply: i32, alpha: f64, beta: f64, known: Transposition | null): f64 {
  step();
  // The first depth always completes, so that there is a move to play.
  if ((isStopped = isLate && depth > 1)) return alpha;
  const count = model.list(ply);
  if (!count) return finalValue(ply);
  if (ply == depth) return unfinishedValue(ply);
  const movers = model.movers(ply);
  if (popcnt(movers) > 1) return staged(ply, movers, alpha, beta);

  const isOwn = movers == 1 << ownSeat;
  const moves = listInOrder(
    ply,
    count,
    isOwn,
    known && known.depth ? known.bestMove : i32.MIN_VALUE,
  );
  let best: f64 = isOwn ? -Infinity : Infinity;
  for (let i = 0; i < count && !isStopped; i++) {
    const code = pickMove(moves, i, count);
    const value = after(ply, code, alpha, beta);
    if (isOwn ? value <= best : value >= best) continue;
    best = value;
    if (known) known.bestMove = code;
    if (isOwn ? value >= beta : value <= alpha) {
      rewardMove(ply, isOwn, code, depth - ply);
      break;
    }
    if (isOwn && value > alpha) alpha = value;
    if (!isOwn && value < beta) beta = value;
  }
  return best;
}

function rootValue(index: i32, alpha: f64): f64 {
  const movers = model.movers(0);
  if (popcnt(movers) == 1) return after(0, model.move(0, index), alpha, top);
  model.stage(0, ownSeat, index);
  return staged(0, movers ^ (1 << ownSeat), alpha, top);
}

export function minimax(maxDepth: i32, sampleCount: i32): i32 {
  samples = sampleCount;
  bottom = hasHeuristic ? -WON : low;
  top = hasHeuristic ? WON : high;
  isSurveyed = isStopped = false;
  beginOrdering();
  const order = shuffledMoves();
  const means = allocate(8 * legalCount);
  const worlds = isHidden ? samples : 1;
  // One sampled state's bound says nothing of the mean.
  const prunes = !isHidden && !isAssessing;

  for (depth = 1; depth <= maxDepth; depth++) {
    horizons = 0;
    let best = 0;
    let most: f64 = bottom;
    for (let world = 1; world <= worlds && !isStopped; world++) {
      model.restart(0);
      model.list(0);
      for (let i = 0; i < legalCount && !(prunes && most >= top); i++) {
        const value = rootValue(load<i32>(order + 4 * i), prunes ? most : bottom);
        if (isStopped) break;
        const before = world == 1 ? 0 : load<f64>(means + 8 * i);
        const mean = before + (value - before) / world;
        store<f64>(means + 8 * i, mean);
        if (world < worlds || mean <= most) continue;
        most = mean;
        best = i;
      }
    }
    if (isStopped && !prunes) break;
    for (let i = 0; i < legalCount; i++)
      setValue(load<i32>(order + 4 * i), load<f64>(means + 8 * i));
    const chosen = load<i32>(order + 4 * best);
    memory.copy(order + 4, order, 4 * best);
    store<i32>(order, chosen);
    if (isStopped || !horizons || (!isAssessing && (most >= top || most <= bottom))) break;
  }
  return load<i32>(order);
}
