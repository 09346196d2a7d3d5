// The grid as the searches see it. Memory, after the static data:
//   marks    8 bytes a cell: the best way there so far. All zero between searches
//   planes   a bit a cell, set if it is free; four copies, which its kernel/terrain.ts writes
//   costs    8 bytes a cell, if any cell has a cost
//   trail    what a search has queued, and then its answer; it grows as needed
//
// There is a plane for each straight direction, in which that direction is the next higher bit.
// Directions run clockwise from east, so the even ones are straight.

export const marks: usize = (__heap_base + 63) & ~63;
export let planes: usize = 0;
export let costs: usize = 0;
export let trailStart: usize = 0;

/** Cells from one row to the next, with a wall between the rows. A multiple of 8. */
export let stride: i32 = 0;

/** A place is a cell as x and y in one number, to which a direction's step can be added. */
export const Y_SHIFT: i32 = 14;
export const PLACE: i32 = (1 << (2 * Y_SHIFT)) - 1;

/** The bits of 1.0. A cost is stored xor these, so that untouched memory means a cost of 1. */
const ONE: u64 = 0x3ff0000000000000;

const ways: usize = memory.data(8 * 32, 32);

/** What a direction adds to each numbering of the cells. The last four are for straight ones. */
@unmanaged
export class Way {
  dx: i32;
  dy: i32;
  place: i32;
  cell: i32;
  /** The address, in bits, of cell (0, 0) in this direction's plane. */
  origin: i32;
  perX: i32;
  perY: i32;
  /** Bytes from one line of the plane to the next. */
  line: i32;

  @inline static of(direction: i32): Way {
    return changetype<Way>(ways + 32 * direction);
  }

  /** The direction of a step. */
  @inline static toward(dx: i32, dy: i32): i32 {
    return (0o123_004_765 >> (3 * (4 + dx + 3 * dy))) & 7;
  }

  @inline bit(x: i32, y: i32): i32 {
    return this.origin + x * this.perX + y * this.perY;
  }
}

export class Terrain {
  @inline static x(place: i32): i32 {
    return place & ((1 << Y_SHIFT) - 1);
  }

  @inline static y(place: i32): i32 {
    return (place & PLACE) >> Y_SHIFT;
  }

  @inline static cell(place: i32): i32 {
    return Terrain.y(place) * stride + Terrain.x(place);
  }

  @inline static sign(value: i32): i32 {
    return i32(value > 0) - i32(value < 0);
  }

  /** At least 57 bits of the planes, from the byte that holds this one. */
  @inline static word(bit: i32, bytesOff: i32 = 0): u64 {
    return load<u64>((bit >>> 3) + bytesOff);
  }

  @inline static isFree(bit: i32): bool {
    return bool((load<u8>(bit >>> 3) >> (bit & 7)) & 1);
  }

  /** The 3×3 cells around one, row by row, as nine bits. */
  @inline static around(cell: i32): i32 {
    const line = stride >> 3;
    const corner = Way.of(0).origin + cell - 1;
    const at = corner >>> 3;
    const shift = corner & 7;
    const above = (load<u32>(at - line) >> shift) & 7;
    const beside = (load<u32>(at) >> shift) & 7;
    const below = (load<u32>(at + line) >> shift) & 7;
    return above | (beside << 3) | (below << 6);
  }

  @inline static cost(cell: i32): f64 {
    return reinterpret<f64>(load<u64>(costs + 8 * cell) ^ ONE);
  }
}

/** Makes memory reach this address, and returns how far it now reaches. */
export function growTo(address: usize): usize {
  const missing = i32(address >>> 16) + 1 - memory.size();
  if (missing > 0 && memory.grow(missing) < 0) unreachable();
  return usize(memory.size()) << 16;
}

/** Called once, with the most cells that a grid in this instance will have. */
export function reserve(cells: i32): void {
  planes = marks + 8 * cells;
}

export function layOut(
  rowStride: i32,
  columnStride: i32,
  east: i32,
  south: i32,
  planeBytes: i32,
  costBytes: i32,
): void {
  stride = rowStride;
  costs = planes + planeBytes;
  trailStart = costs + costBytes;
  growTo(trailStart);
  for (let direction = 0; direction < 8; direction++) {
    const way = Way.of(direction);
    way.dx = ((0b10_01_00_00_00_01_10_10 >> (2 * direction)) & 3) - 1;
    way.dy = ((0b00_00_00_01_10_10_10_01 >> (2 * direction)) & 3) - 1;
    way.place = way.dx + (way.dy << Y_SHIFT);
    way.cell = way.dx + way.dy * stride;

    // The planes for west and north are those for east and south, back to front.
    const across = way.dy == 0;
    const sign = way.dx + way.dy;
    const origin = across ? east : south;
    way.origin = 8 * i32(planes) + (sign > 0 ? origin : 8 * planeBytes - 1 - origin);
    way.perX = across ? sign : sign * columnStride;
    way.perY = across ? sign * rowStride : sign;
    way.line = (across ? rowStride : columnStride) >> 3;
  }
}
