// The map, and what both searches keep while they work on one leg of the voyage.
//
// A cell is an index into a grid with a lethal border, so that no step needs a bounds check.
// A node is a cell, plus DEAD once the Kraken has been killed.

export const SIDE: i32 = 9;
/** Wide enough that the difference of two cells tells their offset. */
export const STRIDE: i32 = 2 * SIDE - 1;
export const DEAD: i32 = 256;
export const CELL: i32 = DEAD - 1;
export const JACK: i32 = STRIDE + 1;
export const NOWHERE: i32 = -1;

const GRID_BYTES: i32 = 192;
const LETHAL: u8 = 0;
const UNREACHED: u8 = 255;
const OFFSETS: i32 = STRIDE * STRIDE;
const NO_OFFSET: i32 = OFFSETS / 2;

/** The map as callers number cells, 9 × row + column: Davy, Kraken, Rock, Chest, Tortuga. */
export const places: usize = memory.data(8);

/** For each node, the moves of the best path known to it. Nothing improves on LETHAL. */
const best: usize = memory.data(2 * DEAD, 16);
const parents: usize = memory.data(2 * DEAD * 2, 16);
/** DEAD / 2 on the cells where Jack would now kill the Kraken, and 0 elsewhere. */
const killing: usize = memory.data(GRID_BYTES, 16);

const openSea: usize = memory.data(GRID_BYTES, 16);
const paddedCell: usize = memory.data(SIDE * SIDE);
export const plainCell: usize = memory.data(GRID_BYTES);
const distances: usize = memory.data(OFFSETS);
/** For each spyglass and cell, a bit for each cell that it shows. */
const sights: usize = memory.data(2 * GRID_BYTES * 16, 16);
/** For each lane of a `neighbourhood`, the step to that cell. */
const steps: usize = memory.data(16);

export const seenCells: usize = memory.data(16, 16);
export let expanded: i32 = 0;
let spyglassSights: usize = sights;

/** The nodes in the order of their expansion. Unless it is asked for, all go to its first slot. */
const TRACE_CAPACITY: i32 = 1 << 18;
export const trace: usize = memory.data(TRACE_CAPACITY * 2, 16);
let traceMask: i32 = 0;

export function setTracing(tracing: bool): void {
  traceMask = tracing ? TRACE_CAPACITY - 1 : 0;
}

export class Sea {
  @inline static place(index: i32): i32 {
    return load<u8>(paddedCell + load<u8>(places + index));
  }

  @inline static beginVoyage(spyglass: i32): void {
    expanded = 0;
    spyglassSights = sights + (spyglass - 1) * GRID_BYTES * 16;
    v128.store(seenCells, i8x16.splat(0));
  }

  /** Forgets the last leg, and returns the node of `cell`, or NOWHERE if it is lethal. */
  static beginLeg(cell: i32, rum: bool): i32 {
    const kraken = Sea.place(1);
    for (let i = 0; i < GRID_BYTES; i += 16) v128.store(killing + i, i8x16.splat(0));
    Sea.chart(best);
    store<u8>(best + kraken - STRIDE, LETHAL);
    Sea.blockThree(best + kraken - 1);
    store<u8>(best + kraken + STRIDE, LETHAL);
    if (rum) {
      Sea.chart(best + DEAD);
      store<u8>(killing + kraken - STRIDE - 1, DEAD / 2);
      store<u8>(killing + kraken - STRIDE + 1, DEAD / 2);
      store<u8>(killing + kraken + STRIDE - 1, DEAD / 2);
      store<u8>(killing + kraken + STRIDE + 1, DEAD / 2);
    }
    return load<u8>(best + cell) == LETHAL ? NOWHERE : Sea.reach(cell, 0, NOWHERE);
  }

  /** The dangers that outlive the Kraken. */
  @inline private static chart(layer: usize): void {
    for (let i = 0; i < GRID_BYTES; i += 16) v128.store(layer + i, v128.load(openSea + i));
    const davy = layer + Sea.place(0);
    Sea.blockThree(davy - STRIDE - 1);
    Sea.blockThree(davy - 1);
    Sea.blockThree(davy + STRIDE - 1);
    store<u8>(layer + Sea.place(2), LETHAL);
  }

  @inline private static blockThree(first: usize): void {
    store<u16>(first, LETHAL);
    store<u8>(first, LETHAL, 2);
  }

  /** Notes a better path to a neighbour, and returns its node: the step may kill the Kraken. */
  @inline static reach(neighbour: i32, moves: i32, parent: i32): i32 {
    const kill = 2 * i32(load<u8>(killing + (neighbour & CELL)));
    const node = neighbour | kill;
    // A killing cell has one node, which must look the same from both layers.
    store<u8>(best + node, moves);
    store<u8>(best + (node ^ kill), moves);
    store<i16>(parents + 2 * node, parent);
    return node;
  }

  @inline static moves(node: i32): i32 {
    return load<u8>(best + node);
  }

  @inline static parent(node: i32): i32 {
    return load<i16>(parents + 2 * node);
  }

  /** Numbers the offset from the goal to a node, below STRIDE². */
  @inline static offset(node: i32, goal: i32): i32 {
    return (node & CELL) - goal + NO_OFFSET;
  }

  /** Chebyshev's. */
  @inline static distance(node: i32, goal: i32): i32 {
    return load<u8>(distances + Sea.offset(node, goal));
  }

  /** The best known moves around a node: three rows of four lanes, the node itself in lane 5. */
  @inline static neighbourhood(node: i32): v128 {
    const corner = best + node - STRIDE - 1;
    const twoRows = v128.load32_lane(corner + STRIDE, v128.load32_zero(corner), 1);
    return v128.load32_lane(corner + 2 * STRIDE, twoRows, 2);
  }

  /** A bit for each lane that a path of this many moves would not improve. */
  @inline static settled(lanes: v128, moves: i32): i32 {
    return i8x16.bitmask(i8x16.le_u(lanes, i8x16.splat(i8(moves))));
  }

  @inline static step(lane: i32): i32 {
    return load<i8>(steps + lane);
  }

  /** Counts an expansion, and marks what the spyglass shows from there. */
  @inline static expand(node: i32): void {
    store<u16>(trace + 2 * (expanded++ & traceMask), node);
    const sight = v128.load(spyglassSights + 16 * (node & CELL));
    v128.store(seenCells, v128.or(v128.load(seenCells), sight));
  }
}

function tabulate(): void {
  for (let lane = 0; lane < 12; lane++) {
    store<i8>(steps + lane, (lane / 4 - 1) * STRIDE + (lane % 4) - 1);
  }
  for (let offset = 0; offset < OFFSETS; offset++) {
    const rows = abs(offset / STRIDE - (SIDE - 1));
    store<u8>(distances + offset, max(rows, abs((offset % STRIDE) - (SIDE - 1))));
  }
  for (let plain = 0; plain < SIDE * SIDE; plain++) {
    const cell = JACK + (plain / SIDE) * STRIDE + (plain % SIDE);
    store<u8>(paddedCell + plain, cell);
    store<u8>(plainCell + cell, plain);
    store<u8>(openSea + cell, UNREACHED);
    for (let other = 0; other < SIDE * SIDE; other++) {
      const rows = abs(plain / SIDE - other / SIDE);
      const columns = abs((plain % SIDE) - (other % SIDE));
      if (max(rows, columns) == 1) show(sights + 16 * cell, other);
      if (other != plain && rows + columns <= 2) show(sights + 16 * (GRID_BYTES + cell), other);
    }
  }
}

function show(sight: usize, plain: i32): void {
  store<u8>(sight + plain / 8, i32(load<u8>(sight + plain / 8)) | (1 << (plain % 8)));
}

tabulate();
