// Random maps: every placement is equally likely, and those that are not valid are drawn again.

import { GAME_STREAM, Random, STREAM_SIZE } from "../random";
import { JACK, NOWHERE, places, Sea, SIDE } from "./sea";
import { ASTAR, LOST, solve } from "./voyage";

const PUBLISHED_LEAST: i32 = 6;

const stream: usize = memory.data(STREAM_SIZE, 16);

function isValid(): bool {
  const davy = Sea.place(0);
  const kraken = Sea.place(1);
  const rock = Sea.place(2);
  const chest = Sea.place(3);
  const tortuga = Sea.place(4);
  if (davy == JACK || kraken == JACK || rock == JACK || chest == JACK) return false;
  if (davy == kraken || davy == rock || chest == tortuga) return false;
  return Sea.beginLeg(chest, false) != NOWHERE && Sea.beginLeg(tortuga, false) != NOWHERE;
}

function passesPublishedFilter(): bool {
  const moves = solve(ASTAR, 1);
  return (moves == LOST ? Sea.distance(Sea.place(4), JACK) : moves) >= PUBLISHED_LEAST;
}

/** Puts an episode's map in `places`. */
export function generate(seed: f64, episode: u32, filtered: bool): void {
  Random.seed(stream, u64(seed), episode, GAME_STREAM);
  do {
    for (let i = 0; i < 5; i++) store<u8>(places + i, Random.below(stream, SIDE * SIDE));
  } while (!isValid() || (filtered && !passesPublishedFilter()));
}
