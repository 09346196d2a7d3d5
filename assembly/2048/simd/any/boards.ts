// The rules on sixteen boards of any size at once.

import { columns, rows } from "../../board";
import { cells } from "../cells";
import { Boards } from "../four/boards";
import { foursDrawn, Streams } from "../streams";
import { Line } from "./line";

// A length as the size of a type. As an argument, the optimiser would fold all its cases into one.
class Two {
  two: u16 = 0;
}
class Three extends Two {
  three: u8 = 0;
}
class Four extends Three {
  four: u8 = 0;
}
class Five extends Four {
  five: u8 = 0;
}
class Six extends Five {
  six: u8 = 0;
}
class Seven extends Six {
  seven: u8 = 0;
}
class Eight extends Seven {
  eight: u8 = 0;
}

export class AnyBoards {
  /** Makes each lane's own move. */
  @inline static slide(vertical: v128, reversed: v128): void {
    if (rows == columns) {
      AnyBoards.transpose(vertical);
      AnyBoards.slideLines(cells, false, reversed, i8x16.splat(0));
      AnyBoards.transpose(vertical);
    } else {
      AnyBoards.slideLines(cells, false, reversed, vertical);
      AnyBoards.slideLines(cells, true, reversed, v128.not(vertical));
    }
  }

  @inline private static transpose(lanes: v128): void {
    const rowBytes = usize(16 * columns);
    const end = cells + rowBytes * columns;
    for (let corner = cells; corner + rowBytes < end; corner += rowBytes + 16) {
      let right = corner;
      let below = corner + rowBytes;
      do {
        const a = v128.load((right += 16));
        const b = v128.load(below);
        const change = v128.and(v128.xor(a, b), lanes);
        v128.store(right, v128.xor(a, change));
        v128.store(below, v128.xor(b, change));
      } while ((below += rowBytes) < end);
    }
  }

  static slideLines(boards: usize, vertical: bool, reversed: v128, idle: v128): void {
    const length = vertical ? rows : columns;
    if (length == 2) AnyBoards.slideAll<Two>(boards, vertical, reversed, idle);
    else if (length == 3) AnyBoards.slideAll<Three>(boards, vertical, reversed, idle);
    else if (length == 4) AnyBoards.slideAll<Four>(boards, vertical, reversed, idle);
    else if (length == 5) AnyBoards.slideAll<Five>(boards, vertical, reversed, idle);
    else if (length == 6) AnyBoards.slideAll<Six>(boards, vertical, reversed, idle);
    else if (length == 7) AnyBoards.slideAll<Seven>(boards, vertical, reversed, idle);
    else AnyBoards.slideAll<Eight>(boards, vertical, reversed, idle);
  }

  private static slideAll<Length>(boards: usize, vertical: bool, reversed: v128, idle: v128): void {
    const step = vertical ? 16 * columns : 16;
    const next = vertical ? 16 : 16 * columns;
    const end = boards + next * (vertical ? columns : rows);
    let at = boards;
    do Line.slide(i32(offsetof<Length>()), at, step, reversed, idle);
    while ((at += next) < end);
  }

  /** Adds a tile to every board that has room. */
  @inline static spawn(streams: usize): void {
    const end = cells + 16 * rows * columns;
    let gaps = i8x16.splat(0);
    // In threes, which saves most of the loops' own work on a small board. Past the end are no gaps.
    v128.store(end, i8x16.splat(1));
    v128.store(end, i8x16.splat(1), 16);
    let at = cells;
    do {
      const pair = i8x16.add(Line.isEmpty(v128.load(at)), Line.isEmpty(v128.load(at, 16)));
      gaps = i8x16.sub(gaps, i8x16.add(pair, Line.isEmpty(v128.load(at, 32))));
    } while ((at += 48) < end);

    let skip = Streams.below(streams, gaps);
    const tiles = i8x16.sub(i8x16.splat(1), v128.load(foursDrawn));
    at = cells;
    do {
      skip = Boards.place(at, skip, tiles);
      skip = Boards.place(at + 16, skip, tiles);
      skip = Boards.place(at + 32, skip, tiles);
    } while ((at += 48) < end);
  }
}
