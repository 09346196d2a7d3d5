// Users' 2048 heuristics on one worker, each timed through the whole command, beside native C.

import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { TuneResult } from "../bindings/tune/types.js";
import { baseline } from "./peers/baseline.js";
import { playout } from "./support/command.js";
import { figure, medians, percent, show, times } from "./support/measure.js";

const FOLDER = "build/bench/heuristics";
mkdirSync(FOLDER, { recursive: true });

function saved(name: string, content: string): string {
  writeFileSync(`${FOLDER}/${name}`, content);
  return `./${FOLDER}/${name}`;
}

// All but `evaluate` play as `baseline greedy` does, with α = 0.5.
const COST = "const cost = (tile) => (tile ? Math.clz32(tile) - 31 : 1);";
const LINE = `${COST} export const line = (tiles) => tiles.reduce((sum, tile) => sum + cost(tile), 0);`;
const PLACED = `${COST} export const line = (tiles, _, { axis }) =>
  axis === "row" ? tiles.reduce((sum, tile) => sum + cost(tile), 0) : 0;`;
const EVALUATE = `const WEIGHTS = [15, 14, 13, 12, 8, 9, 10, 11, 7, 6, 5, 4, 0, 1, 2, 3];
export function evaluate(cells) {
  let sum = 0;
  for (let i = 0; i < 16; i++) sum += WEIGHTS[i] * cells[i];
  return sum;
}`;
const HEURISTIC = `${COST} export function heuristic(board) {
  let sum = 0;
  for (const row of board) for (const tile of row) sum += cost(tile);
  return sum;
}`;
const IN_C = `double evaluate(unsigned long long first, unsigned long long second) {
  // Eight cells at a time, as baseline.c takes four from a table.
  unsigned long long ones = 0x0101010101010101, tops = ones << 7;
  int empty = __builtin_popcountll(tops - first & tops) + __builtin_popcountll(tops - second & tops);
  return empty - (int)(first * ones >> 56) - (int)(second * ones >> 56);
}`;
const WASM = `./${FOLDER}/bot.wasm`;
const CLANG = `--target=wasm32 -O3 -nostdlib -Wl,--no-entry,--export=evaluate -xc - -o ${WASM}`;
const compiled = spawnSync("clang", CLANG.split(" "), { input: IN_C });
if (compiled.status !== 0) console.log("Leaving out the WASM agent: it needs clang and lld.\n");

const command = (verb: string, agent: string, episodes: number): ReturnType<typeof playout> =>
  playout(`${verb} 2048 --agent ${agent} --episodes ${episodes} --workers 1 --json`);

async function movesPerSecond(agent: string, episodes: number): Promise<number> {
  const { output, seconds } = await command("run", agent, episodes);
  return (JSON.parse(output).agents[0].measures.moves.mean * episodes) / seconds;
}

const rates = await medians(3, {
  line: () => movesPerSecond(saved("line.js", LINE), 1_000_000),
  "line, with its place": () => movesPerSecond(saved("placed.js", PLACED), 1_000_000),
  "baseline.c": () => baseline("greedy", 200_000),
  "a WASM agent, from C": () => (compiled.status === 0 ? movesPerSecond(WASM, 1_000_000) : NaN),
  "evaluate, a weighted sum": () => movesPerSecond(saved("evaluate.js", EVALUATE), 400_000),
  heuristic: () => movesPerSecond(saved("heuristic.js", HEURISTIC), 20_000),
});
show(
  "Greedy play by a user's heuristic, with starting",
  ["", "million moves/s", "against baseline.c"],
  Object.entries(rates).map(([name, rate]) => [
    name,
    figure(rate / 1e6),
    times(rate / rates["baseline.c"]),
  ]),
);

// A tuning fills a table for each candidate. Working out each line twice shows what that costs.
const TUNABLE = resolve("examples/agents/2048-tunable.ts");
const twice = saved(
  "twice.ts",
  `import { line as once } from ${JSON.stringify(TUNABLE)};
  export { parameters } from ${JSON.stringify(TUNABLE)};
  export const line = (tiles, weights) => Math.max(once(tiles, weights), once(tiles, weights));`,
);
const tuned: TuneResult = JSON.parse((await command("tune", TUNABLE, 30_000)).output);
const episodes = tuned.confirmation.agents.reduce(
  (sum, each) => sum + each.episodes,
  tuned.generations.at(-1)!.episodes,
);
const seconds = await medians(3, {
  run: async () => (await command("run", tuned.agent, episodes)).seconds,
  tune: async () => (await command("tune", TUNABLE, 30_000)).seconds,
  twice: async () => (await command("tune", twice, 30_000)).seconds,
});
const ownSeconds = seconds.twice - seconds.tune;
show(
  "Tuning 2048-tunable.ts, against a run of as many games by the tuned agent",
  ["run, s", "tune, s", "of which its line, s", "share of run's rate", "without its line"],
  [
    [
      ...[seconds.run, seconds.tune, ownSeconds].map(figure),
      percent(seconds.run / seconds.tune),
      percent(seconds.run / (seconds.tune - ownSeconds)),
    ],
  ],
);
