// 2048 for people who train their own models, in Gymnasium's terms.

import { VectorEngine } from "../kernel/vector.js";
import { InputError, quote } from "../../../core/errors.js";
import { check, completeSettings, wholeNumber } from "../../../core/settings.js";
import { MAX_EPISODES, seedSchema } from "../../../experiment/setup.js";
import { type Board, type Move, MOVES, moveNumber } from "./board.js";
import { GameState } from "./state.js";
import { sizeSettings } from "./size.js";

export interface ResetOptions {
  /** By default the last one, and at first 1. A seed starts again from episode 0. */
  seed?: number;
  /** By default the next one. It has the tiles of that episode of a run with the same seed. */
  episode?: number;
}

const MAX_GAMES = 2 ** 20;
const episodeSchema = wholeNumber(0, MAX_EPISODES);

/** The seed and the episode that a reset asks for. */
function resolve(
  { seed, episode }: ResetOptions,
  lastSeed: number,
  next: number,
): [number, number] {
  return [
    check("seed", seedSchema, seed ?? lastSeed),
    episode === undefined
      ? seed === undefined
        ? next
        : 0
      : check("episode", episodeSchema, episode),
  ];
}

export interface Observed {
  observation: Board;
  info: { score: number; moves: number; episode: number; legal: Move[] };
}

export interface Stepped extends Observed {
  reward: number;
  terminated: boolean;
  /** Always false: a game has no time limit. */
  truncated: boolean;
}

/** One game, on a board of any size. */
export class Environment {
  readonly #size: { rows: number; columns: number };
  #seed = 1;
  #episode = -1;
  #state: GameState | undefined;

  constructor(size: { rows?: number; columns?: number } = {}) {
    this.#size = completeSettings("option", sizeSettings, size);
  }

  get #begun(): GameState {
    if (this.#state) return this.#state;
    throw new InputError("call reset() first");
  }

  #observe(): Observed {
    const { board, score, moves, legalMoves } = this.#begun;
    return {
      observation: board,
      info: { score, moves, episode: this.#episode, legal: legalMoves },
    };
  }

  reset(options: ResetOptions = {}): Observed {
    [this.#seed, this.#episode] = resolve(options, this.#seed, this.#episode + 1);
    this.#state = new GameState(this.#size, this.#seed, this.#episode);
    return this.#observe();
  }

  /** An action is a move or its number: up, down, right, left. An illegal one changes nothing. */
  step(action: Move | number): Stepped {
    const before = this.#begun.score;
    this.#begun.play(MOVES[moveNumber(action)]);
    const { observation, info } = this.#observe();
    const terminated = info.legal.length === 0;
    return { observation, reward: info.score - before, terminated, truncated: false, info };
  }

  legalMoves(): Move[] {
    return this.#begun.legalMoves;
  }

  /** A copy that will meet the same tiles after the same moves. */
  clone(): Environment {
    const copy = new Environment(this.#size);
    [copy.#seed, copy.#episode] = [this.#seed, this.#episode];
    copy.#state = this.#state && new GameState(this.#state);
    return copy;
  }
}

/** The same arrays after every call, changed in place. Game i is at index i, 4·i or 16·i. */
export interface VectorStep {
  /** 16 cells for each game, row by row: log2 of the tile, or 0. */
  readonly observations: Uint8Array;
  readonly rewards: Float32Array;
  /** 1 where the game has just ended. Its observation is then the start of the next one. */
  readonly terminated: Uint8Array;
  /** All 0: a game has no time limit. */
  readonly truncated: Uint8Array;
  /** 4 for each game: 1 where up, down, right or left is legal. */
  readonly actionMasks: Uint8Array;
  readonly scores: Uint32Array;
  readonly episodes: Uint32Array;
  /** The board and the score with which the last game in each place ended. */
  readonly finalObservations: Uint8Array;
  readonly finalScores: Uint32Array;
}

/** For game i, the moves up, down, right and left are numbers 4·i to 4·i + 3. */
export interface Afterstates {
  /** 16 cells for each move: the board after it, and before any new tile. */
  readonly observations: Uint8Array;
  /** An illegal move leaves its board as it is, and has the reward 0. */
  readonly rewards: Float32Array;
}

/** Many 4×4 games. Game i plays the episodes i, i + count, i + 2·count and so on. */
export class VectorEnvironment {
  readonly count: number;
  readonly #engine: VectorEngine;
  readonly #arrays: VectorStep;
  #seed: number | undefined;

  constructor(count: number) {
    this.count = check("the number of games", wholeNumber(1, MAX_GAMES), count);
    this.#engine = new VectorEngine(this.count);
    this.#arrays = { ...this.#engine.arrays, truncated: new Uint8Array(this.count) };
  }

  reset(options: ResetOptions = {}): VectorStep {
    const latest = this.#arrays.episodes.reduce((a, b) => Math.max(a, b));
    const [seed, episode] = resolve(
      options,
      this.#seed ?? 1,
      this.#seed === undefined ? 0 : latest + 1,
    );
    this.#engine.reset((this.#seed = seed), episode);
    return this.#arrays;
  }

  /** Takes a move's number for each game. An illegal move changes nothing. */
  step(actions: ArrayLike<number>): VectorStep {
    if (this.#seed === undefined) throw new InputError("call reset() first");
    if (actions?.length !== this.count) {
      throw new InputError(`step() needs ${this.count} actions, not ${actions?.length ?? "none"}`);
    }
    const checked = this.#engine.actions;
    for (let i = 0; i < checked.length; i++) {
      const action = actions[i];
      if (typeof action === "number" && (action & 3) === action) checked[i] = action;
      else throw new InputError(`action ${i} must be 0, 1, 2 or 3, not ${quote(action)}`);
    }
    this.#engine.step(this.#seed);
    return this.#arrays;
  }

  /** Where each move would lead in each game. Every call returns the same arrays, filled anew. */
  afterstates(): Afterstates {
    if (this.#seed === undefined) throw new InputError("call reset() first");
    return this.#engine.afterstates();
  }

  /** A copy that will meet the same tiles after the same moves. */
  clone(): VectorEnvironment {
    const copy = new VectorEnvironment(this.count);
    copy.#seed = this.#seed;
    copy.#engine.state.set(this.#engine.state);
    return copy;
  }
}
