import { Engine, type Policy, type Size } from "./kernel/engine.js";
import { InputError } from "../../game/errors.js";
import type { Game, Step } from "../../game/game.js";
import { agents } from "./agents/built-in.js";
import { drawBoard, type Move } from "./rules/board.js";
import { secondsPerEpisode } from "./agents/cost.js";
import { GameState } from "./rules/state.js";
import { loadPolicy, networkIn } from "./agents/own.js";
import { isFourByFour, sizeSettings } from "./rules/size.js";

function* steps(state: GameState, policy: Policy): Generator<Step> {
  const step = (move?: Move): Step => {
    const { board, score, moves } = state;
    const title = move ? `Move ${moves}: ${move}, score ${score}` : "Start";
    return { text: `${title}\n${drawBoard(board)}`, data: { move: move ?? null, score, board } };
  };
  yield step();
  for (let move = state.ask(policy); move; move = state.ask(policy)) {
    state.play(move);
    yield step(move);
  }
}

export const game: Game<Size> = {
  name: "2048",
  title: "2048",
  rules: 1,
  options: sizeSettings,
  agents,
  defaults: { agents: ["random", "greedy"], episodes: 10_000 },
  columns: { score: "float64", moves: "uint32", highestTile: "uint32" },
  measures: () => [
    { column: "score", label: "score", better: "higher" },
    { column: "moves", label: "number of moves" },
    { column: "highestTile", label: "highest tile" },
  ],
  rates: [256, 512, 1024, 2048].map((tile) => ({
    name: `reached${tile}`,
    label: `reached ${tile}`,
    column: "highestTile",
    atLeast: tile,
  })),

  secondsPerEpisode,

  check({ options, agents, inputs }) {
    for (const agent of agents.filter(({ name }) => name === "ntuple")) {
      if (!isFourByFour(options)) throw new InputError("ntuple plays on 4×4 boards only");
      networkIn(inputs, agent);
    }
    const endless =
      options.rows * options.columns > 20 && agents.some(({ name }) => name === "expectimax");
    return endless ? ["on a board this large, one game of expectimax can last for days"] : [];
  },

  async play({ options, agents, seed, start, end, inputs }) {
    const results = [];
    for (const agent of agents) {
      const policy = await loadPolicy(agent, inputs);
      const path = isFourByFour(options) && "greedy" in policy ? "simd" : "scalar";
      results.push(Engine.for(policy).resize(options).play(path, seed, start, end));
    }
    return results;
  },

  async replay({ options, agent, seed, episode, inputs }) {
    return steps(new GameState(options, seed, episode), await loadPolicy(agent, inputs));
  },

  report: () => import("./view/sections.js"),
};
