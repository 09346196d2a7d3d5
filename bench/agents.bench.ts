// Users' agents, the environments, search and training, each on one thread beside native C.

import { spawnSync } from "node:child_process";
import { policyOf } from "../bindings/games/2048/agents/built-in.js";
import { NETWORKS } from "../bindings/games/2048/agents/training.js";
import { VectorEnvironment } from "../bindings/games/2048/index.js";
import { Engine } from "../bindings/games/2048/kernel/engine.js";
import { Network } from "../bindings/games/2048/kernel/network.js";
import { run } from "../bindings/index.js";
import { baseline } from "./peers/baseline.js";
import { movesPerSecond } from "./support/2048.js";
import { playout } from "./support/command.js";
import { figure, medians, secondsOf, show, times } from "./support/measure.js";

/** Greedy play with α = 0.5, as `baseline greedy` plays, in each form that a module can take. */
const COST = "const cost = (tile) => (tile ? Math.clz32(tile) - 31 : 1);";
const MODULES = {
  line: `${COST} export const line = (tiles) => tiles.reduce((sum, tile) => sum + cost(tile), 0);`,
  placed: `${COST} export const line = (tiles, _, { axis }) =>
    axis === "row" ? tiles.reduce((sum, tile) => sum + cost(tile), 0) : 0;`,
  evaluate: `export function evaluate(cells) {
    let sum = 0;
    for (let i = 0; i < cells.length; i++) sum += cells[i] ? -cells[i] : 1;
    return sum;
  }`,
  heuristic: `${COST} export function heuristic(board) {
    let sum = 0;
    for (const row of board) for (const tile of row) sum += cost(tile);
    return sum;
  }`,
  move: "export const move = ({ legal, random }) => legal[Math.floor(random() * legal.length)];",
};

const IN_C = `double evaluate(unsigned long long first, unsigned long long second) {
  // Eight cells at a time, as baseline.c takes four from a table.
  unsigned long long ones = 0x0101010101010101, tops = ones << 7;
  int empty = __builtin_popcountll(tops - first & tops) + __builtin_popcountll(tops - second & tops);
  return empty - (int)(first * ones >> 56) - (int)(second * ones >> 56);
}`;
const CLANG = "--target=wasm32 -O3 -nostdlib -Wl,--no-entry,--export=evaluate -xc - -o -";
const compiled = spawnSync("clang", CLANG.split(" "), { input: IN_C });
if (compiled.status !== 0) console.log("Leaving out the WASM agent: it needs clang and lld.\n");

const moduleRate = (form: keyof typeof MODULES, episodes: number): Promise<number> =>
  movesPerSecond({ agents: ["own.js"], episodes }, { "own.js": MODULES[form] });

/** Each action is a legal one, chosen in JavaScript from the mask. */
function vectorRate(count: number, steps: number): number {
  const games = new VectorEnvironment(count);
  const { actionMasks } = games.reset();
  const masks = new Uint32Array(actionMasks.buffer, actionMasks.byteOffset, count);
  const actions = new Uint8Array(count);
  const seconds = secondsOf(() => {
    for (let step = 0; step < steps; step++) {
      for (let i = 0; i < count; i++) actions[i] = (31 - Math.clz32(masks[i])) >> 3;
      games.step(actions);
    }
  });
  return (count * steps) / seconds;
}

/** Over the first moves of games: the moves played in a second, and those made in thought. */
function thinkingRates(
  name: string,
  rows: number,
  columns: number,
  moves: number,
): [number, number] {
  const parameters = { depth: "auto", positions: 100_000, cutoff: 0.0001, playouts: 100 };
  const engine = Engine.for(policyOf({ name, parameters }))
    .resize({ rows, columns })
    .startGame(1, 0);
  const before = engine.positions;
  const seconds = secondsOf(() => {
    for (let move = 0; move < moves; move++) {
      if (!engine.legalMoves()) engine.startGame(1, move);
      engine.advance(engine.agentMove());
    }
  });
  return [moves / seconds, (engine.positions - before) / seconds];
}

function trainingRate(games: number): number {
  const network = new Network({ shape: { tuples: NETWORKS.large, optimism: 0 }, coherence: false });
  let moves = 0;
  const seconds = secondsOf(() => {
    for (let start = 0; start < games; start += 100) {
      moves += network.train({ thread: 0, seed: 1, start, end: start + 100, rate: 0.1 }).moves;
    }
  });
  return moves / seconds;
}

const rate = await medians(3, {
  random: () => baseline("random", 100_000),
  greedy: () => baseline("greedy", 50_000),
  train: () => baseline("train", 10_000),
  line: () => moduleRate("line", 100_000),
  placed: () => moduleRate("placed", 100_000),
  evaluate: () => moduleRate("evaluate", 25_000),
  heuristic: () => moduleRate("heuristic", 5000),
  wasm: () =>
    compiled.status === 0
      ? movesPerSecond({ agents: ["own.wasm"], episodes: 100_000 }, { "own.wasm": compiled.stdout })
      : NaN,
  move: () => moduleRate("move", 20_000),
  vector: () => vectorRate(1024, 20_000),
  playouts: () => thinkingRates("montecarlo", 4, 4, 3000)[1],
  training: () => trainingRate(10_000),
});

const row = (label: string, ours: number, mode: "random" | "greedy" | "train"): string[] => [
  label,
  figure(ours / 1e6),
  `${times(ours / rate[mode])} its ${mode}`,
];
show(
  "2048 agents",
  ["", "million moves/s", "against baseline.c"],
  [
    row("a module's line", rate.line, "greedy"),
    row("a module's line, by its place", rate.placed, "greedy"),
    row("a module's evaluate", rate.evaluate, "greedy"),
    row("a module's heuristic", rate.heuristic, "greedy"),
    row("a WASM agent, from C", rate.wasm, "greedy"),
    row("a module's move", rate.move, "random"),
    row("the vector environment", rate.vector, "random"),
    row("montecarlo's playouts", rate.playouts, "random"),
    row("TD(0), four 6-tuples, 10,000 games", rate.training, "train"),
  ],
);

// baseline.c does not search, so it is no peer here: a position searched is not a move played.
const SIZES = ["4×4", "2×2", "2×4", "3×3", "2×6", "3×4", "3×5", "2×8"];
const searching = SIZES.map((size) => {
  const [rows, columns] = size.split("×").map(Number);
  return thinkingRates("expectimax", rows, columns, 2500)[0];
});
show(
  "expectimax at its defaults, over 2,500 moves",
  ["board", "moves played/s", "time for a move, against 4×4"],
  SIZES.map((size, i) => [size, figure(searching[i]), times(searching[0] / searching[i])]),
);

const { agents } = await run({
  game: "2048",
  agents: ["montecarlo:playouts=1|10|100"],
  episodes: 40,
});
show(
  "montecarlo against its budget, over 40 games",
  ["agent", "mean score", "95% interval"],
  agents.map(({ agent, measures: { score } }) => [
    agent,
    figure(score!.mean),
    score!.interval!.map(figure).join(" to "),
  ]),
);

const trained = [];
for (const workers of [1, 2]) {
  const { seconds, output } = await playout(
    `2048 train --games 15000 --workers ${workers} --out $DIR/w --json`,
  );
  trained.push({ workers, seconds, score: JSON.parse(output).curve.at(-1).meanScore as number });
}
const [alone] = trained;
show(
  "playout 2048 train, 15,000 games, with starting and saving",
  ["workers", "seconds", "speed", "mean score of the last 1,000"],
  trained.map(({ workers, seconds, score }) => [
    String(workers),
    figure(seconds),
    times(alone.seconds / seconds),
    figure(score),
  ]),
);
