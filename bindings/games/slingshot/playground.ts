import { html } from "lit";
import study from "../../../examples/slingshot-study.json" with { type: "json" };
import { levelsOf, type Options } from "./agents/episode.js";
import { writeXml } from "./rules/level.js";
import { findBundled } from "./rules/levels.js";
import "./element/index.js";
import type { PlaygroundGame } from "../../web/base/playground-game.js";

export const playground: PlaygroundGame = {
  sample: {
    game: "slingshot",
    agents: ["naive", "heuristic", "qlearner", "planner:shots=20"],
    episodes: 21,
  },
  study,
  wide: true,

  stage(replay) {
    if (!replay) return html`<playout-slingshot level="5"></playout-slingshot>`;
    const { setup, row } = replay;
    const { levels } = levelsOf(setup.options as Options, setup.inputs);
    const { name, level, sizes } = levels[row.episode % levels.length];
    return html`<playout-slingshot
      level=${name}
      .xml=${findBundled(name)?.level === level ? "" : writeXml(level)}
      sizes=${sizes}
      shots=${row.shots || "none"}
      autoplay
    ></playout-slingshot>`;
  },
};
