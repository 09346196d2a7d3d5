// One game under way: its state, its random streams and the choices made so far. Runs use it as it
// is, and `Match` adds what people need: checks of their input, undo and named agents.

import type { Agent, AgentTurn } from "../agents/agent.js";
import { below, Stream } from "../core/random.js";
import type { Settings } from "../core/values.js";
import { MAX_SEATS, type Move, type Moves, type Rules, type State } from "./rules.js";

const NO_MOVES: Moves = [];
const OPENING_STREAM = MAX_SEATS + 1;
/** After this many openings that ended the game, the next ones are a move shorter. */
const OPENING_ATTEMPTS = 8;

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
  #state: State;
  /** It is never shortened, since that would give up its memory at each game. */
  readonly #choices: number[] = [];
  #choiceCount = 0;
  /** Whether others may hold the state, so that the next move must leave it unchanged. */
  #isShared = true;
  /** The moves chosen so far by seats that move at once. No agent sees them. */
  #chosen: Move[] = [];
  #seed = 0;
  #episode = 0;
  readonly #stream = new Stream();
  readonly #turns: SeatTurn[];

  constructor(
    readonly rules: Rules,
    options: Settings,
  ) {
    const view = (seat: number): unknown => rules.view(this.#state, seat);
    this.#turns = Array.from({ length: rules.seats }, (_, i) => new SeatTurn(i, options, view));
  }

  /** It stays as it is, whatever is played next. */
  get state(): State {
    this.#isShared = true;
    return this.#state;
  }

  /** Each move as its index among the legal ones. Moves at once are in the order of their seats. */
  get choices(): number[] {
    return this.#choices.slice(0, this.#choiceCount);
  }

  get isOver(): boolean {
    return this.legal.length === 0 || this.length >= this.maxLength;
  }

  /** Whether it has reached `maxLength` with moves left. */
  get isCutOff(): boolean {
    return this.legal.length > 0 && this.length >= this.maxLength;
  }

  /** Whether the rules or any agent has drawn a random number in this game. */
  get usedChance(): boolean {
    return (
      this.#turns[0].stream.isUsed ||
      this.#stream.isUsed ||
      this.#turns.some(({ stream }) => stream.isUsed)
    );
  }

  get rulesUsedChance(): boolean {
    return this.#stream.isUsed;
  }

  /** A stream belongs to a seat and not to an agent, so that equal agents play equal games. */
  start(seed: number, episode: number, state?: State): void {
    const { rules } = this;
    this.#seed = seed;
    this.#episode = episode;
    rules.startStream(this.#stream, seed, episode, 0);
    for (let seat = 0; seat < rules.seats; seat++)
      rules.startStream(this.#turns[seat].stream, seed, episode, seat + 1);
    this.length = this.#choiceCount = 0;
    this.#isShared = true;
    this.#enter(state === undefined ? rules.start(this.#stream.random) : state);
  }

  /** Makes up to `count` random moves that leave the game open. They depend on the episode alone. */
  open(count: number): void {
    const { random } = new Stream().startQuickly(this.#seed, this.#episode, OPENING_STREAM);
    for (let attempt = 0; !this.isOver; attempt++) {
      const length = Math.min(count, this.maxLength - 1);
      while (this.length < length && !this.isOver) this.choose(below(this.legal.length, random));
      if (!this.isOver) return;
      if (attempt % OPENING_ATTEMPTS === OPENING_ATTEMPTS - 1) count = this.length - 1;
      this.start(this.#seed, this.#episode);
    }
  }

  /** What an agent gets. The object is used again. */
  turnOf(seat = this.seat, legal = this.legal): AgentTurn & { milliseconds?: number } {
    const turn = this.#turns[seat];
    turn.legal = legal;
    return turn;
  }

  /** The seat that is next takes the legal move with this index. */
  choose(index: number): void {
    this.#choices[this.#choiceCount++] = index;
    if (this.together) this.#chooseTogether(index, this.together);
    else this.#enter(this.#after(this.#state, this.legal[index]));
  }

  /** Has each seat's agent play until the game is over. The result is a promise if one is async. */
  playOut(agents: readonly Agent[]): void | Promise<void> {
    while (!this.isOver) {
      const agent = agents[this.seat];
      if (agent.isRandom && !this.together && !this.rules.isStrict) {
        this.#playRandomly(agents);
        continue;
      }
      const move = agent.move(this.turnOf());
      if (move instanceof Promise) return this.#playOutAfter(move, agents);
      this.choose(this.legal.indexOf(move));
    }
  }

  /**
   * `choose` for as long as random agents take turns. The state stays in a variable, since storing
   * each new one in a field would cost a simple game a third of its speed.
   */
  #playRandomly(agents: readonly Agent[]): void {
    const { rules, maxLength } = this;
    let { seat, legal } = this;
    const { random } = this.#stream;
    let state = this.#isShared ? rules.forApply(this.#state) : this.#state;
    this.#isShared = false;
    for (;;) {
      const index = below(legal.length, this.#turns[seat].random);
      this.#choices[this.#choiceCount++] = index;
      state = rules.apply(state, legal[index], random);
      this.length++;
      const turn = rules.turn(state);
      if (typeof turn !== "number") return this.#enter(state);
      seat = turn;
      legal = rules.moves(state, seat);
      if (legal.length === 0 || this.length >= maxLength || !agents[seat].isRandom) break;
    }
    this.#state = state;
    this.seat = seat;
    this.legal = legal;
  }

  async #playOutAfter(first: Promise<Move>, agents: readonly Agent[]): Promise<void> {
    this.choose(this.legal.indexOf(await first));
    while (!this.isOver)
      this.choose(this.legal.indexOf(await agents[this.seat].move(this.turnOf())));
  }

  #chooseTogether(index: number, together: NonNullable<Playthrough["together"]>): void {
    this.#chosen[this.seat] = this.legal[index];
    const next = together.find(({ seat }) => seat > this.seat);
    if (next) ({ seat: this.seat, legal: this.legal } = next);
    else this.#enter(this.#after(this.#state, this.#chosen));
  }

  #after(state: State, move: Move): State {
    const { random } = this.#stream;
    const next = this.#isShared
      ? this.rules.play(state, move, random)
      : this.rules.apply(state, move, random);
    this.#isShared = false;
    this.length++;
    return next;
  }

  #enter(state: State): void {
    this.#state = state;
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
