// Tile downgrading (Guei, Chen and Wu, 2021). Training seldom reaches the largest tiles, so a network
// plays badly among them. Halving every tile above one that is missing gives a board with the same
// moves and merges, from a stage that the network knows.

/** As log2. With 0, no board is downgraded. */
export let downgradeFrom: i32 = 0;

/** A gap below this tile is filled within a few moves, and would then show a merge that is none. */
const LEAST_GAP: i32 = 5;

export function setDowngrade(exponent: i32): void {
  downgradeFrom = exponent;
}

export class Downgrade {
  static of(board: v128): v128 {
    const from = i8x16.splat(i8(downgradeFrom));
    for (let gap = downgradeFrom; gap >= LEAST_GAP && v128.any_true(i8x16.ge_u(board, from));) {
      const missing = i8x16.splat(i8(gap));
      const above = i8x16.gt_u(board, missing);
      if (v128.any_true(i8x16.eq(board, missing)) || !v128.any_true(above)) gap--;
      // A mask is −1, so adding it halves the tile.
      else board = i8x16.add(board, above);
    }
    return board;
  }
}
