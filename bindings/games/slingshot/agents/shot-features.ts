// What a learned agent sees of a state and a candidate shot. None of it needs simulation.

import { FALL } from "../rules/aim.js";
import { type Candidate, candidatesIn, MAX_BOUNCES } from "../analysis/candidates.js";
import { rebound } from "../analysis/trajectory.js";
import { Layout } from "../analysis/layout.js";
import { apart, type Arc, type Contact, lengthOf, type Obstacle } from "../analysis/scene.js";
import { Scene } from "../analysis/scene.js";
import { BLASTS, EGG, FORCE, GROUND, IMPULSES, isPig, type PieceKind } from "../rules/catalogue.js";
import type { Point, Shot, State } from "../types.js";
import { valueOf } from "./network.js";

/** A Q-learner's model names the features that it was trained on, in this order. */
// prettier-ignore
export const FEATURES = [
  "lastBird", "birds", "lastPig", "pigs", "spareBirds", "hiddenPigs",
  "blue", "yellow", "black", "white",
  "speed", "across", "down", "headOn", "bank", "bounces", "window", "egg", "dash", "repeat",
  "pig", "tnt", "round", "stone", "ice", "mass", "tall", "hitHeight", "elevation",
  "damage", "breaks", "kills", "blastKills", "blastKillsAll", "blastNear",
  "carriesPig", "carriesTnt", "loadMass", "loadHeight", "pigsInFall",
  "pigNear", "pigAhead", "pigAbove", "pigsAround", "pigLife", "pigHidden", "pigWalledOff",
  "pigInLine", "coverMass", "tntInLine", "reboundNear", "pushedNear", "tntNear",
] as const;

const INDEX = Object.fromEntries(FEATURES.map((name, i) => [name, i]));

type Features = Partial<Record<(typeof FEATURES)[number], number | boolean>>;

export interface Action {
  shot: Shot;
  /** Where it meets its first piece. */
  at: Point;
  features: Float32Array;
}

/** Squashes a value into ±1. `scale` maps to a half. */
export const squash = (value: number, scale: number): number => value / (Math.abs(value) + scale);
export const nearness = (distance: number, scale: number): number =>
  1 / (1 + (distance / scale) * (distance / scale));

/** How near to a pig a ball comes down, bouncing off whatever is not a pig. */
function nearestLanding(layout: Layout, start: Arc, radius: number, leaving: Obstacle): number {
  const { scene } = layout;
  const among = [...scene.fixed, ...scene.pieces.filter((other) => other !== leaving)];
  let [arc, nearest] = [start, 0];
  for (let bounces = 0; bounces < 5; bounces++) {
    const contact = scene.firstContact(arc, radius, among);
    if (!contact) break;
    const { piece } = contact.obstacle;
    if (piece && isPig(piece)) return 1;
    const pig = layout.nearestPig(contact);
    if (pig !== leaving) nearest = Math.max(nearest, nearness(apart(contact, pig.piece!), 1));
    if (piece) break;
    arc = rebound(contact, EGG);
  }
  return nearest;
}

export function isWalledOff(scene: Scene, from: Point, to: Point): boolean {
  const velocity = { x: to.x - from.x, y: to.y - from.y };
  const line = { x: from.x, y: from.y, velocity, fall: 1e-6, seconds: 0 };
  return (scene.firstContact(line, 0.05, scene.fixed)?.seconds ?? 1) < 1;
}

/** What lies along the trajectory, were the bird to pass through everything that can move. */
function lineFeatures({ scene }: Layout, { approach, bounces, contact }: Candidate): Features {
  const line: Contact[] =
    bounces > 0 ? [contact] : scene.contacts(approach.arcs.at(-1)!, approach.radius);
  const pig = line.findIndex(({ obstacle: { piece } }) => piece && isPig(piece));
  const cover = line.slice(0, pig).reduce((sum, { obstacle }) => sum + obstacle.kind.mass, 0);
  const tnt = line.findIndex(({ obstacle }) => obstacle.piece?.type === "TNT");
  return {
    pigInLine: pig < 0 ? 0 : 1 / (1 + pig / 2),
    coverMass: pig < 0 ? 1 : squash(cover, 1),
    tntInLine: tnt < 0 ? 0 : 1 / (1 + tnt),
  };
}

function impactFeatures(layout: Layout, { approach, contact, shot }: Candidate): Features {
  const { projectile, radius, arcs } = approach;
  const { obstacle, velocity, normal } = contact;
  const [piece, kind] = [obstacle.piece!, obstacle.kind as PieceKind];
  const [bird] = layout.scene.state.birds;
  const coasting = lengthOf(velocity.x, velocity.y) || 1e-6;
  const dashesLate = bird === "BirdYellow" && shot.tap !== null && arcs.length === 1;
  const speed = coasting + (dashesLate ? IMPULSES.dash / projectile.mass : 0);
  const headOn = -(velocity.x * normal.x + velocity.y * normal.y) / coasting;
  const force = piece.material
    ? FORCE.birdOnBlock * projectile.multipliers[piece.material]
    : FORCE.other;
  const damage = Math.max(0, force * projectile.mass * speed - kind.defence) / piece.life;

  const laysEgg = bird === "BirdWhite" && shot.tap !== null;
  const own = bird === "BirdBlack" ? BLASTS.BirdBlack : laysEgg ? BLASTS.Egg : undefined;
  const blastKills = Math.max(
    own ? layout.killedBy(contact, own) : 0,
    piece.type === "TNT" ? layout.killedBy(piece, BLASTS.TNT) : 0,
  );
  const pigDistance = apart(contact, layout.nearestPig(contact).piece!);

  const push = (speed * headOn * projectile.mass) / (projectile.mass + kind.mass);
  const away = { x: -push * normal.x, y: 0.5 - push * normal.y };
  const pushed = { x: piece.x, y: piece.y, velocity: away, fall: FALL, seconds: 0 };
  return {
    speed: speed / 10,
    across: velocity.x / coasting,
    down: -velocity.y / coasting,
    headOn,
    egg: projectile === EGG,
    dash: bird === "BirdYellow" && arcs.length > 1,
    damage: squash(damage, 1),
    breaks: damage >= 1,
    kills: damage >= 1 && isPig(piece),
    blastKills: squash(blastKills, 1),
    blastKillsAll: blastKills === layout.pigs.length,
    blastNear: own || piece.type === "TNT" ? nearness(pigDistance, 2) : 0,
    reboundNear: nearestLanding(layout, rebound(contact, projectile), radius, obstacle),
    pushedNear: nearestLanding(layout, pushed, 0.1, obstacle),
  };
}

function placeFeatures(layout: Layout, { contact }: Candidate, hidden: Set<Obstacle>): Features {
  const { piece, kind, left, right, bottom, top } = contact.obstacle;
  const load = layout.loadOn(contact.obstacle);
  const nearest = layout.nearestPig(contact);
  const pig = nearest.piece!;
  const pigs = layout.pigs.map((other) => other.piece!);
  const inFall = ({ x, y }: Point): boolean =>
    y < load.top && x > left - 0.5 && x < right + 0.5 + load.top - Math.min(y, bottom);
  return {
    pig: isPig(piece!),
    tnt: piece!.type === "TNT",
    round: piece!.type.startsWith("Circle"),
    stone: piece!.material === "stone",
    ice: piece!.material === "ice",
    mass: squash(kind.mass, 0.7),
    tall: squash(top - bottom - (right - left), 0.7),
    hitHeight: squash(contact.y - piece!.y, 0.4),
    elevation: squash(bottom - GROUND, 2),
    carriesPig: squash(load.pigs, 0.5),
    carriesTnt: load.explosives > 0,
    loadMass: squash(load.mass, 3),
    loadHeight: squash(load.top - top, 1.5),
    pigsInFall: squash(pigs.filter(inFall).length, 1),
    pigNear: nearness(apart(contact, pig), 1.5),
    pigAhead: squash(pig.x - contact.x, 1.5),
    pigAbove: squash(pig.y - contact.y, 1.5),
    pigsAround: pigs.reduce((sum, other) => sum + nearness(apart(contact, other), 2.5), 0) / 2,
    pigLife: squash(pig.life, 15),
    pigHidden: hidden.has(nearest),
    pigWalledOff: isWalledOff(layout.scene, piece!, pig),
    tntNear: Math.max(
      0,
      ...layout.explosives.map((tnt) => nearness(apart(contact, tnt.piece!), 1)),
    ),
  };
}

/** `wasted` are the places where earlier birds of this episode hit and killed no pig. */
export function actionsIn(state: State, shift: number, wasted: Point[]): Action[] {
  const layout = new Layout(new Scene(state));
  return actionsOf(layout, candidatesIn(layout, shift, MAX_BOUNCES), wasted);
}

export function actionsOf(layout: Layout, candidates: Candidate[], wasted: Point[]): Action[] {
  const hidden = new Set(layout.pigs);
  for (const { contact } of candidates) hidden.delete(contact.obstacle);
  const [birds, pigs] = [layout.scene.state.birds, layout.pigs.length];
  const situation = {
    lastBird: birds.length === 1,
    birds: squash(birds.length, 3),
    lastPig: pigs === 1,
    pigs: squash(pigs, 3),
    spareBirds: squash(birds.length - pigs, 1.5),
    hiddenPigs: squash(hidden.size, 1),
    blue: birds[0] === "BirdBlue",
    yellow: birds[0] === "BirdYellow",
    black: birds[0] === "BirdBlack",
    white: birds[0] === "BirdWhite",
  };
  return candidates.map((candidate) => {
    const { shot, contact, bounces, window } = candidate;
    const way = {
      bank: bounces > 0,
      bounces: bounces / MAX_BOUNCES,
      window: squash(window, 2),
      repeat: Math.max(0, ...wasted.map((at) => nearness(apart(at, contact), 0.4))),
    };
    const parts: Features[] = [
      situation,
      way,
      impactFeatures(layout, candidate),
      placeFeatures(layout, candidate, hidden),
      lineFeatures(layout, candidate),
    ];
    const features = new Float32Array(FEATURES.length);
    for (const part of parts) {
      for (const name in part) features[INDEX[name]] = Number(part[name as keyof Features]);
    }
    return { shot, at: { x: contact.x, y: contact.y }, features };
  });
}

/** Sorts actions by a network's value, the best first. */
export function ranked(weights: Float64Array, actions: Action[]): Action[] {
  return actions
    .map((action) => ({ action, value: valueOf(weights, action.features) }))
    .toSorted((a, b) => b.value - a.value)
    .map(({ action }) => action);
}
