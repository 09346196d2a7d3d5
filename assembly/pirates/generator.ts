// Random maps: every placement is equally likely, and those that are not valid are drawn again.

import { GAME_STREAM, Random, STREAM_SIZE } from "../random";
import { Leg, NOWHERE } from "./leg";
import { CHEST, DAVY, Grid, JACK, KRAKEN, places, ROCK, SIDE, TORTUGA } from "./map";
import { ASTAR, LOST, solve } from "./solve";

const PUBLISHED_LEAST: i32 = 6;

const stream: usize = memory.data(STREAM_SIZE, 16);

function isValid(): bool {
  const davy = Grid.place(DAVY);
  const kraken = Grid.place(KRAKEN);
  const rock = Grid.place(ROCK);
  const chest = Grid.place(CHEST);
  const tortuga = Grid.place(TORTUGA);
  if (davy == JACK || kraken == JACK || rock == JACK || chest == JACK) return false;
  if (davy == kraken || davy == rock || chest == tortuga) return false;
  return Leg.begin(chest, false) != NOWHERE && Leg.begin(tortuga, false) != NOWHERE;
}

function passesPublishedFilter(): bool {
  const moves = solve(ASTAR, 1);
  return (moves == LOST ? Grid.distance(Grid.place(TORTUGA), JACK) : moves) >= PUBLISHED_LEAST;
}

/** Puts an episode's map in `places`. */
export function generate(seed: f64, episode: u32, filtered: bool): void {
  Random.seed(stream, u64(seed), episode, GAME_STREAM);
  do {
    for (let i = DAVY; i <= TORTUGA; i++) store<u8>(places + i, Random.below(stream, SIDE * SIDE));
  } while (!isValid() || (filtered && !passesPublishedFilter()));
}
