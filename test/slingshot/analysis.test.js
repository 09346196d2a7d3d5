// The analysis is geometry alone, so the simulator is an independent check of it.

import fc from "fast-check";
import { expect, test } from "vitest";
import { flight } from "../../bindings/games/slingshot/rules/aim.ts";
import { aim, analyse, sight } from "../../bindings/games/slingshot/index.ts";
import { block, bundled, pig, platform, simulator, stateOf, watch } from "./support.js";

const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const nearest = (frames, point) =>
  Math.min(...frames.flatMap(({ projectiles }) => projectiles.map((at) => apart(at, point))));

test("the first hit is when the simulated bird leaves its parabola", () => {
  const states = [3, 8, 11, 13, 18].map(bundled);
  const shots = fc.record({
    angle: fc.integer({ min: -10, max: 85 }),
    pull: fc.integer({ min: 60, max: 100 }).map((percent) => percent / 100),
  });
  const cases = fc.sample(fc.tuple(fc.constantFrom(...states), shots), { seed: 1, numRuns: 80 });
  const wrong = cases.filter(([state, shot]) => {
    const free = flight(state, shot);
    const strays = ({ projectiles: [bird] }, i) => bird && apart(bird, free(0.02 * i)) > 0.03;
    const step = watch(state, shot).frames.findIndex(strays);
    const { hit } = analyse(state, shot);
    return hit ? Math.abs(hit.seconds - 0.02 * step) > 0.08 : step >= 0;
  });
  // Box2D acts on bodies that are 0.02 apart, so a graze can go either way.
  expect(wrong.length).toBeLessThanOrEqual(2);
});

test("a wall blocks the low arc, a roof the high one, and a far pig is out of reach", () => {
  const sightOf = (...objects) => {
    const state = stateOf("Red", ...objects);
    return sight(state, state.pieces[0]);
  };
  const walled = sightOf(pig(4), block("RectBig", "wood", 2, -2.47, 90));
  expect(walled.low.blockedBy).toMatchObject({ what: "piece", piece: { type: "RectBig" } });
  expect(walled.high.blockedBy).toBeNull();
  const roofed = sightOf(pig(4), platform(4, -1, 3, 0.3));
  expect(roofed.low.blockedBy).toBeNull();
  expect(roofed.high.blockedBy.what).toBe("platform");
  expect(roofed.high.blockedBy.y).toBeCloseTo(-1 + 0.15 + 0.17, 2);
  expect(sightOf(pig(16))).toBeNull();
});

test.each([
  ["the ground", { angle: 70, pull: 0.8 }, []],
  ["a wall", { angle: 35, pull: 1 }, [platform(2, 0, 0.5, 7)]],
  ["a ceiling", { angle: 50, pull: 1 }, [platform(-3, 2, 8, 0.4)]],
  ["a slope", { angle: 60, pull: 0.8 }, [platform(1, -1.5, 5, 0.3, -25)]],
])("after a bounce off %s the bird lands where foreseen", (_, shot, objects) => {
  const state = stateOf("Red", pig(16), ...objects);
  const { hit, bounce } = analyse(state, shot);
  expect(apart(hit, bounce.hit)).toBeGreaterThan(1);
  expect(bounce.path.at(-1).x).toBeCloseTo(bounce.hit.x);
  const [bird] = watch(state, shot).frames[Math.round(bounce.hit.seconds / 0.02)].projectiles;
  expect(apart(bird, bounce.hit)).toBeLessThan(0.4);
});

test.each(["Yellow", "White"])("a tapped %s bird's hit is foreseen", (bird) => {
  const state = stateOf(bird, pig(16), platform(9, 0, 0.5, 7));
  const shot = { angle: 25, pull: 1, tap: 0.9 };
  const { hit } = analyse(state, shot);
  expect(apart(hit, analyse(state, { ...shot, tap: null }).hit)).toBeGreaterThan(1.5);
  expect(nearest(watch(state, shot).frames, hit)).toBeLessThan(0.3);
});

test("the tap comes the same distance before the first hit, however far that is", () => {
  for (const x of [-2, 3, 8]) {
    const state = stateOf("Yellow", pig(16), platform(x, 0, 0.5, 7));
    const shot = { angle: 25, pull: 1 };
    const { hit, tap } = analyse(state, shot);
    expect(apart(flight(state, shot)(tap), hit)).toBeCloseTo(1.2, 0);
  }
  expect(analyse(bundled(1), { angle: 20, pull: 1 }).tap).toBeNull();
});

test.each(["Yellow", "White"])("the timed tap lets a %s bird kill what it could not", (bird) => {
  const state = stateOf(bird, pig(5, -3.015, "BasicBig"));
  const big = { ...state, pieces: [{ ...state.pieces[0], life: 45 }] };
  const shot = aim(big, big.pieces[0]).low;
  const life = (tap) => simulator.shoot(big, { ...shot, tap }).pieces[0]?.life ?? 0;
  expect(life(analyse(big, shot).tap)).toBe(0);
  expect(life(0.3)).toBeGreaterThan(0);
});

test("a shot that hits nothing ends at the side, and bad input is refused", () => {
  const state = stateOf("Blue", pig(4));
  const { path, ...rest } = analyse(state, { angle: 135, pull: 1 });
  expect(rest).toEqual({ hit: null, bounce: null, tap: null });
  expect(path.at(-1).x).toBeCloseTo(-17.5);
  expect(analyse(state, { angle: 90, pull: 0 }).hit.what).toBe("ground");
  expect(() => analyse(state, { angle: NaN, pull: 1 })).toThrow(/angle must be a number/);
  expect(() => analyse({ ...state, birds: [] }, { angle: 0, pull: 1 })).toThrow(/no bird/);
});
