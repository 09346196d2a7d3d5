import { isDeepEqual } from "../../core/data.js";
import { InputError } from "../../core/errors.js";
import type { AgentConfig, Game, Shard, Step, Steps } from "../../core/game.js";
import type { Inputs } from "../../core/inputs.js";
import { StrictRules } from "../../rules/strict.js";
import { agents } from "./agents/built-in.js";
import { minShardEpisodes, secondsPerEpisode } from "./agents/cost.js";
import { loadAgent } from "./agents/load.js";
import { checkNetwork, share } from "./agents/networks.js";
import { playRecorded, turnsIn } from "./agents/recorded.js";
import type { AgentHint, GameStep } from "./agents/ready.js";
import { playthroughOf, SEARCHING_AGENTS, writeRow } from "./agents/searching.js";
import { newGames } from "./kernel/instance.js";
import { Network, type SharedNetwork } from "./kernel/network.js";
import type { Batch, BatchResult, Games, Size } from "./kernel/types.js";
import { drawBoard, type ReadonlyBoard } from "./rules/board.js";
import { isFourByFour, sizeSettings } from "./rules/size.js";
import { chooseTileRates, tileRate } from "./view/rates.js";

function stepOf({ move, state: { board, score, moves } }: GameStep): Step {
  const title = move ? `Move ${moves}: ${move}, score ${score}` : "Start";
  return { text: `${title}\n${drawBoard(board)}`, data: { move: move ?? null, score, board } };
}

function stepsOf(turns: Iterable<GameStep> | AsyncIterable<GameStep>): Steps {
  if (Symbol.iterator in turns) {
    return (function* () {
      for (const turn of turns) yield stepOf(turn);
    })();
  }
  return (async function* () {
    for await (const turn of turns) yield stepOf(turn);
  })();
}

export const tasks = {
  train: ({ network, batch }: { network: SharedNetwork; batch: Batch }): BatchResult =>
    new Network(network).train(batch),

  /** For `playout check`: the agent's moves, made on the plain rules with every check on. */
  async playStrictly({
    options,
    agents: [agent],
    seed,
    start,
    end,
    inputs,
  }: Shard<Size>): Promise<Games[]> {
    const [game, games] = [playthroughOf(options, StrictRules), newGames(end - start)];
    const ready = await loadAgent({ agent, inputs });
    for (let episode = start; episode < end; episode++) {
      game.start(seed, episode);
      for await (const { move, state } of ready.turns(options, seed, episode)) {
        if (move) game.choose(game.legal.indexOf(move));
        const { board, score, legalMoves } = state;
        if (isDeepEqual([game.state, game.legal], [{ board, score }, legalMoves])) continue;
        throw new Error(
          `the kernel and the rules differ in episode ${episode}, move ${game.length}`,
        );
      }
      writeRow(games, episode - start, game);
    }
    return [games];
  },

  async hints(question: {
    agent: AgentConfig;
    inputs: Inputs;
    boards: ReadonlyBoard[];
  }): Promise<AgentHint[]> {
    const agent = await loadAgent(question);
    const hints = [];
    for (const board of question.boards) hints.push(await agent.hint(board));
    return hints;
  },
};

export const game: Game<Size> = {
  name: "2048",
  title: "2048",
  rules: 1,
  options: sizeSettings,
  agents: { ...agents, ...SEARCHING_AGENTS },
  defaults: { agents: ["random", "greedy"], episodes: 10_000 },
  columns: { score: "float64", moves: "uint32", highestTile: "uint32" },
  measures: () => [
    { column: "score", label: "score", better: "higher", range: [0, Infinity] },
    { column: "moves", label: "number of moves", range: [0, Infinity] },
    {
      column: "highestTile",
      label: "highest tile",
      range: [0, Infinity],
      chooseRates: chooseTileRates,
    },
  ],
  rates: [256, 512, 1024, 2048].map(tileRate),
  tasks,
  share,

  secondsPerEpisode,
  minShardEpisodes,

  check({ options, agents, inputs }) {
    for (const agent of agents.filter(({ name }) => name === "ntuple")) {
      if (!isFourByFour(options)) throw new InputError("ntuple plays on 4×4 boards only");
      checkNetwork(inputs, agent);
    }
    if (options.rows * options.columns <= 20) return [];
    return ["expectimax", "montecarlo", "mcts", "minimax"]
      .filter((strong) => agents.some(({ name }) => name === strong))
      .map((name) => `on a board this large, one game of ${name} can last for days`);
  },

  async play({ options, agents, seed, start, end, inputs, recording }) {
    const results = [];
    for (const agent of agents) {
      const ready = await loadAgent({ agent, inputs, options: { ...options }, seed });
      const batch = [options, seed, start, end] as const;
      results.push(await (recording ? playRecorded(ready, ...batch) : ready.play(...batch)));
    }
    return results;
  },

  async replay({ options, agent, seed, episode, inputs, record }) {
    if (record) return stepsOf(turnsIn(record, options, seed, episode));
    return stepsOf((await loadAgent({ agent, inputs })).turns(options, seed, episode));
  },

  report: () => import("./view/sections.js"),
};
