// Pig, a game of chance: roll as often as you dare, but a 1 loses the turn's points. The seat with
// more points after a number of turns wins.
//   playout run ./pig.ts --agent hold:at=10..30/5 --opponent hold --episodes 20000

import { defineGame } from "playout";

export default defineGame({
  name: "Pig",
  seats: 2,
  range: [0, 1],
  options: { turns: { default: 10, min: 1, max: 1000, integer: true } },
  start: ({ options }) => ({ banked: [0, 0], pot: 0, turn: 0, turns: options.turns }),
  turn: ({ turn }) => turn % 2,
  moves: ({ turn, turns }) => (turn < 2 * turns ? ["roll", "hold"] : []),
  play(state, move, random) {
    const die = move === "roll" ? 1 + Math.floor(6 * random()) : 0;
    if (die > 1) return { ...state, pot: state.pot + die };
    const gain = move === "hold" ? state.pot : 0;
    const banked = state.banked.map(
      (points, seat) => points + (seat === state.turn % 2 ? gain : 0),
    );
    return { ...state, banked, pot: 0, turn: state.turn + 1 };
  },
  scores: ({ banked: [a, b] }) => (a === b ? [0.5, 0.5] : a > b ? [1, 0] : [0, 1]),
  measures: ({ banked, turns }, seat) => ({ pointsPerTurn: banked[seat] / turns }),
  heuristic: ({ banked, pot, turn }, { seat }) =>
    banked[seat] - banked[1 - seat] + (turn % 2 === seat ? pot : -pot),
  show: ({ banked, pot }) => `${banked.join(" to ")}, with ${pot} at stake`,
  render: ({ banked, pot, turn, turns }, { seat }) => [
    { figures: { "Your points": banked[seat], "At stake": pot, "Their points": banked[1 - seat] } },
    `Turn ${Math.min(turns, 1 + Math.floor(turn / 2))} of ${turns}`,
    {
      buttons: [
        { move: "roll", text: "Roll the die" },
        { move: "hold", text: `Bank ${pot}` },
      ],
    },
  ],
  agents: {
    hold: {
      parameters: { at: { default: 20, min: 1, max: 100, integer: true } },
      move: ({ state, parameters }) => (state.pot < parameters.at ? "roll" : "hold"),
    },
  },
});
