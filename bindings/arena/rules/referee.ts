// Plays single games by a user's rules, and gives any fault its place.

import type { Move, State } from "../../agents/search/search.js";
import { type Place, watcher } from "../../agents/watch.js";
import { jsonReplacer } from "../../core/data.js";
import { InputError } from "../../core/errors.js";
import { GAME_STREAM, quickStream, Stream } from "../../core/random.js";
import type { Settings } from "../../core/settings.js";
import type { Loaded } from "../load.js";
import type { Chooser } from "./agents.js";
import { type Definition, RuleFault, Rules } from "./rules.js";
import { StrictRules } from "./strict-rules.js";

/** Of a game that is checked strictly. One that never ends should reach its limit quickly. */
const STRICT_MOVES = 500;
const SHOWN_CHARACTERS = 300;

export type Observer = (state: State, last?: { seat: number; move: Move }) => void;

export function asJson(value: unknown): string {
  return JSON.stringify(value, jsonReplacer) ?? "null";
}

export class Referee {
  readonly rules: Rules;
  readonly strictRules: StrictRules;
  observe?: Observer;
  #episode = 0;
  #moves = 0;
  /** The game's, and then each seat's. */
  readonly #streams: Stream[];
  #isStrict = false;

  constructor(
    private readonly game: Loaded<Definition>,
    private readonly options: Settings,
    private readonly seed: number,
  ) {
    const heartbeat = (): void => watcher.progress(this.#place);
    this.rules = new Rules(game, heartbeat, watcher.tracing ? 1 : undefined);
    this.strictRules = new StrictRules(game, heartbeat, 1);
    this.#streams = Array.from({ length: this.rules.seats + 1 }, () => new Stream());
  }

  readonly position = (): string => `episode ${this.#episode}, move ${this.#moves + 1}`;
  readonly #place = (): Place => ({ text: `${this.game.name}, ${this.position()}` });

  /** The last state. It is a promise only if an agent is async. */
  play(episode: number, seating: Chooser[], isStrict: boolean): State | Promise<State> {
    this.#episode = episode;
    this.#isStrict = isStrict;
    this.#moves = 0;
    // A stream belongs to a seat and not to an agent, so that equal agents play equal games.
    for (let i = 0; i <= seating.length; i++)
      this.#streams[i].startQuickly(this.seed, episode, GAME_STREAM + i);
    if (watcher.tracing || isStrict) watcher.enter(this.#place);
    const state = this.#rulesNow.start(this.options, this.#streams[0].random);
    this.observe?.(state);
    const isWatched = isStrict || watcher.tracing || this.observe;
    return isWatched ? this.#playOn(state, seating) : this.#playUnwatched(state, seating);
  }

  get #rulesNow(): Rules {
    return this.#isStrict && this.#moves < STRICT_MOVES ? this.strictRules : this.rules;
  }

  #playOn(from: State, seating: Chooser[]): State | Promise<State> {
    for (let state = from; ;) {
      if (watcher.tracing) watcher.enter(this.#place);
      const rules = this.#rulesNow;
      const legal = rules.moves(state);
      if (legal.length === 0) return state;
      rules.checkLength(this.#moves, state);
      const seat = rules.turn(state);
      // A search would be the first to meet a `play` that changes its argument, and be misled by it.
      if (this.#isStrict && this.#moves === 0) rules.play(state, legal[0], quickStream(0, 0, 0));
      const choice = seating[seat].choose(state, legal, seat, this.#streams[seat + 1].random);
      if (typeof choice !== "number") return this.#playOnAfter(choice, legal, state, seat, seating);
      state = this.#make(state, seat, legal[choice]);
    }
  }

  /** `#playOn` less the watching, which costs a simple game a fifth of its speed by being there. */
  #playUnwatched(from: State, seating: Chooser[]): State | Promise<State> {
    const { rules } = this;
    const streams = this.#streams;
    for (let state = from; ; this.#moves++) {
      const legal = rules.moves(state);
      if (legal.length === 0) return state;
      rules.checkLength(this.#moves, state);
      const seat = rules.turn(state);
      const choice = seating[seat].choose(state, legal, seat, streams[seat + 1].random);
      if (typeof choice !== "number") return this.#playOnAfter(choice, legal, state, seat, seating);
      state = rules.play(state, legal[choice], streams[0].random);
    }
  }

  async #playOnAfter(
    choice: Promise<number>,
    legal: ArrayLike<Move>,
    state: State,
    seat: number,
    seating: Chooser[],
  ): Promise<State> {
    return this.#playOn(this.#make(state, seat, legal[await choice]), seating);
  }

  #make(state: State, seat: number, move: Move): State {
    const next = this.#rulesNow.play(state, move, this.#streams[0].random);
    this.#moves++;
    this.observe?.(next, { seat, move });
    return next;
  }

  /** A fault of the rules as users see it. Its `position` is the game's own drawing. */
  explain(thrown: unknown): unknown {
    if (!(thrown instanceof RuleFault)) return thrown;
    const error = new InputError(`${this.#place().text}: ${thrown.message}`);
    if (thrown.state === undefined) return error;
    try {
      const json = asJson(thrown.state);
      error.message += `; the state is ${json.length > SHOWN_CHARACTERS ? `${json.slice(0, SHOWN_CHARACTERS)}…` : json}`;
      return Object.assign(error, { position: this.rules.show(thrown.state) });
    } catch {
      // The fault may well be that this is no proper state.
      return error;
    }
  }
}
