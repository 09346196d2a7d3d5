// The tab for a game of one's own, and the example that it opens with.

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { PlaygroundGame, Trial } from "../base/playground-game.js";
import "../game/index.js";
import { FILES } from "./draft.js";
import "./own-replay.js";

const RULES = `// Pig: roll a die as often as you dare. A 1 loses the
// turn's points, and holding banks them.
export default {
  name: "Pig",
  seats: 2,
  options: { goal: 50 },
  range: [0, 1],
  start: ({ options }) => ({
    goal: options.goal, seat: 0, bank: [0, 0], pot: 0,
  }),
  turn: (state) => state.seat,
  moves({ goal, bank, pot }) {
    if (Math.max(...bank) >= goal) return [];
    return pot > 0 ? ["roll", "hold"] : ["roll"];
  },
  play(state, move, random) {
    const { seat, bank, pot } = state;
    const next = { ...state, seat: 1 - seat, pot: 0 };
    if (move === "hold") {
      const sum = bank[seat] + pot;
      return { ...next, bank: bank.with(seat, sum) };
    }
    const die = 1 + Math.floor(6 * random());
    return die === 1 ? next : { ...state, pot: pot + die };
  },
  scores: ({ goal, bank }) =>
    bank.map((sum) => (sum >= goal ? 1 : 0)),
  show: ({ bank, pot }) =>
    \`banked \${bank.join(" to ")}, at stake \${pot}\`,
  render: ({ bank, pot, goal }) => [
    { figures: { Red: bank[0], "At stake": pot, Yellow: bank[1] } },
    \`The first to bank \${goal} wins.\`,
    { buttons: [{ move: "roll", text: "Roll" }, { move: "hold", text: "Hold" }] },
  ],
};
`;

const AGENT = `// Tune looks for the best value
// between min and max.
export const parameters = {
  hold: {
    default: 6, min: 1, max: 50,
    integer: true,
  },
};

export function move(turn) {
  const { state, parameters } = turn;
  const { goal, seat, bank, pot } = state;
  const wins = bank[seat] + pot >= goal;
  const enough = pot >= parameters.hold;
  return wins || enough ? "hold" : "roll";
}
`;

const ANY_AGENT = `export function move({ state, legal, random }) {
  return legal[Math.floor(random() * legal.length)];
}
`;

const gameFor = ({ files, options, agent }: Trial): unknown =>
  html`<playout-game
    src=${FILES.rules}
    .files=${files}
    .options=${options}
    agent=${agent}
  ></playout-game>`;

export const playground: PlaygroundGame = {
  sample: {
    game: FILES.rules,
    agents: [FILES.code, "mcts:iterations=50", "random"],
    episodes: 2000,
    until: "known",
  },
  wide: false,
  rules: {
    title: "The rules",
    advice: "JavaScript or TypeScript: export default { start, moves, play, scores }.",
    text: RULES,
  },
  code: {
    title: "Your agent",
    advice: "Export move(turn) or heuristic(state).",
    text: AGENT,
    forGame: { title: "Pig", otherwise: ANY_AGENT },
  },
  stage(replay, trial) {
    if (replay) return html`<playground-replay .replay=${replay}></playground-replay>`;
    // Other rules get a new element, which has forgotten who was chosen for each seat.
    return trial ? html`${keyed(trial, gameFor(trial))}` : nothing;
  },
};
