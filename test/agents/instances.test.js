// What an agent remembers stays with that agent, its parameters and its seat.

import { expect, test } from "vitest";
import { run } from "../../dist/node.js";
import { nim } from "../arena/support.js";
import { runWithRows } from "../support/rows.js";

/** It fails as soon as its module meets a second set of parameters, a second seat, or a deal again. */
const JEALOUS = `export const parameters = { id: 0 };
  let owner; const deals = new Set();
  export function move({ state, legal, seat, parameters }) {
    if ((owner ??= [seat, parameters.id].join()) !== [seat, parameters.id].join()) throw "shared";
    if (deals.has(state.deal + state.stones)) throw "seen before";
    deals.add(state.deal + state.stones);
    return legal[0];
  }`;
const DEALT = `start: ({ random }) => ({ stones: 4, seat: 0, deal: random() }),
  play: (state, move) => ({ ...state, stones: state.stones - move, seat: 1 - state.seat })`;

test("a module's top level belongs to one agent, in one seat of one game of an episode", async () => {
  const agents = ["bot.js:id=1|2|2"];
  const result = await run(
    { game: "game.js", agents, opponents: ["bot.js:id=1"], episodes: 20 },
    { files: { "game.js": nim(DEALT), "bot.js": JEALOUS }, workers: 1 },
  );
  expect(result.agents.map(({ episodes }) => episodes)).toEqual([20, 20, 20]);
});

test("so does that of a game, for its own agents", async () => {
  const game = `let calls = 0; ${nim(`seats: 1, options: {}, range: undefined,
    start: () => ({ stones: 1 }), moves: ({ calls }) => (calls ? [] : [1, 2, 3]),
    play: (_, calls) => ({ calls }), scores: ({ calls }) => [calls],
    agents: { counter: { parameters: { id: 0 }, move: () => Math.min(++calls, 3) } }`)}`;
  const { rows } = await runWithRows(
    { game: "game.js", agents: ["counter:id=1|2"], episodes: 2 },
    { files: { "game.js": game }, workers: 1 },
  );
  expect(Object.values(rows).map((own) => own.map(({ score }) => score))).toEqual([
    [1, 2],
    [1, 2],
  ]);
});

test.each([
  ["2048", { rows: 2, columns: 2 }],
  ["game.js", {}],
])("in %s, a fault gives no finished episode another chance to fail", async (game, options) => {
  const bot = `const draws = new Set();
    export function move({ legal, random }) {
      const draw = random();
      if (draws.has(draw)) throw "again";
      draws.add(draw);
      return draw < 0.02 ? null : legal[0];
    }`;
  const { rows } = await runWithRows(
    { game, options, agents: ["bot.js"], episodes: 200, onError: "lose" },
    { files: { "game.js": nim("seats: 1, scores: () => [1]"), "bot.js": bot }, workers: 1 },
  );
  const reasons = rows["bot.js"].map(({ agentError }) => agentError.slice(0, 13));
  expect(new Set(reasons)).toEqual(new Set(["", "returned null"]));
});
