// The planner: a beam search over sequences of shots that can stop at any try with its best so far.
// As with the learner, each try depends on the checkpoint alone, and never on the budget.

import type { Physics } from "../../kernel/physics.js";
import { AGENT_STREAM, randomStream } from "../../../../core/random.js";
import { Layout } from "../../analysis/layout.js";
import { Scene } from "../../analysis/scene.js";
import {
  type Checkpoint,
  countShot,
  type PlannerState,
  type SimulatedShot,
} from "../checkpoint.js";
import { shoot } from "../../rules/simulation.js";
import type { Shot, State } from "../../types.js";
import { extend, nextBranch } from "./branches.js";
import { rankedShots, type Analyses } from "./ranking.js";
import { propose, type BranchView } from "./propose.js";

const keyOf = (shots: Shot[]): string => shots.map((s) => `${s.angle} ${s.pull} ${s.tap}`).join();

export class Planner {
  /** For the branches that are kept. A state is simulated again only after a restart. */
  readonly #known = new Map<string, { state: State; view?: BranchView }>();

  /** `checkpoint` is changed in place. */
  constructor(
    private readonly physics: Physics,
    private readonly first: State,
    readonly checkpoint: Checkpoint,
    private readonly analyses: Analyses,
  ) {}

  /** Simulates one more shot. */
  advance(): SimulatedShot {
    const { checkpoint, first } = this;
    const plan = checkpoint.search as PlannerState;
    const branch = nextBranch(plan, checkpoint.best.won ? checkpoint.best.shots.length : Infinity);
    const view = this.#viewAfter(branch.shots);
    const random = randomStream(checkpoint.seed, checkpoint.tried + 1, AGENT_STREAM);
    const { shot, phase } = propose(branch, view, this.analyses, random);
    const after = shoot(this.physics, view.layout.scene.state, shot);

    const shots = [...branch.shots, shot];
    countShot(checkpoint, after, shots, phase);
    const tried = { before: view.layout.scene.state, shot };
    if (!extend(plan, branch, shot, first, after)) return tried;
    if (!this.#known.has(keyOf(shots))) this.#known.set(keyOf(shots), { state: after });
    const kept = new Set(plan.branches.map((other) => keyOf(other.shots)));
    for (const key of this.#known.keys()) if (!kept.has(key)) this.#known.delete(key);
    return tried;
  }

  #viewAfter(shots: Shot[]): BranchView {
    const known = this.#known.get(keyOf(shots)) ?? {
      state: shots.reduce((state, shot) => shoot(this.physics, state, shot), this.first),
    };
    this.#known.set(keyOf(shots), known);
    if (known.view) return known.view;
    const layout = new Layout(new Scene(known.state));
    const ranked = rankedShots(
      layout,
      this.analyses,
      randomStream(this.checkpoint.seed, 0, AGENT_STREAM),
    );
    return (known.view = { layout, ranked });
  }
}
