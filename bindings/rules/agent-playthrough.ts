// A game as a run plays it: from a random opening, by agents, with its moves kept for a record.

import type { Agent } from "../agents/agent.js";
import { below, Stream } from "../core/random.js";
import { Playthrough } from "./playthrough.js";
import { MAX_SEATS, type Move, type State } from "./rules.js";

const OPENING_STREAM = MAX_SEATS + 1;
/** After this many openings that ended the game, the next ones are a move shorter. */
const OPENING_ATTEMPTS = 8;

export class AgentPlaythrough extends Playthrough {
  /** It is never shortened, since that would give up its memory at each game. */
  readonly #choices: number[] = [];
  #choiceCount = 0;
  #seed = 0;
  #episode = 0;

  /** Each move as its index among the legal ones. Moves at once are in the order of their seats. */
  get choices(): number[] {
    return this.#choices.slice(0, this.#choiceCount);
  }

  /** Whether the rules or any agent has drawn a random number in this game. */
  get usedChance(): boolean {
    return (
      this.turns[0].stream.isUsed ||
      this.stream.isUsed ||
      this.turns.some(({ stream }) => stream.isUsed)
    );
  }

  get rulesUsedChance(): boolean {
    return this.stream.isUsed;
  }

  override start(seed: number, episode: number, state?: State): void {
    this.#seed = seed;
    this.#episode = episode;
    this.#choiceCount = 0;
    super.start(seed, episode, state);
  }

  override choose(index: number): void {
    this.#choices[this.#choiceCount++] = index;
    super.choose(index);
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

  /** Has each seat's agent play until the game is over. The result is a promise if one is async. */
  playOut(agents: readonly Agent[]): void | Promise<void> {
    while (!this.isOver) {
      const move = agents[this.seat].move(this.turnOf());
      if (move instanceof Promise) return this.#playOutAfter(move, agents);
      this.choose(this.legal.indexOf(move));
    }
  }

  async #playOutAfter(first: Promise<Move>, agents: readonly Agent[]): Promise<void> {
    this.choose(this.legal.indexOf(await first));
    while (!this.isOver)
      this.choose(this.legal.indexOf(await agents[this.seat].move(this.turnOf())));
  }
}
