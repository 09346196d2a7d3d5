// The next shot to try from a state: a lead, a small change to one of the best, or a stray.

import type { Random } from "../../../../game/random.js";
import { rounded } from "../../rules/aim.js";
import { MAX_BOUNCES } from "../../analysis/candidates.js";
import { approach, bank } from "../../analysis/course.js";
import type { Layout } from "../../analysis/layout.js";
import type { Branch } from "../lesson.js";
import type { Shot } from "../../types.js";
import { type Lead, type Senses, tapFor } from "./leads.js";

export interface View {
  layout: Layout;
  leads: Lead[];
}

/** The leads have a branch to themselves for this many tries. */
const HEAD_START = 8;
const MOVES = ["lead", "refine", "lead", "refine", "lead", "stray"] as const;
/** The widest change, in degrees, pull and seconds. Most changes are much smaller. */
const REACH = { angle: 3, pull: 0.06, tap: 0.25 };
const STRAY_DRAWS = 12;

const tidy = ({ angle, pull, tap }: Required<Shot>): Required<Shot> => ({
  angle: rounded(angle, 3),
  pull: rounded(Math.max(0.1, Math.min(1, pull)), 3),
  tap: tap === null ? null : rounded(Math.max(0, tap), 2),
});

function refine({ best }: Branch, random: Random): Lead {
  const { angle, pull, tap } = best[Math.floor(best.length * random() * random())];
  const scale = random();
  const change = (reach: number): number => reach * (0.03 + scale * scale) * (2 * random() - 1);
  const shot = {
    angle: angle + change(REACH.angle),
    pull: random() < 0.5 ? pull : pull + change(REACH.pull),
    tap: tap === null ? null : tap + change(REACH.tap),
  };
  return { shot: tidy(shot), phase: "refined" };
}

/** Any shot at all, for what the leads overlook; by choice one that is seen to reach a piece. */
function stray({ layout }: View, senses: Senses, random: Random): Lead {
  const { scene, pigs } = layout;
  const widest = pigs.some(({ piece }) => piece!.x < scene.state.slingshot.x) ? 200 : 90;
  const draw = (): Required<Shot> => {
    const lot = random();
    return tidy({ angle: -20 + (widest + 20) * random(), pull: 1 - 0.7 * lot * lot, tap: null });
  };
  const mostBounces = senses.bounces ? 2 * MAX_BOUNCES : 0;
  const reaches = (shot: Shot): boolean => !!bank(scene, approach(scene, shot), mostBounces);
  let shot = draw();
  const draws = senses.obstacles && random() < 0.8 ? STRAY_DRAWS : 0;
  for (let i = 0; i < draws && !reaches(shot); i++) shot = draw();
  const tap = tapFor(layout, shot, senses, random);
  const early = tap !== null && random() < 0.3;
  return { shot: tidy({ ...shot, tap: early ? tap * random() : tap }), phase: "stray" };
}

/** Moves the branch on to its next lead, if it takes one. */
export function propose(branch: Branch, view: View, senses: Senses, random: Random): Lead {
  const move = branch.tried < HEAD_START ? "lead" : MOVES[branch.tried % MOVES.length];
  if (move === "lead" && branch.next < view.leads.length) return view.leads[branch.next++];
  if (move === "refine" && branch.best.length > 0) return refine(branch, random);
  return stray(view, senses, random);
}
