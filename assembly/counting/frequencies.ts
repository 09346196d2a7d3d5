// How often each small whole number occurs. Both functions add the first `length` of `values` to
// `counts` and return the greatest. If any is not such a number, they add nothing and return −1.

import { values } from "./values";

const DENSE_LIMIT: i32 = 1 << 15;
/** A u32 for each number. The caller clears what it has read. */
export const counts: usize = memory.data(4 * DENSE_LIMIT, 16);

export function countWords(length: usize): i32 {
  const end = values + 4 * length;
  v128.store(end, i32x4.splat(0));
  let most = i32x4.splat(0);
  for (let at = values; at < end; at += 16) most = i32x4.max_u(most, v128.load(at));
  most = i32x4.max_u(most, i32x4.shuffle(most, most, 2, 3, 0, 1));
  const greatest = max<u32>(i32x4.extract_lane(most, 0), i32x4.extract_lane(most, 1));
  if (greatest >= u32(DENSE_LIMIT)) return -1;
  for (let at = values; at < end; at += 4) {
    const count = 4 * load<u32>(at);
    store<u32>(count, load<u32>(count, counts) + 1, counts);
  }
  return greatest;
}

/** It turns the f64 into words, in place. */
export function countFloats(length: usize): i32 {
  store<f64>(values + 8 * length, 0);
  // Adding 2⁵² leaves a whole number in the low bits.
  const shift = f64x2.splat(4503599627370496);
  const lowWords = i64x2.splat(0xffffffff);
  let changed = f64x2.splat(0);
  for (let i: usize = 0; i < length; i += 2) {
    const given = v128.load(8 * i, values);
    const words = v128.and(f64x2.add(given, shift), lowWords);
    changed = v128.or(changed, f64x2.ne(f64x2.sub(v128.or(words, shift), shift), given));
    v128.store64_lane(4 * i, i32x4.shuffle(words, words, 0, 2, 0, 2), 0, values);
  }
  return v128.any_true(changed) ? -1 : countWords(length);
}
