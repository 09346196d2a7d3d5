// Where the pigs are, and what holds up what.

import { type Blast, BLASTS, isPig } from "../rules/catalogue.js";
import type { Point } from "../types.js";
import { apart, type Obstacle, type Scene } from "./scene.js";

/** A piece rests on one whose top is this near its bottom. */
const RESTING = 0.1;

/** All that rests on a piece, directly or through others. */
export interface Load {
  pigs: number;
  explosives: number;
  mass: number;
  top: number;
  pieces: Set<Obstacle>;
}

const restsOn = (upper: Obstacle, lower: Obstacle): boolean =>
  Math.abs(upper.bottom - lower.top) < RESTING &&
  upper.left < lower.right &&
  upper.right > lower.left;

export class Layout {
  readonly pigs: Obstacle[];
  readonly explosives: Obstacle[];
  readonly #carried = new Map<Obstacle, Obstacle[]>();
  readonly #loads = new Map<Obstacle, Load>();

  constructor(readonly scene: Scene) {
    this.pigs = scene.pieces.filter(({ piece }) => isPig(piece!));
    this.explosives = scene.pieces.filter(({ piece }) => piece!.type === "TNT");
  }

  #directlyOn(lower: Obstacle): Obstacle[] {
    const found =
      this.#carried.get(lower) ?? this.scene.pieces.filter((upper) => restsOn(upper, lower));
    this.#carried.set(lower, found);
    return found;
  }

  loadOn(support: Obstacle): Load {
    const known = this.#loads.get(support);
    if (known) return known;
    const carried = new Set(this.#directlyOn(support));
    const load = { pigs: 0, explosives: 0, mass: 0, top: support.top, pieces: carried };
    for (const upper of carried) {
      for (const next of this.#directlyOn(upper)) carried.add(next);
      load.pigs += Number(isPig(upper.piece!));
      load.explosives += Number(upper.piece!.type === "TNT");
      load.mass += upper.kind.mass;
      load.top = Math.max(load.top, upper.top);
    }
    this.#loads.set(support, load);
    return load;
  }

  nearestPig(point: Point): Obstacle {
    return this.pigs.reduce((a, b) => (apart(b.piece!, point) < apart(a.piece!, point) ? b : a));
  }

  /** How many pigs a blast's damage alone would kill. */
  killedBy(centre: Point, blast: Blast): number {
    const damage = this.damageBy(centre, blast);
    return this.pigs.filter(({ piece }, i) => damage[i] >= piece!.life).length;
  }

  /** A blast's damage to each pig, with that of all the TNT that it sets off. */
  damageBy(centre: Point, blast: Blast): number[] {
    const harm = ({ piece }: Obstacle, [at, { radius, damage }]: [Point, Blast]): number =>
      damage * Math.max(0, 1 - apart(piece!, at) / radius);
    const blasts: [Point, Blast][] = [[centre, blast]];
    const unlit = new Set(this.explosives.filter(({ piece }) => piece !== centre));
    for (const explosion of blasts) {
      for (const tnt of unlit) {
        if (harm(tnt, explosion) < tnt.piece!.life) continue;
        unlit.delete(tnt);
        blasts.push([tnt.piece!, BLASTS.TNT]);
      }
    }
    return this.pigs.map((pig) => blasts.reduce((sum, one) => sum + harm(pig, one), 0));
  }
}
