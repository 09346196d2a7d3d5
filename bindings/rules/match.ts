// One game, stepped move by move: the public face of `Playthrough`.

import type { Agent, Choice } from "../agents/agent.js";
import { InputError, quote } from "../core/errors.js";
import type { Value } from "../core/types.js";
import { checkValue, completeValues, type Settings } from "../core/values.js";
import type { RulesGame } from "./definition.js";
import { describeLegal, indexOfMove } from "./answers.js";
import { compiledRules } from "./compiled/definition.js";
import { type AgentExports, agentFor } from "./named-agents.js";
import { finalScores, Playthrough } from "./playthrough.js";
import type { CompiledGame } from "./rules.js";
import { type Definition, ScriptRules } from "./script.js";
import { checkRules } from "./shape.js";

export interface MatchOptions<State = unknown> {
  /** The game's own. Those that are left out get their defaults. */
  options?: Record<string, Value>;
  /** By default 1. With `episode`, by default 0, it gives the chances of that episode of a run. */
  seed?: number;
  episode?: number;
  /** A position to start from, in place of the game's own start. */
  state?: State;
  /** A game that reaches this many moves is a draw. By default there is no limit. */
  maxMoves?: number;
}

type Bytes = ArrayBuffer | ArrayBufferView;

/** Rules are compiled once for all the matches that are given the same bytes. */
const compiled = new WeakMap<Bytes, Definition>();

const wholeNumber = (name: string, given: unknown, fallback: number, min = 0): number =>
  checkValue(name, { default: fallback, min, integer: true }, given) as number;

export class Match<State = unknown, Move = unknown, View = State> {
  protected static link?: CompiledGame["link"];
  /** The game's options, with their defaults filled in. */
  readonly options: Readonly<Settings>;
  readonly #definition: Definition;
  readonly #game: Playthrough;
  readonly #restart: () => void;
  /** For each move made, the seats' choices among their legal moves. */
  readonly #made: number[][] = [];
  /** By seat, the choices that wait for those of other seats that move at once. */
  readonly #waiting = new Map<number, number>();
  readonly #agents = new Map<unknown, Agent[]>();

  /** `rules` is a definition, or the bytes of compiled rules. */
  constructor(
    // oxlint-disable-next-line no-explicit-any
    rules: RulesGame<State, Move, any, View, any> | Bytes,
    given: MatchOptions<State> = {},
  ) {
    let definition = rules as Definition;
    if (rules instanceof ArrayBuffer || ArrayBuffer.isView(rules)) {
      definition = compiled.get(rules) ?? compiledRules(rules as BufferSource, new.target.link);
      compiled.set(rules, definition);
    }
    checkRules(definition);
    this.#definition = definition;
    const options = Object.entries(given.options ?? {});
    this.options = Object.freeze(completeValues("option", definition.options ?? {}, options));
    const game = new Playthrough(new ScriptRules(definition, this.options), this.options);
    game.maxLength = wholeNumber("maxMoves", given.maxMoves, Infinity, 1);
    const seed = wholeNumber("seed", given.seed, 1);
    const episode = wholeNumber("episode", given.episode, 0);
    const state = given.state === undefined ? undefined : game.rules.copy(given.state);
    this.#game = game;
    this.#restart = () => game.start(seed, episode, state);
    this.#restart();
  }

  get seats(): number {
    return this.#game.rules.seats;
  }

  /** The whole state, hidden parts too. Later moves leave it unchanged, and so must the caller. */
  get state(): State {
    return this.#game.state as State;
  }

  get over(): boolean {
    return this.#game.isOver;
  }

  /** The seat to move, or where seats move at once, those that have yet to. Null at the end. */
  get turn(): number | number[] | null {
    if (this.over) return null;
    return this.#game.together ? this.#toMove : this.#game.seat;
  }

  /** One for each seat. Null until the game is over. */
  get scores(): number[] | null {
    return this.over ? Array.from(finalScores(this.#game)) : null;
  }

  /** The number of moves made. */
  get length(): number {
    return this.#game.length;
  }

  get #toMove(): number[] {
    const { isOver, together, seat } = this.#game;
    const seats = isOver ? [] : (together?.map((each) => each.seat) ?? [seat]);
    return seats.filter((each) => !this.#waiting.has(each));
  }

  #checkSeat(seat = this.#toMove[0] ?? 0): number {
    const declaration = { default: 0, min: 0, max: this.seats - 1, integer: true };
    return checkValue("seat", declaration, seat) as number;
  }

  /** None for a seat that is not to move. */
  legal(seat?: number): Move[] {
    const chosen = this.#checkSeat(seat);
    if (!this.#toMove.includes(chosen)) return [];
    const { together } = this.#game;
    const { legal } = together?.find((each) => each.seat === chosen) ?? this.#game;
    return Array.from(legal) as Move[];
  }

  /** What a seat knows. */
  view(seat?: number): View {
    return this.#game.rules.view(this.state, this.#checkSeat(seat)) as View;
  }

  /** The game's own drawing of the state, if it has one. */
  show(): string | undefined {
    return this.#game.rules.show(this.state);
  }

  /**
   * Where seats move at once, it takes an array indexed by seat, or one seat's move, which stays
   * hidden until all have moved.
   */
  play(move: Move | readonly (Move | undefined)[], seat?: number): void {
    const isForAll =
      seat === undefined &&
      this.#game.together &&
      Array.isArray(move) &&
      indexOfMove(this.legal(), move) < 0;
    const seats = isForAll && !this.over ? this.#toMove : [this.#checkSeat(seat)];
    const indices = seats.map((each) => {
      const [legal, given] = [this.#legalOrRefuse(each), isForAll ? move[each] : move];
      const index = indexOfMove(legal, given);
      if (index >= 0) return index;
      const whose = this.seats > 1 ? `for seat ${each}, ` : "";
      throw new InputError(`${whose}${quote(given)} is not ${describeLegal(legal)}`);
    });
    seats.forEach((each, i) => this.#waiting.set(each, indices[i]));
    if (this.#toMove.length === 0) this.#advance();
  }

  #legalOrRefuse(seat: number): Move[] {
    const legal = this.legal(seat);
    if (legal.length > 0) return legal;
    throw new InputError(this.over ? "the game is over" : `seat ${seat} is not to move`);
  }

  #advance(): void {
    const game = this.#game;
    const choices = [...this.#waiting].sort(([a], [b]) => a - b).map(([, index]) => index);
    this.#waiting.clear();
    this.#made.push(choices);
    try {
      for (const index of choices) game.choose(index);
    } catch (fault) {
      this.undo();
      throw fault;
    }
  }

  /** Takes back the last move, with its chances. Returns false if there is none. */
  undo(): boolean {
    if (this.#waiting.size > 0) return this.#waiting.delete([...this.#waiting.keys()].at(-1)!);
    if (!this.#made.pop()) return false;
    this.#restart();
    for (const index of this.#made.flat()) this.#game.choose(index);
    return true;
  }

  /**
   * Asks an agent for a move, and does not play it. The agent is a general one such as
   * `"mcts:iterations=2000"`, one of the game's own, or an object with `move` or `heuristic`.
   */
  async choose(agent: string | AgentExports<View, Move>, seat?: number): Promise<Choice<Move>> {
    const chosen = this.#checkSeat(seat);
    const legal = this.#legalOrRefuse(chosen);
    const game = this.#game;
    const bySeat = this.#agents.get(agent) ?? [];
    bySeat[chosen] ??= agentFor(agent as string | AgentExports, game.rules, this.#definition);
    if (typeof agent === "string") this.#agents.set(agent, bySeat);
    // An async agent may still be thinking when the caller plays on.
    const turn = { ...game.turnOf(chosen, legal), state: this.view(chosen) };
    const { move, assess } = bySeat[chosen];
    return (assess ? assess(turn) : { move: await move(turn), values: [] }) as Choice<Move>;
  }
}
