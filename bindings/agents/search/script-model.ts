// The searches' model of rules that are called from JavaScript (see assembly/search/model.ts).

import { type Random, Stream } from "../../core/random.js";
import type { Move, Moves, Rules, State } from "../../rules/rules.js";
import { hashData } from "./hash.js";
import { type Decision, type Found, Kernel } from "./kernel.js";

export type Evaluator = (state: State, seat: number) => number;
type Search = (decision: Decision, evaluate?: Evaluator) => Found;

/**
 * A move's code is the move if that is a small whole number. Any other move is known by its place,
 * counted from here, since rules may tell such moves apart by identity.
 */
const MAX_CODE = 2 ** 29;
/** The first nodes are near the root, and the most visited. Only they keep their states. */
const MAX_KEPT = 50_000;
const MAX_SLOTS = 102;
const SPREAD_DRAWS = 4;

class Slot {
  state: State;
  /** Whether nothing else holds the state, so that a move may change it. */
  isOwned = false;
  /** The moves of the first seat to move, once they are listed. */
  legal?: Moves;
  movers = 0;
  /** Where seats move at once: by seat, their moves, and those that they have chosen. */
  together?: Moves[];
  staged: Move[] = [];

  hold(state: State, isOwned: boolean): void {
    this.state = state;
    this.isOwned = isOwned;
    this.legal = undefined;
  }
}

/** There is more than one only if a heuristic or a rule searches too. */
const idle: Search[] = [];

function newSearch(): Search {
  const slots = Array.from({ length: MAX_SLOTS }, () => new Slot());
  /** The states of the tree's nodes, so that an iteration does not play its way down again. */
  const nodes = new Map<number, State>();
  let rules: Rules, view: unknown, evaluate: Evaluator | undefined;
  let hasDrawn = false;
  let scored: State, scores: readonly number[];
  const stream = new Stream();
  let [spreadLeft, sample, samples, shift] = [0, 0, 0, 0];

  /** As in assembly/search/chance. Here the runtime can inline it into the rules. */
  const random: Random = () => {
    hasDrawn = true;
    if (spreadLeft === 0) return stream.random();
    if (spreadLeft-- === SPREAD_DRAWS) return (sample + shift) / samples;
    return ((shift *= 128) + sample * Math.sqrt(2 + ((3 * spreadLeft) >> 1))) % 1;
  };
  const chance = {
    seed: (a: number, b: number, c: number) => {
      stream.setState(a, b, c, 1, 15);
      spreadLeft = 0;
    },
    spread(index: number, count: number, offset: number): void {
      spreadLeft = count && SPREAD_DRAWS;
      sample = index;
      samples = count;
      shift = offset;
    },
  };

  function list(slot: Slot): Moves {
    const turn = rules.turn(slot.state);
    if (typeof turn === "number") {
      slot.movers = 1 << turn;
      slot.together = undefined;
      return (slot.legal = rules.moves(slot.state, turn));
    }
    const together: Moves[] = (slot.together = []);
    slot.movers = 0;
    for (const seat of turn) {
      together[seat] = rules.moves(slot.state, seat);
      if (together[seat].length > 0) slot.movers |= 1 << seat;
    }
    return (slot.legal = together.find((legal) => legal?.length > 0) ?? []);
  }

  const legalIn = (slot: Slot): Moves => slot.legal ?? list(slot);
  const choicesIn = (slot: Slot, seat: number): Moves => (
    legalIn(slot),
    slot.together?.[seat] ?? slot.legal!
  );

  /** Each seat's move, where seats move at once. */
  const joint = ({ movers }: Slot, moveOf: (seat: number) => Move): Move[] =>
    Array.from({ length: rules.seats }, (_, seat) =>
      (movers >> seat) & 1 ? moveOf(seat) : undefined,
    );

  function codeOf(at: number, index: number): number {
    const { legal, together } = slots[at];
    const move = legal![index];
    return !together && typeof move === "number" && (move & (MAX_CODE - 1)) === move
      ? move
      : MAX_CODE + index;
  }

  function moveOf(slot: Slot, code: number): Move {
    if (code < MAX_CODE) return code;
    const move = legalIn(slot)[code - MAX_CODE];
    const { together, movers, staged } = slot;
    return together ? joint(slot, (seat) => (movers === 1 << seat ? move : staged[seat])) : move;
  }

  const advance = ({ state, isOwned }: Slot, move: Move): State =>
    isOwned ? rules.apply(state, move, random) : rules.play(state, move, random);

  const kernel = new Kernel(chance, {
    restart: (at: number) =>
      slots[at].hold(rules.hidden ? rules.sample(view, random) : view, false),
    list: (at: number) => legalIn(slots[at]).length,
    move: codeOf,
    movers: (at: number) => slots[at].movers,
    choices: (at: number, seat: number) => choicesIn(slots[at], seat).length,
    stage(at: number, seat: number, index: number) {
      slots[at].staged[seat] = choicesIn(slots[at], seat)[index];
    },
    play(to: number, from: number, code: number) {
      const slot = slots[from];
      const move = moveOf(slot, code);
      hasDrawn = false;
      scored = undefined;
      slots[to].hold(
        to === from ? advance(slot, move) : rules.play(slot.state, move, random),
        true,
      );
      return hasDrawn;
    },
    follow(code: number, node: number) {
      const state = nodes.get(node) ?? advance(slots[0], moveOf(slots[0], code));
      if (nodes.size < MAX_KEPT) nodes.set(node, state);
      slots[0].hold(state, false);
    },
    playOut(at: number, limit: number, seed: number) {
      const slot = slots[at];
      const pick = (legal: Moves): Move => {
        seed = (Math.imul(seed, 0x915f77f5) + 1) | 0;
        return legal[Math.floor(((seed >>> 0) / 2 ** 32) * legal.length)];
      };
      scored = undefined;
      for (let length = 0; ; length++) {
        const legal = legalIn(slot);
        if (legal.length === 0) return length;
        if (length === limit) return -1;
        const { together } = slot;
        slot.hold(
          advance(slot, together ? joint(slot, (seat) => pick(together[seat])) : pick(legal)),
          true,
        );
      }
    },
    score(at: number, seat: number) {
      if (scored !== slots[at].state) scores = rules.scores((scored = slots[at].state));
      return scores.at(seat);
    },
    heuristic: (at: number, seat: number) => evaluate!(slots[at].state, seat),
    hash: (at: number) => hashData(slots[at].state, rules.mayHideParts),
    viewHash: (at: number, seat: number) =>
      hashData([rules.view(slots[at].state, seat), choicesIn(slots[at], seat)]),
  });

  function search(decision: Decision, evaluator?: Evaluator): Found {
    ({ rules, view } = decision);
    evaluate = evaluator;
    scored = undefined;
    try {
      return kernel.search(decision, !!evaluator);
    } finally {
      nodes.clear();
      idle.push(search);
    }
  }
  return search;
}

export const searchScript: Search = (decision, evaluate) =>
  (idle.pop() ?? newSearch())(decision, evaluate);
