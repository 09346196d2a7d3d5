// What the search needs of a position, so that it is written once. `P` is a vector for up to 16
// cells, or else the address of 64 cells on a stack, where a position's successor lies just above it.
// `Shape` tells 4×4, which has code of its own, from the rest when the search is compiled.

import { columns, emptyCells, rows, slide } from "../board";
import { compiledValue, refuseValue, valueOfBoard } from "../host";
import { Packed } from "../packed";
import { SmallBoard } from "../small";
import { LineCache, LineTable } from "./lines";
import { BOARD, evaluator, LINES, NETWORK } from "./settings";

export type FourByFour = i32;
export type AnyShape = f32;

export const POSITION_SIZE: i32 = 64;

/** The cells of the board that the host is asked about. */
export const askedBoard: usize = memory.data(64, 16);

export class Position {
  @inline static isFourByFour<Shape>(): bool {
    return isInteger<Shape>();
  }

  @inline private static copy(to: usize, cells: usize): usize {
    v128.store(to, v128.load(cells));
    v128.store(to, v128.load(cells, 16), 16);
    v128.store(to, v128.load(cells, 32), 32);
    v128.store(to, v128.load(cells, 48), 48);
    return to;
  }

  @inline static slide<P, Shape>(position: P, move: i32): P {
    if (isVector<P>()) {
      if (Position.isFourByFour<Shape>()) return Packed.slide(position, move);
      return SmallBoard.slide(position, move);
    }
    const next = Position.copy(usize(position) + POSITION_SIZE, usize(position));
    slide(next, move);
    return next as P;
  }

  @inline static withTile<P>(position: P, cell: u32, exponent: u32): P {
    if (isVector<P>()) return Packed.withTile(position, cell, exponent);
    const next = Position.copy(usize(position) + POSITION_SIZE, usize(position));
    store<u8>(next + cell, exponent);
    return next as P;
  }

  @inline static equal<P>(a: P, b: P): bool {
    if (isVector<P>()) return Packed.equal(a, b);
    return memory.compare(usize(a), usize(b), POSITION_SIZE) == 0;
  }

  @inline static gaps<P, Shape>(position: P): u64 {
    if (!isVector<P>()) return emptyCells(usize(position));
    if (Position.isFourByFour<Shape>()) return Packed.gaps(position);
    return Packed.gaps(position) & ((1 << (rows * columns)) - 1);
  }

  /** A network foretells the score still to come, so the score on the way counts too. */
  @inline static reward<P, Shape>(position: P, move: i32): f64 {
    if (!isVector<P>()) return 0;
    if (!Position.isFourByFour<Shape>()) return 0;
    return evaluator == NETWORK ? Packed.reward(position, move) : 0;
  }

  @inline private static compiled(board: v128): f64 {
    return compiledValue(i64x2.extract_lane(board, 0), i64x2.extract_lane(board, 1));
  }

  @inline static value<P, Shape>(position: P): f64 {
    if (!isVector<P>()) {
      if (evaluator == LINES) return LineCache.sumOfCells(usize(position));
      Position.copy(askedBoard, usize(position));
      return valueOfBoard();
    }
    if (Position.isFourByFour<Shape>()) {
      if (evaluator == LINES) return LineTable.sum(position);
    } else if (evaluator == LINES) return LineCache.sumOfVector(position);
    if (evaluator == NETWORK) return Position.compiled(position);
    v128.store(askedBoard, position);
    if (evaluator == BOARD) return valueOfBoard();
    const value = Position.compiled(position);
    if (!isFinite(value)) refuseValue(value);
    return value;
  }
}
