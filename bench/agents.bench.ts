// A user's `move`, the environments and search, each on one thread beside native C.

import { policyOf } from "../bindings/games/2048/agents/built-in.js";
import { VectorEnvironment } from "../bindings/games/2048/index.js";
import { Engine } from "../bindings/games/2048/kernel/engine.js";
import { run } from "../bindings/index.js";
import { baseline } from "./peers/baseline.js";
import { movesPerSecond } from "./support/2048.js";
import { figure, medians, secondsOf, show, times } from "./support/measure.js";

const MOVE =
  "export const move = ({ legal, random }) => legal[Math.floor(random() * legal.length)];";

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

const { random, ...ours } = await medians(3, {
  random: () => baseline("random", 100_000),
  "a module's move": () =>
    movesPerSecond({ agents: ["own.js"], episodes: 20_000 }, { "own.js": MOVE }),
  "the vector environment": () => vectorRate(1024, 20_000),
  "montecarlo's playouts": () => thinkingRates("montecarlo", 4, 4, 3000)[1],
});
show(
  "2048 agents",
  ["", "million moves/s", "against baseline.c's random"],
  Object.entries(ours).map(([name, rate]) => [name, figure(rate / 1e6), times(rate / random)]),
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
