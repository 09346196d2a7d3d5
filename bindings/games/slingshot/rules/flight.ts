// One shot, step by step. Until the bird is tapped or nears something it follows its parabola and
// nothing else moves, so no world is built.

import { type Body, type Physics, STEP_SECONDS } from "../kernel/physics.js";
import { flight, restPoint } from "./aim.js";
import { Arena, type Projectile } from "./arena.js";
import { allBounds, BIRDS, BLASTS, type Bounds, EGG, GROUND, isPig } from "./catalogue.js";
import { IMPULSES, POINTS, SIDE_PER_WIDTH, TAP_DISTANCE } from "./catalogue.js";
import type { Bird, LivePiece, Point, Pose, Shot, State } from "../types.js";

const MAX_STEPS = 20 / STEP_SECONDS;
export const FUSE_STEPS = 0.6 / STEP_SECONDS;
/** The distance of several steps' flight, during which the new world's stacks settle under their weight. */
const NEAR = 1;
/** Once everything is this slow, a pig rarely dies. */
const QUIET = { piece: 0.3, projectile: 0.7 };
/** The cosine and sine of +15°, +5° and −5°. */
export const BLUE_TURNS = [
  [0.9659258, 0.258819],
  [0.9961947, 0.0871557],
  [0.9961947, -0.0871557],
];

/** What is drawn at one moment. */
export interface Frame {
  pieces: LivePiece[];
  projectiles: (Pose & Pick<Projectile, "id" | "type">)[];
  blasts: (Point & { radius: number })[];
  score: number;
}

function canUseAbility(arena: Arena, bird: Body<Projectile>): boolean {
  const { type, struckAt } = bird.owner;
  return arena.projectiles.has(bird) && (struckAt === undefined || type === "BirdBlack");
}

export class ShotInFlight {
  steps = 0;
  over = false;
  /** The time of the tap, once there is one. Set it to tap a bird that is in the air. */
  tap: number | null;
  readonly #bird: Bird;
  readonly #flight: (seconds: number) => Point & { velocity: Point };
  readonly #obstacles: Bounds[];
  #arena: Arena | undefined;
  /** The bird, for as long as it can be tapped. */
  #untapped: Body<Projectile> | undefined;
  #launched = 0;
  #quietSteps = 0;

  constructor(
    private readonly physics: Physics,
    private readonly state: State,
    shot: Shot,
  ) {
    this.#bird = state.birds[0];
    this.tap = shot.tap ?? null;
    this.#flight = flight(state, shot);
    this.#obstacles = allBounds(state);
  }

  get seconds(): number {
    return this.steps * STEP_SECONDS;
  }

  /** Whether a tap could still have an effect. */
  get tappable(): boolean {
    if (this.#bird === "BirdRed" || this.tap !== null) return false;
    return !this.#arena || (!!this.#untapped && canUseAbility(this.#arena, this.#untapped));
  }

  /** For how many steps everything has been too slow to do harm, with nothing about to explode. */
  get quietSteps(): number {
    return this.#quietSteps;
  }

  get #tapIsDue(): boolean {
    return this.#bird !== "BirdRed" && this.tap !== null && this.seconds >= this.tap - 1e-9;
  }

  step(): void {
    if (!this.#arena) this.#fly();
    if (this.#arena) this.#simulate(this.#arena);
    this.over ||= ++this.steps >= MAX_STEPS;
  }

  #fly(): void {
    const { x, y, velocity } = this.#flight(this.seconds);
    const isNear = ({ left, right, bottom, top }: Bounds): boolean =>
      x > left - NEAR && x < right + NEAR && y > bottom - NEAR && y < top + NEAR;
    const landing = y < GROUND + NEAR && velocity.y <= 0;
    const leaving = Math.abs(x) > SIDE_PER_WIDTH * this.state.width && x * velocity.x > 0;
    if (landing || leaving || this.#tapIsDue || this.#obstacles.some(isNear)) {
      this.#arena = new Arena(this.physics, this.state);
      this.#untapped = this.#launch(this.#bird, { x, y }, velocity);
    }
  }

  #launch(type: Projectile["type"], { x, y }: Point, velocity: Point): Body<Projectile> {
    const projectile = { id: -++this.#launched, type, kind: type === "Egg" ? EGG : BIRDS[type] };
    return this.#arena!.launch(projectile, { x, y, rotation: 0 }, velocity);
  }

  #simulate(arena: Arena): void {
    arena.blasts = [];
    if (this.#untapped && this.#tapIsDue) this.#useAbility(arena, this.#untapped);
    arena.step();
    let fuseBurns = false;
    for (const body of arena.projectiles) {
      const { type, struckAt } = body.owner;
      if (struckAt === undefined || (type !== "Egg" && type !== "BirdBlack")) continue;
      if (type === "Egg" || arena.steps >= struckAt + FUSE_STEPS) this.#detonate(arena, body, type);
      else fuseBurns = true;
    }
    this.#quietSteps = !fuseBurns && arena.isSlowerThan(QUIET) ? this.#quietSteps + 1 : 0;
    if (fuseBurns || !arena.world.atRest) return;
    // Spent birds are removed, and whatever leant on them gets time to fall.
    for (const body of arena.projectiles) arena.withdraw(body);
    this.over = arena.world.atRest;
  }

  #detonate(arena: Arena, body: Body<Projectile>, type: "Egg" | "BirdBlack"): void {
    const centre = arena.world.pose(body);
    arena.withdraw(body);
    arena.explode(centre, BLASTS[type]);
  }

  /** A tap that comes too soon after release takes effect as soon as it may. */
  #useAbility(arena: Arena, bird: Body<Projectile>): void {
    if (!canUseAbility(arena, bird)) return;
    const { type } = bird.owner;
    const [place, rest] = [arena.world.pose(bird), restPoint(this.state)];
    if ((place.x - rest.x) ** 2 + (place.y - rest.y) ** 2 < TAP_DISTANCE ** 2) return;
    this.#untapped = undefined;
    const { x, y } = arena.world.measure(bird);
    if (type === "BirdBlue") {
      arena.withdraw(bird);
      for (const [cos, sin] of BLUE_TURNS) {
        this.#launch(type, place, { x: x * cos - y * sin, y: x * sin + y * cos });
      }
    } else if (type === "BirdYellow") {
      const scale = IMPULSES.dash / (Math.sqrt(x * x + y * y) || 1);
      arena.world.push(bird, { x: scale * x, y: scale * y });
    } else if (type === "BirdWhite") {
      arena.world.push(bird, { x: 0, y: IMPULSES.lift });
      this.#launch("Egg", place, { x: 0, y: -IMPULSES.egg / EGG.mass });
    } else if (type === "BirdBlack") {
      this.#detonate(arena, bird, type);
    }
  }

  frame(): Frame {
    const arena = this.#arena;
    if (!arena) {
      const { x, y } = this.#flight(this.seconds);
      const bird = { id: -1, type: this.#bird, x, y, rotation: 0 };
      return {
        pieces: this.state.pieces,
        projectiles: [bird],
        blasts: [],
        score: this.state.score,
      };
    }
    const projectiles = [...arena.projectiles].map((body) => ({
      id: body.owner.id,
      type: body.owner.type,
      ...arena.world.pose(body),
    }));
    return { pieces: arena.pieces, projectiles, blasts: arena.blasts, score: arena.score };
  }

  /** Frees the world, and returns the state that it was left in. */
  end(): State {
    const { pieces, score } = this.frame();
    this.#arena?.world.destroy();
    this.#arena = undefined;
    const birds = this.state.birds.slice(1);
    if (pieces.some(isPig)) {
      return { ...this.state, pieces, birds, score, status: birds.length > 0 ? "playing" : "lost" };
    }
    const bonus = POINTS.unusedBird * birds.length;
    return { ...this.state, pieces, birds, score: score + bonus, status: "won" };
  }
}
