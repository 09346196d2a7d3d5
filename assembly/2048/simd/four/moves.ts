// The legal moves and the greedy ones for sixteen 4×4 boards, found without making any.

import { DOWN, LEFT, RIGHT, UP } from "../../board";
import { hAlpha } from "../../policy";
import { cells, MoveSets } from "../cells";
import { Boards, ROW } from "./boards";

/** For each row, its empty cells as four bits, the leftmost highest. */
const rowGaps: usize = memory.data(4 * 4 * 16, 16);
/** For each axis: the number of merges, and the sum of the merging tiles. */
const totals: usize = memory.data(4 * 16, 16);

/** The vertical moves' lead in merges is from −8 to 8, and a swizzle takes one value fewer. */
const LEAST_MORE: i32 = -7;
/** In memory, since a constant in a loop is built anew on each round. */
const ones: usize = memory.data<u64>([0x0101010101010101, 0x0101010101010101], 16);
const bounds: usize = memory.data(2 * 16, 16);

export class Moves {
  @inline static legal(): v128 {
    let vertical = i8x16.splat(0);
    let horizontal = vertical;
    // No cell equals 255, which stands for an empty one and for the row above the first.
    let aboveA = i8x16.splat(-1);
    let aboveB = aboveA;
    let aboveC = aboveA;
    let aboveD = aboveA;
    let row: usize = 0;
    do {
      const a = v128.load(cells + row);
      const b = v128.load(cells + row, 16);
      const c = v128.load(cells + row, 32);
      const d = v128.load(cells + row, 48);
      const left = v128.or(i8x16.eq(a, aboveA), i8x16.eq(b, aboveB));
      const right = v128.or(i8x16.eq(c, aboveC), i8x16.eq(d, aboveD));
      vertical = v128.or(vertical, v128.or(left, right));
      aboveA = v128.or(a, Boards.isEmpty(a));
      aboveB = v128.or(b, Boards.isEmpty(b));
      aboveC = v128.or(c, Boards.isEmpty(c));
      aboveD = v128.or(d, Boards.isEmpty(d));
      // Equal tiles with a gap between them can move anyway.
      const outer = v128.or(i8x16.eq(aboveA, b), i8x16.eq(aboveC, d));
      horizontal = v128.or(horizontal, v128.or(outer, i8x16.eq(aboveB, c)));
      Moves.noteGaps(row, a, b, c, d);
    } while ((row += ROW) < 4 * ROW);
    return v128.or(Moves.intoGaps(), MoveSets.ofAxes(vertical, horizontal));
  }

  /** hα is linear, so for each lead in merges, two bounds on the lead in their tiles tell its sign. */
  static tabulateLeads(alpha: i32): void {
    for (let more = LEAST_MORE; more <= 8; more++) {
      let behindBelow = -128;
      let aheadAbove = 127;
      for (let sum = -127; sum < 127; sum++) {
        if (hAlpha(sum - more, more, alpha) < 0) behindBelow = sum + 1;
        if (hAlpha(sum - more, more, alpha) > 0) aheadAbove = min(aheadAbove, sum - 1);
      }
      store<i8>(bounds + more - LEAST_MORE, behindBelow);
      store<i8>(bounds + more - LEAST_MORE, aheadAbove, 16);
    }
  }

  @inline static greedy(): v128 {
    Moves.surveyAxis(ROW, 16, totals + 32);
    const byGaps = Moves.intoGaps();
    Moves.surveyAxis(16, ROW, totals);
    const verticalMerges = v128.load(totals);
    const horizontalMerges = v128.load(totals, 32);
    const zero = i8x16.splat(0);
    const byMerging = MoveSets.ofAxes(
      i8x16.gt_s(verticalMerges, zero),
      i8x16.gt_s(horizontalMerges, zero),
    );

    const least = i8x16.splat(i8(LEAST_MORE));
    const more = i8x16.sub(i8x16.max_s(i8x16.sub(verticalMerges, horizontalMerges), least), least);
    const sum = i8x16.sub(v128.load(totals, 16), v128.load(totals, 48));
    const beaten = MoveSets.ofAxes(
      i8x16.lt_s(sum, i8x16.swizzle(v128.load(bounds), more)),
      i8x16.gt_s(sum, i8x16.swizzle(v128.load(bounds, 16), more)),
    );
    return v128.andnot(v128.or(byGaps, byMerging), beaten);
  }

  @inline private static surveyAxis(across: usize, along: usize, into: usize): void {
    let count = i8x16.splat(0);
    let sum = count;
    const one = v128.load(ones);
    let line: usize = 0;
    do {
      const a = v128.load(cells + line);
      const b = v128.load(cells + line + along);
      const c = v128.load(cells + line + 2 * along);
      const d = v128.load(cells + line + 3 * along);
      const noB = Boards.isEmpty(b);
      const afterB = v128.or(c, v128.and(d, Boards.isEmpty(c)));
      const afterA = v128.or(b, v128.and(afterB, noB));
      // Empty cells can pass for equal here, since the tile that they would merge is 0.
      const aMerges = i8x16.eq(a, afterA);
      const bEqual = i8x16.eq(b, afterB);
      const cTaken = v128.bitselect(noB, bEqual, aMerges);
      const first = v128.and(afterA, v128.or(aMerges, bEqual));
      const second = v128.andnot(v128.and(c, i8x16.eq(c, d)), cTaken);
      count = i8x16.add(count, i8x16.add(i8x16.min_u(first, one), i8x16.min_u(second, one)));
      sum = i8x16.add(sum, i8x16.add(first, second));
      if (across == ROW) Moves.noteGaps(line, a, b, c, d);
    } while ((line += across) < 4 * across);
    v128.store(into, count);
    v128.store(into, sum, 16);
  }

  @inline private static noteGaps(row: usize, a: v128, b: v128, c: v128, d: v128): void {
    let bits = i8x16.sub(i8x16.splat(0), Boards.isEmpty(a));
    bits = i8x16.sub(i8x16.add(bits, bits), Boards.isEmpty(b));
    bits = i8x16.sub(i8x16.add(bits, bits), Boards.isEmpty(c));
    v128.store(rowGaps + row, i8x16.sub(i8x16.add(bits, bits), Boards.isEmpty(d)));
  }

  /** The moves that push a tile into an empty cell. */
  @inline private static intoGaps(): v128 {
    const row0 = v128.load(rowGaps);
    const row1 = v128.load(rowGaps + ROW);
    const row2 = v128.load(rowGaps + 2 * ROW);
    const row3 = v128.load(rowGaps + 3 * ROW);
    const up = v128.or(
      v128.or(v128.andnot(row0, row1), v128.andnot(row1, row2)),
      v128.andnot(row2, row3),
    );
    const down = v128.or(
      v128.or(v128.andnot(row1, row0), v128.andnot(row2, row1)),
      v128.andnot(row3, row2),
    );
    const table = v128.load(sideways);
    return v128.or(
      v128.or(
        v128.or(i8x16.swizzle(table, row0), i8x16.swizzle(table, row1)),
        v128.or(i8x16.swizzle(table, row2), i8x16.swizzle(table, row3)),
      ),
      v128.or(
        v128.andnot(i8x16.splat(1 << UP), Boards.isEmpty(up)),
        v128.andnot(i8x16.splat(1 << DOWN), Boards.isEmpty(down)),
      ),
    );
  }
}

/** For each pattern of gaps in a row, the moves that it allows. */
const sideways: usize = memory.data(16, 16);
for (let gaps = 0; gaps < 16; gaps++) {
  const left = i32(((gaps >> 1) & ~gaps & 7) != 0);
  const right = i32((gaps & ~(gaps >> 1) & 7) != 0);
  store<u8>(sideways + gaps, (left << LEFT) | (right << RIGHT));
}
