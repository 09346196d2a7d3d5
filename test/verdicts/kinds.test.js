// Small games whose truth is known, under default settings.

import { describe, expect, test } from "vitest";
import { loadSetup } from "../../bindings/runner/prepare.ts";
import { runSetup } from "../../bindings/runner/run.ts";
import { nim } from "../arena/support.js";
import { gameCode, playerOf, playOnce, shareOfSeeds } from "./support.js";

const order = ({ ratings }) => ratings.map(({ agent }) => agent);
const means = ({ agents }) => agents.map(({ measures }) => measures.score.mean);

describe("who plays whom", () => {
  test("with three seats, no order of the opponents changes a score", async () => {
    const play = (...opponents) =>
      playOnce(gameCode("ring"), { agents: ["paper", "rock"], opponents, episodes: 50 });
    const [one, other] = [await play("rock", "scissors"), await play("scissors", "rock")];
    expect([one.comparisons[0].outcome, means(one)]).toEqual(["identical", means(other)]);
  });

  test.each([
    ["dilemma", ["mirror", "patient", "mean"]],
    ["coop", ["perfect", "random", "useless"]],
    ["points", ["new", "old"]],
    ["chips", ["strong", "weak"]],
  ])("in %s, agents rank by their scores against one field, with no Elo", async (name, agents) => {
    const result = await playOnce(gameCode(name), { agents: agents.toReversed() });
    expect([order(result), result.best, result.ratings[0].elo]).toEqual([agents, agents[0], null]);
  });

  test("an agent that is outscored by a worse one is said to be, and passes a gate against it", async () => {
    const { verdict } = await playOnce(gameCode("points"), { agents: ["new", "old"] });
    expect(verdict).toMatch(/^new beats old.*But when they meet, old outscores new/);
    const gate = await playOnce(
      gameCode("points"),
      { agents: ["new"], opponents: ["old"] },
      { require: "better" },
    );
    expect(gate.passed).toBe(true);
  });

  test("wins are counted by comparing the seats", async () => {
    const { pairings } = await playOnce(gameCode("quiz"), { agents: ["good", "poor"] });
    expect(pairings).toMatchObject([{ agent: "good", wins: 200, draws: 0, losses: 0 }]);
  });

  test("where the stakes vary, the score decides and not the number of wins", async () => {
    const code = `export default {
      seats: 2, range: [-9, 9],
      start: ({ random }) => ({ said: [], luck: random() }),
      turn: ({ said }) => said.length % 2,
      moves: ({ said }) => (said.length < 2 ? [0, 1] : []),
      play: (state, move) => ({ ...state, said: [...state.said, move] }),
      scores({ said: [a, b], luck }) {
        const gain = (a - b) * (luck < 0.8 ? 1 : -9);
        return [gain, 0 - gain];
      },
      agents: { often: { move: () => 1 }, much: { move: () => 0 } },
    };`;
    const { best, pairings } = await playOnce(code, { agents: ["often", "much"] });
    expect([best, pairings[0].share < 0.3]).toEqual(["much", true]);
  });

  test.each([
    { agents: ["bold", "steady", "steady"] },
    { agents: ["bold"], opponents: ["steady"] },
  ])("with three seats, what a place is worth decides: %j", async (experiment) => {
    // The bold come first in 45% of their games and else last, so they are mostly behind, and score more.
    const code = `export default {
        seats: 3,
        start: ({ random }) => ({ said: [], luck: [random(), random(), random()] }),
        turn: ({ said }) => said.length % 3,
        moves: ({ said }) => (said.length < 3 ? [0, 1] : []),
        play: (state, move) => ({ ...state, said: [...state.said, move] }),
        scores({ said, luck }) {
          const marks = luck.map((each, seat) => each + said[seat] * (each > 0.55 ? 1 : -1));
          return marks.map((mark) => [10, 1, 0][marks.filter((other) => other > mark).length]);
        },
        agents: { bold: { move: () => 1 }, steady: { move: () => 0 } },
      };`;
    const { best, pairings } = await playOnce(code, { ...experiment, episodes: 400 });
    const { wins, losses } = pairings.find(({ agent }) => agent === "bold");
    expect([best, wins < losses]).toEqual(["bold", true]);
  });

  test("a game that random players always draw is still rated", async () => {
    const code = `export default {
      seats: 2,
      start: () => [],
      turn: (said) => said.length % 2,
      moves: (said) => (said.length < 24 ? [0, 1, 2, 3] : []),
      play: (said, move) => [...said, move],
      scores(said) {
        const [a, b] = [0, 1].map((seat) => said.every((move, i) => i % 2 !== seat || move === 3));
        return [0.5 + (a - b) / 2, 0.5 + (b - a) / 2];
      },
      agents: { keen: { move: () => 3 } },
    };`;
    const { verdict } = await playOnce(code, { agents: ["keen", "random"], episodes: 20 });
    expect(verdict).toMatch(/^keen beats random: 100% \(at least \+\d+ Elo\), 40 wins/);
  });

  test("a partner's fault earns nothing", async () => {
    const files = { "bad.js": "export const move = ({ state }) => (state.m[0] === 0 ? null : 1);" };
    const experiment = {
      agents: ["perfect", "useless"],
      opponents: ["bad.js"],
      onError: "lose",
      episodes: 40,
    };
    const { best, agents } = await playOnce(gameCode("coop"), experiment, { files });
    expect([best, agents[1].measures.score.maximum < 3, agents[1].lost]).toEqual([
      "perfect",
      true,
      0,
    ]);
  });

  test.each([
    [{ agents: ["any:skip=0|1"], episodes: 120, until: "known" }],
    [{ agents: ["any:skip=0|1|2"], episodes: 50, until: "known" }],
    [{ agents: ["any"], opponents: ["any:skip=1"], episodes: 30 }],
  ])("equal agents seldom get a winner: %j", async (experiment) => {
    // Each skips some of its seat's random numbers, so that their games are no mirror images.
    const code = gameCode("ladder").replace(
      "agents: {",
      `agents: { any: {
        parameters: { skip: 0 },
        move: ({ legal, random, parameters }) => legal[Math.floor(15 * [random(), random(), random()][parameters.skip])],
      },`,
    );
    const play = await playerOf(code, experiment);
    expect((await play()).comparisons[0].outcome).toBe("undecided");
    expect(await shareOfSeeds(play, 60, ({ best }) => best)).toBeLessThanOrEqual(0.05);
  });

  test("an agent that wins every game of a short league is best, and passes its gate", async () => {
    const experiment = { agents: ["bot:elo=1400", "bot:elo=0..600/100"], episodes: 8 };
    const { best, passed } = await playOnce(gameCode("ladder"), experiment, { require: "better" });
    expect([best, passed]).toEqual(["bot:elo=1400", true]);
  });

  test("the ratings of a wide ladder cover the truth", async () => {
    const play = await playerOf(gameCode("ladder"), {
      agents: ["bot:elo=0..1400/200"],
      episodes: 10,
    });
    let covered = 0;
    await shareOfSeeds(play, 25, ({ ratings }) => {
      for (const { agent, low, high } of ratings) {
        const truth = agent.split("=")[1] - 700;
        covered += (low ?? -Infinity) <= truth && truth <= (high ?? Infinity);
      }
    });
    expect(covered / 200).toBeGreaterThanOrEqual(0.93);
  });
});

describe("three or more seats", () => {
  test("different agents share a table in every seating, in any order of flags", async () => {
    const play = (...agents) => playOnce(gameCode("table"), { agents, episodes: 20 });
    const [one, other] = [await play("bid:of=2|4", "sly"), await play("sly", "bid:of=4|2")];
    expect([one.best, one.ratings]).toEqual(["sly", other.ratings]);
    expect(one.pairings).toContainEqual(expect.objectContaining({ agent: "sly", wins: 120 }));
    // The others draw all their games, which says nothing of how far they are behind.
    expect(one.ratings[1].high).toBeGreaterThan(-0.6 * one.ratings[0].low);
  });

  test("where places pay evenly, an agent that is always first has all the points", async () => {
    const code = gameCode("table").replace(
      "Number(mark === Math.max(...marks))",
      "marks.filter((other) => other < mark).length",
    );
    const { ratings, crossTable } = await playOnce(code, {
      agents: ["sly", "bid:of=2|4"],
      episodes: 9,
    });
    expect([crossTable[0], ratings[0].high]).toEqual([[null, 1, 1], null]);
  });

  test("a gate needs each opponent to be beaten, and not their mean", async () => {
    const experiment = {
      options: { sly: 0 },
      agents: ["bid:of=4"],
      opponents: ["bid:of=5", "sly"],
    };
    const { passed, verdict } = await playOnce(gameCode("table"), experiment, {
      require: "better",
    });
    expect(passed).toBe(false);
    expect(verdict).toMatch(/^bid:of=4 beats sly; it loses to bid:of=5/);
  });

  test("rounding makes no winner", async () => {
    const code = `export default {
      seats: 3,
      start: () => [],
      turn: (said) => said.length % 3,
      moves: (said) => (said.length < 3 ? [0, 1, 2] : []),
      play: (said, move) => [...said, move],
      scores: (said) => said.map((own, i) => [0.1, 0.7, 0.3][(own + 3 - said[(i + 1) % 3]) % 3] + i / 7),
      agents: { say: { parameters: { it: 0 }, move: ({ parameters }) => parameters.it } },
    };`;
    const { comparisons } = await playOnce(code, { agents: ["say:it=0|1|2"], episodes: 3 });
    expect(comparisons.map(({ outcome }) => outcome)).toEqual(Array(3).fill("identical"));
  });

  test("equal agents seldom get a winner, and their ratings cover 0", async () => {
    const code = gameCode("table").replace(
      "agents: {",
      `agents: { any: {
        parameters: { skip: 0 },
        move: ({ random, parameters }) => Math.floor(6 * [0, 1, 2, 3, 4].map(random)[parameters.skip]),
      },`,
    );
    const experiment = { options: { players: 4 }, agents: ["any:skip=0..4/1"], episodes: 12 };
    let misses = 0;
    const named = await shareOfSeeds(await playerOf(code, experiment), 20, ({ best, ratings }) => {
      misses += ratings.filter(({ low, high }) => low > 0 || high < 0).length;
      return best;
    });
    expect(Math.max(named, misses / 100)).toBeLessThanOrEqual(0.05);
  });

  test("with no constant sum, a free rider that outscores its table is not best", async () => {
    // Each gives as much as the one before. What is given costs 1, and pays each seat 0.6.
    const code = `export default {
      seats: 3,
      start: () => [],
      turn: (gifts) => gifts.length % 3,
      moves: (gifts) => (gifts.length < 12 ? [0, 1] : []),
      play: (gifts, gift) => [...gifts, gift],
      scores: (gifts) =>
        [0, 1, 2].map((seat) => gifts.reduce((sum, gift, i) => sum + gift * (i % 3 === seat ? -0.4 : 0.6), 0)),
      agents: { rider: { move: () => 0 }, mirror: { move: ({ state }) => state.at(-1) ?? 1 } },
    };`;
    const { best } = await playOnce(code, { agents: ["rider", "mirror"], episodes: 5 });
    expect(best).toBe("mirror");
  });
});

describe("games without chance", () => {
  const agents = ["right", "centre"];

  test("get random openings, over which the winner of the one start is worse", async () => {
    const result = await playOnce(gameCode("fixed-bots"), { agents }, { require: "better" });
    expect(result).toMatchObject({ openings: 4, best: "centre", passed: false });
    expect(result.verdict).toMatch("Each episode opens with 4 random moves");
  });

  test("have an exact result with no openings", async () => {
    const { best, comparisons, verdict } = await playOnce(gameCode("fixed-bots"), {
      agents,
      openings: 0,
    });
    expect([best, comparisons[0].interval]).toEqual(["right", null]);
    expect(verdict).toMatch(/2 wins, 0 draws, 0 losses.*exact result of 2 different games/);
  });

  test("get none if an agent uses chance", async () => {
    const { openings } = await playOnce(gameCode("fixed-bots"), {
      agents: ["right", "random"],
      episodes: 2,
    });
    expect(openings).toBeUndefined();
  });

  test("count the games that were cut off", async () => {
    const { verdict } = await playOnce(nim(), {
      agents: ["random", "random"],
      maxMoves: 3,
      episodes: 5,
    });
    expect(verdict).toMatch("10 games reached the limit of moves and were drawn.");
  });
});

describe("rare outcomes", () => {
  test.each([
    ["rare", {}],
    ["rare-range", {}],
    ["rare-range", { episodes: 100 }],
  ])("in %s %j, the risky agent is seldom named", async (name, more) => {
    const play = await playerOf(
      gameCode(name),
      { agents: ["risky", "safe"], ...more },
      { require: "better" },
    );
    expect(
      await shareOfSeeds(play, 20, ({ best, passed }) => best === "risky" || passed),
    ).toBeLessThanOrEqual(0.05);
  });

  test.each([
    ["regress", { agents: ["new", "old"] }, "no-worse"],
    ["regress", { agents: ["new", "old"], episodes: 100 }, "no-worse"],
    ["rare", { agents: ["risky", "safe"], episodes: 100 }, "better"],
  ])("in %s %j, the worse agent passes no gate", async (name, experiment, require) => {
    const play = await playerOf(gameCode(name), experiment, { require });
    expect(await shareOfSeeds(play, 20, ({ passed }) => passed)).toBe(0);
  });

  test("a module that may slip is not taken to be exact", async () => {
    const files = { "same.js": "export const move = () => 0;" };
    const experiment = { agents: ["same.js", "bot"], openings: 0, episodes: 20 };
    const code = gameCode("ladder").replace("r() >", "0.5 >");
    expect((await playOnce(code, experiment, { files, require: "no-worse" })).passed).toBe(false);
  });

  test("an agent that has not changed passes as no worse", async () => {
    const { passed } = await playOnce(
      gameCode("regress"),
      { agents: ["old", "old"] },
      { require: "no-worse" },
    );
    expect(passed).toBe(true);
  });
});

describe("balance", () => {
  /** Each seat is dealt one of eight factions. The first seat's draw counts `edge` more. */
  const dealt = (edge) => `export default {
    seats: 3,
    start: ({ random }) => ({ over: false, hands: [0, 1, 2].map(() => [random(), Math.floor(8 * random())]) }),
    turn: () => 0,
    moves: ({ over }) => (over ? [] : ["go"]),
    play: (state) => ({ ...state, over: true }),
    scores({ hands }) {
      const draws = hands.map(([draw], seat) => draw + (seat === 0 ? ${edge} : 0));
      return draws.map((draw) => Number(draw === Math.max(...draws)));
    },
    measures: ({ hands }, seat) => ({ faction: "f" + hands[seat][1] }),
  };`;

  test("a fair game is seldom called unfair, and all its intervals hold together", async () => {
    const play = await playerOf(dealt(0), { agents: ["random"], episodes: 150 });
    const misses = ({ balance }) =>
      balance.some(({ interval: [low, high] }) => low > 1 / 3 || high < 1 / 3);
    const isWrong = (result) => misses(result) || !result.verdict.includes("show no advantage");
    expect(await shareOfSeeds(play, 400, isWrong)).toBeLessThanOrEqual(0.05);
  });

  test("a seat's advantage is found, from one game an episode", async () => {
    const { balance, verdict, draws, length } = await playOnce(dealt(0.2), { agents: ["random"] });
    // The chance of drawing the highest of three with a start of 0.2: (1 − 0.2³) / 3 + 0.2.
    const truth = (1 - 0.2 ** 3) / 3 + 0.2;
    expect(balance[0]).toMatchObject({ by: "seat", value: 0, games: 1000 });
    expect([balance[0].interval[0] < truth, truth < balance[0].interval[1]]).toEqual([true, true]);
    expect([balance.length, draws.count, length.mean]).toEqual([11, 0, 1]);
    expect(verdict).toMatch(/^The game favours seat 0\./);
  });

  test("a measure is a mean over the seats that have a value", async () => {
    const { agents } = await playOnce(gameCode("null-measure"), {
      agents: ["random"],
      episodes: 20,
    });
    expect(agents[0].measures.elfWins).toMatchObject({ count: 20, mean: 1 });
  });
});

test("the pace of a run is that of its slowest agent", async () => {
  const setup = await loadSetup({
    game: "2048",
    agents: ["random", "expectimax:depth=2"],
    episodes: 200,
    options: { rows: 3, columns: 3 },
  });
  const pace = [];
  let slow = 0;
  await runSetup(setup, {
    workers: 1,
    onRows: ({ agent, columns }) => (slow += agent === "random" ? 0 : columns.score.length),
    onPace: ({ done, total }) => pace.push([done / total, slow / 200]),
  });
  expect(pace.length).toBeGreaterThan(1);
  expect(pace.map(([shown]) => shown)).toEqual(pace.map(([, share]) => share));
});
