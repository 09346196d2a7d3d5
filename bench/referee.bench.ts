// What playout adds to a referee that takes 50 ms, against xargs starting the same commands.

import { execSync } from "node:child_process";
import { playout } from "./support/command.js";
import { figure, medians, percent, secondsOf, show } from "./support/measure.js";

const GAMES = 200;
const REFEREE = `sh -c "sleep 0.05; echo 1 0"`;

const { own, peer } = await medians(3, {
  async own() {
    const agents = "--agent a --agent b --workers 1 --out $DIR/run --episodes".split(" ");
    const game = `exec:${REFEREE} {seed} {agent0} {agent1}`;
    return (await playout(["run", game, ...agents, `${GAMES / 2}`])).seconds;
  },
  peer: () => secondsOf(() => execSync(`seq ${GAMES} | xargs -n 1 ${REFEREE}`)),
});
show(
  "A referee's game, in ms, with the command's start-up",
  ["playout run", "xargs", "added"],
  [[figure((1000 * own) / GAMES), figure((1000 * peer) / GAMES), percent(own / peer - 1)]],
);
