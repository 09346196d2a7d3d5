// What the search needs of a position, so that it is written once. `P` is a vector for 4×4, or for
// any size the address of 64 cells on a stack, where a position's successor lies just above it.

import { emptyCells, slide } from "../board";
import { judgeBoard } from "../host";
import { Network } from "../ntuple/network";
import { Packed } from "../packed";
import { Lines } from "./lines";
import { judge, Judge } from "./settings";

export const POSITION_SIZE: i32 = 64;

const shown: usize = memory.data(16, 16);

export class Position {
  @inline private static above(cells: usize): usize {
    memory.copy(cells + POSITION_SIZE, cells, POSITION_SIZE);
    return cells + POSITION_SIZE;
  }

  @inline static slide<P>(position: P, move: i32): P {
    if (isVector<P>()) return Packed.slide(position, move);
    const next = Position.above(usize(position));
    slide(next, move);
    return next as P;
  }

  @inline static withTile<P>(position: P, cell: u32, exponent: u32): P {
    if (isVector<P>()) return Packed.withTile(position, cell, exponent);
    const next = Position.above(usize(position));
    store<u8>(next + cell, exponent);
    return next as P;
  }

  @inline static equal<P>(a: P, b: P): bool {
    if (isVector<P>()) return Packed.equal(a, b);
    return memory.compare(usize(a), usize(b), POSITION_SIZE) == 0;
  }

  @inline static gaps<P>(position: P): u64 {
    if (isVector<P>()) return Packed.gaps(position);
    return emptyCells(usize(position));
  }

  /** A network foretells the score still to come, so the score on the way counts too. */
  @inline static reward<P>(position: P, move: i32): f64 {
    if (isVector<P>()) return judge == Judge.Network ? Packed.reward(position, move) : 0;
    return 0;
  }

  @inline static value<P>(position: P): f64 {
    if (!isVector<P>()) return judgeBoard(usize(position));
    if (judge == Judge.Lines) return Lines.sum(position);
    if (judge == Judge.Network) return Network.value(position);
    v128.store(shown, position);
    return judgeBoard(shown);
  }
}
