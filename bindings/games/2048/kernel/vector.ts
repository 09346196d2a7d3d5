import { newKernel } from "./instance.js";

/** The arrays of assembly/2048/vector.ts, in place. Its memory never grows after this. */
export class VectorEngine {
  readonly #kernel = newKernel();
  /** All of the arrays at once. */
  readonly state: Uint8Array;
  readonly actions: Uint8Array;
  readonly arrays: {
    observations: Uint8Array;
    rewards: Float32Array;
    terminated: Uint8Array;
    actionMasks: Uint8Array;
    scores: Uint32Array;
    episodes: Uint32Array;
    finalObservations: Uint8Array;
    finalScores: Uint32Array;
  };
  readonly #afterstates: { observations: Uint8Array; rewards: Float32Array };

  constructor(count: number) {
    const kernel = this.#kernel;
    kernel.allocateGames(count);
    const { buffer } = kernel.memory;
    this.state = new Uint8Array(buffer, kernel.boards.value, count * kernel.BYTES_PER_GAME.value);
    this.actions = new Uint8Array(buffer, kernel.actions.value, count);
    this.arrays = {
      observations: new Uint8Array(buffer, kernel.boards.value, 16 * count),
      rewards: new Float32Array(buffer, kernel.rewards.value, count),
      terminated: new Uint8Array(buffer, kernel.terminated.value, count),
      actionMasks: new Uint8Array(buffer, kernel.masks.value, 4 * count),
      scores: new Uint32Array(buffer, kernel.scores.value, count),
      episodes: new Uint32Array(buffer, kernel.episodes.value, count),
      finalObservations: new Uint8Array(buffer, kernel.finalBoards.value, 16 * count),
      finalScores: new Uint32Array(buffer, kernel.finalScores.value, count),
    };
    this.#afterstates = {
      observations: new Uint8Array(buffer, kernel.afterstates.value, 4 * 16 * count),
      rewards: new Float32Array(buffer, kernel.afterRewards.value, 4 * count),
    };
  }

  afterstates(): { observations: Uint8Array; rewards: Float32Array } {
    this.#kernel.findAfterstates();
    return this.#afterstates;
  }

  reset(seed: number, firstEpisode: number): void {
    this.#kernel.resetGames(seed, firstEpisode);
  }

  step(seed: number): void {
    this.#kernel.stepGames(seed);
  }
}
