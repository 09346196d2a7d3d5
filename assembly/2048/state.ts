// The game under way, in one block that JavaScript can save and restore.

import { AGENT_STREAM, GAME_STREAM, Random } from "../random";

export const STATE_SIZE: i32 = 112;

/** The cells, row by row. A cell is one byte: log2 of its tile, or 0 when empty. */
export const board: usize = memory.data(112, 16);
export const gameStream: usize = board + 64;
export const agentStream: usize = board + 80;
/** An f64, and two u32. */
export const scoreAt: usize = board + 96;
export const movesAt: usize = board + 104;
export const episodeAt: usize = board + 108;

export class State {
  @inline static get score(): f64 {
    return load<f64>(scoreAt);
  }

  @inline static get moves(): u32 {
    return load<u32>(movesAt);
  }

  @inline static count(reward: f64): void {
    store<f64>(scoreAt, State.score + reward);
    store<u32>(movesAt, State.moves + 1);
  }

  /** An empty board, with the streams of this episode. */
  static reset(seed: f64, episode: u32): void {
    memory.fill(board, 0, STATE_SIZE);
    Random.seed(gameStream, u64(seed), episode, GAME_STREAM);
    Random.seed(agentStream, u64(seed), episode, AGENT_STREAM);
    store<u32>(episodeAt, episode);
  }
}
