// Where one game is played: agents take the seats, and the result is an outcome. Which seatings
// make an episode, and what its row holds, is for lineup.ts and rows.ts to say.

import type { AgentConfig, Forfeit } from "../core/game.js";

export interface Thinking {
  moves: number;
  /** In milliseconds. */
  total: number;
  longest: number;
}

/** What a replay needs of a game. It is plain data. */
export interface GameRecord {
  /** Each move, as its index among the legal ones. */
  choices: number[];
  /** How many of the moves are the random opening. */
  opening?: number;
  forfeit?: Pick<Forfeit, "seat" | "reason">;
}

/** How a game ended. It holds until the next game at the same table. */
export interface Outcome {
  /** One for each seat. Undefined if the game was forfeited. */
  readonly scores?: readonly number[];
  readonly forfeit?: Pick<Forfeit, "seat" | "reason">;
  /** The number of moves. */
  readonly length: number;
  /** Whether it reached the limit of moves, and is a draw. */
  readonly isCutOff: boolean;
  /** Whether the rules or an agent drew from their random streams. A program may have its own. */
  readonly usedChance: boolean;
  readonly rulesUsedChance: boolean;
  /** For each seat, in a run with a clock. */
  readonly thinking?: readonly Thinking[];
  /** The same for games with the same moves and the same last state. Empty if those are not known. */
  fingerprint(): string;
  /** What the game's `measures` returns for a seat, unchecked. Undefined if it has none. */
  measures(seat: number): unknown;
  record(): GameRecord;
}

/** Plays the game of one seating with an episode's chances. It is a promise only if it must wait. */
export type Seating = (episode: number) => Outcome | Promise<Outcome>;

export interface Table {
  /**
   * `agents` has one for each seat. `game` numbers the games of an episode. Each seat of each game
   * gets its own instance of an agent, so no instance meets the same chances twice.
   */
  seat(agents: AgentConfig[], game: number): Promise<Seating>;
  /** Runs work that plays here, and gives any fault of the game its episode, move and position. */
  explaining<Result>(work: () => Promise<Result>): Promise<Result>;
}
