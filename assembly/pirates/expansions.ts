// What is recorded of each expansion: its count, its place in the trace, and what the spyglass shows.

import { CELL, Grid, GRID_BYTES, SIDE } from "./map";

export let expanded: i32 = 0;

/** For each spyglass and cell, a bit for each cell that it shows. */
const sights: usize = memory.data(2 * GRID_BYTES * 16, 16);
let spyglassSights: usize = sights;
const seenCells: usize = memory.data(16, 16);

/** The nodes in the order of their expansion. Unless it is asked for, all go to its first slot. */
const TRACE_CAPACITY: i32 = 1 << 18;
export const trace: usize = memory.data(TRACE_CAPACITY * 2, 16);
let traceMask: i32 = 0;

export function setTracing(tracing: bool): void {
  traceMask = tracing ? TRACE_CAPACITY - 1 : 0;
}

export function seen(): i32 {
  return i32(popcnt(load<u64>(seenCells)) + popcnt(load<u64>(seenCells, 8)));
}

export class Expansions {
  @inline static reset(spyglass: i32): void {
    expanded = 0;
    spyglassSights = sights + (spyglass - 1) * GRID_BYTES * 16;
    v128.store(seenCells, i8x16.splat(0));
  }

  @inline static add(node: i32): void {
    store<u16>(trace + 2 * (expanded++ & traceMask), node);
    const sight = v128.load(spyglassSights + 16 * (node & CELL));
    v128.store(seenCells, v128.or(v128.load(seenCells), sight));
  }
}

function show(sight: usize, plain: i32): void {
  store<u8>(sight + plain / 8, i32(load<u8>(sight + plain / 8)) | (1 << (plain % 8)));
}

function tabulate(): void {
  for (let plain = 0; plain < SIDE * SIDE; plain++) {
    const cell = Grid.cell(plain);
    for (let other = 0; other < SIDE * SIDE; other++) {
      const rows = abs(plain / SIDE - other / SIDE);
      const columns = abs((plain % SIDE) - (other % SIDE));
      if (max(rows, columns) == 1) show(sights + 16 * cell, other);
      if (other != plain && rows + columns <= 2) show(sights + 16 * (GRID_BYTES + cell), other);
    }
  }
}

tabulate();
