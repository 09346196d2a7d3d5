// Which unfinished sequences the planner keeps, and which it works on next.

import { isPig, kindOf, pigsIn, POINTS } from "../../rules/catalogue.js";
import type { Branch, PlannerState } from "../checkpoint.js";
import type { Shot, State } from "../../types.js";

/** How many sequences of each length are kept, and how many of them may leave the same pigs. */
const BEAM = 6;
const ALIKE = 2;
/** Each bird's search starts this many tries behind that of the bird before. */
const LAG = 10;
/** A branch's best shots are refined. They are this many, and no two are alike. */
const ELITE = 4;
const SAME = { angle: 1, pull: 0.03 };
const WIN = 1_000_000;

/** The score, with credit for damage and movement, so that near misses stand out from plain ones. */
function valueOf(first: State, state: State): number {
  if (state.status === "won") return WIN + state.score;
  const starts = new Map(first.pieces.map((piece) => [piece.id, piece]));
  let credit = POINTS.pig * pigsIn(first);
  for (const piece of state.pieces) {
    const start = starts.get(piece.id)!;
    const moved = Math.min(1, Math.abs(piece.x - start.x) + Math.abs(piece.y - start.y));
    const harm = 1 - piece.life / kindOf(piece, state.sizes).life;
    credit += isPig(piece) ? POINTS.pig * (harm + 0.1 * moved - 1) : 30 * moved;
  }
  return Math.round(state.score + credit);
}

function keepShot(branch: Branch, shot: Required<Shot>, value: number): void {
  const isAlike = ({ angle, pull }: Shot): boolean =>
    Math.abs(angle - shot.angle) < SAME.angle && Math.abs(pull - shot.pull) < SAME.pull;
  if (branch.best.some((other) => isAlike(other) && other.value >= value)) return;
  branch.best = [...branch.best.filter((other) => !isAlike(other)), { ...shot, value }]
    .toSorted((a, b) => b.value - a.value)
    .slice(0, ELITE);
}

/** Keeps the branches in order of value. An equal value is taken for the same outcome. */
function keepBranch(plan: PlannerState, branch: Branch): void {
  const rivals = plan.branches.filter(({ shots }) => shots.length === branch.shots.length);
  if (rivals.some(({ value }) => value === branch.value)) return;
  const all = [...rivals, branch].toSorted((a, b) => b.value - a.value);
  const dropped = all.filter(({ pigs }) => pigs === branch.pigs).at(ALIKE) ?? all.at(BEAM);
  plan.branches = [...plan.branches, branch]
    .filter((other) => other !== dropped)
    .toSorted((a, b) => b.value - a.value);
}

/** Takes in a try's outcome. Returns the branch that it starts, unless the level has ended. */
export function extend(
  plan: PlannerState,
  branch: Branch,
  shot: Required<Shot>,
  first: State,
  after: State,
): Branch | undefined {
  const value = valueOf(first, after);
  branch.tried++;
  plan.spent[branch.shots.length] = (plan.spent[branch.shots.length] ?? 0) + 1;
  keepShot(branch, shot, value);
  if (after.status !== "playing") return undefined;
  const pigs = after.pieces.flatMap((piece) => (isPig(piece) ? piece.id : [])).join(" ");
  const child = { shots: [...branch.shots, shot], value, pigs, tried: 0, next: 0, best: [] };
  keepBranch(plan, child);
  return child;
}

/**
 * The birds take turns, up to the number in the best win: one more would cost 10,000 points.
 * For a bird, a branch's cost grows with its rank and with how much it has been tried.
 */
export function nextBranch(
  { branches, spent }: PlannerState,
  mostBirds: number,
  lag = LAG,
): Branch {
  const least = <Item>(items: Item[], cost: (item: Item, index: number) => number): Item =>
    items.reduce((a, b, i) => (cost(b, i) < cost(a, items.indexOf(a)) ? b : a));
  const lengths = branches.map(({ shots }) => shots.length).filter((n) => n < mostBirds);
  const length = least(lengths, (n) => (spent[n] ?? 0) + lag * n);
  const rivals = branches.filter(({ shots }) => shots.length === length);
  return least(rivals, ({ tried }, rank) => (1 + rank) * (LAG + tried));
}
