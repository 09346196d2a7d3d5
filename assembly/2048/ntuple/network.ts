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
const scratch: usize = memory.data(FEATURES_SIZE, 16);

/**
 * An index has four bits for each cell. One swap brings the low two of every cell to its lower
 * half, so that boards which differ in small tiles find their weights on the same pages.
 */
let swappedBits: u32 = 0;
let swapDistance: u32 = 0;

/** The bytes that a board's features take. */
export let featuresSize: usize = 0;
export let weights: usize = 0;
export let weightCount: u32 = 0;
/** Added to every value. Weights start at 0, so this is what an unmet board is thought worth. */
let optimism: f32 = 0;

function transformed(cell: u32, symmetry: i32): u32 {
  const turned = symmetry & 4 ? ((cell & 3) << 2) | (cell >> 2) : cell;
  return turned ^ (symmetry & 1 ? 3 : 0) ^ (symmetry & 2 ? 12 : 0);
}

/** `cells` has four bits for each. All tuples have the same length, 4 or 6. */
export function addTuple(cells: u32, length: u32): void {
  for (let symmetry = 0; symmetry < SYMMETRIES; symmetry++, featuresSize += 4) {
    store<i32>(lowCells + featuresSize, -1);
    store<i32>(highCells + featuresSize, -1);
    store<u32>(tables + featuresSize, 4 * weightCount);
    for (let i: u32 = 0; i < length; i++) {
      const cell = transformed((cells >> (4 * i)) & 15, symmetry);
      store<u8>((i & 1 ? highCells : lowCells) + featuresSize + (i >> 1), cell);
    }
  }
  swappedBits = 0xcccccc >> (24 - 2 * length);
  swapDistance = 2 * length - 2;
  weightCount += 1 << (4 * length);
}

/** Follows the last `addTuple`. With coherence, two running sums for each weight follow them all. */
export function allocateNetwork(initialValue: f32, withCoherence: bool): void {
  optimism = initialValue;
  weights = (heap.alloc((withCoherence ? 12 : 4) * weightCount + 64) + 63) & ~63;
  for (let i: usize = 0; i < featuresSize; i += 4)
    store<usize>(tables + i, load<usize>(tables + i) + weights);
}

export class Network {
  /** Tiles above 32768 share its weights. The board itself stays exact. */
  @inline static locate(board: v128, features: usize): void {
    const low = i8x16.min_u(board, i8x16.splat(15));
    const high = i16x8.shl(low, 4);
    const swapped = i32x4.splat(swappedBits);
    for (let i: usize = 0; i < featuresSize; i += 16) {
      const digits = v128.or(
        i8x16.swizzle(low, v128.load(lowCells + i)),
        i8x16.swizzle(high, v128.load(highCells + i)),
      );
      const change = v128.and(v128.xor(digits, i32x4.shr_u(digits, swapDistance)), swapped);
      const index = v128.xor(digits, v128.or(change, i32x4.shl(change, swapDistance)));
      v128.store(features + i, i32x4.add(i32x4.shl(index, 2), v128.load(tables + i)));
    }
  }

  @inline private static gather(features: usize): v128 {
    let four = v128.load32_zero(load<u32>(features));
    four = v128.load32_lane(load<u32>(features, 4), four, 1);
    four = v128.load32_lane(load<u32>(features, 8), four, 2);
    return v128.load32_lane(load<u32>(features, 12), four, 3);
  }

  @inline static sum(features: usize): f32 {
    let sums = f32x4.splat(0);
    for (let at = features, end = features + featuresSize; at < end; at += 32) {
      sums = f32x4.add(sums, f32x4.add(Network.gather(at), Network.gather(at + 16)));
    }
    return Packed.total(sums) + optimism;
  }

  static value(board: v128): f32 {
    Network.locate(board, scratch);
    return Network.sum(scratch);
  }

  @inline static adjust(features: usize, change: f32): void {
    for (let at = features, end = features + featuresSize; at < end; at += 4) {
      const weight = load<u32>(at);
      store<f32>(weight, load<f32>(weight) + change);
    }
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
