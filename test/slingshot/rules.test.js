import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BIRDS, BLOCKS, MATERIALS, PIGS } from "../../bindings/games/slingshot/rules/catalogue.ts";
import {
  aim,
  Level,
  releasePoint,
  shotFrom,
  starsOf,
} from "../../bindings/games/slingshot/index.ts";
import { bundledLevels } from "../../bindings/games/slingshot/rules/levels.ts";
import { block, bundled, pig, platform, simulator, stateOf, tnt, watch, xml } from "./support.js";

const PLACE = { slingshot: { x: -8, y: -2.5 } };
const FAR_PIG = pig(16);
const between = (min, max) => fc.double({ min, max, noNaN: true });

/** The parabola, written out from the figures of the original game. */
function birdAt({ angle, pull }, seconds) {
  const [cos, sin] = [Math.cos, Math.sin].map((f) => f((angle * Math.PI) / 180));
  const along = 10 * pull * seconds - pull;
  return { x: -8.15 + along * cos, y: -1.7 + along * sin - (4.7088 * seconds ** 2) / 2 };
}
const velocityAt = (frames, step, index = 0) => {
  const [from, to] = [step, step + 1].map((i) => frames[i].projectiles[index]);
  return { x: (to.x - from.x) / 0.02, y: (to.y - from.y) / 0.02 };
};
const speedOf = ({ x, y }) => Math.hypot(x, y);
const headingOf = ({ x, y }) => (Math.atan2(y, x) * 180) / Math.PI;

describe("aiming", () => {
  test("both arcs pass through the target", () => {
    const property = fc.property(between(-6, 7), between(-3.5, 2), (x, y) => {
      const { low, high } = aim(PLACE, { x, y });
      expect(high.angle).toBeGreaterThan(low.angle);
      for (const arc of [low, high]) {
        const bird = birdAt(arc, arc.seconds);
        expect(Math.hypot(bird.x - x, bird.y - y)).toBeLessThan(0.002);
      }
    });
    fc.assert(property);
  });

  test("the level range is 21.2 from the release, and beyond it there is no arc", () => {
    const { x, y } = releasePoint(PLACE, { angle: 45, pull: 1 });
    expect(aim(PLACE, { x: x + 21.2, y })).not.toBeNull();
    expect(aim(PLACE, { x: x + 21.3, y })).toBeNull();
    expect(aim(PLACE, { x: -20, y: -3 }).low.angle).toBeGreaterThan(90);
  });

  test("a release point gives back its angle and pull, up to a full pull", () => {
    const property = fc.property(between(-179, 179), between(0.05, 1), (angle, pull) => {
      const shot = shotFrom(PLACE, releasePoint(PLACE, { angle, pull }));
      expect(shot).toEqual({ angle: expect.closeTo(angle, 3), pull: expect.closeTo(pull, 3) });
    });
    fc.assert(property);
    expect(shotFrom(PLACE, { x: -20, y: -1.7 })).toEqual({ angle: 0, pull: 1 });
  });
});

describe("damage", () => {
  /** A level shot into a post that is backed by a wall, so that it is hit once, at about 10. */
  const strike = (bird, material) => {
    const state = stateOf(
      bird,
      block("SquareHole", material, -6, -1.9),
      platform(-6, -2.9, 1, 1.16),
      platform(-5.33, -1.9, 0.5, 2),
      FAR_PIG,
    );
    const tough = { ...state, pieces: state.pieces.map((piece) => ({ ...piece, life: 1000 })) };
    const { frames } = watch(tough, { angle: 0, pull: 1 });
    const { pieces, score } = frames.find((frame) => frame.pieces[0].life < 1000);
    return { damage: 1000 - pieces[0].life, score };
  };

  test.each([
    ["Red", "wood", 0.545, 1, 2.5],
    ["Red", "stone", 0.545, 1, 15],
    ["Blue", "ice", 0.458, 4, 2],
    ["Yellow", "wood", 0.483, 2.4, 2.5],
    ["Black", "stone", 0.754, 2.5, 15],
    ["White", "ice", 0.849, 0.8, 2],
  ])("of a %s bird to %s", (bird, material, mass, multiplier, defence) => {
    const { damage, score } = strike(bird, material);
    expect((damage + defence) / (11.22 * mass * multiplier)).toBeCloseTo(10.07, 1);
    expect(score).toBe(10 * Math.round(damage));
  });

  test("a fall hurts by the body's own mass, and resting weight does not", () => {
    const state = stateOf("Red", pig(3, -3.015, "BasicBig"), block("RectFat", "stone", 3, -2.315));
    const miss = { angle: 150, pull: 1 };
    expect(simulator.shoot(state, miss).pieces[0].life).toBe(80);
    const raised = { ...state, pieces: [{ ...state.pieces[0], y: -0.015 }] };
    const expected = 5.61 * Math.sqrt(2 * 4.7088 * 3) * 0.702 - 1;
    expect(Math.abs(80 - simulator.shoot(raised, miss).pieces[0].life - expected)).toBeLessThan(1);
  });

  test("TNT sets off TNT, and a blast weakens with distance through any wall", () => {
    const state = stateOf(
      "Red",
      tnt(0),
      tnt(2),
      pig(4, -3.015, "BasicBig"),
      platform(3, -2, 0.3, 3),
    );
    const { frames } = watch(state, aim(state, state.pieces[0]).low);
    const { blasts, pieces } = frames.find((frame) => frame.blasts.length > 0);
    expect(blasts).toHaveLength(2);
    expect(pieces[0].life).toBeCloseTo(80 - 100 * (1 - Math.hypot(2, 0.155) / 2.5), 0);
  });

  test("what goes over the side dies and scores", () => {
    const state = stateOf("Red", pig(19), block("RectFat", "wood", -19, -3.285));
    expect(simulator.shoot(state, { angle: 45, pull: 0.5 })).toMatchObject({
      score: 5500,
      status: "won",
    });
  });
});

describe("a tap", () => {
  const SHOT = { angle: 45, pull: 1, tap: 1 };
  const FREE = { x: 7.071, y: 7.071 - 4.7088 * 1.01 };
  const framesOf = (bird, shot = SHOT, ...objects) =>
    watch(stateOf(bird, FAR_PIG, ...objects), shot).frames;

  test("does nothing to red", () => {
    expect(framesOf("Red")).toEqual(framesOf("Red", { ...SHOT, tap: null }));
  });

  test("splits blue in three, turned 15°, 5° and −5°", () => {
    const frames = framesOf("Blue");
    expect(frames[51].projectiles).toHaveLength(3);
    [15, 5, -5].forEach((turn, i) => {
      expect(Math.abs(headingOf(velocityAt(frames, 51, i)) - headingOf(FREE) - turn)).toBeLessThan(
        1,
      );
    });
  });

  test("speeds yellow by an impulse of 4", () => {
    expect(speedOf(velocityAt(framesOf("Yellow"), 50)) - speedOf(FREE)).toBeCloseTo(4 / 0.483, 1);
  });

  test("lifts white, whose egg falls straight down and explodes", () => {
    const frames = framesOf("White");
    expect(velocityAt(frames, 50).y - FREE.y).toBeCloseTo(10 / 0.849, 1);
    const [blast] = frames.flatMap(({ blasts }) => blasts);
    expect(blast).toEqual({
      x: expect.closeTo(birdAt(SHOT, 1).x, 1),
      y: expect.closeTo(-3.2, 0),
      radius: 2,
    });
  });

  test("explodes black, which otherwise waits 0.6 s after its first hit", () => {
    const blastStep = (frames) => frames.findIndex(({ blasts }) => blasts.length > 0);
    expect(blastStep(framesOf("Black"))).toBe(51);
    const landing = [...Array(400).keys()].find((i) => birdAt(SHOT, 0.02 * i).y < -3.3);
    expect(
      Math.abs(blastStep(framesOf("Black", { ...SHOT, tap: null })) - landing - 30),
    ).toBeLessThanOrEqual(2);
  });

  test("is held until the bird is 2 from its rest point, and is lost after a hit", () => {
    const split = ({ projectiles }) => projectiles.length === 3;
    expect(framesOf("Blue", { ...SHOT, tap: 0 }).findIndex(split)).toBe(17);
    expect(framesOf("Blue", SHOT, platform(-5, 0, 0.5, 7)).some(split)).toBe(false);
  });
});

describe("a level", () => {
  test("is won with a bonus for each unused bird, and lost with the last", () => {
    const state = stateOf("Red Red Red", pig(0));
    const [hit, miss] = [aim(state, state.pieces[0]).low, { angle: 150, pull: 1 }];
    const play = (...shots) => shots.reduce((before, shot) => simulator.shoot(before, shot), state);
    const outcome = (last) => [last.status, last.score, starsOf(last)];
    expect(state.stars).toEqual({ two: 10_000, three: 15_000 });
    expect(outcome(play(hit))).toEqual(["won", 25_000, 3]);
    expect(outcome(play(miss, miss, hit))).toEqual(["won", 5000, 1]);
    expect(outcome(play(miss, miss, miss))).toEqual(["lost", 0, 0]);
    expect(() => play(hit, hit)).toThrow("the level is already won");
    expect(() => simulator.start("<Level>")).toThrow("a level comes from Level.parse");
    expect(() => simulator.shoot(PLACE, hit)).toThrow("a state is needed");
    expect(() => play({ angle: 1, pull: 2 })).toThrow("pull must be a number from 0 to 1");
  });

  test("stands within the tolerances, or names what moves", () => {
    const level = Level.parse(xml("Red", pig(0), block("RectFat", "wood", 3, -2.785)));
    expect(simulator.check(level)).toMatchObject({
      stable: false,
      unsteady: [{ type: "RectFat", destroyed: false, moved: expect.closeTo(0.5, 2) }],
    });
    expect(simulator.check(level, { distance: 0.6 }).stable).toBe(true);
  });

  test("gives the same state whatever was shot before, and from a saved copy", () => {
    const [state, shot] = [bundled(8), { angle: 21, pull: 1, tap: 1 }];
    const copy = JSON.parse(JSON.stringify(state));
    const first = simulator.shoot(state, shot);
    expect(first.score).toBeGreaterThan(0);
    // More than the 128 worlds that Box2D has room for.
    const small = bundled(1);
    for (let angle = 0; angle < 130; angle++) simulator.shoot(small, { angle, pull: 1 });
    expect(simulator.shoot(copy, shot)).toEqual(first);
    expect(state).toEqual(copy);
  });
});

test("the 21 bundled levels stand, and use every bird, block, material and pig", () => {
  const levels = bundledLevels().map(({ level }) => level);
  expect(levels).toHaveLength(21);
  expect(levels.filter((level) => level.stars || !simulator.check(level).stable)).toEqual([]);
  const used = levels.flatMap(({ birds, pieces }) => [...birds, ...pieces.flatMap(Object.values)]);
  const all = Object.keys({ ...BIRDS, ...BLOCKS, ...MATERIALS, ...PIGS, TNT: true });
  expect(all.filter((name) => !used.includes(name))).toEqual([]);
});
