// Two snakes that move at the same time, and grow by eating. One that hits a wall or a body loses.
// If their heads meet, the longer one wins. So does the longer one when time runs out.
//   playout run ./snakes.ts --agent mcts --agent minimax:depth=2 --episodes 20

import { defineGame } from "playout";

const SIZE = 7;
/** Each row ends in a cell of wall. */
const STRIDE = SIZE + 1;
const STEPS = { up: -STRIDE, down: STRIDE, left: -1, right: 1 };
const MAX_TURNS = 100;

type Move = keyof typeof STEPS;

const MOVES = Object.keys(STEPS) as Move[];
const isInside = (cell: number) => cell >= 0 && cell < SIZE * STRIDE && cell % STRIDE < SIZE;
const CELLS = Array.from({ length: SIZE * STRIDE }, (_, cell) => cell).filter(isInside);

function placeFood(snakes: number[][], random: () => number): number {
  const free = CELLS.filter((cell) => !snakes.some((snake) => snake.includes(cell)));
  return free[Math.floor(random() * free.length)] ?? -1;
}

export default defineGame({
  name: "Two snakes",
  seats: 2,
  range: [0, 1],
  start({ random }) {
    // A snake lists its cells from the head.
    const snakes = [CELLS.slice(7, 10).toReversed(), CELLS.slice(-10, -7)];
    return { snakes, food: placeFood(snakes, random), dead: [false, false], turns: 0 };
  },
  turn: () => [0, 1],
  moves({ snakes, dead, turns }, seat) {
    if (dead.includes(true) || turns === MAX_TURNS) return [];
    const [head, neck] = snakes[seat];
    return MOVES.filter((move) => head + STEPS[move] !== neck);
  },
  play(state, moves: Move[], random) {
    const snakes = state.snakes.map((snake, seat) => {
      const head = snake[0] + STEPS[moves[seat]];
      return [head, ...(head === state.food ? snake : snake.slice(0, -1))];
    });
    const dead = snakes.map((snake, seat) => {
      const [head, other] = [snake[0], snakes[1 - seat]];
      const losesHeadOn = head === other[0] && snake.length <= other.length;
      return !isInside(head) || losesHeadOn || snakes.some((each) => each.includes(head, 1));
    });
    const isEaten = snakes.some((snake) => snake[0] === state.food);
    const food = isEaten ? placeFood(snakes, random) : state.food;
    return { snakes, food, dead, turns: state.turns + 1 };
  },
  scores({ snakes, dead }) {
    const [a, b] = snakes.map((snake, seat) => (dead[seat] ? 0 : snake.length));
    return a === b ? [0.5, 0.5] : a > b ? [1, 0] : [0, 1];
  },
  heuristic: ({ snakes }, { seat }) => snakes[seat].length - snakes[1 - seat].length,
  show({ snakes: [a, b], food }) {
    const mark = (cell: number) =>
      cell === a[0]
        ? "A"
        : cell === b[0]
          ? "B"
          : a.includes(cell)
            ? "a"
            : b.includes(cell)
              ? "b"
              : cell === food
                ? "*"
                : ".";
    return CELLS.map((cell) => mark(cell) + (isInside(cell + 1) ? " " : "\n"))
      .join("")
      .trimEnd();
  },
  render({ snakes, food }, { seat }) {
    function square(cell: number) {
      const owner = snakes.findIndex((snake) => snake.includes(cell));
      const move = MOVES.find((each) => snakes[seat][0] + STEPS[each] === cell);
      if (owner < 0) return { text: cell === food ? "●" : "", color: 2, move };
      return snakes[owner][0] === cell ? { piece: owner, text: "••", move } : { fill: owner, move };
    }
    const rows = Array.from({ length: SIZE }, (_, y) => CELLS.slice(y * SIZE, (y + 1) * SIZE));
    return [
      { grid: rows.map((row) => row.map(square)) },
      { buttons: MOVES.map((move) => ({ move, text: move })) },
    ];
  },
});
