// What both searches keep while they work on one leg: the way from one cell to another.
//
// A node is a cell, plus DEAD once the Kraken has been killed.

import { CELL, DAVY, Grid, GRID_BYTES, KRAKEN, ROCK, SIDE, STRIDE } from "./map";

export const DEAD: i32 = CELL + 1;
export const NOWHERE: i32 = -1;

const LETHAL: u8 = 0;
const UNREACHED: u8 = 255;

/** For each node, the moves of the best path known to it. Nothing improves on LETHAL. */
const best: usize = memory.data(2 * DEAD, 16);
const parents: usize = memory.data(2 * DEAD * 2, 16);
/** DEAD / 2 on the cells where Jack would now kill the Kraken, and 0 elsewhere. */
const killing: usize = memory.data(GRID_BYTES, 16);
/** A layer of `best` with nothing on the map. */
const emptyLayer: usize = memory.data(GRID_BYTES, 16);
/** For each lane of a `neighbourhood`, the step to that cell. */
const steps: usize = memory.data(16);

export class Leg {
  /** Forgets the last leg, and returns the node of `cell`, or NOWHERE if it is lethal. */
  static begin(cell: i32, rum: bool): i32 {
    const kraken = Grid.place(KRAKEN);
    for (let i = 0; i < GRID_BYTES; i += 16) v128.store(killing + i, i8x16.splat(0));
    Leg.markDangers(best);
    store<u8>(best + kraken - STRIDE, LETHAL);
    Leg.blockThree(best + kraken - 1);
    store<u8>(best + kraken + STRIDE, LETHAL);
    if (rum) {
      Leg.markDangers(best + DEAD);
      store<u8>(killing + kraken - STRIDE - 1, DEAD / 2);
      store<u8>(killing + kraken - STRIDE + 1, DEAD / 2);
      store<u8>(killing + kraken + STRIDE - 1, DEAD / 2);
      store<u8>(killing + kraken + STRIDE + 1, DEAD / 2);
    }
    return load<u8>(best + cell) == LETHAL ? NOWHERE : Leg.reach(cell, 0, NOWHERE);
  }

  /** The dangers that outlive the Kraken. */
  @inline private static markDangers(layer: usize): void {
    for (let i = 0; i < GRID_BYTES; i += 16) v128.store(layer + i, v128.load(emptyLayer + i));
    const davy = layer + Grid.place(DAVY);
    Leg.blockThree(davy - STRIDE - 1);
    Leg.blockThree(davy - 1);
    Leg.blockThree(davy + STRIDE - 1);
    store<u8>(layer + Grid.place(ROCK), LETHAL);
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
}

function tabulate(): void {
  for (let lane = 0; lane < 12; lane++) {
    store<i8>(steps + lane, (lane / 4 - 1) * STRIDE + (lane % 4) - 1);
  }
  for (let plain = 0; plain < SIDE * SIDE; plain++) {
    store<u8>(emptyLayer + Grid.cell(plain), UNREACHED);
  }
}

tabulate();
