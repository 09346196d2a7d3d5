// Tic-tac-toe. A full search never loses:
//   playout run ./tic-tac-toe.ts --agent minimax:depth=9 --agent mcts --agent random

import { defineGame } from "playout";

const LINES = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const CELLS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/** A seat's marks are nine bits. */
const hasLine = (marks: number) => LINES.some((line) => (marks & line) === line);

export default defineGame({
  name: "Tic-tac-toe",
  seats: 2,
  range: [0, 1],
  start: () => ({ x: 0, o: 0, seat: 0 }),
  turn: ({ seat }) => seat,
  moves: ({ x, o }) =>
    hasLine(x) || hasLine(o) ? [] : CELLS.filter((cell) => !((x | o) & (1 << cell))),
  play: ({ x, o, seat }, cell) =>
    seat === 0 ? { x: x | (1 << cell), o, seat: 1 } : { x, o: o | (1 << cell), seat: 0 },
  scores: ({ x, o }) => (hasLine(x) ? [1, 0] : hasLine(o) ? [0, 1] : [0.5, 0.5]),
  show: ({ x, o }) =>
    CELLS.map((cell) => (x & (1 << cell) ? "X" : o & (1 << cell) ? "O" : "."))
      .join("")
      .replace(/...(?=.)/g, "$&\n"),
  render({ x, o }) {
    const square = (cell: number) =>
      x & (1 << cell)
        ? { text: "✕", color: 0 }
        : o & (1 << cell)
          ? { text: "◯", color: 1 }
          : { move: cell };
    return { grid: [0, 3, 6].map((first) => CELLS.slice(first, first + 3).map(square)) };
  },
});
