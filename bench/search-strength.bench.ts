// `mcts` against its last release at equal iterations, on each example game that the release can play.

import { playout } from "./support/command.js";
import { figure, show } from "./support/measure.js";
import { releasedAgent } from "./support/search.js";

const ITERATIONS = 200;
const EPISODES = { "tic-tac-toe": 1000, connect4: 300, pig: 100, "kuhn-poker": 2000 };

const rows = [];
for (const [game, episodes] of Object.entries(EPISODES)) {
  const { output } = await playout(
    `run examples/games/${game}.ts --agent mcts:iterations=${ITERATIONS} --opponent ${releasedAgent(game, ITERATIONS)} --episodes ${episodes} --json`,
  );
  const { score, opponentScore } = JSON.parse(output).agents[0].measures;
  rows.push([
    game,
    figure(score.mean),
    score.interval.map(figure).join(" to "),
    figure(opponentScore.mean),
  ]);
}
show("Mean scores", ["game", "mcts", "95% interval", "the release's"], rows);
