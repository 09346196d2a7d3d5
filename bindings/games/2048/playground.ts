import { html } from "lit";
import study from "../../../examples/2048-study.json" with { type: "json" };
import { specOf } from "../../experiment/labels.js";
import type { Step } from "../../core/game.js";
import { runsUsersCode } from "../../agents/kinds.js";
import type { Move } from "./rules/board.js";
import "./element/index.js";
import type { Chooser } from "./element/types.js";
import type { PlaygroundGame, Replay } from "../../web/base/playground-game.js";

const OWN_CODE = `// What a row or a column is worth.
// The agent plays the move that
// leaves the highest total.
export function line(tiles) {
  let worth = 0;
  tiles.forEach((tile, i) => {
    if (tile === 0) worth++;
    if (tile > tiles[i - 1]) worth--;
  });
  return worth;
}
`;

/** An element reads no files, so the game's own replay makes the moves of an agent that does. */
function scripted(replay: Replay): Chooser {
  let steps: Promise<Step[]> | undefined;
  // The first step is the start, with no move.
  return async ({ moves }) =>
    ((await (steps ??= replay.steps()))[moves + 1].data as { move: Move }).move;
}

export const playground: PlaygroundGame = {
  sample: {
    game: "2048",
    agents: ["random", "greedy", "greedy:ties=random"],
    episodes: 200_000,
  },
  study,
  wide: false,
  code: {
    title: "Your own heuristic",
    advice: "Export line(tiles), heuristic(board), evaluate(cells) or move(turn).",
    text: OWN_CODE,
    episodes: 5000,
  },

  stage(replay) {
    if (!replay) return html`<playout-2048></playout-2048>`;
    const { setup, agent, row } = replay;
    return html`<playout-2048
      .agent=${runsUsersCode(setup.game, agent) ? scripted(replay) : specOf(agent)}
      rows=${setup.options.rows}
      columns=${setup.options.columns}
      seed=${setup.seed}
      episode=${row.episode}
      speed="20"
      autoplay
    ></playout-2048>`;
  },
};
