// Othello in AssemblyScript, on bitboards. A move is a square from 0 (a1) to 63 (h8), or 64 to pass.
//   playout run ./othello.as.ts --agent mcts --agent minimax

import { Moves } from "playout/assembly";

export const name = "Othello";
export const seats = 2;
export const range = [0, 1];

const PASS = 64;
/** All but the first and the last column, so that a line cannot wrap around the board. */
const INNER: u64 = 0x7e7e7e7e7e7e7e7e;
const CORNERS: u64 = 0x8100000000000081;

export class State {
  /** The discs of the seat to move, and those of the other. Seat 0 is black. */
  own: u64 = 0x0000000810000000;
  other: u64 = 0x0000001008000000;
  seat: i32 = 0;
}

/** The discs of `line` that follow `from` without a gap, toward higher squares. */
function upward(from: u64, line: u64, step: u64): u64 {
  const pairs = line & (line << step);
  let run = line & (from << step);
  run |= line & (run << step);
  run |= pairs & (run << (2 * step));
  return run | (pairs & (run << (2 * step)));
}

function downward(from: u64, line: u64, step: u64): u64 {
  const pairs = line & (line >> step);
  let run = line & (from >> step);
  run |= line & (run >> step);
  run |= pairs & (run >> (2 * step));
  return run | (pairs & (run >> (2 * step)));
}

function endsOfRuns(own: u64, line: u64, step: u64): u64 {
  return (upward(own, line, step) << step) | (downward(own, line, step) >> step);
}

/** The squares where `own` can play. */
function openings(own: u64, other: u64): u64 {
  const inner = other & INNER;
  const straight = endsOfRuns(own, inner, 1) | endsOfRuns(own, other, 8);
  return (straight | endsOfRuns(own, inner, 7) | endsOfRuns(own, inner, 9)) & ~(own | other);
}

function flips(disc: u64, own: u64, line: u64, step: u64): u64 {
  const up = upward(disc, line, step);
  const down = downward(disc, line, step);
  return ((up << step) & own ? up : 0) | ((down >> step) & own ? down : 0);
}

export function turn(state: State): i32 {
  return state.seat;
}

export function moves(state: State, legal: Moves): void {
  const squares = openings(state.own, state.other);
  if (!squares && openings(state.other, state.own)) legal.push(PASS);
  legal.pushBits(squares);
}

export function play(state: State, square: i32): void {
  const own = state.own;
  const other = state.other;
  const disc: u64 = square == PASS ? 0 : u64(1) << square;
  const inner = other & INNER;
  const straight = flips(disc, own, inner, 1) | flips(disc, own, other, 8);
  const flipped = straight | flips(disc, own, inner, 7) | flips(disc, own, inner, 9);
  state.own = other ^ flipped;
  state.other = own | disc | flipped;
  state.seat ^= 1;
}

export function score(state: State, seat: i32): f64 {
  const lead = i32(popcnt(state.own) - popcnt(state.other)) * (seat == state.seat ? 1 : -1);
  return lead > 0 ? 1 : lead < 0 ? 0 : 0.5;
}

/** Corners are worth much, and so is a choice of moves. */
function strength(own: u64, other: u64): f64 {
  return 10 * f64(popcnt(own & CORNERS)) + f64(popcnt(openings(own, other)));
}

export function heuristic(state: State, seat: i32): f64 {
  const lead = strength(state.own, state.other) - strength(state.other, state.own);
  return seat == state.seat ? lead : -lead;
}

export function show(state: State): string {
  const black = state.seat == 0 ? state.own : state.other;
  let text = "";
  for (let square = 0; square < 64; square++) {
    const disc = u64(1) << square;
    text += black & disc ? "X" : (state.own | state.other) & disc ? "O" : ".";
    text += square % 8 < 7 ? " " : square < 63 ? "\n" : "";
  }
  return text;
}
