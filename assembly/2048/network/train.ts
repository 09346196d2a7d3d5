// Temporal differences on afterstates. Training waits on memory, so several games go in step:
// all their weights are read in one loop with no branches, and the misses overlap.

import { AGENT_STREAM, Random } from "../../random";
import { Packed } from "../packed";
import { FEATURES_SIZE, featuresSize, Network, weights } from "./tuples";

/** With more, the weights that a game has read leave the nearest cache before it changes them. */
const LANES: i32 = 3;

/**
 * Up to this rate, an afterstate's value from when it was chosen is still close enough to learn
 * from, which saves reading its weights again. With larger steps, learning from it diverges.
 */
const GENTLE_RATE: f32 = 0.1;
let learnsFast: bool = false;

/** Each thread has this much of its own, just below the weights. What follows are places in it. */
const SPACE_SIZE: i32 = 1 << 14;
export const MAX_THREADS: i32 = 256;

/** A lane is its stream, its board, its moves, and the value of its last afterstate. */
const LANE_SIZE: i32 = 64;
const LAST_FEATURES: i32 = LANES * LANE_SIZE;
/** For each move of each lane. */
const FEATURES: i32 = LAST_FEATURES + LANES * FEATURES_SIZE;
const AFTERSTATES: i32 = FEATURES + 4 * LANES * FEATURES_SIZE;
const VALUES: i32 = AFTERSTATES + 4 * LANES * 16;
const LEGAL_CHOICES: i32 = VALUES + 4 * LANES * 4;

/** In the last call. */
export let movesMade: f64 = 0;
let score: f64 = 0;

/** The tiles come from the agent's stream, so that no game of a run has been trained on. */
function startLane(lane: usize, seed: u64, episode: u32): void {
  Random.seed(lane, seed, episode, AGENT_STREAM);
  v128.store(lane, Packed.start(lane), 16);
  store<u32>(lane, 0, 32);
}

/** Gives each move of each lane its reward and value, or minus infinity if it is illegal. */
function evaluateMoves(space: usize, playing: u32): void {
  let count = 0;
  for (; playing; playing &= playing - 1) {
    const first = 4 * ctz(playing);
    const board = v128.load(space + LANE_SIZE * ctz(playing), 16);
    for (let move = 0; move < 4; move++) {
      const after = Packed.slide(board, move);
      v128.store(space + AFTERSTATES + 16 * (first + move), after);
      store<u8>(space + LEGAL_CHOICES + count, first + move);
      count += i32(!Packed.equal(after, board));
    }
    v128.store(space + VALUES + 4 * first, f32x4.splat(-Infinity));
  }
  for (let i = 0; i < count; i++) {
    const choice = u32(load<u8>(space + LEGAL_CHOICES + i));
    Network.locate(
      v128.load(space + AFTERSTATES + 16 * choice),
      space + FEATURES + FEATURES_SIZE * choice,
    );
  }
  for (let i = 0; i < count; i++) {
    const choice = u32(load<u8>(space + LEGAL_CHOICES + i));
    store<f32>(space + VALUES + 4 * choice, Network.sum(space + FEATURES + FEATURES_SIZE * choice));
  }
}

/** Learns from the lane's best move and makes it. Returns false if its game is over. */
function advance(space: usize, index: u32, step: f32, coherent: bool): bool {
  const lane = space + LANE_SIZE * index;
  const last = space + LAST_FEATURES + FEATURES_SIZE * index;
  const board = v128.load(lane, 16);
  const vertical = Packed.reward(board, 0);
  const horizontal = Packed.reward(board, 3);
  const totals = f32x4.add(
    v128.load(space + VALUES + 16 * index),
    f32x4(vertical, vertical, horizontal, horizontal),
  );
  const pairs = f32x4.pmax(totals, f32x4.shuffle(totals, totals, 1, 0, 3, 2));
  const highest = f32x4.pmax(pairs, f32x4.shuffle(pairs, pairs, 2, 3, 0, 1));
  const best = f32x4.extract_lane(highest, 0);
  // False for NaN too, so that a network that has diverged cannot play for ever.
  const goesOn = isFinite(best);

  const moves = load<u32>(lane, 32);
  if (moves > 0) {
    const estimate = learnsFast ? Network.sum(last) : load<f32>(lane, 36);
    const change = step * ((goesOn ? best : 0) - estimate);
    if (coherent) Network.adjustCoherently(last, change);
    else Network.adjust(last, change);
  }
  if (!goesOn) return false;

  const move = ctz(i32x4.bitmask(f32x4.eq(totals, highest)));
  const chosen = space + FEATURES + FEATURES_SIZE * (4 * index + move);
  for (let i: usize = 0; i < featuresSize; i += 16) v128.store(last + i, v128.load(chosen + i));
  v128.store(
    lane,
    Packed.spawn(v128.load(space + AFTERSTATES + 16 * (4 * index + move)), lane),
    16,
  );
  store<u32>(lane, moves + 1, 32);
  store<f32>(lane, load<f32>(space + VALUES + 4 * (4 * index + move)), 36);
  score += select(i32(vertical), i32(horizontal), move < 2);
  movesMade++;
  return true;
}

/** Plays and learns from whole games, and returns their score. A board's weights share `rate`. */
export function train(
  thread: i32,
  seed: f64,
  start: u32,
  end: u32,
  rate: f32,
  coherent: bool,
): f64 {
  const space = weights - SPACE_SIZE * (thread + 1);
  const step = rate / f32(featuresSize / 4);
  learnsFast = rate > GENTLE_RATE;
  let playing: u32 = 0;
  score = movesMade = 0;
  for (let game = start; game < end || playing;) {
    for (let free = ~playing & ((1 << LANES) - 1); free && game < end; free &= free - 1, game++) {
      startLane(space + LANE_SIZE * ctz(free), u64(seed), game);
      playing |= 1 << ctz(free);
    }
    evaluateMoves(space, playing);
    for (let left = playing; left; left &= left - 1) {
      if (!advance(space, ctz(left), step, coherent)) playing ^= 1 << ctz(left);
    }
  }
  return score;
}
