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
  render({ history, rounds }, { seat }) {
    const square = (move?: Move) =>
      move && {
        text: move[0].toUpperCase(),
        color: "white",
        fill: move === "defect" ? "#b3362f" : "#1d7a4e",
      };
    const recent = history.slice(-10);
    const row = (side: number) => Array.from({ length: 10 }, (_, i) => square(recent[i]?.[side]));
    const points = (side: number) =>
      history.reduce((sum, made) => sum + PAYOFF[made[side]][made[1 - side]], 0);
    return [
      {
        figures: {
          You: points(seat),
          Played: `${history.length} of ${rounds}`,
          They: points(1 - seat),
        },
      },
      { grid: [row(seat), row(1 - seat)], label: "The last rounds: yours, then theirs" },
      {
        buttons: [
          { move: "cooperate", text: "Cooperate" },
          { move: "defect", text: "Defect" },
        ],
      },
    ];
  },
  agents: {
    mirror: { move: ({ state, seat }) => state.history.at(-1)?.[1 - seat] ?? "cooperate" },
    grudge: {
      move: ({ state, seat }) =>
        state.history.some((made) => made[1 - seat] === "defect") ? "defect" : "cooperate",
    },
    defector: { move: (): Move => "defect" },
  },
});
