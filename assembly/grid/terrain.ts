// The grid as the searches see it. Memory, after the static data:
//   marks   8 bytes a cell: the best way there so far. All zero between searches
//           (a prepared grid keeps the skips of hierarchy/subgoals.ts here)
//   grids   one or many, placed by kernel/engine.ts. Each has
//     planes   a bit a cell, set if it is free; four copies
//     flags    the same again, set where a cell has a cost or, in a prepared grid, is a subgoal
//     costs    8 bytes a cell. A grid has no flags and costs until it needs them
//   nodes   what a search has queued, and then its answer; they grow as needed
//
// There is a plane for each straight direction, in which that direction is the next higher bit.
// Directions run clockwise from east, so the even ones are straight.

import { Y_SHIFT } from "../../bindings/games/grid/kernel/shared";

export const marks: usize = (__heap_base + 63) & ~63;
export let nodesStart: usize = 0;
/** Bytes from a bit of the planes to its flag; 0 if the grid has none. */
export let toFlags: i32 = 0;
export let costs: usize = 0;

/** Cells from one row to the next, with a wall between the rows. A multiple of 8. */
export let stride: i32 = 0;

/** The bits of a place, to which a direction's step can be added. */
export const PLACE: i32 = (1 << (2 * Y_SHIFT)) - 1;

/** The bits of 1.0. A cost is stored xor these, so that untouched memory means a cost of 1. */
const ONE: u64 = 0x3ff0000000000000;

const directions: usize = memory.data(8 * 32, 32);

/** What a direction adds to each numbering of the cells. The last four are for straight ones. */
@unmanaged
export class Direction {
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

  @inline static of(direction: i32): Direction {
    return changetype<Direction>(directions + 32 * direction);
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
  @inline static around(cell: i32, bytesOff: i32 = 0): i32 {
    const line = stride >> 3;
    const corner = Direction.of(0).origin + cell - 1;
    const at = (corner >>> 3) + bytesOff;
    const shift = corner & 7;
    const above = (load<u32>(at - line) >> shift) & 7;
    const beside = (load<u32>(at) >> shift) & 7;
    const below = (load<u32>(at + line) >> shift) & 7;
    return above | (beside << 3) | (below << 6);
  }

  /** Whether any of the 3×3 cells around one has a cost. */
  static isNearCost(cell: i32): bool {
    return Terrain.around(cell, toFlags) != 0;
  }

  @inline static cost(cell: i32): f64 {
    return reinterpret<f64>(load<u64>(costs + 8 * cell) ^ ONE);
  }
}

/** Makes memory reach this address, and returns how far it now reaches. */
export function growTo(address: usize): usize {
  const missing = i32(address >>> 16) + 1 - memory.size();
  // Growing is slow, so it takes a megabyte at least.
  if (missing > 0 && memory.grow(max(missing, 16)) < 0) unreachable();
  return usize(memory.size()) << 16;
}

/** Takes memory from where the nodes begin, and keeps it. */
export function allocate(bytes: usize): usize {
  const address = nodesStart;
  growTo((nodesStart += bytes));
  return address;
}

/** Called once, with the most cells that a grid will have. Returns where the grids may go. */
export function reserve(cells: i32, gridBytes: i32): usize {
  nodesStart = marks + 8 * cells;
  return allocate(gridBytes);
}

/** Sets a cell's bit in all four planes, or in their flags. */
export function setBits(place: i32, bytesOff: i32, value: bool): void {
  for (let direction = 0; direction < 8; direction += 2) {
    const bit = Direction.of(direction).bit(Terrain.x(place), Terrain.y(place));
    const at = (bit >>> 3) + bytesOff;
    store<u8>(at, (i32(load<u8>(at)) & ~(1 << (bit & 7))) | (i32(value) << (bit & 7)));
  }
}

export function setCell(place: i32, free: bool, cost: f64): void {
  setBits(place, 0, free);
  if (!toFlags) return;
  setBits(place, toFlags, cost != 1);
  store<u64>(costs + 8 * Terrain.cell(place), reinterpret<u64>(cost) ^ ONE);
}

/** Chooses the grid that later calls are about. Its costs follow its `flags`, which may be 0. */
export function select(
  planes: i32,
  flags: i32,
  planeBytes: i32,
  rowStride: i32,
  columnStride: i32,
  east: i32,
  south: i32,
): void {
  stride = rowStride;
  toFlags = flags ? flags - planes : 0;
  costs = flags + planeBytes;
  for (let direction = 0; direction < 8; direction++) {
    const step = Direction.of(direction);
    step.dx = ((0b10_01_00_00_00_01_10_10 >> (2 * direction)) & 3) - 1;
    step.dy = ((0b00_00_00_01_10_10_10_01 >> (2 * direction)) & 3) - 1;
    step.place = step.dx + (step.dy << Y_SHIFT);
    step.cell = step.dx + step.dy * stride;

    // The planes for west and north are those for east and south, back to front.
    const across = step.dy == 0;
    const sign = step.dx + step.dy;
    const origin = across ? east : south;
    step.origin = 8 * planes + (sign > 0 ? origin : 8 * planeBytes - 1 - origin);
    step.perX = across ? sign : sign * columnStride;
    step.perY = across ? sign * rowStride : sign;
    step.line = (across ? rowStride : columnStride) >> 3;
  }
}
