// The rules on sixteen boards of any size at once.

import { columns, rows } from "../../board";
import { cells } from "../cells";
import { foursDrawn, Streams } from "../streams";
import { Line } from "./line";

export class AnyBoards {
  /** Makes each lane's own move. */
  @inline static slide(vertical: v128, reversed: v128): void {
    if (rows == columns) {
      AnyBoards.transpose(vertical);
      AnyBoards.slideLines(false, reversed, i8x16.splat(0));
      AnyBoards.transpose(vertical);
    } else {
      AnyBoards.slideLines(false, reversed, vertical);
      AnyBoards.slideLines(true, reversed, v128.not(vertical));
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

  private static slideLines(vertical: bool, reversed: v128, idle: v128): void {
    const length = vertical ? rows : columns;
    const step = vertical ? 16 * columns : 16;
    const next = vertical ? 16 : 16 * columns;
    const end = cells + next * (vertical ? columns : rows);
    if (length == 2) AnyBoards.slideAll(2, step, next, end, reversed, idle);
    else if (length == 3) AnyBoards.slideAll(3, step, next, end, reversed, idle);
    else if (length == 4) AnyBoards.slideAll(4, step, next, end, reversed, idle);
    else if (length == 5) AnyBoards.slideAll(5, step, next, end, reversed, idle);
    else if (length == 6) AnyBoards.slideAll(6, step, next, end, reversed, idle);
    else if (length == 7) AnyBoards.slideAll(7, step, next, end, reversed, idle);
    else AnyBoards.slideAll(8, step, next, end, reversed, idle);
  }

  @inline private static slideAll(
    length: i32,
    step: i32,
    next: usize,
    end: usize,
    reversed: v128,
    idle: v128,
  ): void {
    let at = cells;
    do Line.slide(length, at, step, reversed, idle);
    while ((at += next) < end);
  }

  /** Adds a tile to every board that has room. */
  @inline static spawn(streams: usize): void {
    const end = cells + 16 * rows * columns;
    let gaps = i8x16.splat(0);
    let at = cells;
    do gaps = i8x16.sub(gaps, Line.isEmpty(v128.load(at)));
    while ((at += 16) < end);

    let skip = Streams.below(streams, gaps);
    const tiles = i8x16.sub(i8x16.splat(1), v128.load(foursDrawn));
    at = cells;
    do {
      const old = v128.load(at);
      v128.store(at, v128.or(old, v128.and(tiles, Line.isEmpty(v128.or(old, skip)))));
      skip = i8x16.add(skip, Line.isEmpty(old));
    } while ((at += 16) < end);
  }
}
