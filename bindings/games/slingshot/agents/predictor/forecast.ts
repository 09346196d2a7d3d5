// A shot followed past its first hit, through a scene that stays still. A piece that is hit is
// taken out of the way, and nothing falls: what comes of that is for the model to guess.

import type { Layout } from "../../analysis/layout.js";
import { after, type Arc, type Contact, lengthOf, type Obstacle } from "../../analysis/scene.js";
import { approach, rebound } from "../../analysis/trajectory.js";
import { STEP_SECONDS } from "../../kernel/physics.js";
import { BIRDS, type Blast, BLASTS, EGG, FORCE, IMPULSES } from "../../rules/catalogue.js";
import type { PieceKind, ProjectileKind } from "../../rules/catalogue.js";
import { BLUE_TURNS, FUSE_STEPS } from "../../rules/flight.js";
import type { Point, Shot } from "../../types.js";

const MAX_CONTACTS = 10;
const SECONDS_PER_POINT = 0.08;

export interface Impact {
  contact: Contact;
  /** As a share of the piece's life. */
  damage: number;
  /** The velocity that the piece would leave with, were it free. */
  push: Point;
  /** How many contacts the bird had before this one. */
  order: number;
}

export interface Forecast {
  impacts: Impact[];
  blasts: { at: Point; blast: Blast }[];
  /** Where a bird goes after its first contact. */
  path: Point[];
  /** Each bird as it is where the forecast ends. */
  ends: Arc[];
}

function impactOf(contact: Contact, bird: ProjectileKind, order: number): Impact {
  const { velocity, normal, obstacle } = contact;
  const { life, material } = obstacle.piece!;
  const { mass, defence } = obstacle.kind as PieceKind;
  const force = material ? FORCE.birdOnBlock * bird.multipliers[material] : FORCE.other;
  const damage = Math.max(0, force * bird.mass * lengthOf(velocity.x, velocity.y) - defence) / life;
  const along = ((velocity.x * normal.x + velocity.y * normal.y) * bird.mass) / (bird.mass + mass);
  return { contact, damage, push: { x: along * normal.x, y: along * normal.y }, order };
}

/** Adds one bird's way to the forecast. A black bird explodes at `tap`, or when its fuse ends. */
function follow({ scene }: Layout, start: Arc, tap: number | null, forecast: Forecast): void {
  const bird = BIRDS[scene.state.birds[0]];
  const isBlack = bird === BIRDS.BirdBlack;
  let among: Obstacle[] = [...scene.fixed, ...scene.pieces];
  let [arc, spin, explodes] = [start, 0, isBlack ? (tap ?? Infinity) : Infinity];
  for (let order = 0; order < MAX_CONTACTS; order++) {
    const contact = scene.firstContact(arc, bird.outline.radius, among);
    const lands = contact?.seconds ?? arc.seconds + scene.timeToLeave(arc);
    const time = Math.min(lands, explodes) - arc.seconds;
    for (let t = 0; order > 0 && t < time; t += SECONDS_PER_POINT)
      forecast.path.push(after(arc, t));
    if (!contact || explodes <= lands) {
      arc = after(arc, time);
      break;
    }
    if (isBlack) explodes = Math.min(explodes, lands + FUSE_STEPS * STEP_SECONDS);
    const { obstacle } = contact;
    if (obstacle.piece) {
      const impact = impactOf(contact, bird, order);
      forecast.impacts.push(impact);
      if (obstacle.piece.type === "TNT" && impact.damage >= 1) {
        forecast.blasts.push({ at: obstacle.piece, blast: BLASTS.TNT });
      }
      among = among.filter((other) => other !== obstacle);
    }
    const next = rebound(contact, bird, spin / (1 + bird.angularDrag * time));
    [arc, spin] = [next, next.spin];
  }
  if (explodes < Infinity) forecast.blasts.push({ at: arc, blast: BLASTS.BirdBlack });
  else forecast.ends.push(arc);
}

export function forecastOf(layout: Layout, shot: Required<Shot>): Forecast {
  const forecast: Forecast = { impacts: [], blasts: [], path: [], ends: [] };
  const { arcs, contact, projectile } = approach(layout.scene, shot);
  const [bird] = layout.scene.state.birds;
  const { tap } = shot;
  let starts = arcs.slice(-1);
  if (projectile === EGG) {
    if (contact) forecast.blasts.push({ at: contact, blast: BLASTS.Egg });
    const tapped = after(arcs[0], arcs[1].seconds);
    tapped.velocity.y += IMPULSES.lift / BIRDS.BirdWhite.mass;
    starts = [tapped];
  } else if (bird === "BirdBlue" && tap !== null && tap < (contact?.seconds ?? 0)) {
    const tapped = after(arcs[0], tap);
    const { x, y } = tapped.velocity;
    starts = BLUE_TURNS.map(([cos, sin]) => ({
      ...tapped,
      velocity: { x: x * cos - y * sin, y: x * sin + y * cos },
    }));
  }
  for (const start of starts) follow(layout, start, tap, forecast);
  return forecast;
}
