// What the predictor sees of one shot and one pig. All of it comes from looking.

import type { Candidate } from "../../analysis/candidates.js";
import type { Layout } from "../../analysis/layout.js";
import { apart, lengthOf, type Obstacle } from "../../analysis/scene.js";
import { BLASTS, GROUND } from "../../rules/catalogue.js";
import type { Point } from "../../types.js";
import { FEATURES as SHOT_FEATURES, actionsOf, isWalledOff } from "../shot-features.js";
import { nearness, squash } from "../shot-features.js";
import { type Forecast, forecastOf } from "./forecast.js";

/** The shared features that describe the shot, and not the state or the nearest pig. */
// prettier-ignore
const OF_SHOT = [
  "blue", "yellow", "black", "white", "speed", "across", "down", "headOn", "bank", "bounces",
  "window", "egg", "pig", "tnt", "round", "stone", "ice", "mass", "tall", "hitHeight", "elevation",
  "damage", "breaks", "loadMass", "loadHeight", "reboundNear", "pushedNear",
] as const;

// prettier-ignore
const OF_PIG = [
  "life", "height", "perched", "roofed", "massAbove", "massAround", "inTntRange",
  "distance", "close", "ahead", "above", "walledOff", "massBetween", "inLine", "cover",
  "struck", "struckFirst", "struckLate", "strikeDamage", "dies", "blastDamage", "blastShare",
  "pathNear", "pathClose", "rollsTo", "rollSpeed",
  "supportPushed", "supportBroken", "neighbourPushed", "pushedAt", "boulderAt", "fallsOn",
  "topplesOn", "tntShaken", "tntNearPath",
] as const;

/** A model names the features that it was trained on, in this order. */
export const FEATURES = [...OF_SHOT, ...OF_PIG];

type Features = Partial<Record<(typeof OF_PIG)[number], number | boolean>>;

/** The others are seen once some of these are dead. */
const MAX_PIGS = 24;

const SHOT_PLACES = OF_SHOT.map((name) => SHOT_FEATURES.indexOf(name));
const PLACES = Object.fromEntries(FEATURES.map((name, i) => [name, i]));

const massOf = (pieces: Obstacle[]): number => pieces.reduce((sum, { kind }) => sum + kind.mass, 0);
const gap = (a: Obstacle, b: Obstacle): number =>
  lengthOf(
    Math.max(0, a.left - b.right, b.left - a.right),
    Math.max(0, a.bottom - b.top, b.bottom - a.top),
  );

function nearestOf(points: Point[], to: Point): number {
  return points.reduce((least, point) => Math.min(least, apart(point, to)), Infinity);
}

/** A pig, with what is the same for every shot. */
interface Target {
  index: number;
  pig: Obstacle;
  /** The TNT whose blast would kill it. */
  explosives: Obstacle[];
  features: Features;
}

function targetsIn(layout: Layout): Target[] {
  const { pieces, fixed } = layout.scene;
  const blasts = layout.explosives.map(({ piece }) => layout.damageBy(piece!, BLASTS.TNT));
  return layout.pigs.slice(0, MAX_PIGS).map((pig, index) => {
    const { x, life } = pig.piece!;
    const isOver = ({ left, right, bottom }: Obstacle): boolean =>
      left < x && right > x && bottom > pig.top - 0.1;
    const around = pieces.filter((other) => other !== pig && gap(other, pig) < 0.7);
    const explosives = layout.explosives.filter((_, i) => blasts[i][index] >= life);
    const features = {
      life: squash(life, 15),
      height: squash(pig.bottom - GROUND, 2),
      perched: around.some((other) => layout.loadOn(other).pieces.has(pig)),
      roofed: fixed.some(isOver),
      massAbove: squash(massOf(pieces.filter(isOver)), 1.5),
      massAround: squash(massOf(around), 2),
      inTntRange: explosives.length > 0,
    };
    return { index, pig, explosives, features };
  });
}

/** Where the pig is from the shot's first hit. `line` is the flight, were it to pass through pieces. */
function placeFeatures(
  { scene }: Layout,
  { contact }: Candidate,
  line: Obstacle[],
  { pig }: Target,
): Features {
  const at = pig.piece!;
  const distance = apart(contact, at);
  const [left, right] = [Math.min(contact.x, at.x), Math.max(contact.x, at.x)];
  const [bottom, top] = [Math.min(contact.y, at.y), Math.max(contact.y, at.y)];
  const between = scene.pieces.filter(
    (other) =>
      other !== pig &&
      other.right > left &&
      other.left < right &&
      other.top > bottom &&
      other.bottom < top,
  );
  const place = line.indexOf(pig);
  return {
    distance: squash(distance, 3),
    close: nearness(distance, 1),
    ahead: squash((at.x - contact.x) * Math.sign(contact.velocity.x), 1.5),
    above: squash(at.y - contact.y, 1.5),
    walledOff: isWalledOff(scene, contact, at),
    massBetween: squash(massOf(between), 2),
    inLine: place < 0 ? 0 : 1 / (1 + place / 2),
    cover: place < 0 ? 0 : squash(massOf(line.slice(0, place)), 1),
  };
}

/** What the birds and their blasts do to the pig. */
function birdFeatures(
  { scene }: Layout,
  forecast: Forecast,
  blastDamage: number,
  target: Target,
): Features {
  const at = target.pig.piece!;
  const strikes = forecast.impacts.filter(({ contact }) => contact.obstacle === target.pig);
  const damage = strikes.reduce((sum, strike) => sum + strike.damage, 0);
  const order = Math.min(...strikes.map((strike) => strike.order));
  const nearest = nearestOf(forecast.path, at);
  const rolling = forecast.ends.find(
    (end) =>
      (at.x - end.x) * end.velocity.x > 0 && end.y > at.y - 0.6 && !isWalledOff(scene, end, at),
  );
  const shares = forecast.blasts.map((one) => 1 - apart(one.at, at) / one.blast.radius);
  return {
    struck: strikes.length > 0,
    struckFirst: order === 0,
    struckLate: strikes.length > 0 ? squash(order, 2) : 0,
    strikeDamage: squash(damage, 1),
    dies: damage + blastDamage / at.life >= 1,
    blastDamage: squash(blastDamage / at.life, 1),
    blastShare: Math.max(0, ...shares),
    pathNear: nearness(nearest, 1.5),
    pathClose: nearness(nearest, 0.5),
    rollsTo: rolling ? nearness(apart(rolling, at), 2) : 0,
    rollSpeed: rolling ? squash(Math.abs(rolling.velocity.x), 2) : 0,
  };
}

/** What the pieces that are hit, and those that they carry, may do to the pig. */
function pieceFeatures(
  layout: Layout,
  { impacts, path }: Forecast,
  { pig, explosives }: Target,
): Features {
  const at = pig.piece!;
  const most = {
    supportPushed: 0,
    supportBroken: 0,
    neighbourPushed: 0,
    pushedAt: 0,
    boulderAt: 0,
    fallsOn: 0,
    topplesOn: 0,
    tntShaken: 0,
  };
  const raise = (name: keyof typeof most, value: number): void => {
    most[name] = Math.max(most[name], value);
  };
  for (const { contact, damage, push } of impacts) {
    const hit = contact.obstacle;
    if (hit === pig) continue;
    const load = layout.loadOn(hit);
    const speed = squash(lengthOf(push.x, push.y), 2);
    const upset = damage >= 1 ? 1 : squash(Math.abs(push.x) / (1 + load.mass / 2), 1);
    const ahead = (at.x - hit.piece!.x) * Math.sign(push.x);
    if (load.pieces.has(pig)) raise(damage >= 1 ? "supportBroken" : "supportPushed", upset);
    raise("neighbourPushed", speed * nearness(gap(hit, pig), 0.5));
    if (damage < 1 && ahead > 0 && hit.top > pig.bottom) {
      const name = hit.piece!.type.startsWith("Circle") ? "boulderAt" : "pushedAt";
      raise(name, squash(Math.abs(push.x), 2) * nearness(ahead, name === "boulderAt" ? 4 : 1.5));
    }
    if (ahead > 0 && load.top > at.y)
      raise("topplesOn", upset * nearness(ahead, load.top - pig.bottom));
    for (const upper of load.pieces) {
      if (upper.bottom < at.y || upper === pig) continue;
      raise("fallsOn", upset * nearness(Math.max(0, upper.left - at.x, at.x - upper.right), 0.5));
    }
    for (const tnt of explosives) {
      raise("tntShaken", load.pieces.has(tnt) ? upset : speed * nearness(gap(hit, tnt), 0.6));
    }
  }
  const tntDistance = Math.min(...explosives.map(({ piece }) => nearestOf(path, piece!)));
  return { ...most, tntNearPath: nearness(tntDistance, 0.8) };
}

/** For each candidate, the features of each of the layout's pigs. */
export function featuresOf(layout: Layout, candidates: Candidate[]): Float32Array[][] {
  const targets = targetsIn(layout);
  return actionsOf(layout, candidates, []).map((action, i) => {
    const candidate = candidates[i];
    const { arcs, radius } = candidate.approach;
    const line = layout.scene.contacts(arcs.at(-1)!, radius).map(({ obstacle }) => obstacle);
    const forecast = forecastOf(layout, candidate.shot);
    const blasts = forecast.blasts.map(({ at, blast }) => layout.damageBy(at, blast));
    return targets.map((target) => {
      const blastDamage = blasts.reduce((sum, damage) => sum + damage[target.index], 0);
      const features = new Float32Array(FEATURES.length);
      SHOT_PLACES.forEach((from, to) => (features[to] = action.features[from]));
      for (const part of [
        target.features,
        placeFeatures(layout, candidate, line, target),
        birdFeatures(layout, forecast, blastDamage, target),
        pieceFeatures(layout, forecast, target),
      ]) {
        for (const name in part) features[PLACES[name]] = Number(part[name as keyof Features]);
      }
      return features;
    });
  });
}
