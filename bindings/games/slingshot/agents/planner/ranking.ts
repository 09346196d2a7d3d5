// The planner's first shots from a state: the candidates, the most promising of each kind first.

import type { Random } from "../../../../core/random.js";
import { aim } from "../../rules/aim.js";
import { type Candidate, candidatesIn, MAX_BOUNCES } from "../../analysis/candidates.js";
import { approach, randomTap, tapBefore } from "../../analysis/trajectory.js";
import type { Layout } from "../../analysis/layout.js";
import { apart, lengthOf, type Obstacle } from "../../analysis/scene.js";
import { BLASTS, isPig } from "../../rules/catalogue.js";
import type { PlannerPhase } from "../checkpoint.js";
import type { Shot } from "../../types.js";

/** The analyses that the planner may use. Switching one off shows what it adds. */
export interface Analyses {
  obstacles: boolean;
  bounces: boolean;
  taps: boolean;
}

export interface Proposal {
  shot: Required<Shot>;
  phase: PlannerPhase;
}

interface Prioritised extends Proposal {
  piece: Obstacle;
  priority: number;
}

/** Each further shot at the same piece is this much less promising. */
const REPEAT = 0.6;

function priorityOf(layout: Layout, obstacle: Obstacle): [PlannerPhase, number] {
  const piece = obstacle.piece!;
  if (isPig(piece)) return ["direct", 1];
  if (piece.type === "TNT") return ["TNT", 0.7 + 0.4 * layout.killedBy(piece, BLASTS.TNT)];
  const nearness = 1 / (1 + apart(piece, layout.nearestPig(piece).piece!));
  const { pigs, explosives } = layout.loadOn(obstacle);
  if (pigs + explosives > 0) return ["support", 0.5 + 0.15 * (pigs + explosives) + 0.3 * nearness];
  return ["block", (piece.type.startsWith("Circle") ? 0.5 : 0.25) + 0.7 * nearness];
}

function prioritise(layout: Layout, { shot, contact, bounces, window }: Candidate): Prioritised {
  const [phase, worth] = priorityOf(layout, contact.obstacle);
  const force = 0.4 + Math.min(0.7, lengthOf(contact.velocity.x, contact.velocity.y) / 12);
  const aimedAtPig = window === 0 ? 1.3 : 1;
  return {
    shot,
    phase: bounces > 0 ? "bank" : phase,
    piece: contact.obstacle,
    priority: worth * force * aimedAtPig * (bounces > 0 ? 0.8 : 1),
  };
}

/** Both arcs to every centre, whatever is in the way. */
function blindShots(layout: Layout): Prioritised[] {
  const { scene } = layout;
  return scene.pieces.flatMap((piece) => {
    const [phase, priority] = priorityOf(layout, piece);
    return Object.values(aim(scene.state, piece.piece!) ?? {}).map(({ angle }) => {
      const tap = tapBefore(scene.state.birds[0], approach(scene, { angle, pull: 1 }).contact);
      return { shot: { angle, pull: 1, tap }, phase, piece, priority };
    });
  });
}

/** A tap for a shot that has none yet: timed from its first hit, or else drawn as the learner's is. */
export function tapFor(
  { scene }: Layout,
  shot: Shot,
  analyses: Analyses,
  random: Random,
): number | null {
  const [bird] = scene.state.birds;
  const { contact } = approach(scene, { ...shot, tap: null });
  if (analyses.taps || bird === "BirdRed") return tapBefore(bird, contact);
  return contact && randomTap(contact.seconds, random());
}

export function rankedShots(layout: Layout, analyses: Analyses, random: Random): Proposal[] {
  const candidates = candidatesIn(layout, random(), analyses.bounces ? MAX_BOUNCES : 0);
  return rankCandidates(layout, candidates, analyses, random);
}

export function rankCandidates(
  layout: Layout,
  candidates: Candidate[],
  analyses: Analyses,
  random: Random,
): Proposal[] {
  const seen = candidates
    .filter(({ approach: { arcs } }) => analyses.taps || arcs.length === 1)
    .filter(({ bounces }) => analyses.obstacles || bounces > 0)
    .map((candidate) => prioritise(layout, candidate));
  const byPriority = (a: Prioritised, b: Prioritised): number => b.priority - a.priority;
  const all = [...seen, ...(analyses.obstacles ? [] : blindShots(layout))].toSorted(byPriority);
  const shares = new Map<Obstacle, number>();
  for (const proposal of all) {
    const share = shares.get(proposal.piece) ?? 1;
    proposal.priority *= share;
    shares.set(proposal.piece, share * REPEAT);
    if (!analyses.taps) proposal.shot.tap = tapFor(layout, proposal.shot, analyses, random);
  }
  return all.toSorted(byPriority);
}
