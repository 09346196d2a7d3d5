// The Q-learner's experience: a few attempts at one generated level.

import type { Physics } from "../../kernel/physics.js";
import { AGENT_STREAM, randomStream } from "../../../../game/random.js";
import { pigsIn } from "../../rules/catalogue.js";
import { generateLevel } from "../../generator/generate.js";
import { firstState, shoot } from "../../rules/simulation.js";
import type { Difficulty, Point } from "../../types.js";
import { ranked } from "./agent.js";
import { optionsIn } from "./features.js";

export interface Transition {
  features: Float32Array;
  reward: number;
  /** The best few options of the state that followed; none if the level ended. */
  next: Float32Array[];
}

export interface Practice {
  /** By the first attempt, which does not explore. */
  won: boolean;
  transitions: Transition[];
}

const DIFFICULTIES: Difficulty[] = ["easy", "medium", "hard", "medium", "hard"];
const REWARDS = { win: 1, pig: 0.15 };
const ATTEMPTS = 3;
/** Keeping every option of the next state would take ten times the memory. */
const NEXT_OPTIONS = 4;

/** The level comes from the agent's stream, so no seed of `generate` gives one that was trained on. */
export function practise(
  physics: Physics,
  weights: Float64Array,
  seed: number,
  index: number,
): Practice {
  const random = randomStream(seed, index, AGENT_STREAM);
  const level = generateLevel(physics, random, DIFFICULTIES[index % DIFFICULTIES.length]);
  const first = firstState(physics, level, "classic");
  const openings = ranked(weights, optionsIn(first, random(), []));
  /** Any option may be explored, but half the time it is among the best sixteenth. */
  const explore = (count: number): number => {
    const lot = random();
    return Math.floor(count * lot * lot * lot * lot);
  };

  const practice: Practice = { won: false, transitions: [] };
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const wasted: Point[] = [];
    let [state, options] = [first, openings];
    while (options.length > 0) {
      // The best opening has been tried, so later attempts begin with another.
      const least = attempt > 0 && state === first && options.length > 1 ? 1 : 0;
      const rank = attempt === 0 ? 0 : least + explore(options.length - least);
      const { shot, at, features } = options[rank];
      const after = shoot(physics, state, shot);
      const killed = pigsIn(state) - pigsIn(after);
      if (killed === 0) wasted.push(at);
      options =
        after.status === "playing" ? ranked(weights, optionsIn(after, random(), wasted)) : [];
      practice.transitions.push({
        features,
        reward: REWARDS.pig * killed + (after.status === "won" ? REWARDS.win : 0),
        next: options.slice(0, NEXT_OPTIONS).map((option) => option.features),
      });
      state = after;
    }
    if (attempt === 0) practice.won = state.status === "won";
  }
  return practice;
}
