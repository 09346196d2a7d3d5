// The next shot to try from a state: a ranked shot, a small change to one of the best, or a random one.

import type { Random } from "../../../../core/random.js";
import { rounded } from "../../rules/aim.js";
import { MAX_BOUNCES } from "../../analysis/candidates.js";
import { approach, bank } from "../../analysis/trajectory.js";
import type { Layout } from "../../analysis/layout.js";
import type { Branch } from "../checkpoint.js";
import type { Shot } from "../../types.js";
import { type Proposal, type Analyses, tapFor } from "./ranking.js";

export interface BranchView {
  layout: Layout;
  ranked: Proposal[];
}

/** A branch tries only ranked shots for this many tries. */
const RANKED_FIRST = 8;
const MOVES = ["ranked", "refine", "ranked", "refine", "ranked", "random"] as const;
/** The widest change, in degrees, pull and seconds. Most changes are much smaller. */
const REACH = { angle: 3, pull: 0.06, tap: 0.25 };
const RANDOM_DRAWS = 12;

const roundedShot = ({ angle, pull, tap }: Required<Shot>): Required<Shot> => ({
  angle: rounded(angle, 3),
  pull: rounded(Math.max(0.1, Math.min(1, pull)), 3),
  tap: tap === null ? null : rounded(Math.max(0, tap), 2),
});

function refine({ best }: Branch, random: Random): Proposal {
  const { angle, pull, tap } = best[Math.floor(best.length * random() * random())];
  const scale = random();
  const change = (reach: number): number => reach * (0.03 + scale * scale) * (2 * random() - 1);
  const shot = {
    angle: angle + change(REACH.angle),
    pull: random() < 0.5 ? pull : pull + change(REACH.pull),
    tap: tap === null ? null : tap + change(REACH.tap),
  };
  return { shot: roundedShot(shot), phase: "refined" };
}

/** Any shot at all, for what the ranking overlooks; by choice one that is seen to reach a piece. */
function randomShot({ layout }: BranchView, analyses: Analyses, random: Random): Proposal {
  const { scene, pigs } = layout;
  const widest = pigs.some(({ piece }) => piece!.x < scene.state.slingshot.x) ? 200 : 90;
  const draw = (): Required<Shot> => {
    const uniform = random();
    return roundedShot({
      angle: -20 + (widest + 20) * random(),
      pull: 1 - 0.7 * uniform * uniform,
      tap: null,
    });
  };
  const mostBounces = analyses.bounces ? 2 * MAX_BOUNCES : 0;
  const reaches = (shot: Shot): boolean => !!bank(scene, approach(scene, shot), mostBounces);
  let shot = draw();
  const draws = analyses.obstacles && random() < 0.8 ? RANDOM_DRAWS : 0;
  for (let i = 0; i < draws && !reaches(shot); i++) shot = draw();
  const tap = tapFor(layout, shot, analyses, random);
  const early = tap !== null && random() < 0.3;
  return { shot: roundedShot({ ...shot, tap: early ? tap * random() : tap }), phase: "stray" };
}

/** Moves the branch on to its next ranked shot, if it takes one. */
export function propose(
  branch: Branch,
  view: BranchView,
  analyses: Analyses,
  random: Random,
): Proposal {
  const move = branch.tried < RANKED_FIRST ? "ranked" : MOVES[branch.tried % MOVES.length];
  if (move === "ranked" && branch.next < view.ranked.length) return view.ranked[branch.next++];
  if (move === "refine" && branch.best.length > 0) return refine(branch, random);
  return randomShot(view, analyses, random);
}
