import { html } from "lit";
import study from "../../../examples/pirates-study.json" with { type: "json" };
import { specOf } from "../../experiment/labels.js";
import "./element/index.js";
import type { PlaygroundGame } from "../../web/base/playground-game.js";

export const playground: PlaygroundGame = {
  sample: {
    game: "pirates",
    agents: ["astar", "backtracking", "backtracking:bound=true"],
    episodes: 300,
  },
  study,
  wide: true,

  stage(replay) {
    if (!replay) return html`<playout-pirates></playout-pirates>`;
    const { setup, agent, row } = replay;
    const rival = setup.agents.filter((other) => other !== agent).slice(0, 1);
    const agents = [agent, ...rival].map(specOf).join(" ");
    return html`<playout-pirates map=${row.map} agent=${agents} autoplay></playout-pirates>`;
  },
};
