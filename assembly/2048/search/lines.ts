// A heuristic over one line, summed over a board's rows and columns. The host is asked about a line
// when it is first met, so even a slow function costs little, and a short run asks about few.

import { columns, rows, UP } from "../board";
import { valueOfLine } from "../host";
import { Packed } from "../packed";

/** The cells of the line that the host is asked about. */
export const askedLine: usize = memory.data(8, 8);

/** Whether a line's value depends on which row or column it is. */
export let placed: bool = false;

/** A change forgets the values so far. */
export function setLinesPlaced(byPlace: bool): void {
  if (byPlace == placed) return;
  placed = byPlace;
  table = 0;
  preparedSize = 0;
}

/** An empty cell, and the tiles up to 32768. Boards with a higher one are valued by `LineCache`. */
export const KINDS: i32 = 16;
/** 131072, the highest tile that 4×4 can make. A higher one counts as this. */
const HIGHEST: i8 = 17;
/** The rows, and then the columns. */
export const PLACES: i32 = 8;
/** Each place has its part of the table. The extra keeps their common lines apart in the cache. */
export const PLACE_BYTES: i32 = 8 * KINDS * KINDS * KINDS * KINDS + 576;

export let table: usize = 0;
/** The address of the empty line's value in each place. */
const starts: usize = memory.data(PLACES * 4, 16);
/** What one more in the first and in the third cell of a line adds to its address. */
const strides: usize = memory.data(16, 16);
const lines: usize = memory.data(2 * 16, 16);
const entries: usize = memory.data(2 * 16, 16);

/** On 4×4, a table has room for every line of the usual tiles. */
export class LineTable {
  @inline static prepare(): void {
    if (!table) LineTable.allocate();
  }

  private static allocate(): void {
    const places = placed ? PLACES : 1;
    const bytes = places * PLACE_BYTES;
    table = (heap.alloc(bytes + 64) + 63) & ~63;
    // All ones is a NaN, which stands for "not yet asked" and shows in any sum.
    memory.fill(table, 0xff, bytes);
    for (let i = 0; i < PLACES; i++) store<u32>(starts + 4 * i, table + PLACE_BYTES * (i % places));
    v128.store(strides, i32x4.splat(8 * ((KINDS << 16) | 1)));
  }

  @inline static sum(board: v128): f64 {
    const sum = LineTable.knownSum(board);
    return isNaN(sum) ? LineTable.fillAndSum(board) : sum;
  }

  /** NaN if the board has a line that is not in the table. */
  @inline static knownSum(board: v128): f64 {
    if (!LineTable.fits(board)) return NaN;
    return (
      LineTable.sumOf(LineTable.entriesOf(board, 0)) +
      LineTable.sumOf(LineTable.entriesOf(Packed.turn(board, UP), 4))
    );
  }

  @inline private static fits(board: v128): bool {
    return !v128.any_true(i8x16.sub_sat_u(board, i8x16.splat(i8(KINDS - 1))));
  }

  /** The addresses of four lines' values. */
  @inline private static entriesOf(four: v128, firstIndex: usize): v128 {
    // The cells a, b, c and d become the digits of an index in the order a, c, b, d.
    return i32x4.add(
      i32x4.dot_i16x8_s(four, v128.load(strides)),
      v128.load(starts + 4 * firstIndex),
    );
  }

  @inline private static sumOf(at: v128): f64 {
    const outer = load<f64>(i32x4.extract_lane(at, 0)) + load<f64>(i32x4.extract_lane(at, 3));
    const inner = load<f64>(i32x4.extract_lane(at, 1)) + load<f64>(i32x4.extract_lane(at, 2));
    return outer + inner;
  }

  private static fillAndSum(board: v128): f64 {
    const capped = i8x16.min_u(board, i8x16.splat(HIGHEST));
    const turned = Packed.turn(capped, UP);
    v128.store(lines, capped);
    v128.store(lines, turned, 16);
    if (!LineTable.fits(board)) {
      LineCache.prepare();
      return LineTable.cachedSumOf(0) + LineTable.cachedSumOf(4);
    }
    v128.store(entries, LineTable.entriesOf(capped, 0));
    v128.store(entries, LineTable.entriesOf(turned, 4), 16);
    for (let index = 0; index < 8; index++) {
      const at = load<u32>(entries + 4 * index);
      if (!isNaN(load<f64>(at))) continue;
      store<u32>(askedLine, load<u32>(lines + 4 * index));
      store<f64>(at, valueOfLine(index));
    }
    return LineTable.sumOf(v128.load(entries)) + LineTable.sumOf(v128.load(entries, 16));
  }

  private static cachedSumOf(first: i32): f64 {
    const outer = LineTable.cached(first) + LineTable.cached(first + 3);
    return outer + (LineTable.cached(first + 1) + LineTable.cached(first + 2));
  }

  private static cached(index: i32): f64 {
    return LineCache.value(load<u32>(lines + 4 * index), index);
  }
}

const FIRST_BITS: i32 = 12;
const MOST_BITS: i32 = 21;
/** An entry is a key, which is never 0, and a value. */
const ENTRY_SIZE: i32 = 16;

let slots: usize = 0;
let bits: i32 = 0;
let used: i32 = 0;
let preparedSize: i32 = 0;
/** For each line: the swizzle that takes it from a board in a vector, and what marks its keys. */
const takers: usize = memory.data(16 * 16, 16);
const marks: usize = memory.data(16 * 8, 16);

/** On any other board, a hash table holds the lines that have been met. */
export class LineCache {
  static prepare(): void {
    if (preparedSize == 16 * rows + columns) return;
    preparedSize = 16 * rows + columns;
    LineCache.empty(max(bits, FIRST_BITS));
    memory.fill(takers, 0x80, 16 * 16);
    for (let index = 0; index < rows + columns; index++) {
      const isRow = index < rows;
      for (let i = 0, length = isRow ? columns : rows; i < length; i++) {
        store<u8>(
          takers + 16 * index + i,
          isRow ? index * columns + i : i * columns + index - rows,
        );
      }
      // A cell leaves the top two bits of its byte free.
      const kind = placed ? index : i32(!isRow && rows != columns);
      store<u64>(marks + 8 * index, ((kind & 3) << 6) | ((kind >> 2) << 14) | (1 << 22));
    }
  }

  private static empty(newBits: i32): void {
    if (newBits > bits) slots = heap.alloc(ENTRY_SIZE << newBits);
    else memory.fill(slots, 0, ENTRY_SIZE << bits);
    bits = newBits;
    used = 0;
  }

  static sumOfVector(board: v128): f64 {
    let sum: f64 = 0;
    for (let index = 0, count = rows + columns; index < count; index++) {
      const line = i8x16.swizzle(board, v128.load(takers + 16 * index));
      sum += LineCache.value(i64x2.extract_lane(line, 0), index);
    }
    return sum;
  }

  static sumOfCells(cells: usize): f64 {
    let sum: f64 = 0;
    const inRow = u64.MAX_VALUE >> (64 - 8 * columns);
    for (let r = 0; r < rows; r++)
      sum += LineCache.value(load<u64>(cells + r * columns) & inRow, r);
    for (let c = 0; c < columns; c++) {
      let line: u64 = 0;
      for (let r = rows - 1; r >= 0; r--) line = (line << 8) | load<u8>(cells + r * columns + c);
      sum += LineCache.value(line, rows + c);
    }
    return sum;
  }

  @inline static value(line: u64, index: i32): f64 {
    const key = line | load<u64>(marks + 8 * index);
    const entry = LineCache.firstEntry(key);
    return load<u64>(entry) == key ? load<f64>(entry, 8) : LineCache.findOrAsk(key, line, index);
  }

  @inline private static firstEntry(key: u64): usize {
    return slots + ENTRY_SIZE * i32((key * 0x9e3779b97f4a7c15) >> (64 - bits));
  }

  /** The entry that has the key, or else the free one that would. */
  private static entryFor(key: u64): usize {
    let entry = LineCache.firstEntry(key);
    while (load<u64>(entry) != key && load<u64>(entry) != 0) {
      entry = slots + ((entry - slots + ENTRY_SIZE) & ((ENTRY_SIZE << bits) - 1));
    }
    return entry;
  }

  private static findOrAsk(key: u64, line: u64, index: i32): f64 {
    const entry = LineCache.entryFor(key);
    if (load<u64>(entry)) return load<f64>(entry, 8);
    store<u64>(askedLine, line);
    const value = valueOfLine(index);
    if (isNaN(value)) return value;
    store<u64>(entry, key);
    store<f64>(entry, value, 8);
    // Kept sparse, since a second probe is a missed branch.
    if (8 * ++used > 1 << bits) LineCache.makeRoom();
    return value;
  }

  private static makeRoom(): void {
    if (bits == MOST_BITS) return LineCache.empty(bits);
    const old = slots;
    const end = old + (ENTRY_SIZE << bits);
    slots = heap.alloc(ENTRY_SIZE << ++bits);
    for (let at = old; at < end; at += ENTRY_SIZE) {
      if (load<u64>(at)) v128.store(LineCache.entryFor(load<u64>(at)), v128.load(at));
    }
  }
}
