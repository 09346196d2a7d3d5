// A shot as box2d3-wasm's own documentation would have it: a new world, and a fixed number of
// steps. It deals no damage and reads nothing back.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type createBox2d from "box2d3-wasm";
import {
  type BodyKind,
  GRAVITY,
  type Pose,
  STEP_SECONDS,
} from "../../bindings/games/slingshot/kernel/physics.js";
import { flight } from "../../bindings/games/slingshot/rules/aim.js";
import {
  BIRDS,
  box,
  fixedKind,
  GROUND,
  kindOf,
} from "../../bindings/games/slingshot/rules/catalogue.js";
import { platformOutline } from "../../bindings/games/slingshot/rules/catalogue.js";
import type { Shot, State } from "../../bindings/games/slingshot/types.js";

// The package does not export its plain build.
const PLAIN = resolve("node_modules/box2d3-wasm/build/dist/es/compat/Box2D.compat.mjs");
const create: typeof createBox2d = (await import(pathToFileURL(PLAIN).href)).default;
export const published = await create();

type Library = typeof published;

type WorldId = ReturnType<Library["b2CreateWorld"]>;
type BodyId = ReturnType<Library["b2CreateBody"]>;

export function bareWorld(box2d: Library): WorldId {
  const definition = box2d.b2DefaultWorldDef();
  definition.gravity.y = -GRAVITY;
  const world = box2d.b2CreateWorld(definition);
  definition.delete();
  return world;
}

export function addBare(
  box2d: Library,
  world: WorldId,
  kind: BodyKind,
  pose: Pose,
  velocity = { x: 0, y: 0 },
): BodyId {
  const body = box2d.b2DefaultBodyDef();
  if (kind.mass > 0) body.type = box2d.b2BodyType.b2_dynamicBody;
  const turn = (pose.rotation * Math.PI) / 180;
  body.position.Set(pose.x, pose.y);
  Object.assign(body.rotation, { c: Math.cos(turn), s: Math.sin(turn) });
  body.linearVelocity.Set(velocity.x, velocity.y);
  body.gravityScale = kind.gravityScale;
  body.angularDamping = kind.angularDrag;
  body.isBullet = kind.projectile ?? false;
  const id = box2d.b2CreateBody(world, body);

  const { corners, radius } = kind.outline;
  const shape = box2d.b2DefaultShapeDef();
  Object.assign(shape.material, { friction: kind.friction, restitution: kind.bounce });
  if (corners.length > 0) {
    const points = corners.map(([x, y]) => new box2d.b2Vec2(x, y));
    const hull = box2d.b2ComputeHull(points);
    const polygon = box2d.b2MakePolygon(hull, radius);
    const unit = box2d.b2ComputePolygonMass(polygon, 1);
    shape.density = kind.mass / unit.mass;
    box2d.b2CreatePolygonShape(id, shape, polygon);
    for (const made of [...points, hull, polygon, unit]) made.delete();
  } else {
    const circle = Object.assign(new box2d.b2Circle(), { radius });
    shape.density = kind.mass / (Math.PI * radius ** 2);
    box2d.b2CreateCircleShape(id, shape, circle);
    circle.delete();
  }
  body.delete();
  shape.delete();
  return id;
}

export function bareShot(
  box2d: Library,
  state: State,
  shot: Shot,
  steps: number,
  substeps: number,
): void {
  const world = bareWorld(box2d);
  addBare(box2d, world, fixedKind(box(80, 20)), { x: 0, y: GROUND - 10, rotation: 0 });
  for (const platform of state.platforms) {
    addBare(box2d, world, fixedKind(platformOutline(platform)), platform);
  }
  for (const piece of state.pieces) addBare(box2d, world, kindOf(piece, state.sizes), piece);
  const { x, y, velocity } = flight(state, shot)(0);
  addBare(box2d, world, BIRDS[state.birds[0]], { x, y, rotation: 0 }, velocity);
  for (let i = 0; i < steps; i++) box2d.b2World_Step(world, STEP_SECONDS, substeps);
  box2d.b2DestroyWorld(world);
}
