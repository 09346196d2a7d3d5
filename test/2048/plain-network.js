// An n-tuple network in a Map, learning one game at a time. It rounds to float32 and adds in the
// kernel's order, since a rounding error can decide between two moves that are mirror images.

import { stream } from "../support/random.js";
import { addTile, MOVES, slide } from "./plain.js";

const { fround, abs } = Math;

const SYMMETRIES = [false, true].flatMap((transposed) =>
  [0, 1, 2, 3].map((flips) => (cell) => {
    const [r, c] = transposed ? [cell % 4, cell >> 2] : [cell >> 2, cell % 4];
    return [flips & 2 ? 3 - r : r, flips & 1 ? 3 - c : c];
  }),
);

export class PlainNetwork {
  #entries = new Map();

  constructor(settings) {
    Object.assign(this, settings);
  }

  #entriesOf(board) {
    return this.tuples.flatMap((cells, tuple) =>
      SYMMETRIES.map((place) => {
        const tiles = cells.map(place).map(([r, c]) => Math.min(board[r][c], 32768));
        const key = `${tuple}: ${tiles}`;
        if (!this.#entries.has(key)) this.#entries.set(key, { weight: 0, net: 0, gross: 0 });
        return this.#entries.get(key);
      }),
    );
  }

  value = (board) => {
    const weights = this.#entriesOf(board).map(({ weight }) => weight);
    const sums = [0, 0, 0, 0];
    for (let i = 0; i < weights.length; i++) {
      if (i % 8 < 4) sums[i % 4] = fround(sums[i % 4] + fround(weights[i] + weights[i + 4]));
    }
    const total = fround(fround(sums[0] + sums[2]) + fround(sums[1] + sums[3]));
    return fround(total + this.optimism);
  };

  #learn({ board, value }, target) {
    const entries = this.#entriesOf(board);
    const step = fround(fround(this.rate) / entries.length);
    const estimate = this.rate > 0.1 ? this.value(board) : value;
    const change = fround(step * fround(target - estimate));
    for (const entry of entries) {
      const share = this.coherence && entry.gross ? fround(abs(entry.net) / entry.gross) : 1;
      entry.weight = fround(entry.weight + fround(change * share));
      entry.net = fround(entry.net + change);
      entry.gross = fround(entry.gross + abs(change));
    }
  }

  /** Returns the game's score. */
  train(seed, episode) {
    const tiles = stream(seed, episode, 1);
    const empty = Array.from({ length: 4 }, () => [0, 0, 0, 0]);
    let board = addTile(addTile(empty, tiles), tiles);
    for (let score = 0, last; ;) {
      const legal = MOVES.map((move) => slide(board, move)).filter(({ moved }) => moved);
      for (const after of legal) after.value = this.value(after.board);
      const totals = legal.map(({ value, reward }) => fround(value + reward));
      const best = legal.length > 0 ? Math.max(...totals) : 0;
      if (last) this.#learn(last, best);
      if (legal.length === 0) return score;
      const chosen = legal[totals.indexOf(best)];
      [score, last, board] = [score + chosen.reward, chosen, addTile(chosen.board, tiles)];
    }
  }
}
