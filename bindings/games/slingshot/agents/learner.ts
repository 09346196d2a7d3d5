// The learner: every centre, then every quarter, then combinations of those shots.
// Each try depends on the checkpoint alone, so stopping between any two changes nothing.

import type { Physics } from "../kernel/physics.js";
import { AGENT_STREAM, randomStream } from "../../../core/random.js";
import { randomTap } from "../analysis/trajectory.js";
import { aim, rounded } from "../rules/aim.js";
import { boundsOf, kindOf } from "../rules/catalogue.js";
import { type Checkpoint, countShot, type LearnerState, type SimulatedShot } from "./checkpoint.js";
import { shoot } from "../rules/simulation.js";
import type { Point, State } from "../types.js";

type Target = LearnerState["targets"][number];
type Opening = LearnerState["openings"][number];

/** How many openings of each length are kept. */
const BEAM = 40;
/** An opening is followed by this many targets in a row, so that its state is reused. */
const BATCH = 8;

function pointsOf({ pieces, sizes }: State, phase: "centres" | "quarters"): Point[] {
  if (phase === "centres") return pieces;
  return pieces.flatMap((piece) => {
    const { left, right, bottom, top } = boundsOf(kindOf(piece, sizes).outline, piece);
    const xs = [0.25, 0.75].map((share) => left + share * (right - left));
    const ys = [0.75, 0.25].map((share) => bottom + share * (top - bottom));
    return ys.flatMap((y) => xs.map((x) => ({ x, y })));
  });
}

export class Learner {
  #tried?: SimulatedShot;
  readonly #points: Record<"centres" | "quarters", Point[]>;
  readonly #states = new Map<string, State>();

  /** `checkpoint` is changed in place. */
  constructor(
    private readonly physics: Physics,
    private readonly first: State,
    readonly checkpoint: Checkpoint,
  ) {
    this.#points = { centres: pointsOf(first, "centres"), quarters: pointsOf(first, "quarters") };
  }

  /** Simulates one more shot, or moves on to the next phase. */
  advance(): SimulatedShot | undefined {
    const search = this.checkpoint.search as LearnerState | null;
    if (!search) return undefined;
    this.#tried = undefined;
    if (search.phase === "combinations") this.#combine(search);
    else if (search.next < 2 * this.#points[search.phase].length) this.#probe(search, search.phase);
    else if (search.phase === "centres") Object.assign(search, { phase: "quarters", next: 0 });
    else this.#beginCombining(search);
    if (this.checkpoint.best.stars === 3) this.checkpoint.search = null;
    return this.#tried;
  }

  /** Each point is shot at on its low arc, and then on its high one. */
  #probe(search: LearnerState, phase: "centres" | "quarters"): void {
    const index = search.next++;
    const point = this.#points[phase][index >> 1];
    const arc = aim(this.first, point)?.[index % 2 === 0 ? "low" : "high"];
    if (!arc) return;
    const uniform = randomStream(this.checkpoint.seed, this.checkpoint.tried, AGENT_STREAM)();
    const target: Target = {
      at: [rounded(point.x, 2), rounded(point.y, 2)],
      angle: arc.angle,
      tap: randomTap(arc.seconds, uniform),
      score: 0,
    };
    target.score = this.#try(search, this.first, [target]).score;
    search.targets.push(target);
  }

  #beginCombining(search: LearnerState): void {
    const targets = search.targets.toSorted((a, b) => b.score - a.score);
    const leaders = this.first.birds.length > 1 ? targets.slice(0, BEAM) : [];
    const openings = leaders.map(({ score }, index) => ({ targets: [index], score, followed: 0 }));
    Object.assign(search, { phase: "combinations", next: 0, targets, openings });
  }

  #combine(search: LearnerState): void {
    const opening = nextOpening(search);
    if (!opening) {
      this.checkpoint.search = null;
      return;
    }
    const before = this.#stateAfter(search, opening.targets);
    if (before.status !== "playing") {
      opening.followed = search.targets.length;
      return;
    }
    const targets = [...opening.targets, opening.followed++];
    const after = this.#try(
      search,
      before,
      targets.map((index) => search.targets[index]),
    );
    if (after.status === "playing" && after.score > before.score) {
      keepOpening(search, { targets, score: after.score, followed: 0 });
    }
  }

  /** These shots were counted when they were first tried. */
  #stateAfter(search: LearnerState, targets: number[]): State {
    if (targets.length === 0) return this.first;
    const key = targets.join();
    if (this.#states.size > 10 * BEAM) this.#states.clear();
    if (!this.#states.has(key)) {
      const before = this.#stateAfter(search, targets.slice(0, -1));
      this.#states.set(
        key,
        shoot(this.physics, before, { ...search.targets[targets.at(-1)!], pull: 1 }),
      );
    }
    return this.#states.get(key)!;
  }

  /** Fires the last of the targets from the state that the others led to. */
  #try({ phase }: LearnerState, before: State, targets: Target[]): State {
    const shots = targets.map(({ angle, tap }) => ({ angle, pull: 1, tap }));
    const after = shoot(this.physics, before, shots.at(-1)!);
    this.#tried = { before, shot: shots.at(-1)! };
    countShot(this.checkpoint, after, shots, phase);
    return after;
  }
}

/**
 * The best-scoring first, on both sides: an opening's cost is its rank among those of its length,
 * times how far down the list of targets it has got. Longer openings cost more, as they use more birds.
 */
function nextOpening({ openings, targets }: LearnerState): Opening | undefined {
  const ranks = new Map<number, number>();
  let next: Opening | undefined;
  let least = Infinity;
  for (const opening of openings) {
    const { length } = opening.targets;
    const rank = (ranks.get(length) ?? 0) + 1;
    ranks.set(length, rank);
    const cost = length * rank * (1 + Math.floor(opening.followed / BATCH));
    if (opening.followed < targets.length && cost < least) [next, least] = [opening, cost];
  }
  return next;
}

/** Keeps the openings in order of score. An equal score is taken for the same outcome. */
function keepOpening(search: LearnerState, opening: Opening): void {
  const rivals = search.openings.filter(({ targets }) => targets.length === opening.targets.length);
  if (rivals.some(({ score }) => score === opening.score)) return;
  const dropped = [...rivals, opening].toSorted((a, b) => b.score - a.score).at(BEAM);
  const kept = [...search.openings, opening].filter((other) => other !== dropped);
  search.openings = kept.toSorted((a, b) => b.score - a.score);
}
