// The 2048 kernels on one thread, beside native C and plain JavaScript.

import { Engine } from "../bindings/games/2048/kernel/engine.js";
import { policyOf } from "../bindings/games/2048/agents/built-in.js";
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
