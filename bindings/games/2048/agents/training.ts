// Learning a network, a batch at a time, so that it can stop and go on with the same result.

import * as z from "zod/mini";
import { Network, type SharedNetwork } from "../kernel/network.js";
import type { Batch, BatchResult } from "../kernel/types.js";
import { oneOf, setting, yesOrNo } from "../../../core/settings.js";
import { seedSchema } from "../../../experiment/setup.js";
import { type Header, type Weights, writeWeights } from "../formats/weights.js";

export const NETWORKS = {
  /** Two lines and three squares: 1.3 MB. */
  small: [
    [0, 1, 2, 3],
    [4, 5, 6, 7],
    [0, 1, 4, 5],
    [1, 2, 5, 6],
    [5, 6, 9, 10],
  ],
  /** The four 6-tuples of Yeh and others (2016): 256 MB, of which little is ever used. */
  large: [
    [0, 3, 1, 4, 2, 5],
    [4, 7, 8, 5, 6, 9],
    [0, 1, 4, 2, 5, 6],
    [4, 8, 5, 6, 9, 10],
  ],
};

const RATE = { error: "a number above 0, up to 1" };
const OPTIMISM = { error: "a score from 0 to 10,000,000" };

export const trainingSettings = {
  network: setting(oneOf("small", "large"), "large", "The tuples"),
  coherence: setting(yesOrNo, false, "Whether each weight finds its own rate"),
  optimism: setting(
    z.number(OPTIMISM).check(z.gte(0, OPTIMISM), z.lte(1e7, OPTIMISM)),
    0,
    "A board's value before training",
  ),
  rate: z.optional(z.number(RATE).check(z.gt(0, RATE), z.lte(1, RATE))),
  seed: setting(seedSchema, 1, "Decides the tiles"),
};

export const defaultRate = (coherence: boolean): number => (coherence ? 1 : 0.1);

const BATCH = 100;
const GAMES_PER_POINT = 1000;

export interface CurvePoint {
  games: number;
  /** Of the games since the point before. */
  meanScore: number;
}

export function learningCurve({ games, totals }: Header): CurvePoint[] {
  return totals.map((total, i) => {
    const count = Math.min(GAMES_PER_POINT, games - i * GAMES_PER_POINT);
    return { games: i * GAMES_PER_POINT + count, meanScore: total / count };
  });
}

/** At most `most` of the points, evenly spaced back from the last. */
export function thinned(curve: CurvePoint[], most: number): CurvePoint[] {
  const step = Math.ceil(curve.length / most);
  return curve.filter((_, i) => (curve.length - 1 - i) % step === 0);
}

export interface Trainers {
  /** How many batches run at once. */
  width: number;
  train(network: SharedNetwork, batch: Batch): Promise<BatchResult>;
}

export class Training {
  readonly #network: Network;

  constructor(
    readonly header: Header,
    from?: Weights,
  ) {
    this.#network = new Network({ shape: header, coherence: header.coherence });
    from?.fill(this.#network.numbers);
  }

  /**
   * Plays batches up to `games` in all, asking `goOn` after each. Threads write the weights with no
   * lock, since a lost update is rare and does no harm (Hogwild). At the end, none is under way.
   */
  async advance(games: number, trainers: Trainers, goOn: () => Promise<boolean>): Promise<void> {
    const { header } = this;
    const { seed, rate, totals } = header;
    let next = header.games;
    const work = async (thread: number): Promise<void> => {
      while (next < games) {
        const start = next;
        const end = (next = Math.min(games, start - (start % BATCH) + BATCH));
        const { score } = await trainers.train(this.#network.shared, {
          thread,
          seed,
          start,
          end,
          rate,
        });
        const point = Math.floor(start / GAMES_PER_POINT);
        totals[point] = (totals[point] ?? 0) + score;
        header.games += end - start;
        if (!(await goOn())) return;
      }
    };
    const length = Math.min(trainers.width, this.#network.maxThreads);
    await Promise.all(Array.from({ length }, (_, thread) => work(thread)));
  }

  get byteLength(): number {
    return this.#network.numbers.byteLength;
  }

  /** What an agent needs. */
  weights(): Uint8Array {
    const { numbers } = this.#network;
    return writeWeights(
      this.header,
      numbers.subarray(0, numbers.length / (this.header.coherence ? 3 : 1)),
    );
  }

  /** What further training needs. Only with coherence is that more. */
  checkpoint(): Uint8Array {
    return writeWeights(this.header, this.#network.numbers);
  }
}
