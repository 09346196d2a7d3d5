// One move on a caller's 4×4 board. Its rows come as arguments, which is quicker than through memory.

import { Packed } from "./packed";

/** Up to here, an f32 holds any reward exactly. */
export const EXPONENT_LIMIT: i32 = 20;

export const slidRows: usize = memory.data(16, 16);

/** Returns the reward, −1 for an illegal move, or −2 for a cell over the limit. */
export function slideRows(a: u32, b: u32, c: u32, d: u32, move: i32): i32 {
  const board = i32x4(a, b, c, d);
  if (v128.any_true(i8x16.gt_u(board, i8x16.splat(i8(EXPONENT_LIMIT))))) return -2;
  const after = Packed.slide(board, move);
  v128.store(slidRows, after);
  return i32(Packed.reward(board, move)) - i32(Packed.equal(after, board));
}
