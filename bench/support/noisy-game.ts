// The noisy functions as a user's game, with an agent for each number of parameters.

import { BOUND, type LossName, normal, remainingLoss, START } from "./noisy-functions.js";

interface Episode {
  parameters: Record<string, number>;
  options: { name: LossName; noise: number };
  random: () => number;
}

function agent(size: number): object {
  const declared = { default: START, min: -BOUND, max: BOUND };
  return {
    parameters: Object.fromEntries(Array.from({ length: size }, (_, i) => [`x${i}`, declared])),
  };
}

/** Noise that all candidates shared would cancel, so each point scrambles the game's numbers. */
function ownStream(point: number[], random: () => number): () => number {
  const key = point.reduce((sum, value, i) => sum + value * Math.sqrt(i + 2), 0);
  return () => Math.abs(1e5 * Math.sin(1e6 * key + 1e3 * random())) % 1;
}

export default {
  options: { name: "bowl", noise: 1 },
  agents: { size2: agent(2), size6: agent(6), size20: agent(20) },
  lowerIsBetter: ["loss"],
  episode({ parameters, options, random }: Episode) {
    const point = Object.values(parameters);
    const noise = options.noise * normal(ownStream(point, random));
    return { loss: remainingLoss(options.name, point) + noise };
  },
};
