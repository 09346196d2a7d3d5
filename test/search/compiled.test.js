// Compiled rules: every way to play them gives the same games, and every fault has a clear message.

import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Match } from "../../dist/native.js";
import { Match as SmallMatch } from "../../dist/play.js";
import inPlace from "../../examples/games/connect4-in-place.ts";
import { shared } from "../support/needs.js";
import { runWithRows } from "../support/rows.js";
import { CLANG, example, fromAssemblyScript, fromC, nimInC } from "./support.js";

const SEARCHES = [
  "greedy",
  "minimax:depth=3,samples=10",
  "montecarlo:playouts=3",
  "mcts:iterations=60",
  "mcts:iterations=20,careful=true",
];

/** Each choice with its values, in a game in which the searches take turns. */
async function choicesIn(match) {
  const choices = [];
  while (!match.over) {
    choices.push(await match.choose(SEARCHES[match.length % SEARCHES.length]));
    match.play(choices.at(-1).move);
  }
  return [...choices, match.scores];
}

const play = (bytes, experiment, files, options) =>
  runWithRows(
    { game: "g.wasm", openings: 0, ...experiment },
    { files: { "g.wasm": bytes, ...files }, workers: 1, ...options },
  );

test.skipIf(!CLANG)(
  "Connect Four is searched alike in AssemblyScript, C and JavaScript",
  async () => {
    const inAssemblyScript = await fromAssemblyScript(example("connect4.as.ts"));
    const inC = fromC(readFileSync(example("connect4.c")));
    for (let seed = 0; seed < 4; seed++) {
      const matches = [inPlace, inAssemblyScript, inC].map((rules) => new Match(rules, { seed }));
      const [expected, ...others] = await Promise.all(matches.map(choicesIn));
      expect(others).toEqual([expected, expected]);
      expect(new Set(matches.map((match) => match.show())).size).toBe(1);
    }
  },
);

test("with dice, searches that stay in WASM choose as those that go through JavaScript", async () => {
  const bytes = await fromAssemblyScript(example("shut-the-box.as.ts"));
  for (let seed = 0; seed < 10; seed++) {
    const given = { seed, options: { tiles: 11 } };
    expect(await choicesIn(new Match(bytes, given))).toEqual(
      await choicesIn(new SmallMatch(bytes, given)),
    );
  }
});

test("Othello has its published perft counts", async () => {
  const bytes = await fromAssemblyScript(example("othello.as.ts"));
  function perft(state, depth) {
    const match = new Match(bytes, { state });
    if (depth === 1) return match.legal().length;
    return match.legal().reduce((sum, move) => {
      match.play(move);
      const next = match.state;
      match.undo();
      return sum + perft(next, depth - 1);
    }, 0);
  }
  expect([1, 2, 3, 4, 5, 6, 7].map((depth) => perft(undefined, depth))).toEqual([
    4, 12, 56, 244, 1396, 8200, 55092,
  ]);
  // Seat 0 has nowhere to play, and seat 1 has.
  const blocked = new Match(bytes, { state: { own: 2n, other: 1n, seat: 0 } });
  expect(blocked.legal()).toEqual([64]);
  blocked.play(64);
  blocked.play(2);
  expect(blocked.scores).toEqual([0, 1]);
});

test.each([
  ["connect4.as.ts", { agents: ["random", "mcts:iterations=9", "greedy"], opponents: ["random"] }],
  ["shut-the-box.as.ts", { agents: ["random", "montecarlo:playouts=1", "minimax:depth=1"] }],
  ["othello.as.ts", { agents: ["random"], maxMoves: 60 }],
])("whole games of %s in WASM give the rows of games played move by move", async (file, more) => {
  const bytes = await fromAssemblyScript(example(file));
  const experiment = { episodes: 300, seed: 2 ** 40 + 5, ...more };
  const scoresOf = ({ rows }) =>
    Object.values(rows).map((own) => own.map(({ score, seat0 }) => [score, seat0]));
  // A run that allows forfeits watches each move.
  const watched = await play(bytes, { ...experiment, onError: "lose" });
  expect(scoresOf(await play(bytes, experiment))).toEqual(scoresOf(watched));
});

const POSITIONS = shared("search/positions.tsv");

test.skipIf(!POSITIONS)(
  "a full search finds the value that an exact solver gives late positions",
  async () => {
    const bytes = await fromAssemblyScript(example("connect4.as.ts"));
    const late = readFileSync(POSITIONS, "utf8")
      .trim()
      .split("\n")
      .map((line) => line.split("\t"))
      .filter(([played]) => played.length >= 25);
    expect(late.length).toBeGreaterThan(10);
    for (const [played, best, result] of late) {
      const match = new Match(bytes);
      for (const column of played) match.play(Number(column));
      const { values } = await match.choose("minimax:depth=42");
      const right = values.filter(({ value }) => value === { win: 1, draw: 0.5 }[result]);
      expect(right.map(({ move }) => move).join("")).toBe(best);
    }
  },
);

describe.skipIf(!CLANG)("rules in C", () => {
  test("take options, and agents in JavaScript get their bytes", async () => {
    const bytes = nimInC({
      start: "void(State *s) { s->stones = setting; }",
      get_stones: "double(void) { return setting; }",
      set_stones: "void(double value) { setting = value; }",
    });
    const files = { "a.js": "export const move = ({ state }) => state.bytes[0] % 4 || 1" };
    const { rows } = await play(
      bytes,
      { agents: ["a.js"], options: { stones: 8 }, episodes: 1 },
      files,
    );
    expect(rows["a.js"]).toMatchObject([{ seat0: 0, seat1: 1 }]);
    expect(() => new Match(bytes, { options: { stones: 2.5 } })).toThrow(
      "option stones cannot be 2.5",
    );
  });

  test("hide from agents and searches what sample draws anew, even by shuffling it", async () => {
    const bytes = nimInC({
      seats: "int(void) { return 1; }",
      start: "void(State *s) { s->secret = draw() < 0.5; }",
      moves: "int(State *s, int *out) { out[0] = 0, out[1] = 1; return s->stones ? 0 : 2; }",
      play: "void(State *s, int n) { s->stones = 1 + n; }",
      score: "double(State *s, int seat) { return s->stones == 1 + s->secret; }",
      sample: "void(State *s, int seat) { s->secret ^= draw() < 0.5; }",
    });
    const files = { "a.js": "export const move = ({ state }) => state.bytes[8]" };
    const { agents } = await play(
      bytes,
      { agents: ["a.js", "greedy:samples=1", "mcts:iterations=4"], episodes: 1000 },
      files,
    );
    for (const { measures } of agents)
      expect(Math.abs(measures.score.mean - 0.5)).toBeLessThan(0.06);
  });

  /** With this seed, the first game with the secret is one that is played in WASM. */
  const RARE = "void(State *s) { s->stones = 21; s->secret = draw() < 0.002; }";

  test.each([
    [{ play: null }, "random", /^game g\.wasm: it does not export play$/],
    [
      { score: "double(State *s, int seat) { return now(); }" },
      "random",
      /it imports env\.now, but may import only playout\.random/,
    ],
    [
      { score: "int(State *s, int seat) { return 1; }" },
      "random",
      /its export score has the wrong parameters or result/,
    ],
    [
      { moves: "int(State *s, int *out) { return 5000; }" },
      "random",
      /episode 0, move 1: moves gave 5000 moves, and the limit is 4096/,
    ],
    [
      { turn: "int(State *s) { return s->secret++ & 1; }" },
      "random",
      /episode 0, move 1: turn changes the state/,
    ],
    [
      { turn: "int(State *s) { return draw() < 0.5; }" },
      "random",
      /turn calls random, which only start, play and sample may do/,
    ],
    [
      {
        start: RARE,
        play: "void(State *s, int n) { if (s->secret && s->stones < 21) __builtin_trap(); s->stones -= n; }",
      },
      "random",
      /episode \d{3,}, move 2: play, for the move \d, threw RuntimeError: unreachable/,
    ],
    [
      { score: "double(State *s, int seat) { return 0 / (double)s->stones; }" },
      "mcts",
      /episode 0, move 1: scores returned \[NaN, NaN\]/,
    ],
  ])("name their fault, given %j", async (changes, agent, message) => {
    await expect(
      play(nimInC(changes), { agents: [agent], episodes: 3000, seed: 2 }),
    ).rejects.toThrow(message);
  });

  test("name the move of an endless loop in a search", async () => {
    const bytes = nimInC({
      heuristic: "double(State *s, int seat) { while (*(volatile int *)&s->stones); return 0; }",
    });
    await expect(
      play(bytes, { agents: ["greedy"], episodes: 1 }, {}, { timeout: 0.3 }),
    ).rejects.toThrow(/episode 0, move 1: it gave no answer in 0\.3 s/);
  });

  test("play on after a trap", async () => {
    const match = new Match(
      nimInC({ play: "void(State *s, int n) { if (n == 3) __builtin_trap(); s->stones -= n; }" }),
    );
    expect(() => match.play(3)).toThrow(/unreachable/);
    await expect(match.choose("mcts")).rejects.toThrow(/play, for the move 3/);
    match.play(2);
    expect(match.state.bytes[0]).toBe(19);
  });
});
