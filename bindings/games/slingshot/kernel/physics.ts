// Box2D behind plain data. What its bindings return lives in WASM memory, and is freed here.

import createBox2d from "#build/box2d";
import wasm from "#build/wasm/box2d";
import { bytesOf } from "../../../core/wasm.js";

type Library = Awaited<ReturnType<typeof createBox2d>>;
type Box2d = Library & {
  HEAPU8: Uint8Array;
  _malloc(size: number): number;
  _free(at: number): void;
};
type BodyId = ReturnType<Library["b2CreateBody"]>;
type Polygon = ReturnType<Library["b2MakePolygon"]>;

export interface Vector {
  x: number;
  y: number;
}

export interface Pose extends Vector {
  /** In degrees, anticlockwise. */
  rotation: number;
}

/** At most 8 corners, anticlockwise, grown outwards by `radius`. With no corners it is a circle. */
export interface Outline {
  corners: readonly (readonly [number, number])[];
  radius: number;
}

export interface BodyKind {
  outline: Outline;
  /** 0 for a body that cannot move. */
  mass: number;
  friction: number;
  bounce: number;
  gravityScale: number;
  angularDrag: number;
  /** Projectiles pass through each other, and through nothing else however fast they are. */
  projectile?: boolean;
}

export interface Body<Owner> {
  readonly owner: Owner;
  /** As it was before the last step, which is how fast it came into any new contact. */
  readonly velocity: Vector;
  readonly id: BodyId;
  /** For a body that moves, a copy of the id in WASM memory, for calls that skip the bindings. */
  readonly address: number;
}

export const STEP_SECONDS = 0.02;
export const GRAVITY = 9.81;
/** With fewer at this step, Box2D softens its contacts, and slender towers buckle under stone. */
export const SUBSTEPS = 5;
const RADIANS = Math.PI / 180;

/** scripts/build/box2d.js gives each binding a form over pointers, several times cheaper to call. */
const raw = (binding: unknown): ((...values: number[]) => number) =>
  (binding as { raw: (...values: number[]) => number }).raw;
const addressOf = (handle: unknown): number => (handle as { $$: { ptr: number } }).$$.ptr;

interface ShapeOfKind {
  /** None for a circle. */
  polygon?: Polygon;
  density: number;
}

/** The library, with the definitions that every world fills in and reuses. */
export class Physics {
  readonly bodyDef: ReturnType<Library["b2DefaultBodyDef"]>;
  readonly shapeDef: ReturnType<Library["b2DefaultShapeDef"]>;
  readonly vector: InstanceType<Library["b2Vec2"]>;
  readonly circle: InstanceType<Library["b2Circle"]>;
  /** For the kinds that move, of which a game has a few dozen. */
  readonly #shapes = new Map<BodyKind, ShapeOfKind>();
  #bytes: Uint8Array | undefined;
  #memory: DataView = new DataView(new ArrayBuffer(0));

  constructor(readonly box2d: Box2d) {
    this.bodyDef = box2d.b2DefaultBodyDef();
    this.shapeDef = box2d.b2DefaultShapeDef();
    this.shapeDef.enableContactEvents = true;
    this.vector = new box2d.b2Vec2(0, 0);
    this.circle = new box2d.b2Circle();
  }

  /** Growing the memory replaces its buffer. */
  get memory(): DataView {
    const bytes = this.box2d.HEAPU8;
    if (bytes !== this.#bytes) [this.#bytes, this.#memory] = [bytes, new DataView(bytes.buffer)];
    return this.#memory;
  }

  /** The corners are a hull already, so they are written as one. */
  #polygon({ corners, radius }: Outline): Polygon {
    const hull = new this.box2d.b2Hull();
    const [at, { memory }] = [addressOf(hull), this];
    corners.flat().forEach((value, i) => memory.setFloat32(at + 4 * i, value, true));
    memory.setInt32(at + 8 * 8, corners.length, true);
    const polygon = this.box2d.b2MakePolygon(hull, radius);
    hull.delete();
    return polygon;
  }

  /** The caller deletes the polygon of a kind that cannot move, since each has its own. */
  shapeOf(kind: BodyKind): ShapeOfKind {
    const known = this.#shapes.get(kind);
    if (known) return known;
    const polygon = kind.outline.corners.length > 0 ? this.#polygon(kind.outline) : undefined;
    const shape = {
      polygon,
      density: kind.mass && kind.mass / this.#areaOf(kind.outline, polygon),
    };
    if (kind.mass > 0) this.#shapes.set(kind, shape);
    return shape;
  }

  /** Box2D overrates a rounded polygon's area, so the density comes from its own reckoning. */
  #areaOf({ radius }: Outline, polygon?: Polygon): number {
    if (!polygon) return Math.PI * radius ** 2;
    const unit = this.box2d.b2ComputePolygonMass(polygon, 1);
    const { mass } = unit;
    unit.delete();
    return mass;
  }
}

let loading: Promise<Physics> | undefined;

export function loadPhysics(): Promise<Physics> {
  loading ??= WebAssembly.compile(bytesOf(wasm)).then(async (compiled) => {
    const instantiateWasm = (imports: WebAssembly.Imports, done: (made: object) => void): void =>
      done(new WebAssembly.Instance(compiled, imports));
    return new Physics((await createBox2d({ instantiateWasm })) as Box2d);
  });
  return loading;
}

/** After a trap, Box2D's memory may hold anything. The next `loadPhysics` gives a new instance. */
export function discardPhysics(): void {
  loading = undefined;
}

/** Box2D has room for 128 worlds: `destroy` each. */
export class World<Owner> {
  readonly #box2d: Box2d;
  readonly #id;
  /** A copy of the id in WASM memory. */
  readonly #address: number;
  readonly #bodies = new Map<number, Body<Owner>>();
  readonly #moving = new Set<Body<Owner>>();

  constructor(private readonly physics: Physics) {
    const box2d = (this.#box2d = physics.box2d);
    const definition = box2d.b2DefaultWorldDef();
    definition.gravity.y = -GRAVITY;
    this.#id = box2d.b2CreateWorld(definition);
    definition.delete();
    this.#address = box2d._malloc(4);
    physics.memory.setUint32(this.#address, this.#id.index1 | (this.#id.generation << 16), true);
  }

  add(owner: Owner, kind: BodyKind, pose: Pose, velocity: Vector = { x: 0, y: 0 }): Body<Owner> {
    const box2d = this.#box2d;
    const { bodyDef, shapeDef, circle } = this.physics;
    bodyDef.type = kind.mass > 0 ? box2d.b2BodyType.b2_dynamicBody : box2d.b2BodyType.b2_staticBody;
    Object.assign(bodyDef.position, { x: pose.x, y: pose.y });
    const turn = pose.rotation * RADIANS;
    Object.assign(bodyDef.rotation, { c: Math.cos(turn), s: Math.sin(turn) });
    Object.assign(bodyDef.linearVelocity, { x: velocity.x, y: velocity.y });
    bodyDef.gravityScale = kind.gravityScale;
    bodyDef.angularDamping = kind.angularDrag;
    bodyDef.isBullet = kind.projectile ?? false;
    const id = box2d.b2CreateBody(this.#id, bodyDef);

    Object.assign(shapeDef.material, { friction: kind.friction, restitution: kind.bounce });
    shapeDef.filter.groupIndex = kind.projectile ? -1 : 0;
    const { polygon, density } = this.physics.shapeOf(kind);
    shapeDef.density = density;
    circle.radius = kind.outline.radius;
    const shape = polygon
      ? box2d.b2CreatePolygonShape(id, shapeDef, polygon)
      : box2d.b2CreateCircleShape(id, shapeDef, circle);
    if (kind.mass === 0) polygon?.delete();

    const address = kind.mass > 0 ? box2d._malloc(8) : 0;
    if (address) {
      this.physics.memory.setInt32(address, id.index1, true);
      this.physics.memory.setUint32(address + 4, id.world0 | (id.generation << 16), true);
    }
    const body = { owner, velocity: { ...velocity }, id, address };
    this.#bodies.set(shape.index1, body);
    if (kind.mass > 0) this.#moving.add(body);
    return body;
  }

  remove(body: Body<Owner>): void {
    if (!this.#moving.delete(body)) return;
    this.#box2d.b2DestroyBody(body.id);
    this.#box2d._free(body.address);
  }

  pose({ address }: Body<Owner>): Pose {
    const at = raw(this.#box2d.b2Body_GetTransform)(address);
    const [x, y, cos, sin] = [0, 4, 8, 12].map((i) => this.physics.memory.getFloat32(at + i, true));
    this.#box2d._free(at);
    // In 32 bits, so that runtimes whose atan2 differs in the last place still agree.
    return { x, y, rotation: Math.fround(Math.atan2(sin, cos) / RADIANS) };
  }

  /** Brings `body.velocity` up to the present. */
  measure({ address, velocity }: Body<Owner>): Vector {
    const at = raw(this.#box2d.b2Body_GetLinearVelocity)(address);
    const { memory } = this.physics;
    velocity.x = memory.getFloat32(at, true);
    velocity.y = memory.getFloat32(at + 4, true);
    this.#box2d._free(at);
    return velocity;
  }

  push({ id }: Body<Owner>, { x, y }: Vector): void {
    const impulse = Object.assign(this.physics.vector, { x, y });
    this.#box2d.b2Body_ApplyLinearImpulseToCenter(id, impulse, true);
  }

  get atRest(): boolean {
    return raw(this.#box2d.b2World_GetAwakeBodyCount)(this.#address) === 0;
  }

  /** Returns the pairs that began to touch. */
  step(): [Body<Owner>, Body<Owner>][] {
    for (const body of this.#moving) this.measure(body);
    const box2d = this.#box2d;
    raw(box2d.b2World_Step)(this.#address, STEP_SECONDS, SUBSTEPS);
    // The events are three pointers, and then the count of those that began.
    const events = raw(box2d.b2World_GetContactEvents)(this.#address);
    const count = this.physics.memory.getInt32(events + 12, true);
    const pairs: [Body<Owner>, Body<Owner>][] = [];
    for (let i = 0; i < count; i++) {
      // An event is the ids of two shapes, of eight bytes each and starting with the index.
      const at = raw(box2d.b2ContactEvents.prototype.GetBeginEvent)(events, i);
      const bodyAt = (offset: number): Body<Owner> =>
        this.#bodies.get(this.physics.memory.getInt32(at + offset, true))!;
      pairs.push([bodyAt(0), bodyAt(8)]);
      box2d._free(at);
    }
    box2d._free(events);
    return pairs;
  }

  destroy(): void {
    this.#box2d.b2DestroyWorld(this.#id);
    this.#box2d._free(this.#address);
    for (const body of this.#moving) this.#box2d._free(body.address);
    this.#moving.clear();
  }
}
