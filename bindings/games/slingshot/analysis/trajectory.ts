// The way that a bird goes through a still scene: to its first hit, and on from there.

import { GRAVITY, STEP_SECONDS } from "../kernel/physics.js";
import { FALL, flight, restPoint, rounded } from "../rules/aim.js";
import { BIRDS, EGG, IMPULSES, type ProjectileKind, TAP_DISTANCE } from "../rules/catalogue.js";
import type { Bird, Shot, State } from "../types.js";
import { after, apart, type Arc, type Contact, lengthOf, type Scene } from "./scene.js";

/** Box2D gives no bounce below this speed. */
const BOUNCE_THRESHOLD = 1;
/** Rolling is followed as a row of small hops, which leave the surface at this speed. */
const HOP = 0.4;
const EGG_RADIUS = 0.25;

/**
 * How far before its first hit each bird is tapped. Blue needs room to spread, and yellow to gain
 * speed without leaving its line. White lays its egg at the last moment; black first digs in.
 */
const TAP_LEADS: Partial<Record<Bird, number>> = {
  BirdBlue: 1.6,
  BirdYellow: 1.2,
  BirdWhite: 0.5,
  BirdBlack: -1.5,
};

export interface Approach {
  /** One, or two if the tap changes the flight. A white bird's second arc is its egg's. */
  arcs: Arc[];
  projectile: ProjectileKind;
  radius: number;
  contact: Contact | null;
}

export function launch(state: State, shot: Shot): Arc {
  const { x, y, velocity } = flight(state, shot)(0);
  return { x, y, velocity, fall: FALL, seconds: 0 };
}

/** The game's step at which a tap takes effect. */
function tapTime(state: State, arc: Arc, tap: number, until: number): number {
  const rest = restPoint(state);
  let time = STEP_SECONDS * Math.ceil(tap / STEP_SECONDS - 1e-6);
  while (time < until && apart(after(arc, time), rest) < TAP_DISTANCE) time += STEP_SECONDS;
  return time;
}

export function approach(scene: Scene, shot: Shot): Approach {
  const [bird] = scene.state.birds;
  const projectile = BIRDS[bird];
  const { radius } = projectile.outline;
  const arc = launch(scene.state, shot);
  const plain = { arcs: [arc], projectile, radius, contact: scene.firstContact(arc, radius) };
  if (typeof shot.tap !== "number" || (bird !== "BirdYellow" && bird !== "BirdWhite")) return plain;
  const until = plain.contact?.seconds ?? scene.timeToLeave(arc);
  const tapped = after(arc, tapTime(scene.state, arc, shot.tap, until));
  if (tapped.seconds >= until) return plain;
  if (bird === "BirdWhite") {
    const egg = { ...tapped, velocity: { x: 0, y: -IMPULSES.egg / EGG.mass }, fall: GRAVITY };
    const contact = scene.firstContact(egg, EGG_RADIUS);
    return { arcs: [arc, egg], projectile: EGG, radius: EGG_RADIUS, contact };
  }
  const { x, y } = tapped.velocity;
  const gain = 1 + IMPULSES.dash / projectile.mass / (lengthOf(x, y) || 1);
  const dash = { ...tapped, velocity: { x: gain * x, y: gain * y } };
  return { ...plain, arcs: [arc, dash], contact: scene.firstContact(dash, radius) };
}

/** The tap for a bird that would otherwise make this contact. */
export function tapBefore(bird: Bird, contact: Contact | null): number | null {
  const lead = TAP_LEADS[bird];
  if (lead === undefined || !contact) return null;
  const speed = Math.max(1, lengthOf(contact.velocity.x, contact.velocity.y));
  return rounded(Math.max(0, contact.seconds - lead / speed), 2);
}

/** Tap times are drawn between these shares of the flight to the target. */
const TAP_SHARES = [0.55, 1.05];

export function randomTap(flightSeconds: number, uniform: number): number {
  return rounded(flightSeconds * (TAP_SHARES[0] + uniform * (TAP_SHARES[1] - TAP_SHARES[0])), 2);
}

/** `spin` is the speed that the ball's turning would give it if it rolled. */
export interface Rebound extends Arc {
  spin: number;
}

/** A disc's bounce, with friction. A piece gives way as if it were free and did not turn. */
export function rebound(contact: Contact, ball: ProjectileKind, spin = 0): Rebound {
  const { x, y, fall, seconds, velocity, normal } = contact;
  const { mass, bounce, friction } = contact.obstacle.kind;
  const into = Math.max(0, -(velocity.x * normal.x + velocity.y * normal.y));
  const elasticity = into > BOUNCE_THRESHOLD ? Math.max(bounce, ball.bounce) : 0;
  const push = (1 + elasticity) * into * (mass > 0 ? mass / (mass + ball.mass) : 1);
  const outward = mass > 0 ? push : Math.max(push, into + HOP);
  // A third of the slip stops a disc from slipping, as it turns twice as readily as it slows.
  const slip = velocity.x * normal.y - velocity.y * normal.x - spin;
  // Box2D adds the bounce after it has solved friction, so the bounce gives no grip.
  const grip = (Math.sqrt(friction * ball.friction) * push) / (1 + elasticity);
  const drag = Math.max(-grip, Math.min(grip, slip / 3));
  return {
    x,
    y,
    velocity: {
      x: velocity.x + outward * normal.x - drag * normal.y,
      y: velocity.y + outward * normal.y + drag * normal.x,
    },
    fall,
    seconds,
    spin: spin + 2 * drag,
  };
}

/** The first piece that a bird reaches by way of ground and platforms, in at most so many bounces. */
export function bank(
  scene: Scene,
  { contact: first, projectile, radius }: Approach,
  most: number,
): { contact: Contact; bounces: number } | null {
  let [contact, spin] = [first, 0];
  for (let bounces = 0; contact; bounces++) {
    if (contact.obstacle.piece) return { contact, bounces };
    if (bounces === most || projectile === EGG) break;
    const arc = rebound(contact, projectile, spin);
    contact = scene.firstContact(arc, radius);
    if (contact) spin = arc.spin / (1 + projectile.angularDrag * (contact.seconds - arc.seconds));
  }
  return null;
}
