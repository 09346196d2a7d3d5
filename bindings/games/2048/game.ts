import { Engine, type Policy, type Size } from "../../engine/2048.js";
import { InputError } from "../../experiment/errors.js";
import type { Game, Step } from "../../experiment/game.js";
import { agents } from "./agents.js";
import { drawBoard, type Move } from "./board.js";
import { secondsPerEpisode } from "./cost.js";
import { Match } from "./match.js";
import { loadPolicy, networkIn } from "./own-agents.js";
import { isFourByFour, sizeSettings } from "./size.js";

function* steps(match: Match, policy: Policy): Generator<Step> {
  const step = (move?: Move): Step => {
    const { board, score, moves } = match;
    const title = move ? `Move ${moves}: ${move}, score ${score}` : "Start";
    return { text: `${title}\n${drawBoard(board)}`, data: { move: move ?? null, score, board } };
  };
  yield step();
  for (let move = match.ask(policy); move; move = match.ask(policy)) {
    match.play(move);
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

  check({ options, agents: players, inputs }) {
    for (const player of players.filter(({ name }) => name === "ntuple")) {
      if (!isFourByFour(options)) throw new InputError("ntuple plays on 4×4 boards only");
      networkIn(inputs, player);
    }
    const endless =
      options.rows * options.columns > 20 && players.some(({ name }) => name === "expectimax");
    return endless ? ["on a board this large, one game of expectimax can last for days"] : [];
  },

  async play({ options, players, seed, start, end, inputs }) {
    const results = [];
    for (const player of players) {
      const policy = await loadPolicy(player, inputs);
      const path = isFourByFour(options) && "greedy" in policy ? "simd" : "scalar";
      results.push(Engine.for(policy).resize(options).play(path, seed, start, end));
    }
    return results;
  },

  async replay({ options, player, seed, episode, inputs }) {
    return steps(new Match(options, seed, episode), await loadPolicy(player, inputs));
  },

  report: () => import("./sections.js"),
};
