// Users' games: MCTS against boardgame.io's, a run against a bare loop, and a program's call against
// a bare exchange of lines.

import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import type { RulesGame } from "../bindings/rules/definition.js";
import { playout } from "./support/command.js";
import { figure, medians, percent, secondsOf, show, times } from "./support/measure.js";
import { bundleExample, importFile } from "./support/search.js";

type State = { seat: number };
type Rules = Required<Pick<RulesGame<State, number>, "start" | "play" | "scores">> & {
  moves(state: State): number[];
};

const require = createRequire(import.meta.url);
const GAMES = ["tic-tac-toe", "connect4"];
const ITERATIONS = 1000;
const START = { options: {}, random: Math.random };

/** Both sides play whole games against random moves, and count a search for each move with a choice. */
async function peerIterations(rules: Rules): Promise<number> {
  process.env.NODE_ENV = "production";
  const { MCTSBot, RandomBot } = require("boardgame.io/ai");
  const { CreateGameReducer, InitializeGame } = require("boardgame.io/internal");
  type Context = { G: { seat: number } };
  const game = {
    setup: () => rules.start(START),
    turn: { minMoves: 1, maxMoves: 1 },
    moves: { make: ({ G }: Context, move: number) => rules.play(G, move, Math.random) },
    endIf({ G }: Context) {
      if (rules.moves(G).length > 0) return undefined;
      const winner = rules.scores(G).indexOf(1);
      return winner < 0 ? { draw: true } : { winner: `${winner}` };
    },
  };
  const enumerate = (G: Context["G"]): object[] =>
    rules.moves(G).map((move) => ({ move: "make", args: [move] }));
  const bot = new MCTSBot({ game, enumerate, iterations: ITERATIONS, playoutDepth: 50 });
  const reducer = CreateGameReducer({ game });
  const random = new RandomBot({ enumerate });
  let searches = 0;
  const began = performance.now();
  for (const seat of ["0", "1"]) {
    for (let state = InitializeGame({ game, numPlayers: 2 }); !state.ctx.gameover;) {
      const { currentPlayer } = state.ctx;
      const searching = currentPlayer === seat && rules.moves(state.G).length > 1;
      searches += Number(searching);
      state = reducer(state, (await (searching ? bot : random).play(state, currentPlayer)).action);
    }
  }
  return (searches * ITERATIONS) / ((performance.now() - began) / 1000);
}

/** The path of the same game with a measure of the moves in which a seat had a choice. */
function counted(name: string): string {
  const path = `build/bench/counted-${name}.js`;
  const code = `import game from "./${name}.mjs";
    export default {
      seats: 2,
      start: () => ({ inner: game.start(), moves: 0 }),
      turn: ({ inner }) => game.turn(inner),
      moves: ({ inner }) => game.moves(inner),
      play: ({ inner, moves }, move) => ({ inner: game.play(inner, move), moves: moves + 1 }),
      scores: ({ inner }) => game.scores(inner),
      // The last moves on a full board may have no choice, and are not counted.
      measures: ({ moves }, seat) => ({ choices: (Math.min(moves, ${name === "connect4" ? 36 : 8}) + 1 - seat) >> 1 }),
    };`;
  writeFileSync(path, code);
  return path;
}

async function ownIterations(name: string): Promise<number> {
  const episodes = name === "connect4" ? 20 : 200;
  const { seconds, output } = await playout(
    `run ${counted(name)} --agent mcts:iterations=${ITERATIONS} --opponent random --episodes ${episodes} --workers 1 --json`,
  );
  const searches = 2 * episodes * JSON.parse(output).agents[0].measures.choices.mean;
  return (searches * ITERATIONS) / seconds;
}

function bareLoop(rules: Rules, games: number): number {
  let total = 0;
  const seconds = secondsOf(() => {
    for (let i = 0; i < games; i++) {
      let state = rules.start(START);
      for (let moves = rules.moves(state); moves.length > 0; moves = rules.moves(state)) {
        state = rules.play(state, moves[Math.floor(Math.random() * moves.length)], Math.random);
      }
      total += rules.scores(state)[0];
    }
  });
  return total > 0 ? games / seconds : NaN;
}

const [searches, runs]: string[][][] = [[], []];
for (const name of GAMES) {
  const rules = (await importFile<{ default: Rules }>(bundleExample(name))).default;
  const episodes = name === "connect4" ? 150_000 : 3_000_000;
  const words = `run examples/games/${name}.ts --agent random --opponent random --episodes ${episodes} --workers 1`;
  const rate = await medians(3, {
    peer: () => peerIterations(rules),
    own: () => ownIterations(name),
    bare: () => bareLoop(rules, episodes),
    // An episode is two games.
    run: async () => (2 * episodes) / (await playout(words)).seconds,
  });
  searches.push([name, figure(rate.own), figure(rate.peer), times(rate.own / rate.peer)]);
  runs.push([name, figure(rate.run), figure(rate.bare), percent(rate.run / rate.bare)]);
}
// Our search stops early once it has proven a result, so this compares the time for a move.
show(
  "MCTS, budgeted iterations a second",
  ["game", "playout run", "boardgame.io", "ratio"],
  searches,
);
show("Random games a second", ["game", "playout run", "a bare loop", "share"], runs);

const PROGRAM = "examples/programs/first-legal.py";

async function bareExchange(calls: number): Promise<number> {
  const child = spawn("python3", [PROGRAM]);
  const board = [
    [2, 4, 8, 16],
    [0, 2, 4, 8],
    [0, 0, 2, 4],
    [0, 0, 0, 2],
  ];
  const line = `${JSON.stringify({ call: "move", episode: 1, seed: 1, first: false, board, legal: ["down", "left"], parameters: {} })}\n`;
  let [left, began] = [calls + 1, 0];
  await new Promise<void>((done) => {
    createInterface({ input: child.stdout }).on("line", () => {
      began ||= performance.now();
      if (--left > 0) child.stdin.write(line);
      else done();
    });
    child.stdin.write(line);
  });
  child.stdin.end();
  return (1000 * (performance.now() - began)) / calls;
}

const call = await medians(3, {
  bare: () => bareExchange(50_000),
  async run() {
    const { seconds, output } = await playout([
      "run",
      "2048",
      "--agent",
      `exec:python3 ${PROGRAM}`,
      ..."--episodes 2000 --workers 1 --json".split(" "),
    ]);
    return (1e6 * seconds) / (2000 * JSON.parse(output).agents[0].measures.moves.mean);
  },
});
show(
  "A call into a Python program, in µs",
  ["playout run", "a bare exchange", "ratio"],
  [[figure(call.run), figure(call.bare), times(call.run / call.bare)]],
);
