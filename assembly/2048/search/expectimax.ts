// Expectimax: the best of the agent's moves, and the mean over the tiles that may follow.

import { DOWN, LEFT, RIGHT, UP } from "../board";
import { pulse } from "../host";
import { Packed } from "../packed";
import { Lines } from "./lines";
import { Memo } from "./memo";
import { Position } from "./position";
import { budget, cutoff, fixedDepth, judge, Judge, MAX_DEPTH } from "./settings";

/** Sums in another order differ by about this much, which must not decide between moves. */
const ROUNDING: f64 = 1e-13;
/** A heuristic has no value for a lost game, so it gets one this many times its own size below. */
const LOSS: f64 = 2;

/** The value of each move in the last search. That of an illegal move means nothing. */
export const moveValues: usize = memory.data(4 * 8, 16);
/** On 4×4, the board that each legal move led to. */
export const moveBoards: usize = memory.data(4 * 16, 16);
/** The positions that moves have led to, over all searches. */
export let positions: u64 = 0;

let lost: f64 = 0;

export class Search {
  /** A bit for each of the best moves, or 0 if none is legal. */
  static bestMoves<P>(position: P): i32 {
    if (isVector<P>() && fixedDepth == 1 && judge == Judge.Lines) return Search.byLines(position);
    if (fixedDepth == 1) return Search.toDepth(position, 1);
    pulse();
    Memo.forget();
    const now = Position.value(position);
    lost = judge == Judge.Network ? 0 : now - LOSS * (1 + abs(now));
    return fixedDepth ? Search.toDepth(position, fixedDepth) : Search.withinBudget(position);
  }

  private static afterMove<P>(before: P, move: i32, after: P, depth: i32, chance: f64): f64 {
    positions++;
    const ahead =
      depth == 0 || chance < cutoff
        ? Position.value(after)
        : Search.overTiles(after, depth, chance);
    return Position.reward(before, move) + ahead;
  }

  private static overTiles<P>(after: P, depth: i32, chance: f64): f64 {
    let entry: usize = 0;
    if (isVector<P>()) {
      entry = Memo.entryFor(after);
      if (Memo.holds(entry, after, depth)) return Memo.value(entry);
    }
    let gaps = Position.gaps(after);
    const share = 1 / f64(i32(popcnt(gaps)));
    let sum: f64 = 0;
    for (; gaps; gaps &= gaps - 1) {
      const cell = u32(ctz(gaps));
      sum += 0.9 * Search.overMoves(Position.withTile(after, cell, 1), depth, chance * share * 0.9);
      sum += 0.1 * Search.overMoves(Position.withTile(after, cell, 2), depth, chance * share * 0.1);
    }
    if (isVector<P>()) Memo.keep(entry, after, depth, sum * share);
    return sum * share;
  }

  private static overMoves<P>(position: P, depth: i32, chance: f64): f64 {
    let best = -Infinity;
    for (let move = 0; move < 4; move++) {
      const after = Position.slide(position, move);
      if (Position.equal(after, position)) continue;
      const value = inline.always(Search.afterMove(position, move, after, depth - 1, chance));
      best = Search.higher(best, value);
    }
    return best == -Infinity ? lost : best;
  }

  /** One instruction, where `max` takes several to care for NaN. */
  @inline private static higher(a: f64, b: f64): f64 {
    return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
  }

  /** Fills `moveValues`, and returns a bit for each of the best moves. */
  private static toDepth<P>(position: P, depth: i32): i32 {
    let legal = 0;
    let best = -Infinity;
    for (let move = 0; move < 4; move++) {
      const after = Position.slide(position, move);
      if (Position.equal(after, position)) continue;
      const value = Search.afterMove(position, move, after, depth - 1, 1);
      store<f64>(moveValues + 8 * move, value);
      if (isVector<P>()) v128.store(moveBoards + 16 * move, after);
      best = Search.higher(best, value);
      legal |= 1 << move;
    }
    return legal & Search.asGoodAs(best, v128.load(moveValues), v128.load(moveValues, 16));
  }

  /** `toDepth` for greedy play by a table, which is so quick that a missed branch would show. */
  private static byLines(board: v128): i32 {
    const vertical = Search.pairByLines(board, UP, DOWN);
    const horizontal = Search.pairByLines(board, RIGHT, LEFT);
    const sums = f64x2.add(vertical, horizontal);
    if (v128.any_true(f64x2.ne(sums, sums))) return Search.toDepth(board, 1);
    v128.store(moveValues, vertical);
    v128.store(moveValues, horizontal, 16);
    const pair = f64x2.pmax(vertical, horizontal);
    const best = Search.higher(f64x2.extract_lane(pair, 0), f64x2.extract_lane(pair, 1));
    return best == -Infinity ? 0 : Search.asGoodAs(best, vertical, horizontal);
  }

  /** An illegal move gets minus infinity. */
  @inline private static pairByLines(board: v128, first: i32, second: i32): v128 {
    const a = Packed.slide(board, first);
    const b = Packed.slide(board, second);
    v128.store(moveBoards + 16 * first, a);
    v128.store(moveBoards + 16 * second, b);
    const illegal = i64x2(-i64(Packed.equal(a, board)), -i64(Packed.equal(b, board)));
    const values = f64x2(Lines.knownSum(a), Lines.knownSum(b));
    return v128.bitselect(f64x2.splat(-Infinity), values, illegal);
  }

  /** A bit for each move whose value is the best, but for rounding. */
  @inline private static asGoodAs(best: f64, vertical: v128, horizontal: v128): i32 {
    const least = f64x2.splat(best - ROUNDING * (1 + abs(best)));
    const worse =
      (i64x2.bitmask(f64x2.lt(horizontal, least)) << 2) | i64x2.bitmask(f64x2.lt(vertical, least));
    return 15 & ~worse;
  }

  /** Goes one move deeper for as long as the last growth, repeated, would stay within the budget. */
  private static withinBudget<P>(position: P): i32 {
    let moves = 0;
    let spent: f64 = 0;
    let previous: f64 = 1;
    for (let depth = 1; depth <= MAX_DEPTH; depth++) {
      const before = positions;
      moves = Search.toDepth(position, depth);
      const cost = f64(positions - before);
      spent += cost;
      if (!moves || spent + cost * max(cost / previous, 1) > budget) break;
      previous = cost;
    }
    return moves;
  }
}
