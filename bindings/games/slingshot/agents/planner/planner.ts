// The planner: a beam search over sequences of shots that can stop at any try with its best so far.
// As with the learner, each try depends on the lesson alone, and never on the budget.

import type { Physics } from "../../kernel/physics.js";
import { AGENT_STREAM, randomStream } from "../../../../game/random.js";
import { Layout } from "../../analysis/layout.js";
import { Scene } from "../../analysis/scene.js";
import { isPig } from "../../rules/catalogue.js";
import { type Lesson, noteTry, type Plan } from "../lesson.js";
import type { Tried } from "../search.js";
import { shoot } from "../../rules/simulation.js";
import type { Shot, State } from "../../types.js";
import { keepBranch, keepShot, nextBranch, valueOf } from "./branches.js";
import { leadsIn, type Senses } from "./leads.js";
import { propose, type View } from "./propose.js";

const keyOf = (shots: Shot[]): string => shots.map((s) => `${s.angle} ${s.pull} ${s.tap}`).join();

export class Planner {
  /** For the branches that are kept. A state is simulated again only after a restart. */
  readonly #known = new Map<string, { state: State; view?: View }>();

  /** `lesson` is changed in place. */
  constructor(
    private readonly physics: Physics,
    private readonly first: State,
    readonly lesson: Lesson,
    private readonly senses: Senses,
  ) {}

  /** Simulates one more shot. */
  advance(): Tried {
    const { lesson, first } = this;
    const plan = lesson.search as Plan;
    const branch = nextBranch(plan, lesson.best.won ? lesson.best.shots.length : Infinity);
    const view = this.#viewAfter(branch.shots);
    const random = randomStream(lesson.seed, lesson.tried + 1, AGENT_STREAM);
    const { shot, phase } = propose(branch, view, this.senses, random);
    const after = shoot(this.physics, view.layout.scene.state, shot);

    const [shots, value] = [[...branch.shots, shot], valueOf(first, after)];
    branch.tried++;
    plan.spent[branch.shots.length] = (plan.spent[branch.shots.length] ?? 0) + 1;
    noteTry(lesson, after, shots, phase);
    keepShot(branch, shot, value);
    const tried = { before: view.layout.scene.state, shot };
    if (after.status !== "playing") return tried;
    const pigs = after.pieces.flatMap((piece) => (isPig(piece) ? piece.id : [])).join(" ");
    keepBranch(plan, { shots, value, pigs, tried: 0, next: 0, best: [] });
    if (!this.#known.has(keyOf(shots))) this.#known.set(keyOf(shots), { state: after });
    const kept = new Set(plan.branches.map((other) => keyOf(other.shots)));
    for (const key of this.#known.keys()) if (!kept.has(key)) this.#known.delete(key);
    return tried;
  }

  #viewAfter(shots: Shot[]): View {
    const known = this.#known.get(keyOf(shots)) ?? {
      state: shots.reduce((state, shot) => shoot(this.physics, state, shot), this.first),
    };
    this.#known.set(keyOf(shots), known);
    if (known.view) return known.view;
    const layout = new Layout(new Scene(known.state));
    const leads = leadsIn(layout, this.senses, randomStream(this.lesson.seed, 0, AGENT_STREAM));
    return (known.view = { layout, leads });
  }
}
