// Users' agents, the environments, search and training, each on one thread beside native C.

import { Engine, type Policy } from "../bindings/games/2048/kernel/engine.js";
import { Trainer } from "../bindings/games/2048/kernel/network.js";
import { policyOf } from "../bindings/games/2048/agents/built-in.js";
import { game } from "../bindings/games/2048/game.js";
import { VectorEnvironment } from "../bindings/games/2048/index.js";
import { NETWORKS } from "../bindings/games/2048/agents/training.js";
import { filesInMemory } from "../bindings/game/inputs.js";
import { setUp } from "../bindings/experiment/setup.js";
import { loadGame } from "../bindings/registry/games.js";
import { baseline } from "./peers/baseline.js";
import { figure, medians, secondsOf, show, times } from "./support/measure.js";

const total = (values: Iterable<number>): number => [...values].reduce((sum, each) => sum + each);

/** Greedy play with α = 0.5, as `baseline greedy` plays, in each form that a module can take. */
const COST = "const cost = (tile) => (tile ? Math.clz32(tile) - 31 : 1);";
const MODULES = {
  line: `${COST} export const line = (tiles) => tiles.reduce((sum, tile) => sum + cost(tile), 0);`,
  heuristic: `${COST} export function heuristic(board) {
    let sum = 0;
    for (const row of board) for (const tile of row) sum += cost(tile);
    return sum;
  }`,
  move: "export const move = ({ legal, random }) => legal[Math.floor(random() * legal.length)];",
};

async function moduleRate(form: keyof typeof MODULES, games: number): Promise<number> {
  const read = filesInMemory({ "own.js": MODULES[form] });
  const setup = await setUp({ game: "2048", agents: ["own.js"] }, loadGame, read);
  const shard = { ...setup, options: { rows: 4, columns: 4 }, agents: setup.agents };
  const began = performance.now();
  const [{ moves }] = await game.play({ ...shard, start: 0, end: games });
  return total(moves as Uint32Array) / ((performance.now() - began) / 1000);
}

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

/** Over the first thousand moves of a game. */
function searchRate(policy: Policy): number {
  const engine = Engine.for(policy).resize({ rows: 4, columns: 4 }).startGame(1, 0);
  const before = engine.positions;
  const seconds = secondsOf(() => {
    while (engine.progress.moves < 1000 && engine.legalMoves()) engine.advance(engine.agentMove());
  });
  return (engine.positions - before) / seconds;
}

function trainingRate(games: number): number {
  const trainer = new Trainer({ tuples: NETWORKS.large, optimism: 0 }, false);
  let moves = 0;
  const seconds = secondsOf(() => {
    for (let start = 0; start < games; start += 100) {
      moves += total(trainer.train(1, start, start + 100, 0.1).moves);
    }
  });
  return moves / seconds;
}

const [{ parameters }] = (await setUp({ game: "2048", agents: ["expectimax"] }, loadGame)).agents;
const rate = await medians(3, {
  random: () => baseline("random", 100_000),
  greedy: () => baseline("greedy", 50_000),
  train: () => baseline("train", 10_000),
  line: () => moduleRate("line", 50_000),
  heuristic: () => moduleRate("heuristic", 5000),
  move: () => moduleRate("move", 20_000),
  vector: () => vectorRate(1024, 20_000),
  search: () => searchRate(policyOf({ name: "expectimax", parameters })),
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
    row("a module's heuristic", rate.heuristic, "greedy"),
    row("a module's move", rate.move, "random"),
    row("the vector environment", rate.vector, "random"),
    row("expectimax, moves searched", rate.search, "random"),
    row("TD(0), four 6-tuples, 10,000 games", rate.training, "train"),
  ],
);
