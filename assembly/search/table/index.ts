// Whole games of compiled rules between general agents. They are the games that `Playthrough` gives,
// move for move. Like board/, this works in the game's memory and has no static data.

import { Random, STREAM_SIZE } from "../../random";
import { finalScore, listMoves, MAX_MOVES, seats, seatToMove, setScores } from "../board/game";
import * as rules from "../board/rules";
import * as chance from "../chance/chance";
import { MAX_SEATS } from "../limits";
import * as searches from "./searches";

/** A seat's agent, as `search` takes it. Method 0 plays at random. */
@unmanaged
class Player {
  setting: f64;
  method: i32;
  budget: i32;
  rollout: i32;
}

// The table's memory: each seat's score, stream and player, and then the moves.
const STREAMS = 8 * MAX_SEATS;
const PLAYERS = STREAMS + STREAM_SIZE * MAX_SEATS;
const PLAYER_SIZE = 32;
const MOVES = PLAYERS + PLAYER_SIZE * MAX_SEATS;

export const BYTES = MOVES + 8 * MAX_MOVES;

let table: usize = 0;
/** The searches read their position from here. */
let state: usize = 0;
let stateBytes = 0;
let hasChance = false;

export function place(
  at: usize,
  root: usize,
  bytes: i32,
  count: i32,
  low: f64,
  high: f64,
  draws: bool,
): void {
  table = at;
  state = root;
  stateBytes = bytes;
  hasChance = draws;
  setScores(count, low, high);
}

function playerAt(seat: i32): Player {
  return changetype<Player>(table + PLAYERS + PLAYER_SIZE * seat);
}

export function seat(index: i32, method: i32, budget: i32, setting: f64, rollout: i32): void {
  const player = playerAt(index);
  player.method = method;
  player.budget = budget;
  player.setting = setting;
  player.rollout = rollout;
}

/** As `Stream.startQuickly` does, for four seats at once. */
function seedSeats(episode: u32, seedLow: u32, seedHigh: u32): void {
  for (let first = 0; first < seats; first += 4) {
    const streams = i32x4.add(i32x4.splat(first), i32x4(1, 2, 3, 4));
    let a = i32x4.splat(episode);
    let b = i32x4.splat(seedLow);
    let c = v128.or(i32x4.splat(seedHigh), i32x4.shl(streams, 21));
    let counter = i32x4.splat(1);
    for (let round = 0; round < 15; round++) {
      const output = i32x4.add(i32x4.add(a, counter), b);
      counter = i32x4.add(counter, i32x4.splat(1));
      a = v128.xor(b, i32x4.shr_u(b, 9));
      b = i32x4.add(c, i32x4.shl(c, 3));
      c = i32x4.add(v128.or(i32x4.shl(c, 21), i32x4.shr_u(c, 11)), output);
    }
    const at = table + STREAMS + STREAM_SIZE * first;
    const lowAB = v128.shuffle<i32>(a, b, 0, 4, 1, 5);
    const highAB = v128.shuffle<i32>(a, b, 2, 6, 3, 7);
    const lowC = v128.shuffle<i32>(c, counter, 0, 4, 1, 5);
    const highC = v128.shuffle<i32>(c, counter, 2, 6, 3, 7);
    v128.store(at, v128.shuffle<i64>(lowAB, lowC, 0, 2));
    v128.store(at, v128.shuffle<i64>(lowAB, lowC, 1, 3), 16);
    v128.store(at, v128.shuffle<i64>(highAB, highC, 0, 2), 32);
    v128.store(at, v128.shuffle<i64>(highAB, highC, 1, 3), 48);
  }
}

function streamOf(seat: i32): usize {
  return table + STREAMS + STREAM_SIZE * seat;
}

/** Returns the game's length, or -1 if it reaches `maxLength` or no agent draws a random number. */
function playWithSearches(moves: usize, maxLength: i32): i32 {
  let length = 0;
  let hasDrawn = false;
  for (let count = listMoves(state, moves); count; count = listMoves(state, moves)) {
    if (length++ == maxLength) return -1;
    const mover = seatToMove(state);
    const player = playerAt(mover);
    let index = 0;
    if (!player.method) index = Random.below(streamOf(mover), count);
    else if (count > 1) {
      searches.searchFor(mover);
      searches.begin(mover, count, f64(Random.next(streamOf(mover))) / 4294967296.0, false);
      index = searches.search(player.method, player.budget, player.setting, player.rollout);
      chance.select(chance.GAME);
    }
    if (count > 1) hasDrawn = true;
    rules.play(state, load<i32>(moves + 4 * index));
  }
  return hasDrawn ? length : -1;
}

/** Likewise. It draws before it lists the moves, so that the processor can do both at once. */
function playAtRandom(moves: usize, maxLength: i32): i32 {
  const at = state;
  const streams = streamOf(0);
  for (let length = 0; length <= maxLength; length++) {
    // At the end of a game the seat need not make sense.
    const mover = rules.turn(at);
    const word = Random.next(streams + STREAM_SIZE * (mover & (MAX_SEATS - 1)));
    const count = listMoves(at, moves);
    if (!count) return length ? length : -1;
    if (u32(mover) >= u32(seats)) unreachable();
    if (length < maxLength)
      rules.play(at, load<i32>(moves + 4 * usize((u64(word) * u32(count)) >> 32)));
  }
  return -1;
}

/**
 * Plays an episode's game, and leaves its scores at the start of the table's memory. Returns its
 * length, or -1 for a game that is left to `Playthrough`.
 */
export function play(
  episode: u32,
  seedLow: u32,
  seedHigh: u32,
  maxLength: i32,
  hasSearches: bool,
): i32 {
  seedSeats(episode, seedLow, seedHigh);
  if (hasChance) {
    chance.select(chance.GAME);
    chance.seed(episode, seedLow, seedHigh);
  }
  for (let i = 0; i < stateBytes; i += 16) v128.store(state + i, i32x4.splat(0));
  rules.start(state);
  const length = hasSearches
    ? playWithSearches(table + MOVES, maxLength)
    : playAtRandom(table + MOVES, maxLength);
  for (let each = 0; each < seats && length > 0; each++)
    store<f64>(table + 8 * each, finalScore(state, each));
  return length;
}
