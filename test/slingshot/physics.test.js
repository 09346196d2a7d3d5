// Our Box2D is patched and is called through raw pointers. The published one must agree with it.

import fc from "fast-check";
import { expect, test } from "vitest";
import { addBare, bareWorld, published as box2d } from "../../bench/peers/bare-box2d.ts";
import { STEP_SECONDS, SUBSTEPS, World } from "../../bindings/games/slingshot/kernel/physics.ts";
import { randomStream } from "../../bindings/core/random.ts";
import {
  BIRDS,
  BLOCKS,
  box,
  EGG,
  fixedKind,
  kindOf,
  PIGS,
} from "../../bindings/games/slingshot/rules/catalogue.ts";
import { stream } from "../support/random.js";
import { bundled, physics } from "./support.js";

const TYPES = ["RectBig", "Triangle", "TriangleHole", "Circle", "BasicBig", "TNT"];

test.each(TYPES)(
  "a thrown %s has the poses, velocities and contacts of the plain library",
  (type) => {
    const bodies = [
      [fixedKind(box(40, 2)), { x: 0, y: -1, rotation: 0 }],
      [kindOf({ type }, "classic"), { x: 0, y: 1.5, rotation: 20 }, { x: 1, y: -3 }],
      [BIRDS.BirdRed, { x: -3, y: 1, rotation: 0 }, { x: 9, y: -1 }],
    ];
    const [ours, plain] = [new World(physics), bareWorld(box2d)];
    const pairs = bodies.map((body, i) => [ours.add(i, ...body), addBare(box2d, plain, ...body)]);
    for (const [, id] of pairs) box2d.b2Body_EnableContactEvents(id, true);
    const ownerOf = (shape) =>
      pairs.findIndex(([, id]) => id.index1 === box2d.b2Shape_GetBody(shape).index1);
    let contacts = 0;
    for (let step = 0; step < 40; step++) {
      const began = ours.step().map((pair) => pair.map(({ owner }) => owner));
      box2d.b2World_Step(plain, STEP_SECONDS, SUBSTEPS);
      const events = box2d.b2World_GetContactEvents(plain);
      const expected = Array.from({ length: events.beginCount }, (_, i) => events.GetBeginEvent(i));
      expect(began).toEqual(
        expected.map(({ shapeIdA, shapeIdB }) => [shapeIdA, shapeIdB].map(ownerOf)),
      );
      contacts += began.length;
      for (const [body, id] of pairs.slice(1)) {
        const near = ({ x, y }) => ({ x: expect.closeTo(x, 2), y: expect.closeTo(y, 2) });
        const { c, s } = box2d.b2Body_GetRotation(id);
        expect(ours.pose(body)).toEqual({
          ...near(box2d.b2Body_GetPosition(id)),
          rotation: expect.closeTo((Math.atan2(s, c) * 180) / Math.PI, 0),
        });
        expect(ours.measure(body)).toEqual(near(box2d.b2Body_GetLinearVelocity(id)));
      }
    }
    expect(contacts).toBeGreaterThan(1);
    ours.destroy();
    box2d.b2DestroyWorld(plain);
  },
);

test("every body has the mass that the rules give it", () => {
  const world = new World(physics);
  const pieces = Object.keys({ ...BLOCKS, ...PIGS }).map((type) => kindOf({ type }, "classic"));
  for (const kind of [...pieces, ...Object.values(BIRDS), EGG]) {
    const body = world.add(0, kind, { x: 0, y: 0, rotation: 0 });
    world.push(body, { x: 1, y: 0 });
    expect(world.measure(body).x * kind.mass).toBeCloseTo(1, 4);
  }
  world.destroy();
});

test("poses are still read after the memory has grown", () => {
  const before = bundled(2);
  const { length } = physics.box2d.HEAPU8;
  physics.box2d._free(physics.box2d._malloc(length));
  expect(physics.box2d.HEAPU8.length).toBeGreaterThan(length);
  expect(bundled(2)).toEqual(before);
});

test("the agents' random streams are those of the definition", () => {
  const property = fc.property(fc.maxSafeNat(), fc.nat(1e9), fc.nat(1), (...key) => {
    const draws = (next) => Array.from({ length: 50 }, next);
    expect(draws(randomStream(...key))).toEqual(draws(stream(...key)));
  });
  fc.assert(property);
});
