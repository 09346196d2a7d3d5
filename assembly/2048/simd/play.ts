// Plays a shard of games, sixteen at a time. A lane whose game ends takes the next episode.

import { AGENT_STREAM, GAME_STREAM, Random, STREAM_SIZE } from "../../random";
import { CHANCE_OF_FOUR, columns, rows } from "../board";
import { heartbeat } from "../host";
import { BY_SEARCH, greedy, method, randomTies } from "../policy";
import { record } from "../results";
import { board, episodeAt, movesAt } from "../state";
import { cells, LANES } from "./cells";
import { gapCounts } from "./four/boards";
import { agentStreams, gameStreams, Lanes, tileKinds, tileSum } from "./lanes";
import { Streams } from "./streams";
import { Afterstates } from "./valued/afterstates";
import { askedChoice } from "./valued/values";

const STEPS_PER_HEARTBEAT: u32 = 16;

const stream: usize = memory.data(STREAM_SIZE, 16);

/** For each lane, the row that it is playing and the step of that game's first move. */
const rowOfLane: usize = memory.data(LANES * 4, 16);
const firstStepOfLane: usize = memory.data(LANES * 4, 16);

/** Places the first tile. The lane's first step places the second. */
function startLane(lane: u32, seed: u64, episode: u32): void {
  Random.seed(stream, seed, episode, GAME_STREAM);
  const draw = Random.scaled(stream, rows * columns);
  store<u8>(cells + lane + u32(draw >> 32) * LANES, 1 + u8(u32(draw) < CHANCE_OF_FOUR));
  store<u8>(gapCounts + lane, rows * columns - 1);
  Streams.adopt(gameStreams, lane, stream);
  if (randomTies) {
    Random.seed(stream, seed, episode, AGENT_STREAM);
    Streams.adopt(agentStreams, lane, stream);
  }
}

function finishLane(lane: u32, moves: u32): void {
  Lanes.weigh(lane);
  const highest = u32(1) << u32(63 - clz(tileKinds));
  record(load<u32>(rowOfLane + lane * 4), Lanes.score(tileSum, u64(moves) + 2), moves, highest);
}

let firstEpisodeOfCall: u32 = 0;
let stepsOfCall: u32 = 0;

function stepByValue(steps: u32, playing: u32): u32 {
  stepsOfCall = steps;
  if (steps % STEPS_PER_HEARTBEAT == 0) heartbeat();
  return Lanes.stepByValue(randomTies, playing);
}

/** Makes the game in which a user's code was last asked the game under way, to describe a fault. */
export function showAskedLane(): void {
  const lane = load<u32>(askedChoice) % LANES;
  Afterstates.copyLane(board, cells, lane);
  store<u32>(episodeAt, firstEpisodeOfCall + load<u32>(rowOfLane + lane * 4));
  store<u32>(movesAt, stepsOfCall - load<u32>(firstStepOfLane + lane * 4));
}

/** Plays by a rule, or greedily by a user's heuristic. */
export function playSimd(seed: f64, firstEpisode: u32, count: u32): void {
  const byValue = method == BY_SEARCH;
  firstEpisodeOfCall = firstEpisode;
  Lanes.reset();
  if (byValue) Afterstates.reset();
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
    free = (byValue ? stepByValue(steps, playing) : Lanes.step(greedy, randomTies)) & playing;
    playing ^= free;
    for (let ended = free; ended; ended &= ended - 1) {
      const lane = ctz(ended);
      inline.always(finishLane(lane, steps - load<u32>(firstStepOfLane + lane * 4)));
    }
  }
}
