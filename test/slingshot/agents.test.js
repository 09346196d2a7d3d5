import { describe, expect, test } from "vitest";
import { randomStream } from "../../bindings/core/random.ts";
import { aim } from "../../bindings/games/slingshot/index.ts";
import {
  isFinished,
  checkpointSchema,
  newCheckpoint,
} from "../../bindings/games/slingshot/agents/checkpoint.ts";
import { heuristicAgent } from "../../bindings/games/slingshot/agents/heuristic.ts";
import { naiveAgent } from "../../bindings/games/slingshot/agents/naive.ts";
import { gapClosed, pointsAhead } from "../../bindings/games/slingshot/view/pass-rates.ts";
import { qlearnerAgent } from "../../bindings/games/slingshot/agents/qlearner/agent.ts";
import { FEATURES, actionsIn } from "../../bindings/games/slingshot/agents/shot-features.ts";
import {
  addGradient,
  randomWeights,
  valueOf,
} from "../../bindings/games/slingshot/agents/network.ts";
import { train } from "../../bindings/games/slingshot/agents/qlearner/train.ts";
import { searchFor, analysesOf } from "../../bindings/games/slingshot/agents/search.ts";
import { tasks } from "../../bindings/games/slingshot/tasks.ts";
import { block, bundled, physics, pig, platform, simulator, stateOf, tnt } from "./support.js";

const random = (seed) => randomStream(seed, 0, 1);

function search(agent, state, budget, off = {}) {
  const searching = searchFor(physics, state, newCheckpoint(1, agent), analysesOf(off));
  while (!isFinished(searching.checkpoint, budget)) searching.advance();
  return searching.checkpoint;
}

function play(agent, first) {
  let state = first;
  while (state.status === "playing") state = simulator.shoot(state, agent(state));
  return state;
}

/** Two pigs with a wall between them, so that each takes a bird. */
const twoYards = (birds) => stateOf(birds, pig(-2), pig(6), platform(1.5, -2, 0.4, 3));

describe("naive", () => {
  test("takes the high arc first and then one time in six, and taps within its range", () => {
    const state = stateOf("Yellow", pig(0), pig(4));
    const arcs = state.pieces.map((piece) => aim(state, piece));
    const agent = naiveAgent(random(1));
    const [first, ...later] = Array.from({ length: 600 }, () => agent(state));
    const arc = arcs.map(({ high }) => high).find(({ angle }) => angle === first.angle);
    expect(first.tap / arc.seconds).toBeGreaterThan(0.64);
    expect(first.tap / arc.seconds).toBeLessThan(0.9);
    expect(later.filter(({ angle }) => angle > 45).length / 600).toBeCloseTo(1 / 6, 1);
  });

  test("shoots at 45° when the pig is out of reach", () => {
    expect(naiveAgent(random(1))(stateOf("Red", pig(16)))).toEqual({
      angle: 45,
      pull: 1,
      tap: null,
    });
  });
});

test("the heuristic fires what the planner would try first", () => {
  for (const state of [1, 5, 13].map(bundled)) {
    const searching = searchFor(physics, state, newCheckpoint(1, "planner"));
    expect(heuristicAgent(random(1))(state)).toEqual(searching.advance().shot);
  }
  expect(
    play(heuristicAgent(random(1)), stateOf("Red", pig(4, 20.4), platform(4, 20, 2, 0.3))).status,
  ).toBe("lost");
});

describe("the learner", () => {
  test("stops at three stars", () => {
    expect(search("learner", bundled(1), 100)).toMatchObject({
      tried: 1,
      search: null,
      best: { stars: 3, phase: "centres" },
    });
  });

  test("tries both arcs to each centre, then to each quarter, and then combines them", () => {
    const state = twoYards("Red Red Red");
    const phaseAfter = (shots) => search("learner", state, shots).search.phase;
    expect([4, 5, 20].map(phaseAfter)).toEqual(["centres", "quarters", "quarters"]);
    const { best, tried } = search("learner", state, 500);
    expect(best).toMatchObject({ stars: 3, score: 20_000, phase: "combinations" });
    expect(tried).toBeGreaterThan(20);
  });

  test("gives up when nothing is left to try", () => {
    expect(search("learner", twoYards("Red"), 500)).toMatchObject({
      tried: 20,
      search: null,
      best: { won: false, score: 5000 },
    });
  });
});

test.each(["learner", "planner"])(
  "the %s can be rebuilt from its checkpoint after any shot",
  (agent) => {
    const state = stateOf(
      "Yellow Blue White",
      pig(-2),
      pig(6),
      pig(16),
      block("RectFat", "ice", 0, -3.285),
    );
    let checkpoint = newCheckpoint(1, agent);
    while (!isFinished(checkpoint, 50)) {
      searchFor(physics, state, checkpoint).advance();
      checkpoint = checkpointSchema.parse(JSON.parse(JSON.stringify(checkpoint)));
    }
    expect(checkpoint).toEqual(search(agent, state, 50));
    expect(checkpoint.best.shots.reduce(simulator.shoot, state).score).toBe(checkpoint.best.score);
  },
);

describe("the planner", () => {
  /** The shots that it takes to win, with these analyses off. */
  const effort = (state, off) => {
    const { best, history } = search("planner", state, 20, off);
    return best.won ? history.find(([, score]) => score >= 5000)[0] : Infinity;
  };

  test("finds a clear trajectory that no full pull gives", () => {
    const state = stateOf("Red", pig(0), platform(-1, -2.75, 0.3, 1.5), platform(-4, 3, 12, 0.3));
    expect(search("learner", state, 100).best.won).toBe(false);
    expect(effort(state, { bounces: false })).toBeLessThan(4);
    expect(effort(state, { bounces: false, obstacles: false })).toBeGreaterThan(8);
  });

  test("finds a bank shot", () => {
    const state = stateOf(
      "Red",
      pig(0),
      platform(-0.8, -2.5, 0.3, 2),
      platform(-0.2, -1.5, 1.5, 0.2),
      platform(2.5, -1, 0.3, 5),
    );
    expect(search("planner", state, 3).best).toMatchObject({ won: true, phase: "bank" });
    expect(effort(state, { bounces: false })).toBeGreaterThan(3);
  });

  test("drops an egg on a pig that no bird can reach", () => {
    const state = stateOf(
      "White",
      pig(8),
      platform(8, -2.7, 1.6, 0.3),
      platform(7.3, -3.1, 0.2, 0.8),
      platform(8.7, -3.1, 0.2, 0.8),
    );
    expect(effort(state, {})).toBe(1);
    expect(effort(state, { taps: false })).toBeGreaterThan(1);
  });

  test("goes on past three stars, to a higher score than the learner's", () => {
    const [learned, planned] = ["learner", "planner"].map((agent) => search(agent, bundled(4), 40));
    expect(planned.tried).toBe(40);
    expect(planned.best.score).toBeGreaterThan(learned.best.score);
  });
});

describe("the Q-learner", () => {
  test("wins more generated levels than naive, which are harder as their name says", async () => {
    const wins = async (difficulty, agent) => {
      let count = 0;
      for (let index = 0; index < 20; index++) {
        const state = simulator.start(await tasks.generate({ seed: 9, index, difficulty }));
        count += play(agent(random(index)), state).status === "won";
      }
      return count;
    };
    const naive = await wins("hard", naiveAgent);
    expect(await wins("easy", naiveAgent)).toBeGreaterThan(naive + 5);
    expect(await wins("hard", qlearnerAgent)).toBeGreaterThan(naive + 5);
  });

  test("sees every feature vary, and none run wild", () => {
    const states = [4, 5, 10, 11, 13, 16, 21].map(bundled);
    const lastBird = stateOf(
      "Red",
      pig(0),
      platform(0, -3, 2, 0.2),
      platform(-1, -3.2, 0.2, 0.6),
      platform(1, -3.2, 0.2, 0.6),
      block("Circle", "wood", -3, -3.125),
      block("RectFat", "wood", -5, -3.285),
      tnt(-5, -2.74),
    );
    const rows = [...states, lastBird].flatMap((state) => actionsIn(state, 0.5, [state.pieces[0]]));
    const odd = FEATURES.filter((_, i) => {
      const values = rows.map(({ features }) => features[i]);
      return new Set(values).size < 2 || !values.every((value) => Math.abs(value) < 3);
    });
    expect(odd).toEqual([]);
  });

  test("shoots round an obstacle, behind itself, and even with nothing in range", () => {
    const outcome = (...objects) =>
      play(qlearnerAgent(random(1)), stateOf("Red", ...objects)).status;
    expect(outcome(pig(4), platform(2, -2.5, 0.3, 2))).toBe("won");
    expect(outcome(pig(-14))).toBe("won");
    expect(outcome(pig(4, 20.4), platform(4, 20, 2, 0.3))).toBe("lost");
  });

  test("has the gradient that differences give", () => {
    const weights = randomWeights(random(1), FEATURES.length);
    const features = Float32Array.from(FEATURES, random(2));
    const gradient = new Float64Array(weights.length);
    addGradient(gradient, weights, features, 1);
    const loss = (k, change) =>
      (valueOf(weights.with(k, weights[k] + change), features) - 1) ** 2 / 2;
    const errors = gradient.map((slope, k) =>
      Math.abs(slope - (loss(k, 1e-6) - loss(k, -1e-6)) / 2e-6),
    );
    expect(Math.max(...errors)).toBeLessThan(1e-6);
  });

  test("values a shot by the best that can follow it", async () => {
    const [opening, good, bad] = [0, 1, 2].map((on) =>
      Float32Array.from(FEATURES, (_, i) => i === on),
    );
    const transitions = [
      { features: opening, reward: 0, next: [bad, good] },
      { features: good, reward: 1, next: [] },
      { features: bad, reward: 0, next: [] },
    ];
    const { weights } = await train(
      async (_, levels) => levels.map(() => ({ won: true, transitions })),
      1,
      500,
    );
    const values = [opening, good, bad].map((features) => valueOf(weights, features));
    expect(values).toEqual([0.9, 1, 0].map((value) => expect.closeTo(value, 1)));
  });
});

test("the share of a gap is a ratio of sums, with an interval from how the levels differ", () => {
  const [never, always] = [0, 1].map((share) => Array(4).fill(share));
  expect(gapClosed(never, [0.5, 0.5, 0.5, 0.5], always)).toBe("50%");
  // The residuals are ±0.5, so the margin is t(3) × 0.577 / 2 = 0.92.
  expect(gapClosed(never, [0, 1, 0, 1], always)).toBe("50%\n(-42% to 142%)");
  expect(gapClosed([0, 0, 1, 1], [0.25, 0.25, 1, 1], always)).toBe("25%");
});

test("a lead in pass rates is paired by level, and its interval stays within what is possible", () => {
  // The differences are 0.1, 0.3, 0.1 and 0.3, so the margin is t(3) × 0.115 / 2 = 0.184.
  expect(pointsAhead([0.1, 0.8, 0.6, 1], [0, 0.5, 0.5, 0.7])).toBe("20.0\n(1.6 to 38.4)");
  expect(pointsAhead([1, 0], [0, 0])).toBe("50.0\n(-100.0 to 100.0)");
  expect(pointsAhead([1, 1], [1, 1])).toBe("0.0");
});
