// An n-tuple network: a board's value is a sum of weights, one for the tiles under each tuple of
// cells in each of the board's eight symmetries. A feature is the address of such a weight.

import { Packed } from "../packed";

const MAX_TUPLES: i32 = 8;
const SYMMETRIES: i32 = 8;
export const FEATURES_SIZE: i32 = MAX_TUPLES * SYMMETRIES * 4;

/** For every four features: the cells for the low and the high halves of their bytes, and their table. */
const lowCells: usize = memory.data(FEATURES_SIZE, 16);
const highCells: usize = memory.data(FEATURES_SIZE, 16);
const tables: usize = memory.data(FEATURES_SIZE, 16);

/**
 * An index has four bits for each cell. One swap brings the low two of every cell to its lower
 * half, so that boards which differ in small tiles find their weights on the same pages.
 */
let swappedBits: u32 = 0;
let swapDistance: u32 = 0;

/** The bytes that a board's features take. */
export let featuresSize: usize = 0;
/** Past the kernel's tables and the threads' own space. With coherence, two sums for each follow. */
export const weights: usize = 5 << 20;
let weightCount: u32 = 0;
/** Added to every value. Weights start at 0, so this is what an unmet board is thought worth. */
let optimism: f32 = 0;

function transformed(cell: u32, symmetry: i32): u32 {
  const turned = symmetry & 4 ? ((cell & 3) << 2) | (cell >> 2) : cell;
  return turned ^ (symmetry & 1 ? 3 : 0) ^ (symmetry & 2 ? 12 : 0);
}

/** `cells` has four bits for each. All tuples have the same length, 4 or 6. */
export function addTuple(cells: u32, length: u32): void {
  for (let symmetry = 0; symmetry < SYMMETRIES; symmetry++, featuresSize += 4) {
    // A byte of −1 makes the swizzle give 0.
    let low: u32 = -1;
    let high: u32 = -1;
    for (let i: u32 = 0; i < length; i++) {
      const change = (255 ^ transformed((cells >> (4 * i)) & 15, symmetry)) << (8 * (i >> 1));
      if (i & 1) high ^= change;
      else low ^= change;
    }
    store<u32>(lowCells + featuresSize, low);
    store<u32>(highCells + featuresSize, high);
    store<u32>(tables + featuresSize, weights + 4 * weightCount);
  }
  swappedBits = 0xcccccc >> (24 - 2 * length);
  swapDistance = 2 * length - 2;
  weightCount += 1 << (4 * length);
}

export function setOptimism(initialValue: f32): void {
  optimism = initialValue;
}

/** The value of the board whose cells 0 to 7 and 8 to 15 are given. */
export function value(first: u64, second: u64): f64 {
  const low = Network.capped(i64x2(first, second));
  const high = i16x8.shl(low, 4);
  const swapped = i32x4.splat(swappedBits);
  let sums = f32x4.splat(0);
  let i: usize = 0;
  do {
    const a = Network.features(low, high, swapped, i);
    sums = Network.addWeights(sums, a, Network.features(low, high, swapped, i + 16));
  } while ((i += 32) < featuresSize);
  return Packed.total(sums) + optimism;
}

export class Network {
  /** Tiles above 32768 share its weights. The board itself stays exact. */
  @inline static capped(board: v128): v128 {
    return i8x16.min_u(board, i8x16.splat(15));
  }

  /** Four features. `high` is the board `low` in the upper halves of its bytes. */
  @inline static features(low: v128, high: v128, swapped: v128, i: usize): v128 {
    const distance = swapDistance;
    const digits = v128.or(
      i8x16.swizzle(low, v128.load(i, lowCells)),
      i8x16.swizzle(high, v128.load(i, highCells)),
    );
    const change = v128.and(v128.xor(digits, i32x4.shr_u(digits, distance)), swapped);
    const index = v128.xor(digits, v128.or(change, i32x4.shl(change, distance)));
    return i32x4.add(i32x4.shl(index, 2), v128.load(i, tables));
  }

  @inline static locate(board: v128, features: usize): void {
    const low = Network.capped(board);
    const high = i16x8.shl(low, 4);
    const swapped = i32x4.splat(swappedBits);
    let i: usize = 0;
    do {
      v128.store(features + i, Network.features(low, high, swapped, i));
      v128.store(features + i, Network.features(low, high, swapped, i + 16), 16);
    } while ((i += 32) < featuresSize);
  }

  /** The addresses come in a vector, since each load of one would take the place of a weight's. */
  @inline private static weightsAt(features: v128): v128 {
    const first = i64x2.extract_lane(features, 0);
    const second = i64x2.extract_lane(features, 1);
    let four = v128.load32_zero(u32(first));
    four = v128.load32_lane(u32(first >>> 32), four, 1);
    four = v128.load32_lane(u32(second), four, 2);
    return v128.load32_lane(u32(second >>> 32), four, 3);
  }

  @inline static addWeights(sums: v128, first: v128, second: v128): v128 {
    return f32x4.add(sums, f32x4.add(Network.weightsAt(first), Network.weightsAt(second)));
  }

  @inline static sum(features: usize): f32 {
    const end = features + featuresSize;
    let sums = f32x4.splat(0);
    do sums = Network.addWeights(sums, v128.load(features), v128.load(features, 16));
    while ((features += 32) < end);
    return Packed.total(sums) + optimism;
  }

  @inline static adjust(features: usize, change: f32): void {
    const end = features + featuresSize;
    do {
      Network.adjustTwo(load<u64>(features), change);
      Network.adjustTwo(load<u64>(features, 8), change);
      Network.adjustTwo(load<u64>(features, 16), change);
      Network.adjustTwo(load<u64>(features, 24), change);
    } while ((features += 32) < end);
  }

  @inline private static adjustTwo(features: u64, change: f32): void {
    store<f32>(u32(features), load<f32>(u32(features)) + change);
    store<f32>(u32(features >> 32), load<f32>(u32(features >> 32)) + change);
  }

  /** Temporal coherence: a weight whose errors have kept one sign moves at the full rate. */
  @inline static adjustCoherently(features: usize, change: f32): void {
    const sumsLessTwiceWeights = usize(4 * weightCount) - weights;
    for (let at = features, end = features + featuresSize; at < end; at += 4) {
      const weight = load<u32>(at);
      const sums = sumsLessTwiceWeights + 2 * weight;
      const net = load<f32>(sums);
      const gross = load<f32>(sums, 4);
      // The least normal float makes 0 ÷ 0 come out as 1, and vanishes beside anything else.
      const coherence = (abs(net) + f32.MIN_NORMAL_VALUE) / (gross + f32.MIN_NORMAL_VALUE);
      store<f32>(weight, load<f32>(weight) + change * coherence);
      store<f32>(sums, net + change);
      store<f32>(sums, gross + abs(change), 4);
    }
  }
}
