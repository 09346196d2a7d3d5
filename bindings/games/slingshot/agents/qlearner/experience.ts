// The Q-learner's experience: a few episodes on one generated level.

import type { Physics } from "../../kernel/physics.js";
import { AGENT_STREAM, randomStream } from "../../../../core/random.js";
import { pigsIn } from "../../rules/catalogue.js";
import { generateLevel } from "../../generator/generate.js";
import { firstState, shoot } from "../../rules/simulation.js";
import type { Difficulty, Point } from "../../types.js";
import { actionsIn, ranked } from "../shot-features.js";

export interface Transition {
  features: Float32Array;
  reward: number;
  /** The best few actions of the state that followed; none if the level ended. */
  next: Float32Array[];
}

export interface Experience {
  /** By the first episode, which does not explore. */
  won: boolean;
  transitions: Transition[];
}

const DIFFICULTIES: Difficulty[] = ["easy", "medium", "hard", "medium", "hard"];
const REWARDS = { win: 1, pig: 0.15 };
const EPISODES = 3;
/** Keeping every action of the next state would take ten times the memory. */
const NEXT_ACTIONS = 4;

/** The level comes from the agent's stream, so no seed of `generate` gives one that was trained on. */
export function collectExperience(
  physics: Physics,
  weights: Float64Array,
  seed: number,
  index: number,
): Experience {
  const random = randomStream(seed, index, AGENT_STREAM);
  const level = generateLevel(physics, random, DIFFICULTIES[index % DIFFICULTIES.length]);
  const first = firstState(physics, level, "classic");
  const openings = ranked(weights, actionsIn(first, random(), []));
  /** Any action may be explored, but half the time it is among the best sixteenth. */
  const explore = (count: number): number => {
    const uniform = random();
    return Math.floor(count * uniform * uniform * uniform * uniform);
  };

  const experience: Experience = { won: false, transitions: [] };
  for (let episode = 0; episode < EPISODES; episode++) {
    const wasted: Point[] = [];
    let [state, actions] = [first, openings];
    while (actions.length > 0) {
      // The best opening has been tried, so later episodes begin with another.
      const least = episode > 0 && state === first && actions.length > 1 ? 1 : 0;
      const rank = episode === 0 ? 0 : least + explore(actions.length - least);
      const { shot, at, features } = actions[rank];
      const after = shoot(physics, state, shot);
      const killed = pigsIn(state) - pigsIn(after);
      if (killed === 0) wasted.push(at);
      actions =
        after.status === "playing" ? ranked(weights, actionsIn(after, random(), wasted)) : [];
      experience.transitions.push({
        features,
        reward: REWARDS.pig * killed + (after.status === "won" ? REWARDS.win : 0),
        next: actions.slice(0, NEXT_ACTIONS).map((action) => action.features),
      });
      state = after;
    }
    if (episode === 0) experience.won = state.status === "won";
  }
  return experience;
}
