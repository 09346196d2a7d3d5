// The usual mistakes in a game, as `check` and a run name them.

import { expect, test } from "vitest";
import { filesIn, output, playout } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { nim } from "./support.js";

const NEXT = "stones: state.stones - move, seat: 1 - state.seat";
const DEALT =
  "start: ({ random }) => ({ stones: 9, seat: 0, card: random() }), play: (state, move) => ({ ...state, " +
  NEXT +
  " }),";

const IN_A_RUN_TOO = [
  [
    "play(state, move) { state.stones -= move; return state; }",
    /play changes its argument.*"stones":21/,
  ],
  [`play: (state, move) => ({ ${NEXT}, luck: Math.random() })`, /play uses Math.random/],
  [`play: (state, move) => ({ ${NEXT}, at: Date.now() })`, /play uses Date.now/],
  ["start: () => ({ stones: 5, seat: 0, at: +new Date() })", /start uses Date/],
  [
    "moves: () => [new (class Take { #n = 1; n() { return this.#n; } })()]",
    /moves returned a Take with private fields/,
  ],
  [
    "start() { const state = { stones: 1 }; return (state.self = state); }",
    /start returned an object that holds itself/,
  ],
  ["play() {}", /play returned undefined/],
  ["scores: () => [NaN, 0]", /scores returned \[NaN, 0\], not a list of 2 finite numbers/],
  ["scores: () => [2, 0]", /the score 2 is outside its range, 0 to 1/],
  ["turn: () => 2", /turn returned 2, not a seat from 0 to 1/],
  ["moves: (state) => state.nope.length", /moves threw TypeError/],
  [
    "moves(state) { while (state.stones < 9); return [1]; }",
    /in moves, .*move 14: it gave no answer in 1 s/,
  ],
  [
    `${DEALT} view: (state) => ({ ...state }), sample: (view, random) => ({ ...view, card: random() })`,
    /view leaks card to seat 0/,
  ],
];

async function expectFault(words, code, problem) {
  const { err, status } = await playout(`${words} --timeout 1`, folderWith({ "game.js": code }));
  const last = err.trim().split("\n").at(-1);
  expect(last).toMatch(/^error: (game )?.\/game.js/);
  expect(last).toMatch(problem);
  expect(status).toBe(2);
  return last;
}

test.each(IN_A_RUN_TOO)("%s", async (changes, problem) => {
  for (const words of ["check ./game.js", "run ./game.js --agent random"]) {
    expect(await expectFault(words, nim(changes), problem)).toMatch(/episode \d+, move \d+: /);
  }
});

test.each([
  [nim("play: (state) => ({ ...state })"), /move 100001: the game never ends/],
  [nim(`${DEALT} view: (state) => state`), /view leaks: in every position/],
  [`let n = 0; ${nim(`play: (state, move) => ({ ${NEXT}, id: n++ })`)}`, /play gave two results/],
  [nim("sample: undefined, veiw: (state) => state.seat"), /did you mean view/],
  [nim("turn: undefined"), /needs turn/],
  [nim("seats: 9"), /seats must be a whole number from 1 to 8/],
  [nim("show: (state) => state.a.b"), /show threw TypeError/],
  [
    nim("render: ({ stones }, { seat }) => (seat && !stones ? null.x : 'stones')"),
    /for seat 1 after \d+ moves: render threw TypeError/,
  ],
  [
    nim(`${DEALT} view: ({ stones }) => stones, render: (_, { state }) => String(state.card)`),
    /for seat 0 after 0 moves: render threw TypeError/,
  ],
  [nim("render: () => ({ gird: [] })"), /render returned .* where it needs text/],
  ["export const move = () => 1", /must export a game as its default/],
  [
    "export default { agents: { a: {} }, episode: () => ({ score: Math.random() }) }",
    /uses Math.random/,
  ],
  [
    "let n = 0; export default { agents: { a: {} }, episode: () => ({ score: n++ }) }",
    /does not repeat/,
  ],
  [
    "export default { agents: { a: {} }, episode: () => ({ score: NaN }) }",
    /returned NaN for score/,
  ],
  [
    "export default { agents: { a: {} }, lowerIsBetter: ['cots'], episode: () => ({ cost: 1 }) }",
    /did you mean "cost"/,
  ],
])("check finds what is wrong with game %#", (code, problem) =>
  expectFault("check ./game.js", code, problem),
);

test("check draws the position as the game does", async () => {
  const { out } = await playout(
    "check ./game.js",
    folderWith({ "game.js": nim(IN_A_RUN_TOO[0][0]) }),
  );
  expect(out).toContain("|".repeat(21));
});

test("a fault in a late episode keeps the finished shards", async () => {
  const code =
    "export default { agents: { a: {} }, episode: ({ episode }) => ({ score: episode < 5000 ? 1 : null.x }) }";
  const place = folderWith({ "game.js": code });
  const { err } = await playout("run ./game.js --episodes 9000 --workers 1 --out run", place);
  expect(err).toMatch(/game .\/game.js with agent a, episode 5000: it threw TypeError/);
  expect(filesIn(place.cwd, ".arrow").length).toBeGreaterThan(0);
  expect(await output("export run", place)).toMatch(/^agent,episode,score\na,0,1\n/);
});

test("escape codes in a game's name, its drawing and its faults stay text", async () => {
  const CLEAR = "\\u001b[2J\\u009b";
  const place = folderWith({
    "game.js": nim(`name: "${CLEAR}", show: () => "${CLEAR}"`),
    "bot.js": `export const move = () => { throw new Error("${CLEAR}"); }`,
  });
  for (const words of [
    "run ./game.js --agent random --opponent random --episodes 1 --out run",
    "replay run --agent random --episode 0",
    "run ./game.js --agent ./bot.js --opponent random --episodes 1",
  ]) {
    const { out, err } = await playout(words, place);
    expect(out + err).toContain("\\x1b[2J\\x9b");
    expect(out + err).not.toMatch(/[^\P{Cc}\n]/u);
  }
});
