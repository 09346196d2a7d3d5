// What the fast ways to play a game share. They keep only its length and scores, and leave anything
// unusual to `Playthrough`, which plays the same game again.

import type { Rules } from "../rules/rules.js";
import type { GameRecord, Outcome } from "./table.js";

export interface QuickGames {
  rules: Rules;
  seed: number;
  maxLength: number;
  /** Plays an episode's game through `Playthrough`. */
  slowly(episode: number): Outcome;
}

/** One seating's games, of rules without `measures`. It is also the outcome of the last. */
export abstract class QuickSeating implements Outcome {
  readonly scores: number[];
  readonly isCutOff = false;
  readonly usedChance = true;
  length = 0;
  protected episode = 0;

  constructor(protected readonly games: QuickGames) {
    this.scores = Array(games.rules.seats).fill(NaN);
  }

  abstract play(episode: number): Outcome;
  abstract get rulesUsedChance(): boolean;

  measures(): undefined {}

  fingerprint(): string {
    return this.games.slowly(this.episode).fingerprint();
  }

  record(): GameRecord {
    return this.games.slowly(this.episode).record();
  }
}
