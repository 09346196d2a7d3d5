// Expectimax: the best of the agent's moves, and the mean over the tiles that may follow.

import { DOWN, LEFT, RIGHT, UP } from "../board";
import { heartbeat } from "../host";
import { Packed } from "../packed";
import { LineTable } from "./lines";
import { FourByFour, Position } from "./position";
import { budget, cutoff, evaluator, fixedDepth, LINES, MAX_DEPTH, NETWORK } from "./settings";
import { Subtree, Transpositions } from "./transpositions";

/** Sums in another order differ by about this much, which must not decide between moves. */
export const ROUNDING: f64 = 1e-13;
/** A heuristic has no value for a lost game, so it gets one this many times its own size below. */
const LOSS: f64 = 2;

/** The value of each move in the last search. That of an illegal move means nothing. */
export const moveValues: usize = memory.data(4 * 8, 16);
/** With up to 16 cells, the board that each legal move led to. */
export const moveBoards: usize = memory.data(4 * 16, 16);
/** The positions that moves have led to, over all searches. */
export let positions: u64 = 0;

let lost: f64 = 0;
/** In the subtree under way, the least chance that passed the cutoff and the greatest that did not. */
let leastPassed: f64 = 0;
let greatestCut: f64 = 0;

export class Search {
  /** A bit for each of the best moves, or 0 if none is legal. */
  static bestMoves<P, Shape>(position: P): i32 {
    if (isVector<P>()) {
      if (Position.isFourByFour<Shape>() && fixedDepth == 1) {
        return evaluator == LINES ? Search.byLines(position) : Search.byBoards(position);
      }
    }
    if (fixedDepth == 1) return Search.toDepth<P, Shape>(position, 1);
    heartbeat();
    Transpositions.forget();
    const now = Position.value<P, Shape>(position);
    lost = evaluator == NETWORK ? 0 : now - LOSS * (1 + abs(now));
    if (fixedDepth) return Search.toDepth<P, Shape>(position, fixedDepth);
    return Search.withinBudget<P, Shape>(position);
  }

  private static afterMove<P, Shape>(before: P, move: i32, after: P, depth: i32, chance: f64): f64 {
    positions++;
    if (!Position.isFourByFour<Shape>() && depth > 0) {
      if (chance < cutoff) greatestCut = Search.higher(greatestCut, chance);
      else leastPassed = Search.lower(leastPassed, chance);
    }
    const ahead =
      depth == 0 || chance < cutoff
        ? Position.value<P, Shape>(after)
        : Search.lookUp<P, Shape>(after, depth, chance);
    return Position.reward<P, Shape>(before, move) + ahead;
  }

  /** `overTiles`, or what the table has of it. */
  private static lookUp<P, Shape>(after: P, depth: i32, chance: f64): f64 {
    if (!isVector<P>()) return Search.overTiles<P, Shape>(after, depth, chance);
    const entry = Transpositions.entryFor(after);
    const held = Transpositions.holds(entry, after, depth);
    if (Position.isFourByFour<Shape>()) {
      if (held) return Transpositions.value(entry);
      const value = Search.overTiles<P, Shape>(after, depth, chance);
      Transpositions.keep(entry, after, depth, value);
      return value;
    }
    const passedOutside = leastPassed;
    const cutOutside = greatestCut;
    if (held && Subtree.fits(entry, chance)) {
      positions += Subtree.positions(entry);
      leastPassed = cutoff > 0 ? (chance * cutoff) / Subtree.leastChance(entry) : Infinity;
      greatestCut = (chance * cutoff) / Subtree.mostChance(entry);
    } else {
      const before = positions;
      leastPassed = Infinity;
      greatestCut = 0;
      Transpositions.keep(entry, after, depth, Search.overTiles<P, Shape>(after, depth, chance));
      const most = greatestCut > 0 ? (chance * cutoff) / greatestCut : Infinity;
      Subtree.keep(entry, (chance * cutoff) / leastPassed, most, positions - before);
    }
    leastPassed = Search.lower(leastPassed, passedOutside);
    greatestCut = Search.higher(greatestCut, cutOutside);
    return Transpositions.value(entry);
  }

  @inline private static overTiles<P, Shape>(after: P, depth: i32, chance: f64): f64 {
    let gaps = Position.gaps<P, Shape>(after);
    const share = 1 / f64(i32(popcnt(gaps)));
    const each = chance * share;
    let sum: f64 = 0;
    for (; gaps; gaps &= gaps - 1) {
      const cell = u32(ctz(gaps));
      sum += 0.9 * Search.overMoves<P, Shape>(Position.withTile(after, cell, 1), depth, each * 0.9);
      sum += 0.1 * Search.overMoves<P, Shape>(Position.withTile(after, cell, 2), depth, each * 0.1);
    }
    return sum * share;
  }

  private static overMoves<P, Shape>(position: P, depth: i32, chance: f64): f64 {
    let best = -Infinity;
    for (let move = 0; move < 4; move++) {
      const after = Position.slide<P, Shape>(position, move);
      if (Position.equal(after, position)) continue;
      const value = inline.always(
        Search.afterMove<P, Shape>(position, move, after, depth - 1, chance),
      );
      best = Search.higher(best, value);
    }
    return best == -Infinity ? lost : best;
  }

  /** One instruction, where `max` takes several to care for NaN. */
  @inline private static higher(a: f64, b: f64): f64 {
    return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
  }

  @inline private static lower(a: f64, b: f64): f64 {
    return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
  }

  /** Fills `moveValues`, and returns a bit for each of the best moves. */
  private static toDepth<P, Shape>(position: P, depth: i32): i32 {
    let legal = 0;
    let best = -Infinity;
    for (let move = 0; move < 4; move++) {
      const after = Position.slide<P, Shape>(position, move);
      if (Position.equal(after, position)) continue;
      const value = Search.afterMove<P, Shape>(position, move, after, depth - 1, 1);
      store<f64>(moveValues + 8 * move, value);
      if (isVector<P>()) v128.store(moveBoards + 16 * move, after);
      best = Search.higher(best, value);
      legal |= 1 << move;
    }
    return legal & Search.asGoodAs(best, v128.load(moveValues), v128.load(moveValues, 16));
  }

  /** `toDepth` for greedy play on 4×4, with one branch to predict in place of one for each move. */
  private static byBoards(board: v128): i32 {
    const legal = Packed.legalMoves(board);
    v128.store(moveBoards + 16 * UP, Packed.slide(board, UP));
    v128.store(moveBoards + 16 * DOWN, Packed.slide(board, DOWN));
    v128.store(moveBoards + 16 * RIGHT, Packed.slide(board, RIGHT));
    v128.store(moveBoards + 16 * LEFT, Packed.slide(board, LEFT));
    positions += popcnt(legal);
    let best = -Infinity;
    for (let left = legal; left; left &= left - 1) {
      const move = ctz(left);
      const ahead = Position.value<v128, FourByFour>(v128.load(moveBoards + 16 * move));
      const value = Position.reward<v128, FourByFour>(board, move) + ahead;
      store<f64>(moveValues + 8 * move, value);
      best = Search.higher(best, value);
    }
    // One at a time, since a wide load would wait for the narrow stores.
    const vertical = f64x2(load<f64>(moveValues), load<f64>(moveValues, 8));
    const horizontal = f64x2(load<f64>(moveValues, 16), load<f64>(moveValues, 24));
    return legal & Search.asGoodAs(best, vertical, horizontal);
  }

  /** `toDepth` for greedy play by a table, which is so quick that a missed branch would show. */
  private static byLines(board: v128): i32 {
    const vertical = Search.pairByLines(board, UP, DOWN);
    const horizontal = Search.pairByLines(board, RIGHT, LEFT);
    const sums = f64x2.add(vertical, horizontal);
    if (v128.any_true(f64x2.ne(sums, sums))) return Search.toDepth<v128, FourByFour>(board, 1);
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
    const values = f64x2(LineTable.knownSum(a), LineTable.knownSum(b));
    return v128.bitselect(f64x2.splat(-Infinity), values, illegal);
  }

  /** A bit for each move whose value is the best, but for rounding. */
  @inline static asGoodAs(best: f64, vertical: v128, horizontal: v128): i32 {
    const least = f64x2.splat(best - ROUNDING * (1 + abs(best)));
    const worse =
      (i64x2.bitmask(f64x2.lt(horizontal, least)) << 2) | i64x2.bitmask(f64x2.lt(vertical, least));
    return 15 & ~worse;
  }

  /** Goes one move deeper for as long as the last growth, repeated, would stay within the budget. */
  private static withinBudget<P, Shape>(position: P): i32 {
    let moves = 0;
    let spent: f64 = 0;
    let previous: f64 = 1;
    for (let depth = 1; depth <= MAX_DEPTH; depth++) {
      const before = positions;
      moves = Search.toDepth<P, Shape>(position, depth);
      const cost = f64(positions - before);
      spent += cost;
      if (!moves || spent + cost * max(cost / previous, 1) > budget) break;
      previous = cost;
    }
    return moves;
  }
}
