// Many 4×4 games that take their moves from outside. Game i plays the episodes i, i + count, …

import { GAME_STREAM, Random } from "../random";
import { DOWN, LEFT, RIGHT, UP } from "./board";
import { Packed } from "./packed";

/** The bytes for each game, over all the arrays below. */
export const BYTES_PER_GAME: i32 = 3 * 16 + 5 * 4 + 2;

let count: u32 = 0;

export let boards: usize = 0;
export let finalBoards: usize = 0;
let streams: usize = 0;
export let rewards: usize = 0;
export let scores: usize = 0;
export let finalScores: usize = 0;
export let episodes: usize = 0;
/** A byte for each move. */
export let masks: usize = 0;
export let terminated: usize = 0;
export let actions: usize = 0;
/** For each game, a board and an f32 for each move. They follow from the rest, on demand. */
export let afterstates: usize = 0;
export let afterRewards: usize = 0;

export function allocateGames(games: u32): void {
  count = games;
  boards = heap.alloc(BYTES_PER_GAME * count);
  finalBoards = boards + 16 * count;
  streams = finalBoards + 16 * count;
  rewards = streams + 16 * count;
  scores = rewards + 4 * count;
  finalScores = scores + 4 * count;
  episodes = finalScores + 4 * count;
  masks = episodes + 4 * count;
  terminated = masks + 4 * count;
  actions = terminated + count;
  afterstates = heap.alloc(4 * (16 + 4) * count);
  afterRewards = afterstates + 4 * 16 * count;
}

function show(game: u32, board: v128, legal: i32): void {
  v128.store(boards + 16 * game, board);
  // The product holds the four bits 7 apart, which puts one at the foot of each byte.
  store<u32>(masks + 4 * game, (legal * 0x204081) & 0x01010101);
}

function start(game: u32, seed: f64, episode: u32): void {
  Random.seed(streams + 16 * game, u64(seed), episode, GAME_STREAM);
  const board = Packed.start(streams + 16 * game);
  show(game, board, Packed.legalMoves(board));
  store<u32>(scores + 4 * game, 0);
  store<u32>(episodes + 4 * game, episode);
}

export function resetGames(seed: f64, firstEpisode: u32): void {
  memory.fill(boards, 0, BYTES_PER_GAME * count);
  for (let game: u32 = 0; game < count; game++) start(game, seed, firstEpisode + game);
}

export function stepGames(seed: f64): void {
  for (let game: u32 = 0; game < count; game++) {
    const move = i32(load<u8>(actions + game)) & 3;
    const before = v128.load(boards + 16 * game);
    const reward = Packed.reward(before, move);
    store<f32>(rewards + 4 * game, reward);
    store<u8>(terminated + game, 0);
    if (!load<u8>(masks + 4 * game + move)) continue;

    const board = Packed.spawn(Packed.slide(before, move), streams + 16 * game);
    const legal = Packed.legalMoves(board);
    const score = load<u32>(scores + 4 * game) + i32(reward);
    store<u32>(scores + 4 * game, score);
    inline.always(show(game, board, legal));
    if (legal) continue;

    store<u8>(terminated + game, 1);
    v128.store(finalBoards + 16 * game, board);
    store<u32>(finalScores + 4 * game, score);
    start(game, seed, load<u32>(episodes + 4 * game) + count);
  }
}

export function findAfterstates(): void {
  for (let game: u32 = 0; game < count; game++) {
    const board = v128.load(boards + 16 * game);
    const at = afterstates + 64 * game;
    v128.store(at, Packed.slide(board, UP));
    v128.store(at, Packed.slide(board, DOWN), 16);
    v128.store(at, Packed.slide(board, RIGHT), 32);
    v128.store(at, Packed.slide(board, LEFT), 48);
    const vertical = Packed.reward(board, UP);
    const horizontal = Packed.reward(board, LEFT);
    v128.store(afterRewards + 16 * game, f32x4(vertical, vertical, horizontal, horizontal));
  }
}
