// Running sums of the differences between agents' values, for two pairs of agents at once. Each pair
// adds its values in order, so the sums equal those of `Differences` in bindings/stats/counting/.

/** Seven fields of two f64 each: origin, sum, squares, cubes, largest, positive and negative. */
export const sums: usize = memory.data(7 * 16, 16);
const signBits: usize = memory.data<f64>([-0.0, -0.0], 16);

/** Adds `count` values of a − b to the first pair's sums, and of c − d to the second's. */
export function addPairs(a: usize, b: usize, c: usize, d: usize, count: usize): void {
  const origin = v128.load(sums);
  let sum = v128.load(sums, 16);
  let squares = v128.load(sums, 32);
  let cubes = v128.load(sums, 48);
  let largest = v128.load(sums, 64);
  const zero = f64x2.splat(0);
  // `abs` would build this mask anew on each round.
  const signs = v128.load(signBits);
  let positive = zero;
  let negative = zero;
  for (let i: usize = 0; i < 8 * count; i += 8) {
    const difference = f64x2.sub(
      v128.load64_lane(c + i, v128.load64_zero(a + i), 1),
      v128.load64_lane(d + i, v128.load64_zero(b + i), 1),
    );
    largest = f64x2.pmax(largest, v128.andnot(difference, signs));
    // A mask is −1.
    positive = i64x2.sub(positive, f64x2.gt(difference, zero));
    negative = i64x2.sub(negative, f64x2.lt(difference, zero));
    const offset = f64x2.sub(difference, origin);
    const square = f64x2.mul(offset, offset);
    sum = f64x2.add(sum, offset);
    squares = f64x2.add(squares, square);
    cubes = f64x2.add(cubes, f64x2.mul(square, offset));
  }
  v128.store(sums, sum, 16);
  v128.store(sums, squares, 32);
  v128.store(sums, cubes, 48);
  v128.store(sums, largest, 64);
  Counts.add(sums + 80, positive);
  Counts.add(sums + 96, negative);
}

class Counts {
  @inline static add(at: usize, counts: v128): void {
    store<f64>(at, load<f64>(at) + f64(i64x2.extract_lane(counts, 0)));
    store<f64>(at, load<f64>(at, 8) + f64(i64x2.extract_lane(counts, 1)), 8);
  }
}
