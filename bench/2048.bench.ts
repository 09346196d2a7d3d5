// The 2048 kernels on one thread, beside native C and plain JavaScript.

import { policyOf } from "../bindings/games/2048/agents/built-in.js";
import { game } from "../bindings/games/2048/game.js";
import { slideCells } from "../bindings/games/2048/index.js";
import { Engine } from "../bindings/games/2048/kernel/engine.js";
import { baseline } from "./peers/baseline.js";
import { playPlain } from "./peers/plain-2048.js";
import { figure, medians, rates, show, times } from "./support/measure.js";

for (const name of ["random", "greedy"] as const) {
  const engine = new Engine().setPolicy(
    policyOf({ name, parameters: { alpha: 0.5, ties: "udrl" } }),
  );
  const movesOn = (path: "simd" | "scalar", games: number): number =>
    engine.play(path, 1, 0, games).moves.reduce((sum, moves) => sum + moves);

  const ours = await rates({
    "playout, SIMD": () => movesOn("simd", 20_000),
    "playout, scalar": () => movesOn("scalar", 1000),
    "plain JavaScript": () => playPlain(name === "greedy", 1000).moves,
  });
  const { native } = await medians(5, { native: () => baseline(name, 50_000) });
  const all = Object.entries({ ...ours, "baseline.c": native }).filter(([, rate]) => rate > 0);
  show(
    `2048, ${name} play`,
    ["engine", "million moves/s", "against C", "against JavaScript"],
    all.map(([engine, rate]) => [
      engine,
      figure(rate / 1e6),
      times(rate / native),
      times(rate / ours["plain JavaScript"]),
    ]),
  );
}

/** The games of each size. A game of `greedy` on 8×8 is too long to time. */
const GAMES = {
  "4×4": 200_000,
  "3×3": 600_000,
  "3×5": 150_000,
  "5×5": 15_000,
  "6×6": 1500,
  "8×8": 128,
};
const bySize = [];
for (const name of ["random", "greedy"]) {
  const agents = [{ name, parameters: { alpha: 0.5, ties: "udrl" } }];
  const cellRates: number[] = [];
  for (const [size, end] of Object.entries(GAMES)) {
    const [rows, columns] = size.split("×").map(Number);
    const shard = { options: { rows, columns }, agents, inputs: {}, seed: 1, start: 0, end };
    const rate = async (): Promise<number> => {
      const began = performance.now();
      const [{ moves }] = await game.play(shard);
      const seconds = (performance.now() - began) / 1000;
      return (rows * columns * (moves as Uint32Array).reduce((sum, each) => sum + each)) / seconds;
    };
    if (size !== "8×8") cellRates.push((await medians(3, { rate })).rate);
    else cellRates.push(name === "random" ? await rate() : NaN);
  }
  bySize.push([name, ...cellRates.map((rate, _, [first]) => times(rate / first))]);
}
show(
  "Moves a second times cells in a shard, against 4×4",
  ["agent", ...Object.keys(GAMES)],
  bySize,
);

/** As one would write it for 16 cells of log2 tiles, with nothing allocated. */
function slideByHand(cells: Uint8Array, move: number, into: Uint8Array): number {
  const step = move < 2 ? 4 - 8 * move : 2 * move - 5;
  let [reward, moved] = [0, false];
  for (let line = 0; line < 4; line++) {
    const wall = move < 2 ? line + 12 * move : 4 * line + 3 * (3 - move);
    let to = wall;
    let held = 0;
    for (let at = wall; at !== wall + 4 * step; at += step) {
      const cell = cells[at];
      into[at] = 0;
      if (cell === 0) continue;
      if (cell === held) {
        into[to - step] = cell + 1;
        reward += 2 << cell;
        held = 0;
      } else {
        into[to] = held = cell;
        moved ||= to !== at;
        to += step;
      }
    }
  }
  return moved || reward > 0 ? reward : -1;
}

const playing = new Engine()
  .setPolicy(policyOf({ name: "random", parameters: {} }))
  .startGame(1, 0);
const boards = Array.from({ length: 20_000 }, (_, i) => {
  if (!playing.legalMoves()) playing.startGame(1, i);
  const { board } = playing.advance(playing.agentMove());
  return Uint8Array.from(board.flat(), (tile) => tile && Math.log2(tile));
});
const into = new Uint8Array(16);
const totals = new Set<number>();
const slides = await rates({
  slideCells() {
    let total = 0;
    for (const cells of boards) for (let m = 0; m < 4; m++) total += slideCells(cells, m, into);
    return (totals.add(total), 4 * boards.length);
  },
  "by hand"() {
    let total = 0;
    for (const cells of boards) for (let m = 0; m < 4; m++) total += slideByHand(cells, m, into);
    return (totals.add(total), 4 * boards.length);
  },
});
if (totals.size !== 1) throw new Error("The two slides disagree");
show(
  "One move on a 4×4 board",
  ["", "million/s", "against by hand"],
  Object.entries(slides).map(([name, rate]) => [
    name,
    figure(rate / 1e6),
    times(rate / slides["by hand"]),
  ]),
);
