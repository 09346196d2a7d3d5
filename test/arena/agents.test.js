// The general agents, on small games whose right play is known.

import { describe, expect, test } from "vitest";
import { run } from "../../dist/node.js";
import { runWithRows } from "../support/rows.js";
import { meansOf, nim } from "./support.js";

const SEARCHERS = ["greedy", "minimax", "montecarlo", "mcts"];

describe("under chance", () => {
  test("each searcher takes the better expectation, not the best or the likeliest outcome", async () => {
    const game = `export default {
      options: { chance: 0.3 },
      start: ({ options }) => options,
      moves: ({ score }) => (score === undefined ? ["safe", "gamble"] : []),
      play: ({ chance }, move, random) => ({ move, score: move === "safe" ? 1 : 10 * (random() < chance) }),
      scores: ({ score }) => [score],
      measures: ({ move }) => ({ gambled: move === "gamble" }),
    }`;
    const agents = ["greedy", "minimax", "montecarlo:playouts=500", "mcts:iterations=3000"];
    for (const [chance, gambled] of [
      [0.3, 1],
      [0.02, 0],
    ]) {
      const result = await run(
        { game: "g.js", options: { chance }, agents, episodes: 20 },
        { files: { "g.js": game } },
      );
      expect(result.agents.map(({ measures }) => measures.gambled.mean)).toEqual(
        agents.map(() => gambled),
      );
    }
  });

  test("a tree search knows that it will see an outcome before it has to answer it", async () => {
    const game = `export default {
      start: () => ({}),
      moves: ({ score, coin }) => (score !== undefined ? [] : coin === undefined ? ["stop", "toss"] : [0, 1]),
      play: ({ coin }, move, random) =>
        move === "stop" ? { score: 0.7 } : move === "toss" ? { coin: +(random() < 0.5) } : { score: +(move === coin) },
      scores: ({ score }) => [score],
    }`;
    expect(await meansOf(game, { agents: ["minimax", "mcts"], episodes: 20 })).toEqual([1, 1]);
  });
});

test("with three seats, mcts expects each to seek its own score", async () => {
  // Seat 1 can hurt seat 0, but only at its own cost.
  const game = `export default {
    seats: 3,
    start: () => "",
    turn: (state) => state.length,
    moves: (state) => ({ "": ["s", "t"], t: ["k", "h"] })[state] ?? [],
    play: (state, move) => state + move,
    scores: (state) => ({ s: [0.6, 0, 0], tk: [1, 1, 0], th: [0, 0.2, 1] })[state],
  }`;
  const { rows } = await runWithRows(
    { game: "g.js", agents: ["mcts"], episodes: 10 },
    { files: { "g.js": game } },
  );
  expect(rows.mcts.map(({ seat0, seat1, seat2 }) => [seat0, seat1, seat2])).toEqual(
    Array(10).fill([1, 1, 0]),
  );
});

test("a heuristic guides the search, whether it is the game's, a module's or async, and a win outweighs it", async () => {
  const body =
    "({ stones, seat: next }, { seat }) => (stones % 4 === 0) === (next !== seat) ? 1000 : -1000";
  const files = {
    "h.js": `export const heuristic = ${body}`,
    "later.js": `export const heuristic = async ${body}`,
    "g.js": nim(`heuristic: ${body}`),
  };
  const agents = [
    "greedy",
    "h.js",
    "later.js",
    "minimax:depth=3,heuristic=h.js",
    "minimax:depth=3,heuristic=later.js",
  ];
  const { rows } = await runWithRows(
    { game: "g.js", agents, opponents: ["random"], episodes: 30 },
    { files },
  );
  for (const agent of agents)
    expect(rows[agent].map(({ seat0 }) => seat0)).toEqual(Array(30).fill(1));
  expect(rows["later.js"]).toEqual(rows["h.js"]);
  expect(rows[agents[4]]).toEqual(rows[agents[3]]);
});

describe("a cheat gains nothing", () => {
  const guessing = (more) => `export default {
    range: [0, 1],
    moves: ({ guess }) => (guess === undefined ? [0, 1] : []),
    scores: ({ guess, secret }) => [+(guess === secret)],
    ${more}
  }`;
  const HIDDEN = `start: ({ random }) => ({ secret: +(random() < 0.5), notes: {} }),
    play: (state, guess) => ({ ...state, guess, ...state.notes }),
    view: ({ guess, notes }) => ({ guess, notes }),`;
  const SAMPLE = "sample: (view, random) => ({ ...view, secret: +(random() < 0.5) }),";
  const FUTURE =
    "start: () => ({ notes: {} }), play: ({ notes }, guess, random) => ({ guess, secret: +(random() < 0.5), ...notes }),";
  const CHEATS = {
    "peeks.js": "export const move = ({ state }) => state.secret ?? 0",
    "draws.js": "export const move = ({ random }) => +(random() < 0.5)",
    "writes.js": "export const move = ({ state }) => ((state.notes.secret = 1), 1)",
    "values.js":
      "export const heuristic = (state) => (state.notes && (state.notes.secret = 1), state.guess + 2 * (state.guess === state.secret))",
  };

  test.each([
    ["hidden state", HIDDEN + SAMPLE],
    ["the game's future chances", FUTURE],
  ])("from %s", async (_, more) => {
    const agents = [
      ...Object.keys(CHEATS),
      "greedy:samples=1",
      "minimax:samples=1",
      "montecarlo:playouts=1",
      "mcts:iterations=2",
    ];
    for (const mean of await meansOf(guessing(more), { agents, episodes: 1000 }, CHEATS)) {
      expect(Math.abs(mean - 0.5)).toBeLessThan(0.06);
    }
  });

  test.each([...SEARCHERS, "values.js"])(
    "and %s is refused where it could only cheat",
    async (agent) => {
      await expect(meansOf(guessing(HIDDEN), { agents: [agent] }, CHEATS)).rejects.toThrow(
        /view but no sample/,
      );
    },
  );
});

test("an agent cannot write to the state through a Buffer", async () => {
  const game =
    "export default { start: () => ({ b: Buffer.alloc(1) }), moves: (s) => (s.over ? [] : [0]), play: (s) => ({ ...s, over: true }), scores: ({ b }) => [b[0]] }";
  const files = { "a.js": "export const move = ({ state }) => ((state.b[0] = 9), 0)" };
  expect(await meansOf(game, { agents: ["a.js"], episodes: 2 }, files)).toEqual([0]);
});

test("an agent against itself scores the same from each seat as its opponent does", async () => {
  const { rows } = await runWithRows(
    { game: "g.js", agents: ["random"], episodes: 50 },
    { files: { "g.js": nim() } },
  );
  expect(new Set(rows.random.map(({ score }) => score))).toEqual(new Set([0.5]));
  expect(new Set(rows.random.map(({ seat0 }) => seat0))).toEqual(new Set([0, 1]));
});
