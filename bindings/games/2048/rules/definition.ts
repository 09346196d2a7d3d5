// 2048 as plain rules, for `Match` and the general agents. The kernels are the fast path, and
// `playout check 2048` holds them equal to this.

import { below, type Random, startLikeKernel } from "../../../core/random.js";
import type { RulesGame } from "../../../rules/definition.js";
import type { Rules } from "../../../rules/rules.js";
import { type Board, drawBoard, MAX_SIDE, MIN_SIDE, type Move, movesIn } from "./board.js";

export interface State {
  board: Board;
  score: number;
}

/** Out of 2³², as in the kernels. */
const CHANCE_OF_FOUR = 429_496_730;
const MOVE_LISTS = /* @__PURE__ */ Array.from({ length: 16 }, (_, bits) => movesIn(bits));

/** One draw gives both the cell and, by what is left of it, the tile. */
function addTile(board: Board, random: Random): void {
  let empty = 0;
  for (const row of board) for (const tile of row) if (tile === 0) empty++;
  const draw = random();
  let skipped = below(empty, () => draw);
  const tile = (draw * empty - skipped) * 2 ** 32 < CHANCE_OF_FOUR ? 4 : 2;
  for (const row of board) {
    for (let c = 0; c < row.length; c++) if (row[c] === 0 && skipped-- === 0) row[c] = tile;
  }
}

/** Slides the line that begins at row `r` and column `c` toward that end, and returns the reward. */
function slideLine(board: Board, r: number, c: number, down: number, right: number): number {
  const length = down ? board.length : board[0].length;
  let reward = 0;
  let filled = 0;
  let mergeable = 0;
  for (let i = 0; i < length; i++) {
    const tile = board[r + i * down][c + i * right];
    if (tile === 0) continue;
    board[r + i * down][c + i * right] = 0;
    const merges = tile === mergeable;
    const place = merges ? filled - 1 : filled++;
    board[r + place * down][c + place * right] = merges ? 2 * tile : tile;
    if (merges) reward += 2 * tile;
    mergeable = merges ? 0 : tile;
  }
  return reward;
}

/** A bit for moving toward the first of two neighbours, and one for moving toward the second. */
function waysBetween(first: number, second: number): number {
  if (first === second) return first === 0 ? 0 : 3;
  return first === 0 ? 1 : second === 0 ? 2 : 0;
}

const side = { default: 4, min: MIN_SIDE, max: MAX_SIDE, integer: true };

type Options = { rows: typeof side; columns: typeof side };

const definition: RulesGame<State, Move, Options> & Pick<Rules, "startStream"> = {
  name: "2048",
  options: { rows: side, columns: side },
  range: [0, Infinity],
  startStream: startLikeKernel,

  start({ options: { rows, columns }, random }) {
    const board = Array.from({ length: rows }, () => Array.from({ length: columns }, () => 0));
    addTile(board, random);
    addTile(board, random);
    return { board, score: 0 };
  },

  moves({ board }) {
    let vertical = 0;
    let horizontal = 0;
    for (let r = 0; r < board.length; r++) {
      const row = board[r];
      for (let c = 0; c < row.length; c++) {
        if (r > 0) vertical |= waysBetween(board[r - 1][c], row[c]);
        if (c > 0) horizontal |= waysBetween(row[c], row[c - 1]);
      }
    }
    return MOVE_LISTS[vertical | (horizontal << 2)];
  },

  copy: ({ board, score }) => ({ board: board.map((row) => row.slice()), score }),

  apply(state, move, random) {
    const { board } = state;
    const [bottom, last] = [board.length - 1, board[0].length - 1];
    if (move === "up" || move === "down") {
      const isUp = move === "up";
      for (let c = 0; c <= last; c++)
        state.score += slideLine(board, isUp ? 0 : bottom, c, isUp ? 1 : -1, 0);
    } else {
      const isLeft = move === "left";
      for (let r = 0; r <= bottom; r++)
        state.score += slideLine(board, r, isLeft ? 0 : last, 0, isLeft ? 1 : -1);
    }
    addTile(board, random);
  },

  scores: ({ score }) => [score],

  /** The score so far, and a rough guess of what the room on the board will add. */
  heuristic({ board, score }) {
    let room = 0;
    for (const row of board) for (const tile of row) if (tile === 0) room++;
    return score + (16 + score / 64) * Math.sqrt(room);
  },

  show: ({ board }) => drawBoard(board),
};

export const rules: RulesGame<State, Move, Options> = definition;
