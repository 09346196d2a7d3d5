// Monte Carlo: a move is worth the mean score that random play goes on to make after it.

import { GAME_STREAM, AGENT_STREAM, Random, STREAM_SIZE } from "../../random";
import { columns, emptyCells, legalMoves, rows, slide } from "../board";
import { moveValues, Search } from "../search/expectimax";
import { agentStream, board } from "../state";
import { cells, LANES } from "./cells";
import { gapCounts } from "./four/boards";
import { agentStreams, gameStreams, Lanes, tileSum } from "./lanes";
import { Streams } from "./streams";

/** For each legal move. */
let playouts: u32 = 1;
/** The moves of all playouts so far. */
export let playoutMoves: u64 = 0;

export function setPlayouts(count: u32): void {
  playouts = count;
}

/** For each move: the board after it, its empty cells, its tiles' sum, and what a playout's score is counted from. */
const afterstates: usize = memory.data(4 * 64, 16);
const gapsAfter: usize = memory.data(4);
const sums: usize = memory.data(4 * 8, 16);
const zeros: usize = memory.data(4 * 8, 16);

const stream: usize = memory.data(STREAM_SIZE, 16);
const moveOfLane: usize = memory.data(LANES, 16);
const firstStepOfLane: usize = memory.data(LANES * 8, 16);

function prepareMove(move: i32): void {
  const after = afterstates + 64 * move;
  memory.copy(after, board, 64);
  let zero = -slide(after, move);
  let sum: u64 = 0;
  for (let i = 0; i < rows * columns; i++) {
    const exponent = u64(load<u8>(after + i));
    if (!exponent) continue;
    zero += (exponent - 1) << exponent;
    sum += u64(1) << exponent;
  }
  store<u8>(gapsAfter + move, u8(popcnt(emptyCells(after))));
  store<u64>(sums + 8 * move, sum);
  store<u64>(zeros + 8 * move, zero);
}

/** All the playouts' chances follow from the agent's stream, so the move is repeatable. */
function seedLanes(): void {
  const seed = (u64(Random.next(agentStream)) << 32) | Random.next(agentStream);
  for (let lane: u32 = 0; lane < LANES; lane++) {
    Random.seed(stream, seed, lane, GAME_STREAM);
    Streams.adopt(gameStreams, lane, stream);
    Random.seed(stream, seed, lane, AGENT_STREAM);
    Streams.adopt(agentStreams, lane, stream);
  }
}

function startLane(lane: u32, move: i32, step: u64): void {
  const after = afterstates + 64 * move;
  for (let i = 0, count = rows * columns; i < count; i++) {
    store<u8>(cells + lane + i * LANES, load<u8>(after + i));
  }
  store<u8>(gapCounts + lane, load<u8>(gapsAfter + move));
  store<u8>(moveOfLane + lane, move);
  store<u64>(firstStepOfLane + 8 * lane, step);
}

function finishLane(lane: u32, step: u64): void {
  const at = 8 * u32(load<u8>(moveOfLane + lane));
  const moves = step - load<u64>(firstStepOfLane + 8 * lane);
  Lanes.weigh(lane);
  const score = Lanes.score(tileSum - load<u64>(sums + at), moves + 1) - load<u64>(zeros + at);
  store<f64>(moveValues + at, load<f64>(moveValues + at) + f64(i64(score)));
  playoutMoves += moves;
}

/** Fills `moveValues`, and returns a bit for each of the best moves. */
export function movesByPlayouts(): i32 {
  const legal = legalMoves();
  if (!legal) return 0;
  Lanes.reset();
  seedLanes();
  for (let move = 0; move < 4; move++) prepareMove(move);
  memory.fill(moveValues, 0, 4 * 8);

  let waiting = legal;
  let begun: u32 = 0;
  let playing: u32 = 0;
  let free: u32 = (1 << LANES) - 1;
  for (let step: u64 = 0; waiting | playing; step++) {
    for (; free && waiting; free &= free - 1) {
      inline.always(startLane(ctz(free), ctz(waiting), step));
      playing |= free & -free;
      if (++begun < playouts) continue;
      begun = 0;
      waiting &= waiting - 1;
    }
    free = Lanes.step(false, true) & playing;
    playing ^= free;
    for (let ended = free; ended; ended &= ended - 1) inline.always(finishLane(ctz(ended), step));
  }

  let best: f64 = 0;
  for (let at = moveValues; at < moveValues + 4 * 8; at += 8) {
    store<f64>(at, load<f64>(at) / playouts);
    best = max(best, load<f64>(at));
  }
  return legal & Search.asGoodAs(best, v128.load(moveValues), v128.load(moveValues, 16));
}
