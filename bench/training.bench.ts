// Training a 2048 network, beside native C on the same tuples.

import { NETWORKS } from "../bindings/games/2048/agents/training.js";
import { Network } from "../bindings/games/2048/kernel/network.js";
import { baseline } from "./peers/baseline.js";
import { playout } from "./support/command.js";
import { figure, secondsOf, show, times } from "./support/measure.js";

const GAMES = 15_000;
const BATCH = 100;

// The command does not count moves. On one worker it plays these very games, so they are counted here.
const network = new Network({ shape: { tuples: NETWORKS.large, optimism: 0 }, coherence: false });
let moves = 0;
const kernelSeconds = secondsOf(() => {
  for (let start = 0; start < GAMES; start += BATCH) {
    moves += network.train({ thread: 0, seed: 1, start, end: start + BATCH, rate: 0.1 }).moves;
  }
});
const native = baseline("train", GAMES);
const rateCells = (rate: number): string[] => [figure(rate / 1e6), times(rate / native)];

const rows = [
  ["baseline.c", ...rateCells(native), ""],
  ["the kernel alone", ...rateCells(moves / kernelSeconds), ""],
];
for (const workers of [1, 2]) {
  const words = `2048 train --games ${GAMES} --workers ${workers} --out $DIR/w --json`;
  const { seconds, output } = await playout(words);
  const score = JSON.parse(output).curve.at(-1).meanScore;
  rows.push([`the command, --workers ${workers}`, ...rateCells(moves / seconds), figure(score)]);
}
show(
  "TD(0) on four 6-tuples, 15,000 games",
  ["", "million moves/s", "against baseline.c", "mean score of the last 1,000"],
  rows,
);
