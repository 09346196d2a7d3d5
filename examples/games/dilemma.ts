// The repeated prisoner's dilemma, a game in which both seats move at the same time.
//   playout tournament ./dilemma.ts --agent mirror --agent grudge --agent defector --agent mcts

import { defineGame } from "playout";

type Move = "cooperate" | "defect";

/** By a seat's own move, then the other's. */
const PAYOFF = { cooperate: { cooperate: 3, defect: 0 }, defect: { cooperate: 5, defect: 1 } };
const opposite = (move: Move): Move => (move === "defect" ? "cooperate" : "defect");

export default defineGame({
  name: "Repeated dilemma",
  seats: 2,
  range: [0, 5],
  options: {
    rounds: { default: 20, min: 1, max: 1000, integer: true },
    noise: { default: 0.05, min: 0, max: 1, description: "The chance that a move goes wrong" },
  },
  start: ({ options }) => ({ ...options, history: [] as Move[][] }),
  turn: () => [0, 1],
  moves: ({ history, rounds }): Move[] => (history.length < rounds ? ["cooperate", "defect"] : []),
  play(state, moves: Move[], random) {
    const made = moves.map((move) => (random() < state.noise ? opposite(move) : move));
    return { ...state, history: [...state.history, made] };
  },
  scores: ({ history, rounds }) =>
    [0, 1].map(
      (seat) => history.reduce((sum, made) => sum + PAYOFF[made[seat]][made[1 - seat]], 0) / rounds,
    ),
  show: ({ history }) =>
    [0, 1].map((seat) => history.map((made) => made[seat][0]).join("")).join("\n"),
  agents: {
    mirror: { move: ({ state, seat }) => state.history.at(-1)?.[1 - seat] ?? "cooperate" },
    grudge: {
      move: ({ state, seat }) =>
        state.history.some((made) => made[1 - seat] === "defect") ? "defect" : "cooperate",
    },
    defector: { move: () => "defect" },
  },
});
