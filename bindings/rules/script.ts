// Rules written in JavaScript, behind checks that are cheap enough for every move.

import { copyOf } from "../core/data.js";
import { quote } from "../core/errors.js";
import type { Random, Stream } from "../core/random.js";
import { describeThrown } from "../core/thrown.js";
import type { Settings } from "../core/values.js";
import type { RulesGame } from "./definition.js";
import { type Heuristic, type Move, type Moves, RuleFault, type Rules } from "./rules.js";
import type { CompiledGame, State } from "./rules.js";
import { rangeOf, seatsOf } from "./shape.js";

export interface Definition<Own = State>
  extends RulesGame<Own, Move, Settings, unknown>, Pick<Rules, "compiled"> {
  /** For a game that seeds its streams in its own way, as a built-in one's kernel does. */
  startStream?: Rules["startStream"];
  /** For compiled rules, whose functions do not get the options. */
  withOptions?(options: Settings): Definition;
}

const MOVES_PER_HEARTBEAT = 256;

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

function returned<Result>(name: string, result: Result, state: State): Result {
  if (result === undefined) throw new RuleFault(`${name} returned nothing`, state);
  if (result instanceof Promise) throw wrong(name, result, "its result", state);
  return result;
}

const isList = (value: unknown): value is Moves =>
  Array.isArray(value) || ArrayBuffer.isView(value);

// The calls of each move and game are written out, so that the runtime can inline the user's functions.
export class ScriptRules implements Rules {
  readonly seats: number;
  readonly range: [number, number];
  readonly hidden: boolean;
  readonly canSearch: boolean;
  readonly mayHideParts: boolean;
  readonly heuristic?: Heuristic;
  readonly compiled?: CompiledGame;
  protected readonly definition: Definition;
  #untilHeartbeat = 0;

  /** `heartbeat` is called after this many moves, real or searched. */
  constructor(
    given: Definition,
    private readonly options: Settings,
    readonly heartbeat: () => void = () => {},
    private readonly movesPerHeartbeat = MOVES_PER_HEARTBEAT,
  ) {
    const definition = (this.definition = given.withOptions?.(options) ?? given);
    this.compiled = definition.compiled;
    this.seats = seatsOf(definition, options);
    this.range = rangeOf(definition);
    this.hidden = definition.view !== undefined;
    this.canSearch = !this.hidden || definition.sample !== undefined;
    this.mayHideParts = !definition.play && !!definition.copy;
    if (definition.heuristic) this.heuristic = (state, seat) => this.#value(state, seat);
  }

  startStream(stream: Stream, seed: number, episode: number, index: number): void {
    if (this.definition.startStream) this.definition.startStream(stream, seed, episode, index);
    else stream.startQuickly(seed, episode, index);
  }

  start(random: Random): State {
    let state;
    try {
      state = this.definition.start({ options: this.options, random });
    } catch (thrown) {
      throw threw("start", thrown);
    }
    return returned("start", state, undefined);
  }

  turn(state: State): number | readonly number[] {
    if (this.seats === 1) return 0;
    let turn;
    try {
      turn = this.definition.turn!(state);
    } catch (thrown) {
      if (this.#isOver(state)) return 0;
      throw threw("turn", thrown, state);
    }
    if (typeof turn === "number" && turn >>> 0 === turn && turn < this.seats) return turn;
    if (Array.isArray(turn) && turn.every(this.#isOtherSeat)) return turn;
    if (this.#isOver(state)) return 0;
    const wanted = `a seat from 0 to ${this.seats - 1}, or a list of different ones`;
    throw wrong("turn", turn, wanted, state);
  }

  readonly #isOtherSeat = (seat: number, i: number, all: number[]): boolean =>
    seat >>> 0 === seat && seat < this.seats && all.indexOf(seat) === i;

  /** At the end of a game, `turn` need not make sense. */
  #isOver(state: State): boolean {
    return this.#call("moves", state, () => this.definition.moves(state, 0))?.length === 0;
  }

  moves(state: State, seat: number): Moves {
    let moves;
    try {
      moves = this.definition.moves(state, seat);
    } catch (thrown) {
      throw threw("moves", thrown, state);
    }
    if (isList(moves)) return moves;
    throw wrong("moves", moves, "a list, which is empty when the game is over", state);
  }

  play(state: State, move: Move, random: Random): State {
    if (!this.definition.play) return this.#change(this.copy(state), move, random);
    this.#count();
    let next;
    try {
      next = this.definition.play(state, move, random);
    } catch (thrown) {
      throw threw(`play, for the move ${quote(move)},`, thrown, state);
    }
    if (next !== undefined) return next;
    throw wrong("play", next, "the next state (to change it in place, name it apply)", state);
  }

  apply(state: State, move: Move, random: Random): State {
    // What `play` returns may share its parts with other states, so the two are never mixed.
    return this.definition.play
      ? this.play(state, move, random)
      : this.#change(state, move, random);
  }

  #change(state: State, move: Move, random: Random): State {
    this.#count();
    try {
      this.definition.apply!(state, move, random);
    } catch (thrown) {
      throw threw(`apply, for the move ${quote(move)},`, thrown, state);
    }
    return state;
  }

  #count(): void {
    if (--this.#untilHeartbeat >= 0) return;
    this.#untilHeartbeat = this.movesPerHeartbeat - 1;
    this.heartbeat();
  }

  copy(state: State): State {
    if (!this.mayHideParts) return copyOf(state);
    return this.#call("copy", state, () => this.definition.copy!(state));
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
    if (!this.hidden) return state;
    return this.#call("view", state, () => this.definition.view!(state, seat));
  }

  sample(view: unknown, random: Random): State {
    return this.#call("sample", view, () => this.definition.sample!(view, random));
  }

  measures(state: State, seat: number): unknown {
    if (!this.definition.measures) return undefined;
    return this.#call("measures", state, () => this.definition.measures!(state, seat));
  }

  show(state: State): string | undefined {
    if (!this.definition.show) return undefined;
    return String(this.#call("show", state, () => this.definition.show!(state)));
  }

  #value(state: State, seat: number): number | Promise<number> {
    const checked = (value: unknown): number => {
      if (Number.isFinite(value)) return value as number;
      throw wrong("heuristic", value, "a finite number", state);
    };
    let value;
    try {
      value = this.definition.heuristic!(state, { seat, parameters: {} });
    } catch (thrown) {
      throw threw("heuristic", thrown, state);
    }
    return value instanceof Promise ? value.then(checked) : checked(value);
  }

  #call<Result>(name: string, state: State, call: () => Result): Result {
    let result;
    try {
      result = call();
    } catch (thrown) {
      throw threw(name, thrown, state);
    }
    return returned(name, result, state);
  }
}
