// A state as still geometry, and where a ball on a parabola first touches it. No physics is loaded.

import type { BodyKind } from "../kernel/physics.js";
import { type Bounds, boundsOf, fixedKind, groundOf, kindOf } from "../rules/catalogue.js";
import { platformOutline, SIDE_PER_WIDTH } from "../rules/catalogue.js";
import type { Hit, LivePiece, Point, Pose, State } from "../types.js";

export interface Obstacle extends Bounds {
  what: Hit["what"];
  piece?: LivePiece;
  kind: BodyKind;
  corners: Point[];
  radius: number;
}

/** Free flight from a place and velocity, which begins `seconds` after the release. */
export interface Arc extends Point {
  velocity: Point;
  fall: number;
  seconds: number;
}

/** The arc as it is at the moment of touching. */
export interface Contact extends Arc {
  obstacle: Obstacle;
  normal: Point;
}

const TOUCHING = 0.002;
const MAX_ADVANCES = 16;
const LONGEST_FLIGHT = 10;

export const lengthOf = (x: number, y: number): number => Math.sqrt(x * x + y * y);
export const apart = (a: Point, b: Point): number => lengthOf(a.x - b.x, a.y - b.y);

export function after({ x, y, velocity, fall, seconds }: Arc, time: number): Arc {
  return {
    x: x + velocity.x * time,
    y: y + (velocity.y - (fall * time) / 2) * time,
    velocity: { x: velocity.x, y: velocity.y - fall * time },
    fall,
    seconds: seconds + time,
  };
}

function contactOf(arc: Arc, obstacle: Obstacle, normal: Point): Contact {
  const { x, y, velocity, fall, seconds } = arc;
  return { x, y, velocity, fall, seconds, obstacle, normal };
}

function obstacleOf(what: Hit["what"], kind: BodyKind, pose: Pose, piece?: LivePiece): Obstacle {
  const turn = (pose.rotation * Math.PI) / 180;
  const [cos, sin] = [Math.fround(Math.cos(turn)), Math.fround(Math.sin(turn))];
  const corners = kind.outline.corners.map(([a, b]) => ({
    x: pose.x + a * cos - b * sin,
    y: pose.y + a * sin + b * cos,
  }));
  const { left, right, bottom, top } = boundsOf(kind.outline, pose);
  return { what, piece, kind, corners, radius: kind.outline.radius, left, right, bottom, top };
}

/** From the nearest point of a polygon's edges to a point, and whether that lies within. */
function offset(corners: Point[], point: Point): Point & { inside: boolean } {
  const nearest = { x: 0, y: 0, inside: true };
  let least = Infinity;
  let from = corners[corners.length - 1];
  for (const to of corners) {
    const edgeX = to.x - from.x;
    const edgeY = to.y - from.y;
    let x = point.x - from.x;
    let y = point.y - from.y;
    if (edgeX * y < edgeY * x) nearest.inside = false;
    const along = (x * edgeX + y * edgeY) / (edgeX * edgeX + edgeY * edgeY);
    x -= Math.max(0, Math.min(1, along)) * edgeX;
    y -= Math.max(0, Math.min(1, along)) * edgeY;
    if (x * x + y * y < least) {
      least = x * x + y * y;
      nearest.x = x;
      nearest.y = y;
    }
    from = to;
  }
  return nearest;
}

/**
 * An obstacle is convex, so it lies wholly behind the line through its nearest point. The ball
 * can safely go on until it reaches that line, and a few such advances find the touch.
 */
function touch(arc: Arc, radius: number, obstacle: Obstacle, until: number): Contact | null {
  let now = arc;
  for (let i = 0; i < MAX_ADVANCES && now.seconds < until; i++) {
    const { x, y, inside } = offset(obstacle.corners, now);
    const distance = lengthOf(x, y);
    if (inside || distance === 0) return contactOf(now, obstacle, { x: 0, y: 1 });
    const normal = { x: x / distance, y: y / distance };
    const gap = distance - radius - obstacle.radius;
    const closing = -(now.velocity.x * normal.x + now.velocity.y * normal.y);
    if (gap < TOUCHING && closing >= 0) return contactOf(now, obstacle, normal);
    const room = Math.max(gap, TOUCHING / 2);
    const pace = closing + Math.sqrt(closing * closing + 2 * now.fall * normal.y * room);
    if (!(pace > 0)) return null;
    now = after(now, (2 * room) / pace);
  }
  return null;
}

/** Whether the arc comes within `radius` of the box in the next `time` seconds. */
function passes(arc: Arc, radius: number, bounds: Bounds, time: number): boolean {
  const { x, y, velocity, fall } = arc;
  const across = velocity.x || 1e-9;
  const toLeft = (bounds.left - radius - x) / across;
  const toRight = (bounds.right + radius - x) / across;
  const enters = Math.max(0, Math.min(toLeft, toRight));
  const leaves = Math.min(time, Math.max(toLeft, toRight));
  if (enters > leaves) return false;
  const height = (t: number): number => y + (velocity.y - (fall * t) / 2) * t;
  const peak = Math.max(enters, Math.min(leaves, velocity.y / fall));
  return (
    height(peak) > bounds.bottom - radius &&
    Math.min(height(enters), height(leaves)) < bounds.top + radius
  );
}

export class Scene {
  /** In the order of the state's pieces. */
  readonly pieces: Obstacle[];
  /** The ground and the platforms. */
  readonly fixed: Obstacle[];
  readonly #all: Obstacle[];
  readonly #side: number;

  constructor(readonly state: State) {
    this.#side = SIDE_PER_WIDTH * state.width;
    this.pieces = state.pieces.map((piece) =>
      obstacleOf("piece", kindOf(piece, state.sizes), piece, piece),
    );
    this.fixed = [
      obstacleOf("ground", ...groundOf(state.width)),
      ...state.platforms.map((at) => obstacleOf("platform", fixedKind(platformOutline(at)), at)),
    ];
    this.#all = [...this.fixed, ...this.pieces];
  }

  /** How long the arc lasts if nothing is in its way. */
  timeToLeave({ x, velocity }: Arc): number {
    const time = (this.#side - x * Math.sign(velocity.x)) / Math.abs(velocity.x);
    return Math.max(0, Math.min(LONGEST_FLIGHT, time));
  }

  firstContact(arc: Arc, radius: number, among: Obstacle[] = this.#all): Contact | null {
    let first: Contact | null = null;
    let until = arc.seconds + this.timeToLeave(arc);
    for (const obstacle of among) {
      if (!passes(arc, radius, obstacle, until - arc.seconds)) continue;
      first = touch(arc, radius, obstacle, until) ?? first;
      until = first?.seconds ?? until;
    }
    return first;
  }

  /** Everything that the arc would touch if it could pass through pieces, in order. */
  contacts(arc: Arc, radius: number): Contact[] {
    const last = this.firstContact(arc, radius, this.fixed);
    const until = last?.seconds ?? arc.seconds + this.timeToLeave(arc);
    const crossed = this.pieces
      .filter((obstacle) => passes(arc, radius, obstacle, until - arc.seconds))
      .flatMap((obstacle) => touch(arc, radius, obstacle, until) ?? [])
      .toSorted((a, b) => a.seconds - b.seconds);
    return last ? [...crossed, last] : crossed;
  }
}
