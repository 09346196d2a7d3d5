// Sixteen games in step under one rule. Whole games and playouts are both made of these steps.

import { columns, DOWN, isFourByFour, RIGHT, rows, UP } from "../board";
import { alpha, ALPHA_SCALE, greedy, rankedMove } from "../policy";
import { AnyBoards } from "./any/boards";
import { AnyMoves } from "./any/moves";
import { cells, LANES } from "./cells";
import { Boards } from "./four/boards";
import { Moves } from "./four/moves";
import { RANGE_STARTS, RANGES, Streams, STREAMS_SIZE } from "./streams";
import { Afterstates } from "./valued/afterstates";
import { ValuedMoves } from "./valued/moves";

export const gameStreams: usize = memory.data(STREAMS_SIZE, 16);
export const agentStreams: usize = memory.data(STREAMS_SIZE, 16);

/** For each set of moves, a bit for each range of a draw that picks a move of that kind. */
const verticalRanges: usize = memory.data(16, 16);
const reversedRanges: usize = memory.data(16, 16);
const weights: usize = memory.data(16, 16);

/** What `Lanes.weigh` found: the score that the tiles would have if all were built from 2s, … */
export let earned: u64 = 0;
/** … their sum, and a bit for each kind. */
export let tileSum: u64 = 0;
export let tileKinds: u64 = 0;

export class Lanes {
  /** Empties the boards, and takes in the policy. */
  static reset(): void {
    memory.fill(cells, 0, 64 * LANES);
    v128.store(weights, i32x4.splat((alpha << 16) | (ALPHA_SCALE - alpha)));
    if (greedy) Moves.tabulateLeads(alpha);
    for (let moves = 0; moves < 16; moves++) {
      let vertical = 0;
      let reversed = 0;
      for (let range = 0; range < RANGES; range++) {
        const move = rankedMove(moves, (load<u8>(RANGE_STARTS + range) * popcnt(moves)) / 12);
        vertical |= i32(move == UP || move == DOWN) << range;
        reversed |= i32(move == DOWN || move == RIGHT) << range;
      }
      store<u8>(verticalRanges + moves, vertical);
      store<u8>(reversedRanges + moves, reversed);
    }
  }

  /**
   * A new tile and then a move on every board. Returns a bit for each lane that had no move, whose
   * board is full and stays as it was.
   */
  @inline static step(greedy: bool, randomTies: bool): u32 {
    if (isFourByFour()) return Lanes.stepFourByFour(greedy, randomTies);
    return Lanes.stepAnySize(greedy, randomTies);
  }

  /** `step` for greedy play by a user's heuristic. */
  static stepByValue(randomTies: bool, playing: u32): u32 {
    const isFour = isFourByFour();
    if (isFour) Boards.spawn(gameStreams);
    else AnyBoards.spawn(gameStreams);
    const moves = ValuedMoves.best(isFour ? Moves.legal() : AnyMoves.legal(), playing);
    const range = randomTies ? Streams.range(agentStreams) : i8x16.splat(1);
    Afterstates.adopt(
      Lanes.isIn(verticalRanges, moves, range),
      Lanes.isIn(reversedRanges, moves, range),
    );
    return i8x16.bitmask(Boards.isEmpty(moves));
  }

  private static stepFourByFour(greedy: bool, randomTies: bool): u32 {
    Boards.spawn(gameStreams);
    const moves = greedy ? Moves.greedy() : Moves.legal();
    const range = randomTies ? Streams.range(agentStreams) : i8x16.splat(1);
    Boards.slide(
      Lanes.isIn(verticalRanges, moves, range),
      Lanes.isIn(reversedRanges, moves, range),
    );
    return i8x16.bitmask(Boards.isEmpty(moves));
  }

  private static stepAnySize(greedy: bool, randomTies: bool): u32 {
    AnyBoards.spawn(gameStreams);
    const moves = greedy ? AnyMoves.greedy(v128.load(weights)) : AnyMoves.legal();
    const range = randomTies ? Streams.range(agentStreams) : i8x16.splat(1);
    AnyBoards.slide(
      Lanes.isIn(verticalRanges, moves, range),
      Lanes.isIn(reversedRanges, moves, range),
    );
    return i8x16.bitmask(Boards.isEmpty(moves));
  }

  @inline private static isIn(ranges: usize, moves: v128, range: v128): v128 {
    return i8x16.eq(v128.and(i8x16.swizzle(v128.load(ranges), moves), range), range);
  }

  /**
   * No score is kept on the way: a tile of 2ᵉ built from 2s has earned (e − 1)·2ᵉ, less 4 for each
   * 4 that appeared, and the tiles' sum counts those. This reads a lane's full board, and empties it.
   */
  @inline static weigh(lane: u32): void {
    let points: u64 = 0;
    let sum: u64 = 0;
    let kinds: u64 = 0;
    for (let at = cells + lane, end = cells + rows * columns * LANES; at < end; at += LANES) {
      const exponent = u64(load<u8>(at));
      store<u8>(at, 0);
      points += (exponent - 1) << exponent;
      sum += u64(1) << exponent;
      kinds |= u64(1) << exponent;
    }
    earned = points;
    tileSum = sum;
    tileKinds = kinds;
  }

  /** The score of the board just weighed, if `spawned` new tiles made up `sum` of its tiles. */
  @inline static score(sum: u64, spawned: u64): u64 {
    return earned - 4 * (sum / 2 - spawned);
  }
}
