// 2048 as a careful programmer would write it in JavaScript: typed arrays, nothing allocated in play.

/** For each move, the cells line by line from the wall. */
const ORDERS = [
  (line: number, i: number) => 4 * i + line,
  (line: number, i: number) => 4 * (3 - i) + line,
  (line: number, i: number) => 4 * line + 3 - i,
  (line: number, i: number) => 4 * line + i,
].map((cell) => Uint8Array.from({ length: 16 }, (_, k) => cell(k >> 2, k & 3)));

/** Returns the reward, or −1 if nothing moved. */
function slide(from: Uint8Array, to: Uint8Array, order: Uint8Array): number {
  let reward = 0;
  let moved = false;
  for (let wall = 0; wall < 16; wall += 4) {
    let next = wall;
    let last = 0;
    for (let k = wall; k < wall + 4; k++) {
      const tile = from[order[k]];
      if (tile === 0) continue;
      if (tile === last) {
        to[order[next - 1]] = tile + 1;
        reward += 2 << tile;
        last = 0;
      } else {
        to[order[next++]] = last = tile;
      }
      moved ||= next - 1 !== k;
    }
    while (next < wall + 4) to[order[next++]] = 0;
  }
  return moved ? reward : -1;
}

function addTile(board: Uint8Array): void {
  let cell;
  do cell = (Math.random() * 16) | 0;
  while (board[cell] !== 0);
  board[cell] = Math.random() < 0.1 ? 2 : 1;
}

function heuristic(board: Uint8Array): number {
  let value = 0;
  for (let i = 0; i < 16; i++) value += board[i] === 0 ? 1 : -board[i];
  return value;
}

export function playPlain(greedy: boolean, games: number): { moves: number; score: number } {
  let [board, best, trial] = [new Uint8Array(16), new Uint8Array(16), new Uint8Array(16)];
  let [moves, score] = [0, 0];
  for (let game = 0; game < games; game++) {
    addTile(board.fill(0));
    for (; ; moves++) {
      addTile(board);
      let top = -Infinity;
      let gain = 0;
      for (const order of ORDERS) {
        const reward = slide(board, trial, order);
        const value = reward < 0 ? -Infinity : greedy ? heuristic(trial) : Math.random();
        if (value <= top) continue;
        const spare = best;
        best = trial;
        trial = spare;
        top = value;
        gain = reward;
      }
      if (top === -Infinity) break;
      score += gain;
      const spare = board;
      board = best;
      best = spare;
    }
  }
  return { moves, score };
}
