// The planner's first shots from a state: the candidates, the most promising of each kind first.

import type { Random } from "../../../../game/random.js";
import { aim } from "../../rules/aim.js";
import { type Candidate, candidatesIn, MAX_BOUNCES } from "../../analysis/candidates.js";
import { approach, tapBefore } from "../../analysis/course.js";
import type { Layout } from "../../analysis/layout.js";
import { apart, lengthOf, type Obstacle } from "../../analysis/scene.js";
import { BLASTS, isPig } from "../../rules/catalogue.js";
import { blindTap } from "../learner.js";
import type { PlannerPhase } from "../lesson.js";
import type { Shot } from "../../types.js";

/** The analyses that the planner may use. Switching one off shows what it adds. */
export interface Senses {
  obstacles: boolean;
  bounces: boolean;
  taps: boolean;
}

export interface Lead {
  shot: Required<Shot>;
  phase: PlannerPhase;
}

interface Weighed extends Lead {
  piece: Obstacle;
  promise: number;
}

/** Each further shot at the same piece is this much less promising. */
const REPEAT = 0.6;

function promiseOf(layout: Layout, obstacle: Obstacle): [PlannerPhase, number] {
  const piece = obstacle.piece!;
  if (isPig(piece)) return ["direct", 1];
  if (piece.type === "TNT") return ["TNT", 0.7 + 0.4 * layout.killedBy(piece, BLASTS.TNT)];
  const nearness = 1 / (1 + apart(piece, layout.nearestPig(piece).piece!));
  const { pigs, explosives } = layout.loadOn(obstacle);
  if (pigs + explosives > 0) return ["support", 0.5 + 0.15 * (pigs + explosives) + 0.3 * nearness];
  return ["block", (piece.type.startsWith("Circle") ? 0.5 : 0.25) + 0.7 * nearness];
}

function weigh(layout: Layout, { shot, contact, bounces, window }: Candidate): Weighed {
  const [phase, worth] = promiseOf(layout, contact.obstacle);
  const force = 0.4 + Math.min(0.7, lengthOf(contact.velocity.x, contact.velocity.y) / 12);
  const aimedAtPig = window === 0 ? 1.3 : 1;
  return {
    shot,
    phase: bounces > 0 ? "bank" : phase,
    piece: contact.obstacle,
    promise: worth * force * aimedAtPig * (bounces > 0 ? 0.8 : 1),
  };
}

/** Both arcs to every centre, with no eye for what is in the way. */
function unseeing(layout: Layout): Weighed[] {
  const { scene } = layout;
  return scene.pieces.flatMap((piece) => {
    const [phase, promise] = promiseOf(layout, piece);
    return Object.values(aim(scene.state, piece.piece!) ?? {}).map(({ angle }) => {
      const tap = tapBefore(scene.state.birds[0], approach(scene, { angle, pull: 1 }).contact);
      return { shot: { angle, pull: 1, tap }, phase, piece, promise };
    });
  });
}

/** A tap for a shot that has none yet: timed from its first hit, or else drawn as the learner's is. */
export function tapFor(
  { scene }: Layout,
  shot: Shot,
  senses: Senses,
  random: Random,
): number | null {
  const [bird] = scene.state.birds;
  const { contact } = approach(scene, { ...shot, tap: null });
  if (senses.taps || bird === "BirdRed") return tapBefore(bird, contact);
  return contact && blindTap(contact.seconds, random());
}

export function leadsIn(layout: Layout, senses: Senses, random: Random): Lead[] {
  const seen = candidatesIn(layout, random(), senses.bounces ? MAX_BOUNCES : 0)
    .filter(({ approach: { arcs } }) => senses.taps || arcs.length === 1)
    .filter(({ bounces }) => senses.obstacles || bounces > 0)
    .map((candidate) => weigh(layout, candidate));
  const byPromise = (a: Weighed, b: Weighed): number => b.promise - a.promise;
  const all = [...seen, ...(senses.obstacles ? [] : unseeing(layout))].toSorted(byPromise);
  const shares = new Map<Obstacle, number>();
  for (const lead of all) {
    const share = shares.get(lead.piece) ?? 1;
    lead.promise *= share;
    shares.set(lead.piece, share * REPEAT);
    if (!senses.taps) lead.shot.tap = tapFor(layout, lead.shot, senses, random);
  }
  return all.toSorted(byPromise);
}
