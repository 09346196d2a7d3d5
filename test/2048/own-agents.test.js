// Every form that a user's agent can take, held against the plain rules.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { run } from "../../dist/node.js";
import { CHROMIUM, DIST, host, openPage } from "../support/browser.js";
import { expectRefusal, FIXTURES, output, scratch } from "../support/cli.js";
import { program } from "../support/needs.js";
import * as plain from "./plain.js";

const CLANG =
  program("CLANG", "clang") && program("WASM_LD", "wasm-ld") && program("CLANG", "clang");
const EXAMPLES = resolve(import.meta.dirname, "../../examples");
const ASC = resolve(import.meta.dirname, "../../node_modules/.bin/asc");
const BOARD = "2 4 0 0/0 0 0 0/0 8 8 0/0 0 0 16";
const SEED = 5;

/** For each agent, "score moves" of each game. */
async function gamesOf(agents, files, [rows, columns] = [4, 4], episodes = 3) {
  const games = {};
  const onRows = ({ agent, columns: { score, moves } }) =>
    (games[agent] ??= []).push(...Array.from(score, (each, i) => `${each} ${moves[i]}`));
  const experiment = { game: "2048", options: { rows, columns }, agents, episodes, seed: SEED };
  await run(experiment, { files, onRows, workers: 1 });
  return Object.values(games);
}

function plainGames(evaluator, [rows, columns] = [4, 4], ties = "udrl") {
  const games = [0, 1, 2].map((i) => plain.play({ rows, columns }, { evaluator, ties }, SEED, i));
  return games.map(({ score, moves }) => `${score} ${moves}`);
}

const cornered = (empty) => (board) =>
  board.flat().reduce((sum, tile, i) => {
    const [r, c] = [Math.floor(i / board[0].length), i % board[0].length];
    const weight = board.length + board[0].length - 2 - r - c;
    return sum + (tile ? Math.log2(tile) ** 2 * weight : empty);
  }, 0);

/** `cornered` in each form. The line counts a cell in its row and again in its column. */
const forms = (prefix) => {
  const top = "export const parameters = { empty: 16, rows: 4, columns: 4 };";
  const term = "(tile ? Math.log2(tile) ** 2 * (rows + columns - 2 - r - c) : empty)";
  return {
    "line.js": `${top} export const line = ${prefix} (tiles, { empty, rows, columns }, { axis, index }) =>
      tiles.reduce((sum, tile, i) => {
        const [r, c] = axis === "row" ? [index, i] : [i, index];
        return sum + (axis === "row" ? 0.25 : 0.75) * ${term};
      }, 0);`,
    "heuristic.js": `${top} export const heuristic = ${prefix} (board, { empty, rows, columns }) =>
      board.reduce((all, row, r) => row.reduce((sum, tile, c) => sum + ${term}, all), 0);`,
    "evaluate.js": `${top} export const evaluate = ${prefix} (cells, { empty }, { rows, columns }) =>
      cells.reduce((sum, cell, i) => {
        const [r, c, tile] = [Math.floor(i / columns), i % columns, cell && 2 ** cell];
        return sum + ${term};
      }, 0);`,
  };
};

describe.each(["", "async"])("%s evaluators", (prefix) => {
  const files = forms(prefix);

  test.each([[[4, 4]], [[3, 5]], [[6, 3]]])(
    "play %j greedily, with their parameters",
    async (size) => {
      const agents = Object.keys(files).map(
        (name) => `${name}:rows=${size[0]},columns=${size[1]},ties=random,empty=3|40`,
      );
      const [low, high] = [3, 40].map((empty) => plainGames(cornered(empty), size, "random"));
      expect(low).not.toEqual(high);
      expect(await gamesOf(agents, files, size)).toEqual([low, high, low, high, low, high]);
    },
  );

  test.each(Object.keys(files))("%s gives expectimax its values", async (name) => {
    const cwd = scratch();
    writeFileSync(join(cwd, name), files[name]);
    const agent = `expectimax:heuristic=./${name},depth=2,cutoff=0,empty=7`;
    const { values } = JSON.parse(
      await output(["2048", "hint", BOARD, "--agent", agent, "--json"], { cwd }),
    );
    const board = BOARD.split("/").map((row) => row.split(" ").map(Number));
    const expected = plain.expectimax(board, 2, { value: cornered(7) });
    expect(Object.values(values)).toEqual(expected.map((value) => expect.closeTo(value, 8)));
  });
});

test("a module with no parameters keeps its own defaults, and a helper named evaluate", async () => {
  const files = {
    "a.js": "export const line = (tiles, weight = 2) => weight * tiles[0] + tiles[1];",
    "b.js": `export const evaluate = (tiles) => 2 * tiles[0] + tiles[1];
      export const heuristic = (board, turned = false) => board.reduce((sum, row) => sum + evaluate(row), 0) +
        (turned ? 0 : heuristic(board[0].map((_, c) => board.map((row) => row[c])), true));`,
  };
  const expected = plainGames(plain.sumOverLines((tiles) => 2 * tiles[0] + tiles[1]));
  expect(await gamesOf(Object.keys(files), files)).toEqual([expected, expected]);
});

test.each(["", "async"])(
  "a %s line gets its place, however late it first looks",
  async (prefix) => {
    const late = (tiles, _, place) =>
      tiles.includes(32) ? tiles[0] * (1 + place.index) : tiles[1];
    const files = { "a.js": `export const line = ${prefix} (...all) => (${late})(...all);` };
    const value = (board) =>
      [board, board[0].map((_, c) => board.map((row) => row[c]))]
        .flatMap((lines) => lines.map((tiles, index) => late(tiles, {}, { index })))
        .reduce((sum, each) => sum + each);
    expect(await gamesOf(["a.js"], files)).toEqual([plainGames(value)]);
  },
);

test("a move may be async, and gets its parameters and the agent's stream", async () => {
  const choose =
    "({ legal, random, parameters }) => legal[Math.floor(parameters.spread * random() * legal.length)]";
  const code = (prefix) =>
    `export const parameters = { spread: 1 }; export const move = ${prefix} ${choose};`;
  const files = { "sync.js": code(""), "async.js": code("async") };
  const [first, random] = [plainGames(() => 0), plainGames(() => 0, [4, 4], "random")];
  const games = await gamesOf(["sync.js:spread=0|1", "async.js:spread=0|1"], files);
  expect(games).toEqual([first, random, first, random]);
});

test("a program chooses moves, values boards and gives hints", async () => {
  const cwd = scratch();
  const path = join(cwd, "bot.cjs");
  writeFileSync(
    path,
    `require("readline").createInterface({ input: process.stdin }).on("line", (text) => {
      const { call, legal, board } = JSON.parse(text);
      console.log(JSON.stringify(call === "move" ? legal[0] : board[0][0]));
    });`,
  );
  const agent = `exec:node ${path}`;
  expect(await gamesOf([agent], {}, [3, 3])).toEqual([plainGames(() => 0, [3, 3])]);
  const hint = async (who) =>
    JSON.parse(await output(["2048", "hint", "0 2/4 0", "--agent", who, "--json"]));
  expect(await hint(agent)).toEqual({ move: "up", values: null });
  expect((await hint(`expectimax:depth=1,heuristic=${agent}`)).values).toEqual({
    up: 4,
    down: 0,
    right: 0,
    left: 2,
  });
});

describe("a module's fault", () => {
  test.each([
    [
      "evaluate = () => '1'",
      /episode 0, move 1, on .*: it returned "1", not a finite number, for \[\d/,
    ],
    ["evaluate = async () => NaN", /episode 0, move 1, on .*: it returned NaN/],
    ["line = async () => { throw new Error('no') }", /move 1, on .*: it threw Error: no/],
    [
      "evaluate = (cells) => { while (cells.includes(5)); return 0 }",
      /move \d\d, on .*no answer in 1 s/,
    ],
    [
      "heuristic = () => new Promise(() => setInterval(() => {}, 1e3))",
      /move 1, on .*no answer in 1 s/,
    ],
  ])("%s is named with its place", async (code, message) => {
    const cwd = scratch();
    writeFileSync(join(cwd, "bad.js"), `export const ${code};`);
    await expectRefusal("run 2048 --agent ./bad.js --episodes 2 --timeout 1 --workers 1", message, {
      cwd,
    });
  });

  test.each(["line", "evaluate"])("of %s among many games names its own game", async (form) => {
    const tile = form === "line" ? 256 : 8;
    const code = `export const ${form} = (cells) => (cells.includes(${tile}) ? null : cells[0]);`;
    const failure = (options) =>
      run({ game: "2048", agents: ["a.js"], ...options }, { files: { "a.js": code }, workers: 1 });
    const { message } = await failure({ episodes: 5000 }).catch((error) => error);
    const [, episode, move, board] = /episode (\d+), move (\d+), on ([^:]+)/.exec(message);
    const value = form === "line" ? plain.sumOverLines(([first]) => first) : ([[first]]) => first;
    const boards = [];
    const agent = { evaluator: value, ties: "udrl", onBoard: (each) => boards.push(each) };
    plain.play({ rows: 4, columns: 4 }, agent, 1, Number(episode));
    expect(boards[move - 1].map((row) => row.join(" ")).join("/")).toBe(board);
  });

  test("times out in a hint too", async () => {
    const cwd = scratch();
    writeFileSync(join(cwd, "bad.js"), "export const line = () => { for (;;); };");
    const words = ["2048", "hint", BOARD, "--agent", "./bad.js", "--timeout", "1"];
    await expectRefusal(words, /bad.js, on 2 4 0 0.*no answer in 1 s/, { cwd });
  });
});

describe("a WASM agent", () => {
  /** By the command in the file's first lines. */
  function built(source, cwd = scratch()) {
    const [, ...words] = /^\/\/ +(?:npx )?((?:clang|asc) .*)/m
      .exec(readFileSync(source, "utf8"))[1]
      .split(" ");
    const named = words.map((word) => (word.startsWith("2048-evaluate") ? source : word));
    execFileSync(source.endsWith(".c") ? CLANG : ASC, named, { cwd });
    return readFileSync(join(cwd, "bot.wasm"));
  }
  const script = join(EXAMPLES, "agents/2048-evaluate.ts");
  const deep = (file) => `expectimax:heuristic=${file},depth=2`;

  /** Enough games to fill the lanes. The first three are held against the plain rules. */
  async function expectGreedyGames(files, size) {
    const [games, expected] = await gamesOf(["bot.wasm", script], files, size, 60);
    expect(games).toEqual(expected);
    expect(games.slice(0, 3)).toEqual(plainGames(cornered(16), size));
  }

  test("in AssemblyScript plays as the same function does in JavaScript", async () => {
    const files = { "bot.wasm": built(join(EXAMPLES, "wasm/2048-evaluate.ts")) };
    const [searching, expected] = await gamesOf([deep("bot.wasm"), deep(script)], files, [2, 5]);
    await expectGreedyGames(files, [2, 5]);
    expect(searching).toEqual(expected);
    await expect(gamesOf(["bot.wasm"], files, [3, 6])).rejects.toThrow(/up to 16 cells, not 3×6/);
  });

  test.skipIf(!CLANG)("in C plays as the same function does in JavaScript", async () => {
    const files = { "bot.wasm": built(join(EXAMPLES, "wasm/2048-evaluate.c")) };
    const [searching, expected] = await gamesOf([deep("bot.wasm"), deep(script)], files);
    await expectGreedyGames(files, [4, 4]);
    expect(searching).toEqual(expected);
  });

  test.skipIf(!CLANG || !CHROMIUM)("plays in a browser, and so does a network", async () => {
    const files = {
      "bot.wasm": built(join(EXAMPLES, "wasm/2048-evaluate.c")),
      "x.weights": readFileSync(join(FIXTURES, "weights-format-1.weights")),
    };
    const agents = ["bot.wasm", "ntuple:weights=x.weights"];
    const experiment = { game: "2048", agents, episodes: 20 };
    const page = await openPage();
    const index = `<link rel="icon" href="data:,"><script type="module">
      import { run } from "./index.js";
      window.play = async (experiment, lists) => {
        const files = Object.fromEntries(lists.map(([name, list]) => [name, Uint8Array.from(list)]));
        return (await run(experiment, { files, workers: 2 })).agents.map(({ measures }) => measures.score.mean);
      };</script>`;
    await page.goto(await host(DIST, { "/index.html": index }));
    const lists = Object.entries(files).map(([name, bytes]) => [name, [...bytes]]);
    const there = await page.evaluate(
      (text) => window.play(...JSON.parse(text)),
      JSON.stringify([experiment, lists]),
    );
    const here = (await run(experiment, { files })).agents;
    expect(there).toEqual(here.map(({ measures }) => measures.score.mean));
  });

  const EVALUATE = "double evaluate(long long a, long long b)";
  test.skipIf(!CLANG).each([
    [
      `${EVALUATE} { if (a & 4) __builtin_trap(); return 0; }`,
      /episode 0, move \d+, on .*trapped: unreachable/,
    ],
    [
      `${EVALUATE} { for (volatile int i = a & 4; i;) {} return 0; }`,
      /move \d+, on .*no answer in 1 s/,
    ],
    [`${EVALUATE} { return 0.0 / 0.0; }`, /returned NaN, not a finite number, for \[\[/],
    [
      `void say(void); ${EVALUATE} { say(); return 0; }`,
      /called env.say, but a WASM agent gets no imports/,
    ],
    [
      "int evaluate(int a) { return a; }",
      /must export evaluate\(i64, i64\) -> f64, and its evaluate has another/,
    ],
    ["int value(int a) { return a; }", /must export evaluate.*; it exports memory.*value/],
  ])("%s is a clear error", async (code, message) => {
    const cwd = scratch();
    const flags =
      "--target=wasm32 -O1 -nostdlib -Wl,--no-entry,--export-all,--allow-undefined -xc - -o bad.wasm";
    execFileSync(CLANG, flags.split(" "), { cwd, input: code });
    await expectRefusal(
      "run 2048 --agent ./bad.wasm --episodes 2 --timeout 1 --workers 1",
      message,
      { cwd },
    );
  });

  test("that is no WebAssembly is refused", async () => {
    const files = { "bad.wasm": new TextEncoder().encode("hello") };
    await expect(gamesOf(["bad.wasm"], files)).rejects.toThrow(/bad.wasm is not valid WebAssembly/);
  });
});
