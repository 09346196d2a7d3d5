// The `playout.random` that rules call during a search. It is a module of its own because a game
// imports it, and the other modules import the game.

import { Random, STREAM_SIZE } from "../../random";
import { STREAMS } from "./chance";

const SPREAD_DRAWS = 4;

const streams = memory.data(STREAMS * STREAM_SIZE, 16);
let stream = streams;
let drawn = 0;

let spreadLeft = 0;
let sample: f64 = 0;
let samples: f64 = 0;
let shift: f64 = 0;

export function select(index: i32): void {
  stream = streams + index * STREAM_SIZE;
}

/** Seeds the selected stream, as `Stream.startQuickly` does. */
export function seed(a: u32, b: u32, c: u32): void {
  store<u32>(stream, a);
  store<u32>(stream, b, 4);
  store<u32>(stream, c, 8);
  store<u32>(stream, 1, 12);
  for (let round = 0; round < 15; round++) Random.next(stream);
  spreadLeft = 0;
}

/** Spreads the next few draws evenly over `count` samples, of which this is one. 0 turns that off. */
export function spread(index: i32, count: i32, offset: f64): void {
  spreadLeft = count ? SPREAD_DRAWS : 0;
  sample = index;
  samples = count;
  shift = offset;
}

export function random(): f64 {
  drawn++;
  if (!spreadLeft) return f64(Random.next(stream)) / 4294967296.0;
  // The first draw is stratified, so a die is exact if its faces divide the count.
  if (spreadLeft-- == SPREAD_DRAWS) return (sample + shift) / samples;
  // The others step by the roots of 5, 3 and 2, each from an offset of its own.
  shift *= 128;
  const position = shift + sample * sqrt<f64>(2 + (3 * spreadLeft) / 2);
  return position - floor(position);
}

/** How many numbers have been drawn. */
export function draws(): i32 {
  return drawn;
}
