// The fast way to play JavaScript rules between random agents. The state stays in a variable, since
// storing each new one in a field would cost a simple game a third of its speed.

import { below, Stream } from "../core/random.js";
import { type QuickGames, QuickSeating } from "./quick-seating.js";
import type { Outcome } from "./table.js";

export class RandomSeating extends QuickSeating {
  /** The game's, and then each seat's. */
  readonly #streams: Stream[];

  constructor(games: QuickGames) {
    super(games);
    this.#streams = Array.from({ length: games.rules.seats + 1 }, () => new Stream());
  }

  play(episode: number): Outcome {
    const { rules, seed, slowly } = this.games;
    const streams = this.#streams;
    for (let i = 0; i < streams.length; i++) rules.startStream(streams[i], seed, episode, i);
    let given;
    try {
      given = this.#playToEnd();
    } catch (thrown) {
      // It meets the same fault, and knows the move.
      slowly(episode);
      throw thrown;
    }
    if (!given) return slowly(episode);
    const { scores } = this;
    for (let seat = 0; seat < scores.length; seat++) scores[seat] = given.at(seat)!;
    this.episode = episode;
    return this;
  }

  /** Returns the scores, unless the game has no moves, is cut off, or has seats that move at once. */
  #playToEnd(): readonly number[] | undefined {
    const { rules, maxLength } = this.games;
    const streams = this.#streams;
    const { random } = streams[0];
    let state = rules.start(random);
    for (let length = 0; ; length++) {
      const seat = rules.turn(state);
      if (typeof seat !== "number") return undefined;
      const legal = rules.moves(state, seat);
      if (legal.length === 0) {
        this.length = length;
        return length > 0 ? rules.scores(state) : undefined;
      }
      if (length === maxLength) return undefined;
      const move = legal[below(legal.length, streams[seat + 1].random)];
      // `start` may return a state that every game shares.
      state = length === 0 ? rules.play(state, move, random) : rules.apply(state, move, random);
    }
  }

  get rulesUsedChance(): boolean {
    return this.#streams[0].isUsed;
  }
}
