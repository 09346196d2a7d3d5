// Looks for any win, with as little simulation as it can. It is the planner's beam search, but it
// also tries the predictor's choices, goes on to the next bird at once, and cuts quiet shots short.

import { AGENT_STREAM, type Random, randomStream } from "../../../core/random.js";
import {
  type Branch,
  type Checkpoint,
  countShot,
  newCheckpoint,
  type PlannerState,
} from "../agents/checkpoint.js";
import { extend, nextBranch } from "../agents/planner/branches.js";
import { type BranchView, propose } from "../agents/planner/propose.js";
import { type Proposal, rankCandidates } from "../agents/planner/ranking.js";
import { candidatesFor } from "../agents/predictor/candidates.js";
import { featuresOf } from "../agents/predictor/features.js";
import { chanceOf } from "../agents/predictor/fit.js";
import { predictorModels } from "../agents/predictor/model.js";
import { analysesOf, searchFor } from "../agents/search.js";
import type { Candidate } from "../analysis/candidates.js";
import { Layout } from "../analysis/layout.js";
import { Scene } from "../analysis/scene.js";
import type { Physics } from "../kernel/physics.js";
import { estimateShot, shoot } from "../rules/simulation.js";
import type { Shot, State } from "../types.js";

const SEED = 1;
/** Each bird's search starts this many tries behind that of the bird before. */
const LAG = 1;
/** After this many tries the plain planner takes over, since it also finds wins that take long to happen. */
const QUICK_TRIES = 1000;

const streamOf = (index: number): Random => randomStream(SEED, index, AGENT_STREAM);

/** By the pigs that a shot is expected to kill or, for the last bird, its chance to kill all. */
function byPrediction(layout: Layout, candidates: Candidate[]): Candidate[] {
  const isLast = layout.scene.state.birds.length === 1;
  return featuresOf(layout, candidates)
    .map((pigs, i) => ({
      candidate: candidates[i],
      value: pigs
        .map((features) => chanceOf(predictorModels.shipped.weights, features))
        .reduce((a, b) => (isLast ? a * b : a + b)),
    }))
    .toSorted((a, b) => b.value - a.value)
    .map(({ candidate }) => candidate);
}

/** The same candidates in two orders, tried alternately: each finds wins that the other ranks low. */
function viewOf(state: State): BranchView {
  const layout = new Layout(new Scene(state));
  const candidates = candidatesFor(layout, streamOf(0)());
  const byRule = rankCandidates(layout, candidates, analysesOf(), streamOf(0));
  const proposals = new Map<Shot, Proposal>(byRule.map((proposal) => [proposal.shot, proposal]));
  const byModel = byPrediction(layout, candidates);
  const turns = byModel.flatMap(({ shot }, i) => [proposals.get(shot)!, byRule[i]]);
  return { layout, ranked: [...new Set(turns)] };
}

function quickSearch(physics: Physics, first: State, budget: number): Checkpoint {
  const checkpoint = newCheckpoint(SEED, "planner");
  const plan = checkpoint.search as PlannerState;
  /** A branch whose shot was cut short is simulated to its end only if the search comes to it. */
  const exactStates = new WeakMap<Branch, () => State>([[plan.branches[0], () => first]]);
  const views = new WeakMap<Branch, BranchView>();

  while (!checkpoint.best.won && checkpoint.tried < budget) {
    const branch = nextBranch(plan, Infinity, LAG);
    const state = views.get(branch)?.layout.scene.state ?? exactStates.get(branch)!();
    if (state.status === "won") {
      countShot(checkpoint, state, branch.shots, "direct");
      break;
    }
    const view = views.get(branch) ?? viewOf(state);
    views.set(branch, view);

    const { shot, phase } = propose(branch, view, analysesOf(), streamOf(checkpoint.tried + 1));
    // A state's first choice is nearly always followed up, so it is not worth cutting short.
    const isExact = branch.tried === 0 && state.birds.length > 1;
    const after = (isExact ? shoot : estimateShot)(physics, state, shot);
    countShot(checkpoint, after, [...branch.shots, shot], phase);
    const child = extend(plan, branch, shot, first, after);
    if (child) exactStates.set(child, () => (isExact ? after : shoot(physics, state, shot)));
  }
  return checkpoint;
}

/** `best` is the win, if one is found within `budget` tries. */
export function solve(
  physics: Physics,
  first: State,
  budget: number,
): Pick<Checkpoint, "best" | "tried"> {
  const quick = quickSearch(physics, first, Math.min(budget, QUICK_TRIES));
  if (quick.best.won || budget <= QUICK_TRIES) return quick;
  const checkpoint = newCheckpoint(SEED, "planner");
  const planner = searchFor(physics, first, checkpoint);
  while (!checkpoint.best.won && quick.tried + checkpoint.tried < budget) planner.advance();
  return { best: checkpoint.best, tried: quick.tried + checkpoint.tried };
}
