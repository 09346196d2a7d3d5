// One game under way: its state and its random streams. `AgentPlaythrough` adds what runs need, and
// `Match` what people need: checks of their input, undo and named agents.

import type { AgentTurn } from "../agents/agent.js";
import { Stream } from "../core/random.js";
import type { Settings } from "../core/values.js";
import type { Move, Moves, Rules, State } from "./rules.js";

const NO_MOVES: Moves = [];

/** A view is worked out only for an agent that looks at it. */
class SeatTurn implements AgentTurn {
  legal = NO_MOVES;
  milliseconds?: number;
  readonly stream = new Stream();
  readonly random = this.stream.random;

  constructor(
    readonly seat: number,
    readonly options: Settings,
    private readonly view: (seat: number) => unknown,
  ) {}

  get state(): unknown {
    return this.view(this.seat);
  }
}

export class Playthrough {
  /** The moves made. Those that seats make at once count as one. */
  length = 0;
  /** The game is cut off at this length. */
  maxLength = Infinity;
  /** The seat that chooses next, and its moves. It has none when the game is over. */
  seat = 0;
  legal = NO_MOVES;
  /** Where seats move at once, all that have a move. */
  together?: { seat: number; legal: Moves }[];
  protected current: State;
  /** Whether others may hold the state, so that the next move must leave it unchanged. */
  protected isShared = true;
  /** The moves chosen so far by seats that move at once. No agent sees them. */
  #chosen: Move[] = [];
  protected readonly stream = new Stream();
  protected readonly turns: SeatTurn[];

  constructor(
    readonly rules: Rules,
    options: Settings,
  ) {
    const view = (seat: number): unknown => rules.view(this.current, seat);
    this.turns = Array.from({ length: rules.seats }, (_, i) => new SeatTurn(i, options, view));
  }

  /** It stays as it is, whatever is played next. */
  get state(): State {
    this.isShared = true;
    return this.current;
  }

  get isOver(): boolean {
    return this.legal.length === 0 || this.length >= this.maxLength;
  }

  /** Whether it has reached `maxLength` with moves left. */
  get isCutOff(): boolean {
    return this.legal.length > 0 && this.length >= this.maxLength;
  }

  /** A stream belongs to a seat and not to an agent, so that equal agents play equal games. */
  start(seed: number, episode: number, state?: State): void {
    const { rules } = this;
    rules.startStream(this.stream, seed, episode, 0);
    for (let seat = 0; seat < rules.seats; seat++)
      rules.startStream(this.turns[seat].stream, seed, episode, seat + 1);
    this.length = 0;
    this.isShared = true;
    this.enter(state === undefined ? rules.start(this.stream.random) : state);
  }

  /** What an agent gets. The object is used again. */
  turnOf(seat = this.seat, legal = this.legal): AgentTurn & { milliseconds?: number } {
    const turn = this.turns[seat];
    turn.legal = legal;
    return turn;
  }

  /** The seat that is next takes the legal move with this index. */
  choose(index: number): void {
    if (this.together) this.#chooseTogether(index, this.together);
    else this.enter(this.#after(this.current, this.legal[index]));
  }

  #chooseTogether(index: number, together: NonNullable<Playthrough["together"]>): void {
    this.#chosen[this.seat] = this.legal[index];
    const next = together.find(({ seat }) => seat > this.seat);
    if (next) ({ seat: this.seat, legal: this.legal } = next);
    else this.enter(this.#after(this.current, this.#chosen));
  }

  #after(state: State, move: Move): State {
    const { random } = this.stream;
    const next = this.isShared
      ? this.rules.play(state, move, random)
      : this.rules.apply(state, move, random);
    this.isShared = false;
    this.length++;
    return next;
  }

  protected enter(state: State): void {
    this.current = state;
    const turn = this.rules.turn(state);
    if (typeof turn !== "number") return this.#enterTogether(state, turn);
    this.together = undefined;
    this.seat = turn;
    this.legal = this.rules.moves(state, turn);
  }

  #enterTogether(state: State, seats: readonly number[]): void {
    this.together = seats
      .toSorted()
      .map((seat) => ({ seat, legal: this.rules.moves(state, seat) }))
      .filter(({ legal }) => legal.length > 0);
    this.#chosen = Array.from({ length: this.rules.seats });
    ({ seat: this.seat, legal: this.legal } = this.together[0] ?? { seat: 0, legal: NO_MOVES });
  }
}

/** The scores at the end. A game that was cut off is a draw, or with one seat, scored as it stands. */
export function finalScores({ rules, state, isCutOff }: Playthrough): readonly number[] {
  const { seats, range } = rules;
  if (!isCutOff || seats === 1) return rules.scores(state);
  let share = range[0] + (range[1] - range[0]) / seats;
  if (!Number.isFinite(share)) {
    try {
      share = rules.scores(state).reduce((sum, score) => sum + score) / seats;
    } catch {
      // The rules need not score a game that is not over.
      share = Math.min(Math.max(0, range[0]), range[1]);
    }
  }
  return Array(seats).fill(share);
}
