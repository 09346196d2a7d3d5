// Training a 2048 network, beside native C on the same tuples.

import { NETWORKS } from "../bindings/games/2048/agents/training.js";
import { Network } from "../bindings/games/2048/kernel/network.js";
import { baseline } from "./peers/baseline.js";
import { playout } from "./support/command.js";
import { figure, medians, secondsOf, show, times } from "./support/measure.js";

const GAMES = 15_000;
const BATCH = 100;

// The command does not count moves. On one worker it plays these very games, so they are counted here.
let moves = 0;
function kernelRate(): number {
  const network = new Network({ shape: { tuples: NETWORKS.large, optimism: 0 }, coherence: false });
  moves = 0;
  const seconds = secondsOf(() => {
    for (let start = 0; start < GAMES; start += BATCH) {
      moves += network.train({ thread: 0, seed: 1, start, end: start + BATCH, rate: 0.1 }).moves;
    }
  });
  return moves / seconds;
}

const scores: Record<string, string> = {};
async function commandRate(workers: number): Promise<number> {
  const words = `2048 train --games ${GAMES} --workers ${workers} --out $DIR/w --json`;
  const { seconds, output } = await playout(words);
  scores[`--workers ${workers}`] = figure(JSON.parse(output).curve.at(-1).meanScore);
  return moves / seconds;
}

const rates = await medians(5, {
  "the kernel alone": kernelRate,
  "baseline.c": () => baseline("train", GAMES),
  "--workers 1": () => commandRate(1),
  "--workers 2": () => commandRate(2),
});
show(
  "TD(0) on four 6-tuples, 15,000 games",
  ["", "million moves/s", "against baseline.c", "mean score of the last 1,000"],
  Object.entries(rates).map(([name, rate]) => [
    name,
    figure(rate / 1e6),
    times(rate / rates["baseline.c"]),
    scores[name] ?? "",
  ]),
);
