// The move to choose, and what all the searches share: the clock, the random numbers, the results.

import * as chance from "./chance/chance";
import { allocate, clearMemory } from "./memory";
import * as model from "./model";

export let seats = 0;
/** The range of scores. Either end may be infinite. */
export let low: f64 = 0;
export let high: f64 = 0;
export let isHidden = false;
export let hasHeuristic = false;

export let ownSeat = 0;
export let legalCount = 0;
/** Whether every legal move needs a value, and not only the best. */
export let isAssessing = false;
export let isLate = false;

let values: usize = 0;
let untilTick = 0;
let state: u64 = 0;

export function describe(count: i32, least: f64, most: f64, hidden: bool, heuristic: bool): void {
  seats = count;
  low = least;
  high = most;
  isHidden = hidden;
  hasHeuristic = heuristic;
}

/** Starts a decision. `random` is from 0 up to 1, and seeds all that it draws. */
export function begin(seat: i32, count: i32, random: f64, assessing: bool): void {
  ownSeat = seat;
  legalCount = count;
  isAssessing = assessing;
  isLate = false;
  untilTick = 1;
  state = scramble(reinterpret<u64>(random));
  chance.seed(next(), next(), next());
  clearMemory();
  values = allocate(8 * count);
}

export function valueOf(index: i32): f64 {
  return load<f64>(values + 8 * index);
}

export function setValue(index: i32, value: f64): void {
  store<f64>(values + 8 * index, value);
}

/** Counts a step of work, and now and then reads the clock. */
export function step(): void {
  if (--untilTick == 0) isLate = (untilTick = model.tick()) == 0;
}

/** SplitMix64's finaliser. */
export function scramble(z: u64): u64 {
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

export function next(): u32 {
  state = state * 6364136223846793005 + 1442695040888963407;
  return u32(state >> 32);
}

export function below(count: i32): i32 {
  return i32((u64(next()) * count) >> 32);
}

export function uniform(): f64 {
  return f64(next()) / 4294967296.0;
}

/** The numbers from 0 to `legalCount` − 1 in a random order, so that ties fall at random. */
export function shuffledMoves(): usize {
  const order = allocate(4 * legalCount);
  for (let i = 0; i < legalCount; i++) {
    const other = order + 4 * below(i + 1);
    store<i32>(order + 4 * i, load<i32>(other));
    store<i32>(other, i);
  }
  return order;
}

/** The code of a legal move in the listed slot 0. Other seats that move too do so at random. */
export function rootMove(index: i32): i32 {
  const movers = model.movers(0);
  if (popcnt(movers) == 1) return model.move(0, index);
  for (let rest = movers; rest; rest &= rest - 1) {
    const seat = ctz(rest);
    model.stage(0, seat, seat == ownSeat ? index : below(model.choices(0, seat)));
  }
  return model.JOINT;
}
