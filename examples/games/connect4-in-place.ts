// Connect Four with `apply` and `copy`. A search copies a state once for a whole random game, where
// `play` makes a new one for each move.
//   playout run ./connect4-in-place.ts --agent mcts --agent minimax

import { defineGame } from "playout";

const [WIDTH, HEIGHT] = [7, 6];
/** Each column has an empty cell above it, and the board an empty column on each side. */
const STRIDE = HEIGHT + 1;
const cell = (x: number, y: number) => (x + 1) * STRIDE + y + 1;

/** Whether the disc at `at` is in a line of four whose cells are `step` apart. */
function isFour(cells: number[], at: number, step: number): boolean {
  const disc = cells[at];
  let count = 1;
  for (let i = at + step; cells[i] === disc; i += step) count++;
  for (let i = at - step; cells[i] === disc; i -= step) count++;
  return count >= 4;
}

export default defineGame({
  name: "Connect Four",
  seats: 2,
  range: [0, 1],
  start: () => ({
    /** 0 if empty, or else 1 + the seat. */
    cells: Array.from({ length: cell(WIDTH + 1, 0) }, () => 0),
    heights: Array.from({ length: WIDTH }, () => 0),
    open: Array.from({ length: WIDTH }, (_, x) => x),
    seat: 0,
    won: false,
  }),
  // `apply` replaces `open` and never changes it, so copies can share it.
  copy: ({ cells, heights, open, seat, won }) => ({
    cells: cells.slice(),
    heights: heights.slice(),
    open,
    seat,
    won,
  }),
  turn: ({ seat }) => seat,
  moves: ({ open, won }) => (won ? [] : open),
  apply(state, x) {
    const { cells, heights } = state;
    const at = cell(x, heights[x]++);
    cells[at] = 1 + state.seat;
    if (heights[x] === HEIGHT) state.open = state.open.filter((column) => column !== x);
    state.won =
      isFour(cells, at, 1) ||
      isFour(cells, at, STRIDE - 1) ||
      isFour(cells, at, STRIDE) ||
      isFour(cells, at, STRIDE + 1);
    state.seat ^= 1;
  },
  scores: ({ won, seat }) => (won ? [seat, 1 - seat] : [0.5, 0.5]),
  show: ({ cells }) =>
    Array.from({ length: HEIGHT }, (_, row) =>
      Array.from({ length: WIDTH }, (_, x) => ".XO"[cells[cell(x, HEIGHT - 1 - row)]]).join(" "),
    ).join("\n"),
  render: ({ cells }) => ({
    look: "holes",
    grid: Array.from({ length: HEIGHT }, (_, row) =>
      Array.from({ length: WIDTH }, (_, x) => ({
        piece: cells[cell(x, HEIGHT - 1 - row)] - 1,
        move: x,
      })),
    ),
  }),
});
