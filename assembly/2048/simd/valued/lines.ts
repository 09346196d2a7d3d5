// Values choices by a heuristic over lines. The lanes work out where each line's value is, so only
// the look-ups are scalar. `choices` has a bit for each choice to value.

import { columns, isFourByFour, rows } from "../../board";
import {
  KINDS,
  LineCache,
  LineTable,
  placed,
  PLACE_BYTES,
  PLACES,
  table,
} from "../../search/lines";
import { cells } from "../cells";
import { ROW } from "../four/boards";
import { Afterstates } from "./afterstates";
import { Quads } from "./quads";
import { askedChoice, choiceValues, Values } from "./values";

/** A word for each choice. */
const WORDS: usize = 64 * 4;
/** A u16 for each choice. */
const INDICES: usize = 64 * 2;
/** For each line: its indices in the table, or two rows of words with the quads of its cells. */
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
    const to = lines + 32 * move;
    Entries.locateFour(to, after, ROW, 16);
    Entries.locateFour(to + 4 * INDICES, after, 16, ROW);
  }
  const total = placed ? lookUpByPlace(choices) : lookUpAnywhere(choices);

  const pastTable = Entries.mayPassTable();
  if (!pastTable && !v128.any_true(f64x2.ne(total, total))) return;
  for (; choices; choices &= choices - 1) {
    const choice = u32(ctz(choices));
    if (pastTable || isNaN(load<f64>(choiceValues + 8 * choice))) askForLines(choice);
  }
}

// Two functions, since the compiler would otherwise merge them and make `places` a variable.
function lookUpAnywhere(choices: u64): v128 {
  return Entries.lookUp(choices, 1);
}

function lookUpByPlace(choices: u64): v128 {
  return Entries.lookUp(choices, PLACES);
}

function askForLines(choice: u32): void {
  store<i32>(askedChoice, choice);
  Afterstates.copyLane(board, Afterstates.of(choice >> 4), choice & 15);
  store<f64>(choiceValues + 8 * choice, LineTable.sum(v128.load(board)));
}

class Entries {
  @inline static locateFour(to: usize, at: usize, across: usize, along: usize): void {
    Entries.locate(to, at, along);
    Entries.locate(to + INDICES, at + across, along);
    Entries.locate(to + 2 * INDICES, at + 2 * across, along);
    Entries.locate(to + 3 * INDICES, at + 3 * across, along);
  }

  /** Writes one line's index in each lane. Its digits are in the order of `LineTable`. */
  @inline private static locate(to: usize, at: usize, step: usize): void {
    const low = i8x16.add(v128.load(at), i16x8.shl(v128.load(at + 2 * step), 4));
    const high = i8x16.add(v128.load(at + step), i16x8.shl(v128.load(at + 3 * step), 4));
    v128.store(to, Quads.lowPairs(low, high));
    v128.store(to, Quads.highPairs(low, high), 16);
  }

  /** Values every choice, and returns a total that is NaN if any is unknown. */
  @inline static lookUp(choices: u64, places: usize): v128 {
    const start = table;
    let total = f64x2.splat(0);
    // Illegal choices are looked up too, since two at a time with no branch is quicker.
    for (let at: usize = 0; at < INDICES; at += 4, choices >>= 2) {
      const sums = f64x2.add(
        Entries.sumOfFour(lines + at, start, 0, places),
        Entries.sumOfFour(lines + at, start, 4, places),
      );
      const pair: usize = 16 * u32(choices & 3);
      const values = v128.or(v128.and(sums, v128.load(pair, legalMasks)), v128.load(pair, illegal));
      v128.store(4 * at, values, choiceValues);
      total = f64x2.add(total, values);
    }
    return total;
  }

  /** Whether a move could make a tile that the table lacks. It spoils other lanes' indices too. */
  @inline static mayPassTable(): bool {
    let highest = v128.load(cells);
    for (let at = cells + 16; at < cells + 4 * ROW; at += 48) {
      const pair = i8x16.max_u(v128.load(at), v128.load(at, 16));
      highest = i8x16.max_u(highest, i8x16.max_u(pair, v128.load(at, 32)));
    }
    return v128.any_true(i8x16.gt_s(highest, i8x16.splat(i8(KINDS - 2))));
  }

  /** Four lines of two choices, added in the order of `LineTable.sum`, so that both round alike. */
  @inline private static sumOfFour(at: usize, start: usize, line: usize, places: usize): v128 {
    return f64x2.add(
      f64x2.add(Entries.pair(at, start, line, places), Entries.pair(at, start, line + 3, places)),
      f64x2.add(
        Entries.pair(at, start, line + 1, places),
        Entries.pair(at, start, line + 2, places),
      ),
    );
  }

  @inline private static pair(at: usize, start: usize, line: usize, places: usize): v128 {
    const first = start + 8 * load<u16>(at + INDICES * line);
    const second = start + 8 * load<u16>(at + INDICES * line, 2);
    const place = usize(PLACE_BYTES) * (line % places);
    return v128.load64_lane(second + place, v128.load64_zero(first + place), 1);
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
