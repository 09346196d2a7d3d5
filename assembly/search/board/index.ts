// The searches' model of compiled rules (see ../model.ts). It works in the game's own memory, where
// the states are, so it has no static data.

import * as chance from "../chance/chance";
import { SPARE_SLOT } from "../limits";
import { finalScore, listMoves, MAX_MOVES, seatToMove, setScores } from "./game";
import * as rules from "./rules";

const VIEW_SLOT = SPARE_SLOT + 1;
const ROOT_SLOT = SPARE_SLOT + 2;

/** A slot is a state, then the number of its moves, then the moves. */
let slots: usize = 0;
let slotBytes = 0;
let stateBytes = 0;
let hasChance = false;
let isHidden = false;
let ownSeat = 0;

/** Returns the bytes that `place` needs. */
export function measure(bytes: i32): i32 {
  stateBytes = (bytes + 15) & ~15;
  // The extra leaves room to write past the last move, and keeps slots apart in the cache.
  slotBytes = stateBytes + 4 * MAX_MOVES + 336;
  return slotBytes * (ROOT_SLOT + 1);
}

/** Returns the address of the position to search. */
export function place(
  at: usize,
  seats: i32,
  low: f64,
  high: f64,
  draws: bool,
  hidden: bool,
): usize {
  slots = at;
  hasChance = draws;
  isHidden = hidden;
  setScores(seats, low, high);
  return stateAt(ROOT_SLOT);
}

export function searchFor(seat: i32): void {
  ownSeat = seat;
  chance.select(chance.SEARCH);
}

function stateAt(slot: i32): usize {
  return slots + slot * slotBytes;
}

function movesOf(state: usize): usize {
  return state + stateBytes + 4;
}

/** `memory.copy` is a call out of WASM, which costs more than a small state does. */
function copy(to: i32, from: i32): usize {
  const target = stateAt(to);
  const source = stateAt(from);
  for (let i = 0; i < stateBytes; i += 16) v128.store(target + i, v128.load(source + i));
  return target;
}

export function restart(slot: i32): void {
  const state = copy(slot, ROOT_SLOT);
  if (isHidden) rules.sample(state, ownSeat);
}

export function list(slot: i32): i32 {
  const state = stateAt(slot);
  const count = listMoves(state, movesOf(state));
  store<i32>(state + stateBytes, count);
  return count;
}

export function move(slot: i32, index: i32): i32 {
  return load<i32>(movesOf(stateAt(slot)) + 4 * index);
}

export function movers(slot: i32): i32 {
  return 1 << seatToMove(stateAt(slot));
}

export function play(to: i32, from: i32, code: i32): bool {
  const before = hasChance ? chance.draws() : 0;
  rules.play(to == from ? stateAt(to) : copy(to, from), code);
  return hasChance && chance.draws() != before;
}

export function follow(code: i32, _node: usize): void {
  rules.play(slots, code);
}

export function playOut(slot: i32, limit: i32, seed: u32): i32 {
  const state = stateAt(slot);
  const moves = movesOf(state);
  let length = 0;
  while (true) {
    const count = listMoves(state, moves);
    if (!count) return length;
    if (length++ == limit) return -1;
    seed = seed * 0x915f77f5 + 1;
    rules.play(state, load<i32>(moves + 4 * usize((u64(seed) * u32(count)) >> 32)));
  }
}

export function score(slot: i32, seat: i32): f64 {
  return finalScore(stateAt(slot), seat);
}

export function heuristic(slot: i32, seat: i32): f64 {
  const value = rules.heuristic(stateAt(slot), seat);
  if (!isFinite(value)) unreachable();
  return value;
}

function hashWords(hash: u64, from: usize, bytes: i32): u64 {
  for (let i = 0; i < bytes; i += 4) {
    hash = (hash ^ load<u32>(from + i)) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 29;
  }
  return hash;
}

export function hash(slot: i32): f64 {
  return f64(i64(hashWords(1, stateAt(slot), stateBytes) >> 11) | 1);
}

/** There is no view. But `sample`, given the same numbers, maps states that look the same to one. */
export function viewHash(slot: i32, seat: i32): f64 {
  const view = copy(VIEW_SLOT, slot);
  chance.select(chance.FIXED);
  chance.seed(0, 0, 0);
  rules.sample(view, seat);
  chance.select(chance.SEARCH);
  const listed = stateAt(slot) + stateBytes;
  const moves = hashWords(1, listed, 4 + 4 * load<i32>(listed));
  return f64(i64(hashWords(moves, view, stateBytes) >> 11) | 1);
}
