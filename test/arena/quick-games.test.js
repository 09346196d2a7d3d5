// Games between random agents take a fast path after the first 200 episodes.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { decodeShard } from "../../bindings/store/arrow.ts";
import { filesIn, output, playout } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { example, nim } from "./support.js";

/** Where an agent may forfeit, it is asked for each move. */
const MOVE_BY_MOVE = "--on-error lose";

const files = {
  "nim.js": nim(),
  // Some games are over before the first move.
  "dealt.js": nim("start: ({ random }) => ({ stones: Math.floor(9 * random()), seat: 0 })"),
  "shared.js": `const START = { stones: 9 }; export default { start: () => START,
    moves: ({ stones }) => (stones > 0 ? [1, 2] : []),
    apply(state, move, random) { state.stones -= move + random(); },
    scores: ({ stones }) => [stones] }`,
};

/** Every stored column, also those that only the verdict reads. */
async function columnsOf(words) {
  const place = folderWith(files);
  await output(`run ${words} --agent random --episodes 500 --workers 1 --out run`, place);
  const columns = {};
  for (const path of filesIn(join(place.cwd, "run"), ".arrow")) {
    for (const [name, cells] of Object.entries(decodeShard(readFileSync(path))))
      (columns[name] ??= []).push(...cells);
  }
  // How many episodes keep their moves depends on how the shards were cut.
  delete columns.$record;
  return columns;
}

test.each([
  ...["tic-tac-toe", "connect4-in-place", "pig", "kuhn-poker", "dilemma", "shut-the-box.as"].map(
    (name) => [name, example(name)],
  ),
  ["a game with a limit of moves", "nim.js --max-moves 10 --opponent random"],
  ["a game that may have no moves", "dealt.js"],
  ["a game that is changed in place, from a shared start", "shared.js"],
])("%s has the rows of games that are played move by move", async (_, words) => {
  const columns = await columnsOf(words);
  expect(columns.$moves).toHaveLength(500);
  expect(await columnsOf(`${words} ${MOVE_BY_MOVE}`)).toMatchObject(columns);
});

test("a rare fault is named with its own episode and move", async () => {
  const rare = nim(`
    start: ({ random }) => ({ stones: 21, seat: 0, isBad: random() < 0.001 }),
    play(state, move) {
      if (state.isBad && state.stones < 21) throw new Error("rare");
      return { ...state, stones: state.stones - move, seat: 1 - state.seat };
    }`);
  const place = folderWith({ "rare.js": rare });
  const words = "run rare.js --agent random --episodes 9000 --seed 2 --workers 1";
  const faultOf = async (all) => /error: .*/.exec((await playout(all, place)).err)[0];
  const fault = await faultOf(words);
  expect(fault).toMatch(/episode ([2-9]\d\d|\d{4}), move 2: play, for the move \d, threw Error/);
  expect(await faultOf(`${words} ${MOVE_BY_MOVE}`)).toBe(fault);
});
