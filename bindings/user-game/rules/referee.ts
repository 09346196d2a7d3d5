// Plays single games by a user's rules, and gives any fault its place.

import type { Move, State } from "../../agents/general/search.js";
import { type Place, watcher } from "../../agents/watch.js";
import { jsonReplacer } from "../../game/data.js";
import { InputError } from "../../game/errors.js";
import { GAME_STREAM, quickStream, type Random } from "../../game/random.js";
import type { Settings } from "../../game/settings.js";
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
  #state: State;
  #seating: Chooser[] = [];
  /** The game's, and then each seat's. */
  readonly #streams: Random[] = [];
  #isStrict = false;

  constructor(
    private readonly game: Loaded<Definition>,
    private readonly options: Settings,
    private readonly seed: number,
  ) {
    const heartbeat = (): void => watcher.progress(this.#place);
    this.rules = new Rules(game, heartbeat, watcher.tracing ? 1 : undefined);
    this.strictRules = new StrictRules(game, heartbeat, 1);
  }

  readonly position = (): string => `episode ${this.#episode}, move ${this.#moves + 1}`;
  readonly #place = (): Place => ({ text: `${this.game.name}, ${this.position()}` });

  /** The last state. It is a promise only if an agent is async. */
  play(episode: number, seating: Chooser[], isStrict: boolean): State | Promise<State> {
    this.#episode = episode;
    this.#seating = seating;
    this.#isStrict = isStrict;
    this.#moves = 0;
    // A stream belongs to a seat and not to an agent, so that equal agents play equal games.
    for (let i = 0; i <= seating.length; i++)
      this.#streams[i] = quickStream(this.seed, episode, GAME_STREAM + i);
    if (watcher.tracing || isStrict) watcher.enter(this.#place);
    this.#state = this.#rulesNow.start(this.options, this.#streams[0]);
    this.observe?.(this.#state);
    return this.#playOn();
  }

  get #rulesNow(): Rules {
    return this.#isStrict && this.#moves < STRICT_MOVES ? this.strictRules : this.rules;
  }

  #playOn(): State | Promise<State> {
    for (;;) {
      if (watcher.tracing) watcher.enter(this.#place);
      const rules = this.#rulesNow;
      const legal = rules.moves(this.#state);
      if (legal.length === 0) return this.#state;
      rules.checkLength(this.#moves, this.#state);
      const seat = rules.turn(this.#state);
      // A search would be the first to meet a `play` that changes its argument, and be misled by it.
      if (this.#isStrict && this.#moves === 0)
        rules.play(this.#state, legal[0], quickStream(0, 0, 0));
      const choice = this.#seating[seat].choose(this.#state, legal, seat, this.#streams[seat + 1]);
      if (typeof choice === "number") this.#make(seat, legal[choice]);
      else return choice.then((index) => (this.#make(seat, legal[index]), this.#playOn()));
    }
  }

  #make(seat: number, move: Move): void {
    this.#state = this.#rulesNow.play(this.#state, move, this.#streams[0]);
    this.#moves++;
    this.observe?.(this.#state, { seat, move });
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
