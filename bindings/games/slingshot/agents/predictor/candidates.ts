// The predictor's candidates: the planner's, and blasts placed to reach several pigs at once.

import { type Candidate, candidatesIn, MAX_BOUNCES } from "../../analysis/candidates.js";
import type { Layout } from "../../analysis/layout.js";
import { after, type Arc } from "../../analysis/scene.js";
import { type Approach, approach } from "../../analysis/trajectory.js";
import { rounded } from "../../rules/aim.js";
import { BLASTS } from "../../rules/catalogue.js";
import type { Shot } from "../../types.js";

const DEGREES_APART = 4;
const TAPS = { first: 0.4, apart: 0.06 };
/** For each set of pigs that some blast kills. */
const KEPT = 2;

interface Explosion {
  shot: Required<Shot>;
  way: Approach;
  at: Arc;
}

/** Of a black bird in the air or of a white bird's egg, for taps all along a trajectory. */
function explosionsAlong({ scene, pigs }: Layout, angle: number): Explosion[] {
  const plain = approach(scene, { angle, pull: 1 });
  const [arc] = plain.arcs;
  const until = plain.contact?.seconds ?? scene.timeToLeave(arc);
  const explosions: Explosion[] = [];
  for (let seconds = TAPS.first; seconds < until - TAPS.apart / 2; seconds += TAPS.apart) {
    const bird = after(arc, seconds);
    if (pigs.every(({ piece }) => Math.abs(piece!.x - bird.x) > BLASTS.BirdBlack.radius)) continue;
    const shot = { angle, pull: 1, tap: rounded(seconds, 2) };
    const isWhite = scene.state.birds[0] === "BirdWhite";
    const way = isWhite ? approach(scene, shot) : plain;
    const at = isWhite ? way.contact : bird;
    if (at) explosions.push({ shot, way, at });
  }
  return explosions;
}

function blastCandidates(layout: Layout, shift: number): Candidate[] {
  const [bird] = layout.scene.state.birds;
  if (bird !== "BirdBlack" && bird !== "BirdWhite") return [];
  const blast = bird === "BirdBlack" ? BLASTS.BirdBlack : BLASTS.Egg;
  const byVictims = new Map<string, (Explosion & { margin: number })[]>();
  for (let angle = DEGREES_APART * shift; angle < 80; angle += DEGREES_APART) {
    for (const explosion of explosionsAlong(layout, rounded(angle, 2))) {
      const spare = layout
        .damageBy(explosion.at, blast)
        .map((damage, i) => damage - layout.pigs[i].piece!.life);
      const victims = spare.flatMap((damage, i) => (damage >= 0 ? [i] : []));
      if (victims.length === 0) continue;
      const alike = byVictims.get(victims.join()) ?? [];
      alike.push({ ...explosion, margin: Math.min(...victims.map((i) => spare[i])) });
      byVictims.set(victims.join(), alike);
    }
  }
  return [...byVictims.values()]
    .flatMap((alike) => alike.toSorted((a, b) => b.margin - a.margin).slice(0, KEPT))
    .map(({ shot, way, at }) => ({
      shot,
      approach: way,
      contact: { normal: { x: 0, y: 1 }, ...at, obstacle: layout.nearestPig(at) },
      bounces: 0,
      window: 0,
    }));
}

export function candidatesFor(layout: Layout, shift: number): Candidate[] {
  return [...blastCandidates(layout, shift), ...candidatesIn(layout, shift, MAX_BOUNCES)];
}
