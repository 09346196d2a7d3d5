// 2048 as its rules read, with arrays and no tricks. The kernels are held against this.

import { stream } from "../support/random.js";

const NAMES = { u: "up", d: "down", r: "right", l: "left" };
const transpose = (board) => board[0].map((_, c) => board.map((row) => row[c]));
const mirror = (board) => board.map((row) => row.toReversed());
const same = (board) => board;

export function slide(board, move) {
  const turn = move === "up" || move === "down" ? transpose : same;
  const flip = move === "right" || move === "down" ? mirror : same;
  let reward = 0;
  const slid = flip(turn(board)).map((line) => {
    const tiles = line.filter((tile) => tile > 0);
    for (let i = 0; i + 1 < tiles.length; i++) {
      if (tiles[i] !== tiles[i + 1]) continue;
      tiles.splice(i, 2, 2 * tiles[i]);
      reward += tiles[i];
    }
    return line.map((_, i) => tiles[i] ?? 0);
  });
  const after = turn(flip(slid));
  const moved = after.some((row, r) => row.some((tile, c) => tile !== board[r][c]));
  return { board: after, reward, moved };
}

const sum = (board, term) => board.reduce((all, row) => row.reduce((s, t) => s + term(t), all), 0);
export const h0 = (board) => sum(board, (tile) => (tile ? -Math.round(Math.log2(tile)) : 0));
export const h1 = (board) => sum(board, (tile) => Number(tile === 0));

export function addTile(board, random) {
  const draw = random() * h1(board);
  let skip = Math.floor(draw);
  const tile = draw % 1 < 0.1 ? 4 : 2;
  return board.map((row) => row.map((old) => (old === 0 && skip-- === 0 ? tile : old)));
}

/** With no `alpha` and no `evaluator`, the agent has no preference among legal moves. */
export function play({ rows, columns }, { alpha, evaluator, ties, onBoard }, seed, episode) {
  const [tiles, draws] = [stream(seed, episode, 0), stream(seed, episode, 1)];
  const weight = Math.round(alpha * 1000);
  const value = ({ board }) =>
    alpha === undefined
      ? (evaluator?.(board) ?? 0)
      : (1000 - weight) * h0(board) + weight * h1(board);
  const order = [...(ties === "random" ? "udrl" : ties)].map((letter) => NAMES[letter]);
  const empty = Array.from({ length: rows }, () => Array(columns).fill(0));
  let board = addTile(addTile(empty, tiles), tiles);
  for (let score = 0, moves = 0; ; moves++) {
    onBoard?.(board);
    const legal = order.map((move) => slide(board, move)).filter(({ moved }) => moved);
    if (legal.length === 0) return { score, moves, highestTile: Math.max(...board.flat()) };
    const values = legal.map(value);
    const best = legal.filter((_, i) => values[i] === Math.max(...values));
    const chosen = best[ties === "random" ? Math.floor(draws() * best.length) : 0];
    score += chosen.reward;
    board = addTile(chosen.board, tiles);
  }
}

export const MOVES = Object.values(NAMES);

export const sumOverLines = (line) => (board) =>
  [...board, ...transpose(board)].reduce((total, tiles) => total + line(tiles), 0);

/** Each move's value, null if it is illegal, with no table. `count` is told of each position. */
export function expectimax(board, depth, settings, chance = 1) {
  const { value, lost, countsRewards, cutoff = 0, count } = settings;
  const withTile = (after, r, c, tile) => after.with(r, after[r].with(c, tile));
  const bestOf = (next, nextChance) => {
    const values = expectimax(next, depth - 1, settings, nextChance);
    const legal = values.filter((each) => each !== null);
    return legal.length > 0 ? Math.max(...legal) : lost;
  };
  const expected = (after) => {
    const gaps = after.flatMap((row, r) => row.flatMap((tile, c) => (tile ? [] : [[r, c]])));
    const each = chance * (1 / gaps.length);
    const atGap = ([r, c]) =>
      0.9 * bestOf(withTile(after, r, c, 2), each * 0.9) +
      0.1 * bestOf(withTile(after, r, c, 4), each * 0.1);
    return gaps.reduce((total, gap) => total + atGap(gap), 0) / gaps.length;
  };
  return MOVES.map((move) => slide(board, move)).map(({ board: after, reward, moved }) => {
    if (!moved) return null;
    count?.();
    const isLeaf = depth === 1 || chance < cutoff;
    return (countsRewards ? reward : 0) + (isLeaf ? value(after) : expected(after));
  });
}
