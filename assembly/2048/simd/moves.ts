// The legal moves and the greedy ones for sixteen boards, found without making any.
// A set of moves is a bit for each in a lane's byte.

import { DOWN, LEFT, RIGHT, UP } from "../board";
import { Boards } from "./boards";

const VERTICAL: i8 = (1 << UP) | (1 << DOWN);
const HORIZONTAL: i8 = (1 << RIGHT) | (1 << LEFT);

/** Running totals along one axis: minus the number of merges, and the sum of the merging tiles. */
const merges: usize = memory.data(16, 16);
const merging: usize = memory.data(16, 16);

export class Moves {
  @inline static legal(): v128 {
    const vertical = v128.or(
      v128.or(Moves.hasTwins(0, 4), Moves.hasTwins(1, 4)),
      v128.or(Moves.hasTwins(2, 4), Moves.hasTwins(3, 4)),
    );
    const horizontal = v128.or(
      v128.or(Moves.hasTwins(0, 1), Moves.hasTwins(4, 1)),
      v128.or(Moves.hasTwins(8, 1), Moves.hasTwins(12, 1)),
    );
    return v128.or(Moves.intoGaps(), Moves.ofAxes(vertical, horizontal));
  }

  /** `weights` holds 1 − α and α by turns, in 16 bits each. */
  @inline static greedy(weights: v128): v128 {
    Moves.surveyAxis(1, 4);
    const verticalMerges = v128.load(merges);
    const verticalGain = i8x16.add(v128.load(merging), verticalMerges);
    Moves.surveyAxis(4, 1);
    const horizontalMerges = v128.load(merges);
    const horizontalGain = i8x16.add(v128.load(merging), horizontalMerges);

    const zero = i8x16.splat(0);
    const byMerging = Moves.ofAxes(
      i8x16.lt_s(verticalMerges, zero),
      i8x16.lt_s(horizontalMerges, zero),
    );
    const lead = Moves.weigh(
      i8x16.sub(verticalGain, horizontalGain),
      i8x16.sub(horizontalMerges, verticalMerges),
      weights,
    );
    const beaten = Moves.ofAxes(i8x16.lt_s(lead, zero), i8x16.gt_s(lead, zero));
    return v128.andnot(v128.or(Moves.intoGaps(), byMerging), beaten);
  }

  @inline private static ofAxes(vertical: v128, horizontal: v128): v128 {
    return v128.or(
      v128.and(vertical, i8x16.splat(VERTICAL)),
      v128.and(horizontal, i8x16.splat(HORIZONTAL)),
    );
  }

  /** The weighted sums, in 32 bits. Narrowing saturates, and so keeps their signs. */
  @inline private static weigh(h0: v128, h1: v128, weights: v128): v128 {
    return i8x16.narrow_i16x8_s(
      Moves.weighPairs(
        i8x16.shuffle(h0, h1, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23),
        weights,
      ),
      Moves.weighPairs(
        i8x16.shuffle(h0, h1, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31),
        weights,
      ),
    );
  }

  @inline private static weighPairs(pairs: v128, weights: v128): v128 {
    return i16x8.narrow_i32x4_s(
      i32x4.dot_i16x8_s(i16x8.extend_low_i8x16_s(pairs), weights),
      i32x4.dot_i16x8_s(i16x8.extend_high_i8x16_s(pairs), weights),
    );
  }

  @inline private static surveyAxis(across: usize, along: usize): void {
    v128.store(merges, i8x16.splat(0));
    v128.store(merging, i8x16.splat(0));
    Moves.surveyLine(0, along);
    Moves.surveyLine(across, along);
    Moves.surveyLine(2 * across, along);
    Moves.surveyLine(3 * across, along);
  }

  @inline private static surveyLine(first: usize, step: usize): void {
    const a = Boards.get(first);
    const b = Boards.get(first + step);
    const c = Boards.get(first + 2 * step);
    const d = Boards.get(first + 3 * step);
    const noB = Boards.isEmpty(b);
    const noC = Boards.isEmpty(c);
    const afterB = v128.or(c, v128.and(d, noC));
    const afterA = v128.or(b, v128.and(afterB, noB));
    const aMerges = v128.andnot(i8x16.eq(a, afterA), Boards.isEmpty(a));
    const bMerges = v128.andnot(i8x16.eq(b, afterB), v128.or(noB, aMerges));
    const cTaken = v128.or(bMerges, v128.and(aMerges, noB));
    const cMerges = v128.andnot(i8x16.eq(c, d), v128.or(noC, cTaken));
    const count = i8x16.add(v128.or(aMerges, bMerges), cMerges);
    const sum = i8x16.add(
      v128.or(v128.and(a, aMerges), v128.and(b, bMerges)),
      v128.and(c, cMerges),
    );
    v128.store(merges, i8x16.add(v128.load(merges), count));
    v128.store(merging, i8x16.add(v128.load(merging), sum));
  }

  /** Whether a line has equal tiles side by side. With a gap between them it can move anyway. */
  @inline private static hasTwins(first: usize, step: usize): v128 {
    const b = Boards.get(first + step);
    const c = Boards.get(first + 2 * step);
    // An empty cell becomes 255, which equals no neighbour.
    const tileB = v128.or(b, Boards.isEmpty(b));
    const tileC = v128.or(c, Boards.isEmpty(c));
    return v128.or(
      v128.or(i8x16.eq(Boards.get(first), tileB), i8x16.eq(tileB, c)),
      i8x16.eq(tileC, Boards.get(first + 3 * step)),
    );
  }

  /** The moves that push a tile into an empty cell. */
  @inline private static intoGaps(): v128 {
    const row0 = Moves.gapsInRow(0);
    const row1 = Moves.gapsInRow(4);
    const row2 = Moves.gapsInRow(8);
    const row3 = Moves.gapsInRow(12);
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

  /** A row's empty cells as four bits, the leftmost highest. */
  @inline private static gapsInRow(first: usize): v128 {
    let bits = i8x16.neg(Boards.isEmpty(Boards.get(first)));
    bits = i8x16.sub(i8x16.add(bits, bits), Boards.isEmpty(Boards.get(first + 1)));
    bits = i8x16.sub(i8x16.add(bits, bits), Boards.isEmpty(Boards.get(first + 2)));
    return i8x16.sub(i8x16.add(bits, bits), Boards.isEmpty(Boards.get(first + 3)));
  }
}

/** For each pattern of gaps in a row, the moves that it allows. */
const sideways: usize = memory.data(16, 16);
for (let gaps = 0; gaps < 16; gaps++) {
  const left = i32(((gaps >> 1) & ~gaps & 7) != 0);
  const right = i32((gaps & ~(gaps >> 1) & 7) != 0);
  store<u8>(sideways + gaps, (left << LEFT) | (right << RIGHT));
}
