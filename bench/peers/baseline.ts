// The native yardstick for 2048, which is kept beside the checkout and not shipped.

import { spawnSync } from "node:child_process";

const SOURCE = "../shared/2048/baseline.c";
const PROGRAM = "build/bench/baseline";

const built = spawnSync("cc", ["-O3", "-march=native", SOURCE, "-o", PROGRAM]).status === 0;
if (!built) console.log(`Leaving out the C baseline: it needs cc and ${SOURCE}.\n`);

/** Moves a second, or NaN without the program. */
export function baseline(mode: "random" | "greedy" | "train", games: number): number {
  if (!built) return NaN;
  const { stdout } = spawnSync(PROGRAM, [mode, String(games)], { encoding: "utf8" });
  return JSON.parse(stdout).movesPerSecond;
}
