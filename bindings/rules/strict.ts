// The rules behind every check there is. These are slow, so a run uses them on a sample of its moves.

import { copyOf, keyOf, notPlain } from "../core/data.js";
import { quote } from "../core/errors.js";
import { quickStream, type Random } from "../core/random.js";
import { isRecord, type Settings } from "../core/values.js";
import { watchForImpurity } from "./impurity.js";
import { type Move, type Moves, RuleFault, type State } from "./rules.js";
import { ScriptRules } from "./script.js";

const NO_RANDOM: Random = () => 0;
/** Only this many moves of a game are checked, so that an endless one reaches its limit quickly. */
const CHECKED_MOVES = 500;

/** The path of the first part in which two unequal values differ, such as `z.count` or `board[3]`. */
function pathOfChange(a: unknown, b: unknown): string {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return "";
  const [before, after] = [a as Settings, b as Settings];
  const key = Object.keys({ ...a, ...b }).find(
    (each) => keyOf(before[each]) !== keyOf(after[each]),
  );
  if (key === undefined) return "";
  return (/^\d+$/.test(key) ? `[${key}]` : `.${key}`) + pathOfChange(before[key], after[key]);
}

function changed(name: string, before: State, after: State): RuleFault {
  const path = pathOfChange(before, after).replace(/^\./, "");
  const part = path || "the state";
  if (name === "apply")
    return new RuleFault(`copy shares ${part} with its argument, and apply changes it`, before);
  const advice =
    name === "play" ? "copy what it changes, arrays too, or name it apply" : "it must only read it";
  return new RuleFault(`${name} changes its argument${path && `, at ${path}`}: ${advice}`, before);
}

/** Calls twice, with the same random numbers: a pure function gives the same and changes nothing. */
function purely<Result>(
  name: string,
  state: State,
  random: Random,
  call: (random: Random) => Result,
  { mustBePlain = true, isCompiled = false },
): Result {
  const [before, key] = [copyOf(state), keyOf(state)];
  const draws: number[] = [];
  // Compiled rules can reach neither the clock nor Math.random.
  const stop = isCompiled ? undefined : watchForImpurity();
  let result, impurity;
  try {
    result = call(() => draws[draws.push(random()) - 1]);
  } finally {
    impurity = stop?.();
  }
  if (keyOf(state) !== key) throw changed(name, before, state);
  if (impurity) throw new RuleFault(`${name} ${impurity}`, state);
  const opaque = mustBePlain && notPlain(result);
  if (opaque) {
    throw new RuleFault(
      `${name} returned ${opaque}: states, moves and views are plain data`,
      state,
    );
  }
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

export class StrictRules extends ScriptRules {
  /** Whether any seat to move has yet been kept from knowing anything. */
  hasHidden = false;
  readonly #random = quickStream(0, 0, 0);
  #moves = 0;

  #checked<Result>(
    name: string,
    state: State,
    random: Random,
    call: (random: Random) => Result,
  ): Result {
    if (this.#moves >= CHECKED_MOVES) return call(random);
    // Rules that copy their states themselves may keep anything in them.
    const mustBePlain = name === "moves" || !this.mayHideParts;
    return purely(name, state, random, call, { mustBePlain, isCompiled: Boolean(this.compiled) });
  }

  override start(random: Random): State {
    this.#moves = 0;
    return this.#checked("start", undefined, random, (given) => super.start(given));
  }

  override turn(state: State): number | readonly number[] {
    return this.#checked("turn", state, NO_RANDOM, () => super.turn(state));
  }

  override moves(state: State, seat: number): Moves {
    const moves = this.#checked("moves", state, NO_RANDOM, () => super.moves(state, seat));
    if (moves.length === 0 || this.#moves >= CHECKED_MOVES) return moves;
    if (this.hidden) this.#checkView(state, seat);
    // A search would be the first to meet a `play` that changes its argument, and be misled by it.
    if (this.#moves === 0) this.#play(state, this.#firstMove(state), this.#random);
    return moves;
  }

  #firstMove(state: State): Move {
    const turn = super.turn(state);
    if (typeof turn === "number") return super.moves(state, turn)[0];
    return Array.from({ length: this.seats }, (_, seat) =>
      turn.includes(seat) ? super.moves(state, seat)[0] : undefined,
    );
  }

  #play(state: State, move: Move, random: Random): State {
    const name = this.definition.play ? "play" : "apply";
    return this.#checked(name, state, random, (given) => super.play(state, move, given));
  }

  override play(state: State, move: Move, random: Random): State {
    const next = this.#play(state, move, random);
    this.#moves++;
    return next;
  }

  override apply(state: State, move: Move, random: Random): State {
    return this.play(state, move, random);
  }

  override scores(state: State): readonly number[] {
    return purely("scores", state, NO_RANDOM, () => super.scores(state), {
      isCompiled: Boolean(this.compiled),
    });
  }

  /** A sampled state differs only in what is hidden, so it must look the same to the seat. */
  #checkView(state: State, seat: number): void {
    const view = this.#checked("view", state, NO_RANDOM, () => this.view(state, seat));
    const fields = isRecord(state) && isRecord(view) ? Object.keys(state) : [];
    const showsAll =
      keyOf(view).includes(keyOf(state)) ||
      (fields.length > 0 &&
        fields.every((key) => keyOf((state as Settings)[key]) === keyOf((view as Settings)[key])));
    this.hasHidden ||= !showsAll;
    if (!this.definition.sample) return;

    const sampled = this.#checked("sample", view, this.#random, (given) =>
      this.sample(view, given),
    );
    const seen = this.view(sampled, seat);
    // The view of compiled rules is itself a sample, so two of them may differ.
    if (!this.compiled && keyOf(seen) !== keyOf(view)) {
      throw new RuleFault(
        `view leaks ${differences(view, seen)} to seat ${seat}, or sample forgets it: the view is ${quote(view)}, and that of a sample is ${quote(seen)}`,
        state,
      );
    }
    const choices = (of: State): string => keyOf([super.turn(of), super.moves(of, seat)]);
    if (choices(sampled) !== choices(state)) {
      throw new RuleFault(
        `the legal moves leak hidden state to seat ${seat}, or sample changes them or the turn`,
        state,
      );
    }
  }
}
