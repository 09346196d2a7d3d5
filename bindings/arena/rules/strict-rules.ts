// The rules behind every check there is. These are slow, so a run uses them on a sample of its moves.

import type { Move, State } from "../../agents/search/search.js";
import { copyOf, keyOf, notPlain } from "../../core/data.js";
import { quote } from "../../core/errors.js";
import { quickStream, type Random } from "../../core/random.js";
import { isRecord, type Settings } from "../../core/settings.js";
import { watchForImpurity } from "../impurity.js";
import { RuleFault, Rules } from "./rules.js";

const NO_RANDOM: Random = () => 0;

/** Calls twice, with the same random numbers: a pure function gives the same and changes nothing. */
function purely<Result>(
  name: string,
  state: State,
  random: Random,
  call: (random: Random) => Result,
): Result {
  const [before, key] = [copyOf(state), keyOf(state)];
  const draws: number[] = [];
  const stop = watchForImpurity();
  let result, impurity;
  try {
    result = call(() => draws[draws.push(random()) - 1]);
  } finally {
    impurity = stop();
  }
  if (keyOf(state) !== key) {
    throw new RuleFault(`${name} changes its argument: copy what it changes, arrays too`, before);
  }
  if (impurity) throw new RuleFault(`${name} ${impurity}`, state);
  const opaque = notPlain(result);
  if (opaque)
    throw new RuleFault(
      `${name} returned ${opaque}: states, moves and views are plain data`,
      state,
    );
  const first = keyOf(result);
  if (keyOf(call(() => draws.shift() ?? 0)) === first) return result;
  throw new RuleFault(
    `${name} gave two results for the same arguments: keep all that changes in the state`,
    state,
  );
}

/** Of two views, the fields that differ. */
function differences(a: unknown, b: unknown): string {
  if (!isRecord(a) || !isRecord(b)) return "something";
  return Object.keys({ ...a, ...b })
    .filter((key) => keyOf(a[key]) !== keyOf(b[key]))
    .join(", ");
}

export class StrictRules extends Rules {
  /** Whether any seat to move has yet been kept from knowing anything. */
  hasHidden = false;
  readonly #random = quickStream(0, 0, 0);

  override start(options: Settings, random: Random): State {
    return purely("start", undefined, random, (given) => super.start(options, given));
  }

  override turn(state: State): number {
    const seat = purely("turn", state, NO_RANDOM, () => super.turn(state));
    if (this.hidden) this.#checkView(state, seat);
    return seat;
  }

  override moves(state: State): ArrayLike<Move> {
    return purely("moves", state, NO_RANDOM, () => super.moves(state));
  }

  override play(state: State, move: Move, random: Random): State {
    return purely("play", state, random, (given) => super.play(state, move, given));
  }

  override scores(state: State): readonly number[] {
    return purely("scores", state, NO_RANDOM, () => super.scores(state));
  }

  /** A sampled state differs only in what is hidden, so it must look the same to the seat. */
  #checkView(state: State, seat: number): void {
    const view = purely("view", state, NO_RANDOM, () => this.view(state, seat));
    const fields = isRecord(state) && isRecord(view) ? Object.keys(state) : [];
    const showsAll =
      keyOf(view).includes(keyOf(state)) ||
      (fields.length > 0 &&
        fields.every((key) => keyOf((state as Settings)[key]) === keyOf((view as Settings)[key])));
    this.hasHidden ||= !showsAll;
    if (!this.definition.sample) return;

    const sampled = purely("sample", view, this.#random, (given) => this.sample(view, given));
    const seen = this.view(sampled, seat);
    if (keyOf(seen) !== keyOf(view)) {
      throw new RuleFault(
        `view leaks ${differences(view, seen)} to seat ${seat}, or sample forgets it: the view is ${quote(view)}, and that of a sample is ${quote(seen)}`,
        state,
      );
    }
    if (super.turn(sampled) !== seat || keyOf(super.moves(sampled)) !== keyOf(super.moves(state))) {
      throw new RuleFault(
        `the legal moves leak hidden state to seat ${seat}, or sample changes them or the turn`,
        state,
      );
    }
  }
}
