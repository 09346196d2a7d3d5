// All that the learner or the planner knows about one level. It is plain data, from which a search can resume.

import * as z from "zod/mini";
import { oneOf, setting } from "../../../core/settings.js";
import { releasePoint, rounded } from "../rules/aim.js";
import { starsOf } from "../rules/score.js";
import type { Shot, State } from "../types.js";

export const SEARCHERS = ["learner", "planner"] as const;
const PHASES = ["centres", "quarters", "combinations"] as const;
/** Where the last shot of a planner's sequence came from. */
const PLANNER_PHASES = ["direct", "bank", "TNT", "support", "block", "refined", "stray"] as const;

const count = z.int().check(z.gte(0));
const point = z.tuple([z.number(), z.number()]);
const shot = {
  angle: z.number(),
  pull: z.number().check(z.gte(0), z.lte(1)),
  tap: z.nullable(z.number()),
};

const learnerSchema = z.strictObject({
  phase: z.enum(PHASES),
  /** How many of this phase's targets are done. */
  next: count,
  /** The shots of the first two phases; from the best score down, once combining begins. */
  targets: z.array(z.strictObject({ at: point, angle: z.number(), tap: z.number(), score: count })),
  /** Unfinished sequences of targets, each with how many targets were tried after it. */
  openings: z.array(z.strictObject({ targets: z.array(count), score: count, followed: count })),
});

const plannerSchema = z.strictObject({
  /** Shots tried with the first bird, the second, and so on. */
  spent: z.array(count),
  /** Unfinished sequences, the empty one among them. */
  branches: z.array(
    z.strictObject({
      shots: z.array(z.strictObject(shot)),
      value: z.int(),
      /** The ids of those that it leaves. */
      pigs: z.string(),
      /** Shots tried after it, how many of those were ranked shots, and the best few. */
      tried: count,
      next: count,
      best: z.array(z.strictObject({ ...shot, value: z.int() })),
    }),
  ),
});

export const checkpointSchema = z.strictObject({
  /** The seed of the search's random choices. */
  seed: count,
  /** Shots simulated so far. */
  tried: count,
  /** The best sequence so far: a win if there is one, and of those the highest score. */
  best: z.strictObject({
    won: z.boolean(),
    score: count,
    stars: count,
    phase: z.enum([...PHASES, ...PLANNER_PHASES]),
    shots: z.array(z.strictObject({ ...shot, release: point })),
  }),
  /** Shots tried and the best score, each time that the best changed. */
  history: z.array(point),
  /** Where the search stands; null once the learner has three stars, or nothing left to try. */
  search: z.nullable(z.union([learnerSchema, plannerSchema])),
});

export type Searcher = (typeof SEARCHERS)[number];
export type PlannerPhase = (typeof PLANNER_PHASES)[number];
export type Checkpoint = z.infer<typeof checkpointSchema>;
export type LearnerState = z.infer<typeof learnerSchema>;
export type PlannerState = z.infer<typeof plannerSchema>;
export type Branch = PlannerState["branches"][number];

export interface SimulatedShot {
  before: State;
  shot: Shot;
}

export const searcher = setting(oneOf(...SEARCHERS), "learner", "Who searches");

export function newCheckpoint(seed: number, agent: Searcher = "learner"): Checkpoint {
  const isLearner = agent === "learner";
  return {
    seed,
    tried: 0,
    best: { won: false, score: 0, stars: 0, phase: isLearner ? "centres" : "direct", shots: [] },
    history: [],
    search: isLearner
      ? { phase: "centres", next: 0, targets: [], openings: [] }
      : { spent: [], branches: [{ shots: [], value: 0, pigs: "", tried: 0, next: 0, best: [] }] },
  };
}

export function isFinished({ search, tried }: Checkpoint, budget: number): boolean {
  return search === null || tried >= budget;
}

/** Counts a simulated shot, the last of these, and keeps them if they beat the best. */
export function countShot(
  checkpoint: Checkpoint,
  after: State,
  sequence: Required<Shot>[],
  phase: Checkpoint["best"]["phase"],
): void {
  const [won, score] = [after.status === "won", after.score];
  checkpoint.tried++;
  if (won === checkpoint.best.won ? score <= checkpoint.best.score : !won) return;
  const shots = sequence.map(({ angle, pull, tap }) => {
    const { x, y } = releasePoint(after, { angle, pull });
    return { angle, pull, tap, release: [rounded(x), rounded(y)] as [number, number] };
  });
  checkpoint.best = { won, score, stars: starsOf(after), phase, shots };
  checkpoint.history.push([checkpoint.tried, score]);
}
