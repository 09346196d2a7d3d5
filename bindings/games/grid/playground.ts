import { html } from "lit";
import study from "../../../examples/grid-study.json" with { type: "json" };
import { type Options, queryOf } from "./rules/episodes.js";
import { formatMap } from "./formats/map-file.js";
import "./element/index.js";
import type { PlaygroundGame } from "../../web/base/playground-game.js";

const REPLAY_SECONDS = 4;

export const playground: PlaygroundGame = {
  sample: { game: "grid", agents: ["jps", "astar", "dijkstra"], episodes: 100 },
  study,
  wide: true,
  // A hierarchy expands no cells that could be drawn.
  canReplay: ({ name }) => name !== "prepared",

  stage(replay) {
    if (!replay) return html`<playout-grid></playout-grid>`;
    const { setup, agent, row } = replay;
    const options = setup.options as Options;
    return html`<playout-grid
      .map=${options.scenario ? formatMap(queryOf({ ...setup, options }, row.episode).terrain) : ""}
      landscape=${options.scenario ? "rooms" : row.map}
      size=${options.size}
      seed=${setup.seed}
      episode=${row.episode}
      from=${row.start}
      to=${row.goal}
      algorithm=${agent.name}
      neighbours=${options.neighbours}
      corners=${options.corners}
      budget=${agent.parameters.budget ?? 1e6}
      speed=${Math.ceil(Math.min(Number(row.expanded) || 1, 1e5) / REPLAY_SECONDS)}
      autoplay
    ></playout-grid>`;
  },
};
