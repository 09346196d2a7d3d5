// The predictor's generated levels: what candidate shots do to each pig, and whether a model wins.

import { AGENT_STREAM, type Random, randomStream } from "../../../../core/random.js";
import type { Candidate } from "../../analysis/candidates.js";
import { Layout } from "../../analysis/layout.js";
import { Scene } from "../../analysis/scene.js";
import { generateLevel } from "../../generator/generate.js";
import type { Physics } from "../../kernel/physics.js";
import { estimateShot, firstState, playOut, shoot } from "../../rules/simulation.js";
import type { Difficulty, State } from "../../types.js";
import { actionsOf, ranked } from "../shot-features.js";
import { predictorAgent } from "./agent.js";
import { candidatesFor } from "./candidates.js";
import { featuresOf } from "./features.js";
import type { Example } from "./fit.js";

export interface Labels {
  shots: number;
  /** One for each shot and pig. */
  examples: Example[];
}

const DIFFICULTIES: Difficulty[] = ["hard", "varied", "medium", "varied", "hard"];
/** A state's shots are much alike, so the time goes to more states. */
const SHOTS_PER_STATE = 12;
/** A pig that lives counts for this much of the share of its life that it lost. */
const WOUND = 0.5;

/** The level comes from the agent's stream, so no seed of `generate` gives one that was trained on. */
function begin(physics: Physics, seed: number, index: number): [State, Random] {
  const random = randomStream(seed, index, AGENT_STREAM);
  const level = generateLevel(physics, random, DIFFICULTIES[index % DIFFICULTIES.length]);
  return [firstState(physics, level, "classic"), random];
}

/** Any candidate may be drawn, but half of them are among the best quarter by `guide`. */
function sample(layout: Layout, guide: Float64Array, random: Random): Candidate[] {
  const candidates = candidatesFor(layout, random());
  const byShot = new Map(candidates.map((candidate) => [candidate.shot as object, candidate]));
  const left = ranked(guide, actionsOf(layout, candidates, []));
  return Array.from({ length: Math.min(SHOTS_PER_STATE, left.length) }, () => {
    const uniform = random();
    const [{ shot }] = left.splice(Math.floor(left.length * uniform * uniform), 1);
    return byShot.get(shot)!;
  });
}

/** `guide` is a network that rates shots. The episode goes on with the first shot that is drawn. */
export function labelLevel(
  physics: Physics,
  guide: Float64Array,
  seed: number,
  index: number,
): Labels {
  const [first, random] = begin(physics, seed, index);
  const labels: Labels = { shots: 0, examples: [] };
  for (let state = first; state.status === "playing";) {
    const layout = new Layout(new Scene(state));
    const drawn = sample(layout, guide, random);
    if (drawn.length === 0) break;
    for (const [i, pigs] of featuresOf(layout, drawn).entries()) {
      const { pieces } = estimateShot(physics, state, drawn[i].shot);
      for (const [pig, features] of pigs.entries()) {
        const { id, life } = layout.pigs[pig].piece!;
        const alive = pieces.find((piece) => piece.id === id);
        labels.examples.push({ features, target: alive ? WOUND * (1 - alive.life / life) : 1 });
      }
    }
    labels.shots += drawn.length;
    state = shoot(physics, state, drawn[0].shot);
  }
  return labels;
}

export function winsLevel(
  physics: Physics,
  weights: Float64Array,
  seed: number,
  index: number,
): boolean {
  const [first, random] = begin(physics, seed, index);
  return playOut(physics, first, predictorAgent(random, weights)).last.status === "won";
}
