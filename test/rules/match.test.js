// playout/play: a game stepped move by move.

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { rules as game2048 } from "../../dist/2048.js";
import { Match } from "../../dist/play.js";
import { runWithRows } from "../support/rows.js";

const nim = {
  seats: 2,
  range: [0, 1],
  options: { stones: { default: 21, min: 1, integer: true } },
  start: ({ options }) => ({ stones: options.stones, seat: 0 }),
  turn: ({ seat }) => seat,
  moves: ({ stones }) => [1, 2, 3].filter((n) => n <= stones),
  play: ({ stones, seat }, n) => ({ stones: stones - n, seat: 1 - seat }),
  scores: ({ seat }) => [seat, 1 - seat],
  agents: { take: { parameters: { n: 1 }, move: ({ parameters }) => parameters.n } },
};

test("a game is played to its end, and a wrong move changes nothing", () => {
  const match = new Match(nim, { options: { stones: 4 } });
  expect([match.turn, match.legal(), match.legal(1), match.scores]).toEqual([
    0,
    [1, 2, 3],
    [],
    null,
  ]);
  expect(() => match.play(4)).toThrow("for seat 0, 4 is not a legal move (1, 2, 3)");
  match.play(3);
  expect([match.turn, match.state, match.over]).toEqual([1, { stones: 1, seat: 1 }, false]);
  match.play(1);
  expect([match.turn, match.over, match.scores]).toEqual([null, true, [0, 1]]);
  expect(() => match.play(1)).toThrow("the game is over");
});

test.each([
  [() => new Match(nim, { options: { stone: 3 } }), /did you mean "stones"/],
  [() => new Match(nim, { options: { stones: 0.5 } }), /a whole number of at least 1/],
  [() => new Match({ ...nim, play: undefined }), /play must be a function/],
  [() => new Match(nim).legal(2), /seat must be a whole number from 0 to 1/],
  [() => new Match(nim).choose("mtcs"), /did you mean "mcts"/],
  [() => new Match(nim).choose("mcts:iterations=0"), /iterations must be a whole number/],
  [() => new Match(nim).choose("take:n=7"), /returned 7, not a legal move/],
])("bad input is named: %s", async (action, message) => {
  await expect(async () => action()).rejects.toThrow(message);
});

test.each(["minimax:depth=6", "mcts:iterations=2000", "montecarlo:playouts=2000"])(
  "%s finds the winning move from the caller's position, values each move, and plays none",
  async (agent) => {
    const match = new Match(nim, { state: { stones: 6, seat: 1 } });
    const { move, values } = await match.choose(agent);
    expect([move, match.state.stones]).toEqual([2, 6]);
    expect(values.map((each) => each.move)).toEqual([1, 2, 3]);
    expect(values[1].value).toBeGreaterThan(Math.max(values[0].value, values[2].value));
  },
);

test("a game's own agent and a module's exports can be asked too", async () => {
  const match = new Match(nim);
  expect(await match.choose("take:n=2")).toEqual({ move: 2, values: [] });
  expect((await match.choose({ heuristic: ({ stones }) => -stones })).move).toBe(3);
});

test("undo takes back the chances too, and states that were handed out never change", () => {
  fc.assert(
    fc.property(fc.nat(), fc.array(fc.nat(), { maxLength: 20 }), (seed, picks) => {
      const match = new Match(game2048, { seed });
      const [states, copies] = [[match.state], [structuredClone(match.state)]];
      for (const pick of picks) {
        const move = match.legal()[pick % match.legal().length];
        match.play(move);
        copies.push(structuredClone(match.state));
        match.undo();
        match.play(move);
        states.push(match.state);
      }
      expect(states).toEqual(copies);
    }),
    { numRuns: 30 },
  );
});

test("a fault of the rules leaves the match as it was", () => {
  const match = new Match({
    ...nim,
    play: (state, n) => (n === 2 ? state.no.field : nim.play(state, n)),
  });
  match.play(1);
  expect(() => match.play(2)).toThrow(/play, for the move 2, threw TypeError/);
  match.play(3);
  expect([match.state.stones, match.length]).toEqual([17, 2]);
});

test("a game that reaches maxMoves is a draw", () => {
  const match = new Match(nim, { maxMoves: 1 });
  match.play(1);
  expect(match.scores).toEqual([0.5, 0.5]);
});

describe("where seats move at once", () => {
  const pennies = {
    seats: (options) => options.players,
    options: { players: 2 },
    start: () => ({ shown: null }),
    turn: ({ shown }) => (shown ? [] : [0, 1]),
    moves: (_, seat) => (seat ? ["heads", "tails"] : ["HEADS", "TAILS"]),
    play: (_, shown) => ({ shown }),
    scores: ({ shown }) => (shown[0].toLowerCase() === shown[1] ? [1, 0] : [0, 1]),
  };

  test("a move is an array indexed by seat", () => {
    const match = new Match(pennies);
    expect([match.turn, match.legal(1)]).toEqual([
      [0, 1],
      ["heads", "tails"],
    ]);
    expect(() => match.play(["HEADS", "HEADS"])).toThrow(/for seat 1/);
    match.play(["HEADS", "tails"]);
    expect(match.scores).toEqual([0, 1]);
  });

  test("one seat's move stays hidden until all have moved", () => {
    const match = new Match(pennies);
    match.play("tails", 1);
    expect([match.turn, match.view(0)]).toEqual([[0], { shown: null }]);
    match.play("TAILS");
    expect(match.scores).toEqual([1, 0]);
  });
});

test.each([
  [4, 4],
  [2, 3],
  [5, 3],
])("2048's kernel gives the rows of Match, on %i×%i", async (rows, columns) => {
  const experiment = { game: "2048", options: { rows, columns }, episodes: 40, seed: 2 ** 40 + 7 };
  const played = await runWithRows({ ...experiment, agents: ["random"] }, { workers: 1 });
  for (const { episode, ...row } of played.rows.random) {
    const match = new Match(game2048, { ...experiment, episode });
    while (!match.over) match.play((await match.choose("random")).move);
    const highestTile = Math.max(...match.state.board.flat());
    expect({ score: match.scores[0], moves: match.length, highestTile }).toEqual(row);
  }
});
