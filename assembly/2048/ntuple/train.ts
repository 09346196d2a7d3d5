// Temporal differences on afterstates. Training waits on memory, so several games go in step:
// all their weights are read in one loop with no branches, and the misses overlap.

import { AGENT_STREAM, Random } from "../../random";
import { highestTile } from "../board";
import { Packed } from "../packed";
import { record } from "../results";
import { FEATURES_SIZE, featuresSize, Network } from "./network";

const LANES: i32 = 8;

/** A lane is its stream, its board, then its row, its moves and its score. */
const LANE_SIZE: i32 = 48;
const lanes: usize = memory.data(LANES * LANE_SIZE, 16);
const lastFeatures: usize = memory.data(LANES * FEATURES_SIZE, 16);

/** For each move of each lane. */
const afterstates: usize = memory.data(4 * LANES * 16, 16);
const features: usize = memory.data(4 * LANES * FEATURES_SIZE, 16);
const values: usize = memory.data(4 * LANES * 4, 16);
const legalChoices: usize = memory.data(4 * LANES + 1, 16);

/** The tiles come from the agent's stream, so that no game of a run has been trained on. */
function startLane(lane: usize, seed: u64, episode: u32, row: u32): void {
  Random.seed(lane, seed, episode, AGENT_STREAM);
  v128.store(lane, Packed.start(lane), 16);
  v128.store(lane, i32x4.replace_lane(i32x4.splat(0), 0, row), 32);
}

/** Gives each move of each lane its reward and value, or minus infinity if it is illegal. */
function evaluateMoves(playing: u32): void {
  let count = 0;
  for (; playing; playing &= playing - 1) {
    const first = 4 * ctz(playing);
    const board = v128.load(lanes + LANE_SIZE * ctz(playing), 16);
    for (let move = 0; move < 4; move++) {
      const after = Packed.slide(board, move);
      v128.store(afterstates + 16 * (first + move), after);
      Network.locate(after, features + FEATURES_SIZE * (first + move));
      store<u8>(legalChoices + count, first + move);
      count += i32(!Packed.equal(after, board));
    }
    v128.store(values + 4 * first, f32x4.splat(-Infinity));
  }
  for (let i = 0; i < count; i++) {
    const choice = u32(load<u8>(legalChoices + i));
    store<f32>(values + 4 * choice, Network.sum(features + FEATURES_SIZE * choice));
  }
}

/** Learns from the lane's best move and makes it. Returns false if its game is over. */
function advance(index: u32, step: f32, coherent: bool): bool {
  const lane = lanes + LANE_SIZE * index;
  const last = lastFeatures + FEATURES_SIZE * index;
  const board = v128.load(lane, 16);
  const vertical = Packed.reward(board, 0);
  const horizontal = Packed.reward(board, 3);
  const totals = f32x4.add(
    v128.load(values + 16 * index),
    f32x4(vertical, vertical, horizontal, horizontal),
  );
  const pairs = f32x4.pmax(totals, f32x4.shuffle(totals, totals, 1, 0, 3, 2));
  const highest = f32x4.pmax(pairs, f32x4.shuffle(pairs, pairs, 2, 3, 0, 1));
  const best = f32x4.extract_lane(highest, 0);
  // False for NaN too, so that a network that has diverged cannot play for ever.
  const goesOn = isFinite(best);

  const moves = load<u32>(lane, 36);
  if (moves > 0) {
    const change = step * ((goesOn ? best : 0) - Network.sum(last));
    if (coherent) Network.adjustCoherently(last, change);
    else Network.adjust(last, change);
  }
  if (!goesOn) return false;

  const move = ctz(i32x4.bitmask(f32x4.eq(totals, highest)));
  const chosen = features + FEATURES_SIZE * (4 * index + move);
  for (let i: usize = 0; i < featuresSize; i += 16) v128.store(last + i, v128.load(chosen + i));
  v128.store(lane, Packed.spawn(v128.load(afterstates + 16 * (4 * index + move)), lane), 16);
  store<u32>(lane, moves + 1, 36);
  store<u32>(lane, load<u32>(lane, 40) + select(i32(vertical), i32(horizontal), move < 2), 40);
  return true;
}

/** Plays and learns from whole games, and records them. `rate` is shared among a board's weights. */
export function train(seed: f64, firstEpisode: u32, count: u32, rate: f32, coherent: bool): void {
  const step = rate / f32(featuresSize / 4);
  let playing: u32 = 0;
  for (let row: u32 = 0; row < count || playing;) {
    for (let free = ~playing & ((1 << LANES) - 1); free && row < count; free &= free - 1, row++) {
      startLane(lanes + LANE_SIZE * ctz(free), u64(seed), firstEpisode + row, row);
      playing |= 1 << ctz(free);
    }
    evaluateMoves(playing);
    for (let left = playing; left; left &= left - 1) {
      if (advance(ctz(left), step, coherent)) continue;
      const lane = lanes + LANE_SIZE * ctz(left);
      record(load<u32>(lane, 32), load<u32>(lane, 40), load<u32>(lane, 36), highestTile(lane + 16));
      playing ^= 1 << ctz(left);
    }
  }
}
