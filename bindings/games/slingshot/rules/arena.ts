// A state in a physics world: its bodies, and the damage that they do to each other.

import { type Body, type Physics, World } from "../kernel/physics.js";
import { type Blast, BLASTS, boundsOf, fixedKind, groundOf, kindOf } from "./catalogue.js";
import { FORCE, type PieceKind, platformOutline, type ProjectileKind } from "./catalogue.js";
import { SIDE_PER_WIDTH } from "./catalogue.js";
import type { Bird, LivePiece, Point, Pose, State } from "../types.js";

export interface Target {
  piece: LivePiece;
  kind: PieceKind;
}

export interface Projectile {
  /** Below zero, apart from the ids of pieces. */
  id: number;
  type: Bird | "Egg";
  kind: ProjectileKind;
  /** The step of its first collision. */
  struckAt?: number;
}

/** The ground and platforms have no owner. */
type Owner = Target | Projectile | undefined;

/** Pieces leave over the sides slowly, so it is enough to look now and then. */
export const STEPS_PER_BOUNDS_CHECK = 10;

const isTarget = (body: Body<Owner>): body is Body<Target> => !!body.owner && "piece" in body.owner;
const isProjectile = (body: Body<Owner>): body is Body<Projectile> =>
  !!body.owner && "type" in body.owner;

export class Arena {
  readonly world: World<Owner>;
  readonly targets = new Set<Body<Target>>();
  readonly projectiles = new Set<Body<Projectile>>();
  /** The explosions since a caller last emptied this. */
  blasts: (Point & { radius: number })[] = [];
  score: number;
  steps = 0;
  readonly #side: number;

  constructor(physics: Physics, state: State) {
    const world = (this.world = new World<Owner>(physics));
    this.score = state.score;
    this.#side = SIDE_PER_WIDTH * state.width;
    world.add(undefined, ...groundOf(state.width));
    for (const platform of state.platforms) {
      world.add(undefined, fixedKind(platformOutline(platform)), platform);
    }
    for (const piece of state.pieces) {
      const target = { piece: { ...piece }, kind: kindOf(piece, state.sizes) };
      this.targets.add(world.add(target, target.kind, piece) as Body<Target>);
    }
  }

  get pieces(): LivePiece[] {
    return [...this.targets].map((body) => ({ ...body.owner.piece, ...this.world.pose(body) }));
  }

  /** Whether no piece and no projectile was faster than these before the last step. */
  isSlowerThan(limits: { piece: number; projectile: number }): boolean {
    const allBelow = (bodies: Set<Body<Owner>>, limit: number): boolean => {
      for (const {
        velocity: { x, y },
      } of bodies)
        if (x * x + y * y > limit * limit) return false;
      return true;
    };
    return allBelow(this.projectiles, limits.projectile) && allBelow(this.targets, limits.piece);
  }

  launch(projectile: Projectile, pose: Pose, velocity: Point): Body<Projectile> {
    const body = this.world.add(projectile, projectile.kind, pose, velocity) as Body<Projectile>;
    this.projectiles.add(body);
    return body;
  }

  withdraw(body: Body<Projectile>): void {
    this.projectiles.delete(body);
    this.world.remove(body);
  }

  step(): void {
    this.steps++;
    for (const [a, b] of this.world.step()) {
      this.#strike(a, b);
      this.#strike(b, a);
    }
    if (this.steps % STEPS_PER_BOUNDS_CHECK === 0) this.#removeOutOfBounds();
    this.#removeDestroyed();
  }

  /** Damage comes once, from the speed at which two bodies begin to touch. */
  #strike(body: Body<Owner>, other: Body<Owner>): void {
    if (isProjectile(body)) body.owner.struckAt ??= this.steps;
    if (!isTarget(body)) return;
    const { piece, kind } = body.owner;
    const [x, y] = [body.velocity.x - other.velocity.x, body.velocity.y - other.velocity.y];
    const speed = Math.sqrt(x * x + y * y);
    const along = ({ velocity }: Body<Owner>): number => Math.abs(velocity.x * x + velocity.y * y);
    const attacker = other.owner && along(other) > along(body) ? other.owner : body.owner;
    const bird = isProjectile(other) && other.owner.type !== "Egg" ? other.owner.kind : undefined;
    const force =
      bird && piece.material
        ? FORCE.birdOnBlock * bird.mass * bird.multipliers[piece.material]
        : FORCE.other * attacker.kind.mass;
    const damage = Math.max(0, force * speed - kind.defence);
    piece.life -= damage;
    const points = 10 * Math.round(damage);
    if (bird && points > 10 && piece.life > damage) this.score += points;
  }

  #removeOutOfBounds(): void {
    for (const body of this.targets) {
      if (body.velocity.x === 0 && body.velocity.y === 0 && this.steps > STEPS_PER_BOUNDS_CHECK)
        continue;
      const pose = this.world.pose(body);
      if (Math.abs(pose.x) < this.#side) continue;
      const { left, right } = boundsOf(body.owner.kind.outline, pose);
      if (left > this.#side || right < -this.#side) body.owner.piece.life = 0;
    }
    for (const body of this.projectiles) {
      const { x } = this.world.pose(body);
      // A slingshot may itself stand beyond the side, so only a bird heading out is gone.
      if (Math.abs(x) > this.#side && x * body.velocity.x > 0) this.withdraw(body);
    }
  }

  #removeDestroyed(): void {
    const lit: Point[] = [];
    for (const body of this.targets) {
      const { piece, kind } = body.owner;
      if (piece.life > 0) continue;
      const centre = this.world.pose(body);
      this.score += kind.points;
      this.targets.delete(body);
      this.world.remove(body);
      if (piece.type === "TNT") lit.push(centre);
    }
    for (const centre of lit) this.explode(centre, BLASTS.TNT);
  }

  /** Nothing shields from a blast, and no defence counts against it. */
  explode(centre: Point, { radius, impulse, damage }: Blast): void {
    this.blasts.push({ x: centre.x, y: centre.y, radius });
    for (const body of this.targets) {
      const pose = this.world.pose(body);
      const [x, y] = [pose.x - centre.x, pose.y - centre.y];
      const distance = Math.sqrt(x * x + y * y);
      const share = 1 - distance / radius;
      if (share <= 0) continue;
      body.owner.piece.life -= share * damage;
      const push = distance > 0 ? (share * impulse) / distance : 0;
      this.world.push(body, { x: push * x, y: push * y });
    }
    this.#removeDestroyed();
  }
}
