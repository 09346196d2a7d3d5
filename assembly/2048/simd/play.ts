// Plays a shard of 4×4 games, sixteen at a time. A lane whose game ends takes the next episode.

import { AGENT_STREAM, GAME_STREAM, Random, STREAM_SIZE } from "../../random";
import { CHANCE_OF_FOUR, DOWN, RIGHT, UP } from "../board";
import { alpha, ALPHA_SCALE, drawsLots, greedy, rankedMove } from "../policy";
import { record } from "../results";
import { Boards, cells, LANES } from "./boards";
import { Moves } from "./moves";
import { Streams, STREAMS_SIZE } from "./streams";

const gameStreams: usize = memory.data(STREAMS_SIZE, 16);
const agentStreams: usize = memory.data(STREAMS_SIZE, 16);
const stream: usize = memory.data(STREAM_SIZE, 16);

/** For each lane, the row that it is playing and the step of that game's first move. */
const rowOfLane: usize = memory.data(LANES * 4, 16);
const firstStepOfLane: usize = memory.data(LANES * 4, 16);

/** For each set of moves, a bit for each rank in the tie order whose move is of that kind. */
const verticalRanks: usize = memory.data(16, 16);
const reversedRanks: usize = memory.data(16, 16);

function tabulateTieOrder(): void {
  for (let moves = 0; moves < 16; moves++) {
    let vertical = 0;
    let reversed = 0;
    for (let rank = 0; rank < 4; rank++) {
      const move = rankedMove(moves, rank);
      vertical |= i32(move == UP || move == DOWN) << rank;
      reversed |= i32(move == DOWN || move == RIGHT) << rank;
    }
    store<u8>(verticalRanks + moves, vertical);
    store<u8>(reversedRanks + moves, reversed);
  }
}

function startLane(lane: u32, seed: u64, episode: u32): void {
  Random.seed(stream, seed, episode, GAME_STREAM);
  const first = Random.scaled(stream, 16);
  const second = Random.scaled(stream, 15);
  const firstCell = u32(first >> 32);
  const secondCell = u32(second >> 32) + u32(u32(second >> 32) >= firstCell);
  store<u8>(cells + lane + firstCell * LANES, 1 + u8(u32(first) < CHANCE_OF_FOUR));
  store<u8>(cells + lane + secondCell * LANES, 1 + u8(u32(second) < CHANCE_OF_FOUR));
  Streams.adopt(gameStreams, lane, stream);
  if (drawsLots) {
    Random.seed(stream, seed, episode, AGENT_STREAM);
    Streams.adopt(agentStreams, lane, stream);
  }
}

/**
 * Records a lane's game and empties its board. No score was kept on the way: a tile of 2ᵉ built
 * from 2s has earned (e − 1)·2ᵉ, less 4 for each 4 that appeared, and the tiles' sum counts those.
 */
function finishLane(lane: u32, moves: u32): void {
  let earned: u32 = 0;
  let sum: u32 = 0;
  let tiles: u32 = 0;
  for (let at = cells + lane; at < cells + 16 * LANES; at += LANES) {
    const exponent = u32(load<u8>(at));
    store<u8>(at, 0);
    earned += (exponent - 1) << exponent;
    sum += 1 << exponent;
    tiles |= 1 << exponent;
  }
  const fours = sum / 2 - (moves + 2);
  record(load<u32>(rowOfLane + lane * 4), earned - 4 * fours, moves, 1 << (31 - clz(tiles)));
}

/** One move and one new tile on every board. Returns a bit for each lane that had no move. */
function step(weights: v128): u32 {
  const moves = greedy ? Moves.greedy(weights) : Moves.legal();
  let rank = i8x16.splat(1);
  if (drawsLots) {
    const count = i8x16.swizzle(i8x16(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4), moves);
    rank = i8x16.swizzle(i32x4.splat(0x08040201), Streams.below(agentStreams, count, false));
  }
  Boards.slide(
    i8x16.eq(v128.and(i8x16.swizzle(v128.load(verticalRanks), moves), rank), rank),
    i8x16.eq(v128.and(i8x16.swizzle(v128.load(reversedRanks), moves), rank), rank),
  );
  Boards.spawn(gameStreams);
  return i8x16.bitmask(Boards.isEmpty(moves));
}

export function playSimd(seed: f64, firstEpisode: u32, count: u32): void {
  tabulateTieOrder();
  memory.fill(cells, 0, 16 * LANES);
  const weights = i32x4.splat((alpha << 16) | (ALPHA_SCALE - alpha));
  let playing: u32 = 0;
  let free: u32 = (1 << LANES) - 1;
  for (let row: u32 = 0, steps: u32 = 0; row < count || playing; steps++) {
    for (; free && row < count; free &= free - 1, row++) {
      const lane = ctz(free);
      inline.always(startLane(lane, u64(seed), firstEpisode + row));
      store<u32>(rowOfLane + lane * 4, row);
      store<u32>(firstStepOfLane + lane * 4, steps);
      playing |= 1 << lane;
    }
    // A board with no move is full, so the step leaves it as it was.
    free = step(weights) & playing;
    playing ^= free;
    for (let ended = free; ended; ended &= ended - 1) {
      const lane = ctz(ended);
      inline.always(finishLane(lane, steps - load<u32>(firstStepOfLane + lane * 4)));
    }
  }
}
