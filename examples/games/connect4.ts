import { defineGame } from "playout";

const COLUMNS = [0, 1, 2, 3, 4, 5, 6];
const ROWS = [5, 4, 3, 2, 1, 0];

/** Whether the top disc of this column is in a line of four. */
function wins(board: number[][], x: number): boolean {
  const y = board[x].length - 1;
  const run = (dx: number, dy: number, n = 1): number =>
    board[x + n * dx]?.[y + n * dy] === board[x][y] ? run(dx, dy, n + 1) : n - 1;
  const four = (dx: number, dy: number) => run(dx, dy) + run(-dx, -dy) >= 3;
  return four(1, 0) || four(0, 1) || four(1, 1) || four(1, -1);
}

export default defineGame({
  name: "Connect Four",
  seats: 2,
  range: [0, 1],
  // Each column lists its discs from the bottom, as the seats that own them.
  start: () => ({ board: COLUMNS.map((): number[] => []), seat: 0, won: false }),
  turn: ({ seat }) => seat,
  moves: ({ board, won }) => (won ? [] : COLUMNS.filter((x) => board[x].length < ROWS.length)),
  play({ board, seat }, x) {
    const next = board.map((column, i) => (i === x ? [...column, seat] : column));
    return { board: next, seat: 1 - seat, won: wins(next, x) };
  },
  scores: ({ won, seat }) => (won ? [seat, 1 - seat] : [0.5, 0.5]),
  show: ({ board }) =>
    ROWS.map((y) => board.map((column) => "XO"[column[y]] ?? ".").join(" ")).join("\n"),
  render: ({ board }) => ({
    look: "holes",
    grid: ROWS.map((y) => board.map((column, x) => ({ piece: column[y], move: x }))),
  }),
});
