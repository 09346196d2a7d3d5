import { expect, test } from "vitest";
import { randomStream } from "../../bindings/core/random.ts";
import { predictorAgent } from "../../bindings/games/slingshot/agents/predictor/agent.ts";
import { candidatesFor } from "../../bindings/games/slingshot/agents/predictor/candidates.ts";
import { FEATURES, featuresOf } from "../../bindings/games/slingshot/agents/predictor/features.ts";
import { chanceOf, fit } from "../../bindings/games/slingshot/agents/predictor/fit.ts";
import { predictorModels } from "../../bindings/games/slingshot/agents/predictor/model.ts";
import { bestFirstShot } from "../../bindings/games/slingshot/agents/predictor/plan.ts";
import { Layout } from "../../bindings/games/slingshot/analysis/layout.ts";
import { Scene } from "../../bindings/games/slingshot/analysis/scene.ts";
import { BIRDS } from "../../bindings/games/slingshot/rules/catalogue.ts";
import { playOut } from "../../bindings/games/slingshot/rules/simulation.ts";
import { tasks } from "../../bindings/games/slingshot/tasks.ts";
import { physics, pig, platform, simulator, stateOf } from "./support.js";

const { weights, curve, seed } = predictorModels.shipped;
const outcome = (state) =>
  playOut(physics, state, predictorAgent(randomStream(1, 0, 1), weights)).last.status;
const walledIn = (x) => [
  pig(x),
  platform(x, -2.7, 1.4, 0.2),
  platform(x - 0.6, -3.1, 0.2, 0.8),
  platform(x + 0.6, -3.1, 0.2, 0.8),
];

test("a plan leaves a pig to the bird that can do nothing else", () => {
  const first = [
    [0.9, 0],
    [0, 0.6],
  ];
  expect(bestFirstShot([first, [[0.9, 0]]])).toBe(1);
  expect(bestFirstShot([first, [[0, 0.9]]])).toBe(0);
  expect(bestFirstShot([[...first, [0.3, 0.3]]])).toBe(2);
  expect(bestFirstShot([[], first])).toBe(-1);
});

test("it keeps its egg for the pig that nothing else reaches", () => {
  expect(outcome(stateOf("White Red", pig(-2), ...walledIn(6)))).toBe("won");
});

test.each(["Black", "White"])("one %s bird's blast kills two pigs through their walls", (bird) => {
  expect(outcome(stateOf(bird, ...walledIn(0), ...walledIn(3)))).toBe("won");
});

test("it shoots behind itself, with nothing in range, and among many pigs", () => {
  expect(outcome(stateOf("Red", pig(-14)))).toBe("won");
  expect(outcome(stateOf("Red", pig(4, 20.4), platform(4, 20, 2, 0.3)))).toBe("lost");
  const herd = Array.from({ length: 30 }, (_, i) => pig(i / 2 - 4));
  expect(outcome(stateOf("Black Black Black Black Black", ...herd))).toBe("won");
});

test("the fit finds chances that are known", () => {
  const random = randomStream(1, 0, 0);
  const row = (value) => new Float32Array(FEATURES.length).fill(value, 0, 1);
  const examples = Array.from({ length: 4000 }, (_, i) => ({
    features: row(i % 2),
    target: Number(random() < (i % 2 ? 0.8 : 0.1)),
  }));
  const fitted = fit(examples, random);
  expect(chanceOf(fitted, row(0))).toBeCloseTo(0.1, 1);
  expect(chanceOf(fitted, row(1))).toBeCloseTo(0.8, 1);
});

test("on varied levels every feature varies, and the forecast's deaths come true", async () => {
  const [rows, died] = [[], []];
  for (let index = 0; index < 12; index++) {
    const level = await tasks.generate({ seed: 9, index, difficulty: "varied" });
    expect(simulator.check(level).stable).toBe(true);
    const birds = [Object.keys(BIRDS)[index % 5]];
    const layout = new Layout(new Scene({ ...simulator.start(level), birds }));
    const candidates = candidatesFor(layout, 0.5);
    const features = featuresOf(layout, candidates);
    rows.push(...features.flat());
    const deadly = candidates.filter((_, i) => features[i][0][FEATURES.indexOf("dies")]);
    for (const { shot } of deadly.slice(0, 5)) {
      const { pieces } = simulator.shoot(layout.scene.state, shot);
      died.push(!pieces.some(({ id }) => id === layout.pigs[0].piece.id));
    }
  }
  const odd = FEATURES.filter((_, i) => {
    const values = rows.map((row) => row[i]);
    return new Set(values).size < 2 || !values.every((value) => Math.abs(value) < 3);
  });
  expect(odd).toEqual([]);
  expect(died.filter(Boolean).length / died.length).toBeGreaterThan(0.75);
});

test("labelling begins as the shipped model's did", async () => {
  let shots = 0;
  for (let index = 0; index < curve[0].levels; index++) {
    shots += (await tasks.labelLevel({ seed, index })).shots;
  }
  expect(shots).toBe(curve[0].shots);
});
