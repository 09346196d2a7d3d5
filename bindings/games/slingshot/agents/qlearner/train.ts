// Q-learning with replay. Each round plays new levels with the weights held still, and then
// learns from all that has been played, so the number of threads has no effect on the model.

import { GAME_STREAM, randomStream } from "../../../../core/random.js";
import { FEATURES } from "../shot-features.js";
import type { Model } from "../model-file.js";
import { addGradient, Optimiser, randomWeights, valueOf } from "../network.js";
import type { Experience, Transition } from "./experience.js";

const LEVELS_PER_ROUND = 50;
const DISCOUNT = 0.9;
const BATCH = 64;
/** How often a transition is learned from, on average. */
const REPLAYS = 24;
const LEARNING_RATE = 0.003;
const MAX_MEMORY = 200_000;

/** Plays the levels with these numbers, and gives their results in that order. */
type PlayLevels = (weights: Float64Array, levels: number[]) => Promise<Experience[]>;

export async function train(playLevels: PlayLevels, seed: number, levels: number): Promise<Model> {
  const random = randomStream(seed, 0, GAME_STREAM);
  const weights = randomWeights(random, FEATURES.length);
  const optimiser = new Optimiser(weights.length);
  const curve: Model["curve"] = [];
  const memory: Transition[] = [];
  let [shots, won, of] = [0, 0, 0];

  for (let start = 0; start < levels; start += LEVELS_PER_ROUND) {
    const end = Math.min(levels, start + LEVELS_PER_ROUND);
    const held = weights.slice();
    const played = await playLevels(
      held,
      Array.from({ length: end - start }, (_, i) => start + i),
    );
    const fresh = played.flatMap(({ transitions }) => transitions);
    for (const transition of fresh) memory[shots++ % MAX_MEMORY] = transition;

    const rate = LEARNING_RATE * (1 - start / levels);
    for (let replayed = 1; replayed <= REPLAYS * fresh.length; replayed++) {
      const { features, reward, next } = memory[Math.floor(random() * memory.length)];
      const future = Math.max(0, ...next.map((action) => valueOf(held, action)));
      addGradient(optimiser.gradient, weights, features, reward + DISCOUNT * future);
      if (replayed % BATCH === 0) optimiser.step(weights, rate);
    }

    won += played.filter((experience) => experience.won).length;
    of += played.length;
    // A point counts the levels since the last. Learning is fastest at first, so they spread out.
    if (of >= end / 3 || end === levels) {
      curve.push({ levels: end, shots, won, of });
      [won, of] = [0, 0];
    }
  }
  return { seed, curve, weights };
}
