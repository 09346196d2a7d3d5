// The map and its geometry.
//
// A cell is an index into a grid with a lethal border, so that no step needs a bounds check.
// Callers number cells without the border, as 9 × row + column: those are "plain" cells.

export const SIDE: i32 = 9;
/** Wide enough that the difference of two cells tells their offset. */
export const STRIDE: i32 = 2 * SIDE - 1;
export const GRID_BYTES: i32 = 192;
/** The bits of a node that hold its cell. */
export const CELL: i32 = 255;
export const JACK: i32 = STRIDE + 1;

/** Where each object is in `places`. */
export const DAVY: i32 = 0;
export const KRAKEN: i32 = 1;
export const ROCK: i32 = 2;
export const CHEST: i32 = 3;
export const TORTUGA: i32 = 4;

/** The plain cell of each object. */
export const places: usize = memory.data(8);

const OFFSETS: i32 = STRIDE * STRIDE;
const NO_OFFSET: i32 = OFFSETS / 2;

const paddedCell: usize = memory.data(SIDE * SIDE);
export const plainCell: usize = memory.data(GRID_BYTES);
const distances: usize = memory.data(OFFSETS);

export class Grid {
  @inline static cell(plain: i32): i32 {
    return load<u8>(paddedCell + plain);
  }

  @inline static place(object: i32): i32 {
    return Grid.cell(load<u8>(places + object));
  }

  /** Numbers the offset from the goal to a node, below STRIDE². */
  @inline static offset(node: i32, goal: i32): i32 {
    return (node & CELL) - goal + NO_OFFSET;
  }

  /** Chebyshev's. */
  @inline static distance(node: i32, goal: i32): i32 {
    return load<u8>(distances + Grid.offset(node, goal));
  }
}

function tabulate(): void {
  for (let offset = 0; offset < OFFSETS; offset++) {
    const rows = abs(offset / STRIDE - (SIDE - 1));
    store<u8>(distances + offset, max(rows, abs((offset % STRIDE) - (SIDE - 1))));
  }
  for (let plain = 0; plain < SIDE * SIDE; plain++) {
    const cell = JACK + (plain / SIDE) * STRIDE + (plain % SIDE);
    store<u8>(paddedCell + plain, cell);
    store<u8>(plainCell + cell, plain);
  }
}

tabulate();
