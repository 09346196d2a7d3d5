// What can be told about a shot by looking, with nothing simulated.

import { InputError } from "../../../core/errors.js";
import { aim } from "../rules/aim.js";
import { EGG } from "../rules/catalogue.js";
import { checkShot } from "../rules/settings.js";
import type { Aim, Analysis, Hit, LivePiece, Point, Shot, Sight, State } from "../types.js";
import { approach, rebound, tapBefore } from "./trajectory.js";
import { after, type Arc, type Contact, Scene } from "./scene.js";

const SECONDS_PER_POINT = 0.04;

function hitOf(contact: Contact | null): Hit | null {
  if (!contact) return null;
  const { x, y, seconds, velocity, normal, obstacle } = contact;
  const { what, piece } = obstacle;
  return { what, ...(piece && { piece }), x, y, seconds, velocity, normal };
}

function pathOf(scene: Scene, arc: Arc, end: Arc | null): Point[] {
  const time = end ? end.seconds - arc.seconds : scene.timeToLeave(arc);
  const steps = Math.max(1, Math.ceil(time / SECONDS_PER_POINT));
  return Array.from({ length: steps + 1 }, (_, i) => {
    const { x, y } = after(arc, (time * i) / steps);
    return { x, y };
  });
}

function sceneOf(state: State): Scene {
  if (state.birds.length === 0) throw new InputError("no bird is left to shoot");
  return new Scene(state);
}

/**
 * What the next bird would hit first, where it would go from there, and when to tap it.
 * A tap in `shot` counts for a yellow bird's dash and a white bird's egg, whose path is then given.
 */
export function analyse(state: State, given: Shot): Analysis {
  const shot = checkShot(given);
  const scene = sceneOf(state);
  const { arcs, contact, projectile, radius } = approach(scene, shot);
  const path = arcs.flatMap((arc, i) => pathOf(scene, arc, arcs[i + 1] ?? contact));
  const tap = tapBefore(state.birds[0], approach(scene, { ...shot, tap: null }).contact);
  if (!contact || projectile === EGG) return { path, hit: hitOf(contact), bounce: null, tap };

  const arc = rebound(contact, projectile);
  // A piece that was hit moves off with the bird.
  const standing = scene.pieces.filter((obstacle) => obstacle !== contact.obstacle);
  const next = scene.firstContact(arc, radius, [...scene.fixed, ...standing]);
  const bounce = { velocity: arc.velocity, path: pathOf(scene, arc, next), hit: hitOf(next) };
  return { path, hit: hitOf(contact), bounce, tap };
}

/** Both arcs to a piece's centre, each with what blocks it; or null if it is out of reach. */
export function sight(state: State, piece: LivePiece): { low: Sight; high: Sight } | null {
  const scene = sceneOf(state);
  const along = (arc: Aim): Sight => {
    const { contact } = approach(scene, arc);
    const blockedBy = contact?.obstacle.piece?.id === piece.id ? null : hitOf(contact);
    return { ...arc, tap: tapBefore(state.birds[0], contact), blockedBy };
  };
  const arcs = aim(state, piece);
  return arcs && { low: along(arcs.low), high: along(arcs.high) };
}
