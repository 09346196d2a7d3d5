// Values choices by a heuristic over lines. The lanes work out where each line's value is, so only
// the look-ups are scalar. `choices` has a bit for each choice to value.

import { columns, isFourByFour, rows } from "../../board";
import { KINDS, LineCache, LineTable } from "../../search/lines";
import { cells } from "../cells";
import { ROW } from "../four/boards";
import { Afterstates } from "./afterstates";
import { Quads } from "./quads";
import { askedChoice, choiceValues, Values } from "./values";

/** A word for each choice. */
const WORDS: usize = 64 * 4;
/** For each line, two rows of words: its entries in the table, or the two quads of its cells. */
const lines: usize = memory.data(16 * 2 * 64 * 4, 16);
/** For two bits, a mask of two f64, and minus infinity where the mask is 0. */
const legalMasks: usize = memory.data<i64>([0, 0, -1, 0, 0, -1, -1, -1], 16);
const NONE: f64 = -Infinity;
const illegal: usize = memory.data<f64>([NONE, NONE, 0, NONE, NONE, 0, 0, 0], 16);
const board: usize = memory.data(16, 16);

export function valueByLines(choices: u64): void {
  if (isFourByFour()) valueByTable(choices);
  else valueByCache(choices);
}

function valueByTable(choices: u64): void {
  LineTable.prepare();
  for (let move = 0; move < 4; move++) {
    const after = Afterstates.of(move);
    for (let i: usize = 0; i < 4; i++) {
      Entries.locate(lines + 64 * move, i, after + ROW * i, 16);
      Entries.locate(lines + 64 * move, 4 + i, after + 16 * i, ROW);
    }
  }
  // Illegal choices are looked up too, since two at a time with no branch is quicker.
  let total = f64x2.splat(0);
  for (let at: usize = 0, left = choices; at < WORDS; at += 8, left >>= 2) {
    const sums = f64x2.add(
      Entries.sumOfFour(lines + at),
      Entries.sumOfFour(lines + 4 * WORDS + at),
    );
    const pair: usize = 16 * u32(left & 3);
    const values = v128.or(v128.and(sums, v128.load(pair, legalMasks)), v128.load(pair, illegal));
    v128.store(2 * at, values, choiceValues);
    total = f64x2.add(total, values);
  }

  const pastTable = Entries.lanesPastTable();
  if (!pastTable && !v128.any_true(f64x2.ne(total, total))) return;
  for (; choices; choices &= choices - 1) {
    const choice = u32(ctz(choices));
    const isUnknown = isNaN(load<f64>(choiceValues + 8 * choice));
    if (isUnknown || (pastTable >> (choice & 15)) & 1) askForLines(choice);
  }
}

function askForLines(choice: u32): void {
  store<i32>(askedChoice, choice);
  Afterstates.copyLane(board, Afterstates.of(choice >> 4), choice & 15);
  store<f64>(choiceValues + 8 * choice, LineTable.sum(v128.load(board)));
}

class Entries {
  @inline static locate(first: usize, index: usize, at: usize, step: usize): void {
    const to = first + WORDS * index;
    const table = LineTable.tableFor(index);
    const a = v128.load(at);
    const b = v128.load(at + step);
    const c = v128.load(at + 2 * step);
    const d = v128.load(at + 3 * step);
    Entries.locateEight(to, table, Quads.lowPairs(a, b), Quads.lowPairs(c, d));
    Entries.locateEight(to + 32, table, Quads.highPairs(a, b), Quads.highPairs(c, d));
  }

  @inline private static locateEight(to: usize, table: v128, ab: v128, cd: v128): void {
    v128.store(to, LineTable.entriesIn(table, Quads.low(ab, cd)));
    v128.store(to, LineTable.entriesIn(table, Quads.high(ab, cd)), 16);
  }

  /** A bit for each lane in which a move could make a tile that the table lacks. */
  @inline static lanesPastTable(): u32 {
    let highest = v128.load(cells);
    for (let at = cells + 16; at < cells + 4 * ROW; at += 48) {
      const pair = i8x16.max_u(v128.load(at), v128.load(at, 16));
      highest = i8x16.max_u(highest, i8x16.max_u(pair, v128.load(at, 32)));
    }
    return i8x16.bitmask(i8x16.gt_s(highest, i8x16.splat(i8(KINDS - 2))));
  }

  /** Four lines of two choices, added in the order of `LineTable.sum`, so that both round alike. */
  @inline static sumOfFour(at: usize): v128 {
    const outer = f64x2.add(Entries.pair(load<u64>(at)), Entries.pair(load<u64>(at, 3 * WORDS)));
    const second = Entries.pair(load<u64>(at, WORDS));
    return f64x2.add(outer, f64x2.add(second, Entries.pair(load<u64>(at, 2 * WORDS))));
  }

  @inline private static pair(entries: u64): v128 {
    const second = v128.load64_zero(u32(entries >> 32));
    return f64x2.shuffle(v128.load64_zero(u32(entries)), second, 0, 2);
  }

  /** Cell `i` of a line, or an empty one past its end. */
  @inline static cell(at: usize, step: usize, length: i32, i: i32): v128 {
    return i < length ? v128.load(at + step * i) : i8x16.splat(0);
  }
}

function gatherLine(to: usize, at: usize, step: usize, length: i32): void {
  for (let i = 0; i < 8; i += 4, to += WORDS) {
    Quads.gather(
      to,
      Entries.cell(at, step, length, i),
      Entries.cell(at, step, length, i + 1),
      Entries.cell(at, step, length, i + 2),
      Entries.cell(at, step, length, i + 3),
    );
  }
}

function valueByCache(choices: u64): void {
  LineCache.prepare();
  Values.clear();
  const count = rows + columns;
  for (let move = 0; move < 4; move++) {
    const after = Afterstates.of(move);
    let to = lines + 64 * move;
    for (let r = 0; r < rows; r++, to += 2 * WORDS) {
      gatherLine(to, after + 16 * columns * r, 16, columns);
    }
    for (let c = 0; c < columns; c++, to += 2 * WORDS) {
      gatherLine(to, after + 16 * c, 16 * columns, rows);
    }
  }
  for (; choices; choices &= choices - 1) {
    const choice = u32(ctz(choices));
    store<i32>(askedChoice, choice);
    let sum: f64 = 0;
    for (let index = 0, at = lines + 4 * choice; index < count; index++, at += 2 * WORDS) {
      sum += LineCache.value(u64(load<u32>(at)) | (u64(load<u32>(at, WORDS)) << 32), index);
    }
    store<f64>(choiceValues + 8 * choice, sum);
  }
}
