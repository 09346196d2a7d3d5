// A user's rules behind checks that are cheap enough for every move.

import type { Model, Move, State } from "../../agents/search/search.js";
import { describeThrown } from "../../agents/import.js";
import { quote } from "../../core/errors.js";
import type { Random } from "../../core/random.js";
import type { Settings } from "../../core/settings.js";
import type { RulesGame } from "../define.js";
import { rangeOf } from "../description.js";
import type { Loaded } from "../load.js";

export type Definition = Required<RulesGame<State, Move, Settings, unknown>>;

export const MAX_MOVES = 100_000;
const MOVES_PER_HEARTBEAT = 256;

/** A mistake in the rules, with the position that shows it. */
export class RuleFault extends Error {
  constructor(
    problem: string,
    readonly state?: State,
  ) {
    super(problem);
  }
}

const threw = (name: string, thrown: unknown, state?: State): RuleFault =>
  new RuleFault(`${name} ${describeThrown(thrown)}`, state);

function wrong(name: string, result: unknown, wanted: string, state?: State): RuleFault {
  const shown =
    Array.isArray(result) && result.length <= 8
      ? `[${result.map(quote).join(", ")}]`
      : quote(result);
  const what = result instanceof Promise ? "a promise (rules cannot be async)" : shown;
  return new RuleFault(`${name} returned ${what}, not ${wanted}`, state);
}

const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || ArrayBuffer.isView(value);

// The calls of each move and game are written out, so that the runtime can inline the user's functions.
export class Rules implements Model {
  readonly seats: number;
  readonly range: [number, number];
  readonly hidden: boolean;
  readonly definition: Definition;
  #untilHeartbeat = 0;

  /** `heartbeat` is called after this many moves, real or searched. */
  constructor(
    { definition, description }: Loaded<Definition>,
    private readonly heartbeat: () => void,
    private readonly movesPerHeartbeat = MOVES_PER_HEARTBEAT,
  ) {
    this.definition = definition;
    this.seats = description.seats;
    this.range = rangeOf(description);
    this.hidden = definition.view !== undefined;
  }

  turn(state: State): number {
    if (this.seats === 1) return 0;
    let seat;
    try {
      seat = this.definition.turn(state);
    } catch (thrown) {
      throw threw("turn", thrown, state);
    }
    if (seat >>> 0 === seat && seat < this.seats) return seat;
    throw wrong("turn", seat, `a seat from 0 to ${this.seats - 1}`, state);
  }

  moves(state: State): ArrayLike<Move> {
    let moves;
    try {
      moves = this.definition.moves(state);
    } catch (thrown) {
      throw threw("moves", thrown, state);
    }
    if (isList(moves)) return moves;
    throw wrong("moves", moves, "a list, which is empty when the game is over", state);
  }

  play(state: State, move: Move, random: Random): State {
    if (--this.#untilHeartbeat < 0) {
      this.#untilHeartbeat = this.movesPerHeartbeat - 1;
      this.heartbeat();
    }
    let next;
    try {
      next = this.definition.play(state, move, random);
    } catch (thrown) {
      throw threw(`play, for the move ${quote(move)},`, thrown, state);
    }
    if (next !== undefined) return next;
    throw wrong("play", next, "the next state", state);
  }

  start(options: Settings, random: Random): State {
    return this.#call("start", undefined, () => this.definition.start({ options, random }));
  }

  /** Read them by `at`: an index makes V8 convert each list of whole scores once it has met a fraction. */
  scores(state: State): readonly number[] {
    let scores;
    try {
      scores = this.definition.scores(state);
    } catch (thrown) {
      throw threw("scores", thrown, state);
    }
    if (!isList(scores) || scores.length !== this.seats) throw this.#wrongScores(scores, state);
    for (let seat = 0; seat < scores.length; seat++) {
      const score = scores.at(seat)!;
      if (!Number.isFinite(score)) throw this.#wrongScores(scores, state);
      if (score >= this.range[0] && score <= this.range[1]) continue;
      throw new RuleFault(
        `the score ${score} is outside its range, ${this.range.join(" to ")}`,
        state,
      );
    }
    return scores;
  }

  #wrongScores(scores: unknown, state: State): RuleFault {
    const count = this.seats === 1 ? "one finite number" : `${this.seats} finite numbers`;
    return wrong("scores", scores, `a list of ${count}`, state);
  }

  view(state: State, seat: number): unknown {
    return this.hidden ? this.#call("view", state, () => this.definition.view(state, seat)) : state;
  }

  sample(view: unknown, random: Random): State {
    return this.#call("sample", view, () => this.definition.sample(view, random));
  }

  measures(state: State, seat: number): unknown {
    return this.#call("measures", state, () => this.definition.measures(state, seat));
  }

  show(state: State): string | undefined {
    return (
      this.definition.show && String(this.#call("show", state, () => this.definition.show(state)))
    );
  }

  checkLength(moves: number, state: State): void {
    if (moves < MAX_MOVES) return;
    const limit = MAX_MOVES.toLocaleString("en-US");
    throw new RuleFault(`the game never ends: it is not over after ${limit} moves`, state);
  }

  #call<Result>(name: string, state: State, call: () => Result): Result {
    let result;
    try {
      result = call();
    } catch (thrown) {
      throw threw(name, thrown, state);
    }
    if (result === undefined) throw new RuleFault(`${name} returned nothing`, state);
    if (result instanceof Promise) throw wrong(name, result, "its result", state);
    return result;
  }
}
