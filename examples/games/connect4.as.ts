// Connect Four in AssemblyScript, on bitboards: a column is seven bits, from the bottom.
//   playout run ./connect4.as.ts --agent mcts --agent minimax

import { Moves } from "playout/assembly";

export const name = "Connect Four";
export const seats = 2;
export const range = [0, 1];

export class State {
  /** The discs of the seat to move, and those of both seats. */
  own: u64 = 0;
  all: u64 = 0;
  /** A bit for each column that is not full. */
  open: i32 = 0b1111111;
  seat: i32 = 0;
  won: bool = false;
}

function cell(x: i32, y: i32): u64 {
  return u64(1) << (7 * x + y);
}

/** The first discs of all lines of four whose cells are `step` bits apart. */
function fours(discs: u64, step: u64): u64 {
  const pairs = discs & (discs >> step);
  return pairs & (pairs >> (2 * step));
}

export function turn(state: State): i32 {
  return state.seat;
}

export function moves(state: State, legal: Moves): void {
  if (!state.won) legal.pushBits(state.open);
}

export function play(state: State, x: i32): void {
  const other = state.own ^ state.all;
  const all = state.all | (state.all + cell(x, 0));
  const discs = all ^ other;
  state.won = (fours(discs, 1) | fours(discs, 6) | fours(discs, 7) | fours(discs, 8)) != 0;
  if (all & cell(x, 5)) state.open ^= 1 << x;
  state.all = all;
  state.own = other;
  state.seat ^= 1;
}

export function score(state: State, seat: i32): f64 {
  return !state.won ? 0.5 : seat == state.seat ? 0 : 1;
}

export function show(state: State): string {
  const first = state.seat == 0 ? state.own : state.own ^ state.all;
  let text = "";
  for (let y = 5; y >= 0; y--) {
    for (let x = 0; x < 7; x++) {
      text += first & cell(x, y) ? "X" : state.all & cell(x, y) ? "O" : ".";
      text += x < 6 ? " " : y > 0 ? "\n" : "";
    }
  }
  return text;
}
