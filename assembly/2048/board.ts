// The rules on one board of any size.

import { Random } from "../random";
import { board } from "./state";

export const UP: i8 = 0;
export const DOWN: i8 = 1;
export const RIGHT: i8 = 2;
export const LEFT: i8 = 3;

/** A tenth of 2³²: a draw's fraction below this makes the new tile a 4. */
export const CHANCE_OF_FOUR: u32 = 429496730;

export let rows: i32 = 4;
export let columns: i32 = 4;

export function setSize(newRows: i32, newColumns: i32): void {
  rows = newRows;
  columns = newColumns;
}

export function isFourByFour(): bool {
  return rows == 4 && columns == 4;
}

/** Makes a move in place and returns its reward. An illegal move changes nothing. */
export function slide(cells: usize, move: i32): u64 {
  const vertical = move <= DOWN;
  const lines = vertical ? columns : rows;
  const length = vertical ? rows : columns;
  const forward = vertical ? columns : 1;
  const reversed = move == DOWN || move == RIGHT;
  const step = reversed ? -forward : forward;
  let wall = i32(cells) + (reversed ? (length - 1) * forward : 0);
  let reward: u64 = 0;
  for (let line = 0; line < lines; line++, wall += vertical ? 1 : columns) {
    let target = wall;
    let mergeable = i32(load<u8>(wall));
    // No branches in this loop or in `survey`: on a board in play they could not be predicted.
    for (let i = 1, cell = wall + step; i < length; i++, cell += step) {
      const tile = i32(load<u8>(cell));
      const filled = i32(tile != 0);
      const merged = filled & i32(tile == mergeable);
      // After a merge, or at an empty wall, the target already points at a free cell.
      target += step & -(filled & i32(mergeable != 0) & ~merged);
      mergeable = tile | (mergeable & (filled - 1));
      store<u8>(cell, 0);
      store<u8>(target, mergeable + merged);
      reward += u64(2 * merged) << tile;
      target += step & -merged;
      mergeable &= merged - 1;
    }
  }
  return reward;
}

/** What the last `survey` found: a bit for each legal move, and the merges of either move. */
export let surveyedMoves: i32 = 0;
export let surveyedMerges: i32 = 0;
/** How much the merges raise h0: two tiles of 2ᵉ become one of 2ᵉ⁺¹, which is e − 1. */
export let surveyedGain: i32 = 0;

/** Values both moves of an axis without making them: opposite moves merge the same tiles. */
export function survey(vertical: bool): void {
  const lines = vertical ? columns : rows;
  const length = vertical ? rows : columns;
  const step = vertical ? columns : 1;
  let tileAfterGap = 0;
  let gapAfterTile = 0;
  let merges = 0;
  let gain = 0;
  for (let line = 0, wall = board; line < lines; line++, wall += vertical ? 1 : columns) {
    let mergeable = i32(load<u8>(wall));
    let wasFilled = i32(mergeable != 0);
    for (let i = 1, cell = wall + step; i < length; i++, cell += step) {
      const tile = i32(load<u8>(cell));
      const filled = i32(tile != 0);
      const merged = filled & i32(tile == mergeable);
      tileAfterGap |= filled & ~wasFilled;
      gapAfterTile |= wasFilled & ~filled;
      merges += merged;
      gain += (tile - 1) & -merged;
      mergeable = (tile | (mergeable & (filled - 1))) & (merged - 1);
      wasFilled = filled;
    }
  }
  const towardsStart = tileAfterGap | i32(merges != 0);
  const towardsEnd = gapAfterTile | i32(merges != 0);
  surveyedMoves = vertical
    ? (towardsStart << UP) | (towardsEnd << DOWN)
    : (towardsStart << LEFT) | (towardsEnd << RIGHT);
  surveyedMerges = merges;
  surveyedGain = gain;
}

export function legalMoves(): i32 {
  survey(true);
  const vertical = surveyedMoves;
  survey(false);
  return vertical | surveyedMoves;
}

/** A bit for each empty cell. */
export function emptyCells(cells: usize): u64 {
  const count = rows * columns;
  let empty: u64 = 0;
  for (let i = 0; i < count; i += 16) {
    empty |= u64(i8x16.bitmask(i8x16.eq(v128.load(cells + i), i8x16.splat(0)))) << i;
  }
  return empty & (u64.MAX_VALUE >> (64 - count));
}

/** Adds a tile. One draw gives both the cell, counted among the empty ones, and the tile. */
export function spawn(stream: usize): void {
  let empty = emptyCells(board);
  const draw = Random.scaled(stream, u32(popcnt(empty)));
  for (let skip = u32(draw >> 32); skip > 0; skip--) empty &= empty - 1;
  store<u8>(board + usize(ctz(empty)), u32(draw) < CHANCE_OF_FOUR ? 2 : 1);
}

export function highestTile(cells: usize): u32 {
  let highest: u32 = 0;
  for (let i = 0; i < rows * columns; i++) highest = max(highest, u32(load<u8>(cells + i)));
  return 1 << highest;
}

export function h0(): i32 {
  let sum = 0;
  for (let i = 0; i < rows * columns; i++) sum -= i32(load<u8>(board + i));
  return sum;
}

export function h1(): i32 {
  return i32(popcnt(emptyCells(board)));
}
