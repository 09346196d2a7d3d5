// The legal moves and the greedy ones for sixteen boards of any size, found without making any.

import { columns, DOWN, LEFT, RIGHT, rows, UP } from "../../board";
import { cells, MoveSets } from "../cells";
import { Line } from "./line";

/** For each axis: minus the number of merges, and the merging tiles' sum, in 16 bits for a lane. */
const merges: usize = memory.data(2 * 16, 16);
const merging: usize = memory.data(2 * 32, 16);

export class AnyMoves {
  @inline static legal(): v128 {
    return v128.or(AnyMoves.survey(true, false), AnyMoves.survey(false, false));
  }

  /** `weights` holds 1 − α and α by turns, in 16 bits each. */
  @inline static greedy(weights: v128): v128 {
    const legal = v128.or(AnyMoves.survey(true, true), AnyMoves.survey(false, true));
    const more = i8x16.sub(v128.load(merges), v128.load(merges, 16));
    const lead = i8x16.narrow_i16x8_s(
      AnyMoves.weigh(0, i16x8.extend_low_i8x16_s(more), weights),
      AnyMoves.weigh(16, i16x8.extend_high_i8x16_s(more), weights),
    );
    const zero = i8x16.splat(0);
    return v128.andnot(legal, MoveSets.ofAxes(i8x16.lt_s(lead, zero), i8x16.gt_s(lead, zero)));
  }

  /** The vertical moves' lead in hα for eight lanes. Narrowing saturates, and so keeps its sign. */
  @inline private static weigh(half: usize, h1: v128, weights: v128): v128 {
    const sums = i16x8.sub(v128.load(merging + half + 32), v128.load(merging + half));
    const h0 = i16x8.sub(sums, h1);
    return i16x8.narrow_i32x4_s(
      i32x4.dot_i16x8_s(i16x8.shuffle(h0, h1, 0, 8, 1, 9, 2, 10, 3, 11), weights),
      i32x4.dot_i16x8_s(i16x8.shuffle(h0, h1, 4, 12, 5, 13, 6, 14, 7, 15), weights),
    );
  }

  /** The legal moves along one axis. If `counted`, it also fills `merges` and `merging`. */
  @inline private static survey(vertical: bool, counted: bool): v128 {
    const step: usize = vertical ? 16 * columns : 16;
    const next: usize = vertical ? 16 : 16 * columns;
    const span = step * (vertical ? rows : columns);
    const end = cells + next * (vertical ? columns : rows);
    let tileAfterGap = i8x16.splat(0);
    let gapAfterTile = tileAfterGap;
    let count = tileAfterGap;
    let lowSums = tileAfterGap;
    let highSums = tileAfterGap;
    let first = cells;
    do {
      let held = v128.load(first);
      let wasEmpty = Line.isEmpty(held);
      let sum = i8x16.splat(0);
      let at = first + step;
      do {
        const tiles = v128.load(at);
        const empty = Line.isEmpty(tiles);
        const merged = v128.andnot(i8x16.eq(tiles, held), empty);
        tileAfterGap = v128.or(tileAfterGap, v128.andnot(wasEmpty, empty));
        gapAfterTile = v128.or(gapAfterTile, v128.andnot(empty, wasEmpty));
        count = i8x16.add(count, merged);
        if (counted) sum = i8x16.add(sum, v128.and(tiles, merged));
        // Equal tiles with a gap between them can move anyway.
        held = counted ? Line.held(held, tiles, empty, merged) : tiles;
        wasEmpty = empty;
      } while ((at += step) < first + span);
      if (counted) {
        lowSums = i16x8.add(lowSums, i16x8.extend_low_i8x16_u(sum));
        highSums = i16x8.add(highSums, i16x8.extend_high_i8x16_u(sum));
      }
    } while ((first += next) < end);
    if (counted) {
      v128.store(merges + (vertical ? 16 : 0), count);
      v128.store(merging + (vertical ? 32 : 0), lowSums);
      v128.store(merging + (vertical ? 48 : 16), highSums);
    }
    const merge = i8x16.lt_s(count, i8x16.splat(0));
    return v128.or(
      v128.and(v128.or(tileAfterGap, merge), i8x16.splat(1 << (vertical ? UP : LEFT))),
      v128.and(v128.or(gapAfterTile, merge), i8x16.splat(1 << (vertical ? DOWN : RIGHT))),
    );
  }
}
