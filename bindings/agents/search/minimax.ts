// Alpha-beta search to a depth, with the expectation over chance. Every other seat is taken to play
// against this one. With hidden information, a move's value is its mean over sampled states.

import { keyOf } from "../../core/data.js";
import type { Move, State } from "../../rules/rules.js";
import { bestOf, type Decision, type Found, playOut, shuffled } from "./search.js";

export type Evaluator = (state: State) => number;

/** Beside a heuristic, whose scale is unknown, a won game is worth this much for each point of lead. */
const DECIDED = 1e12;
/** A result is drawn toward the middle by this share for each move, so that a win is not put off. */
const DELAY = 1e-9;
/** Below the first move, chance gets this share of the samples. */
const DEEP_SHARE = 1 / 5;
const NEUTRAL_PLAYOUTS = 8;
/** Irrational steps spread the second, third and fourth draws of a move evenly over its samples. */
const STEPS = [0, Math.SQRT2, Math.sqrt(3), Math.sqrt(5)];

class Minimax {
  /** Without a heuristic, the value of a game that is not over. */
  readonly #neutral: number;
  #hasChance = false;
  readonly #probe = (): number => ((this.#hasChance = true), this.decision.random());

  constructor(
    private readonly decision: Decision,
    private readonly depth: number,
    private readonly samples: number,
    private readonly evaluate?: Evaluator,
  ) {
    this.#neutral = evaluate ? 0 : middleScore(decision);
  }

  /** The value of making a move, as the `ply`th of the search. */
  after(state: State, move: Move, ply: number, alpha: number, beta: number): number {
    this.#hasChance = false;
    const next = this.decision.rules.play(state, move, this.#probe);
    if (!this.#hasChance) return this.#value(next, ply, alpha, beta);
    const count =
      ply === 1 && !this.decision.rules.hidden
        ? this.samples
        : Math.ceil(this.samples * DEEP_SHARE);
    let sum = 0;
    for (const { outcome, times } of this.#outcomes(state, move, count)) {
      sum += times * this.#value(outcome, ply, -Infinity, Infinity);
    }
    return sum / count;
  }

  /** The first draw is stratified, so a die is exact if its faces divide `count`. */
  #outcomes(state: State, move: Move, count: number): Iterable<{ outcome: State; times: number }> {
    const { rules, random } = this.decision;
    const offsets = STEPS.map(random);
    const outcomes = new Map<string, { outcome: State; times: number }>();
    for (let i = 0; i < count; i++) {
      let draws = 0;
      const outcome = rules.play(state, move, () => {
        const k = draws++;
        if (k === 0) return (i + offsets[0]) / count;
        return k < STEPS.length ? (offsets[k] + i * STEPS[k]) % 1 : random();
      });
      const key = keyOf(outcome);
      if (!outcomes.has(key)) outcomes.set(key, { outcome, times: 0 });
      outcomes.get(key)!.times++;
    }
    return outcomes.values();
  }

  #value(state: State, ply: number, alpha: number, beta: number): number {
    const { rules, seat } = this.decision;
    const turn = rules.turn(state) as number;
    const moves = rules.moves(state, turn);
    if (moves.length === 0) return this.#finalValue(state, ply);
    if (ply === this.depth) return this.evaluate?.(state) ?? this.#neutral;
    const isOwn = turn === seat;
    for (let i = 0; i < moves.length && alpha < beta; i++) {
      const value = this.after(state, moves[i], ply + 1, alpha, beta);
      if (isOwn) alpha = Math.max(alpha, value);
      else beta = Math.min(beta, value);
    }
    return isOwn ? alpha : beta;
  }

  #finalValue(state: State, ply: number): number {
    const { rules, seat } = this.decision;
    const scores = rules.scores(state);
    const nearness = 1 - DELAY * ply;
    if (!this.evaluate) return this.#neutral + nearness * (scores[seat] - this.#neutral);
    const others = Array.from(scores).filter((_, each) => each !== seat);
    const lead = others.length > 0 ? scores[seat] - Math.max(...others) : 0;
    return lead === 0 ? this.evaluate(state) : DECIDED * nearness * lead;
  }
}

/** The middle of the range, or else the mean score of all seats in a few random games. */
function middleScore({ rules, world, random }: Decision): number {
  const middle = (rules.range[0] + rules.range[1]) / 2;
  if (Number.isFinite(middle)) return middle;
  const games = Array.from({ length: NEUTRAL_PLAYOUTS }, () =>
    playOut(rules, world(random), random),
  );
  const scores = games.flatMap((each) => Array.from(each));
  return scores.reduce((sum, score) => sum + score) / scores.length;
}

export function minimax(
  decision: Decision,
  depth: number,
  samples: number,
  evaluate?: Evaluator,
): Found {
  const { rules, legal, world, random, wantsValues } = decision;
  const search = new Minimax(decision, depth, samples, evaluate);
  const order = shuffled(legal.length, random);
  const worlds = Array.from({ length: rules.hidden ? samples : 1 }, () => world(random));
  let alpha = -Infinity;
  const values: number[] = [];
  const best = bestOf(order, (i) => {
    let sum = 0;
    for (const state of worlds) sum += search.after(state, legal[i], 1, alpha, Infinity);
    // One sampled state's bound says nothing of the mean.
    if (!rules.hidden && !wantsValues) alpha = Math.max(alpha, sum);
    values[i] = sum / worlds.length;
    return sum;
  });
  return { best, values };
}
