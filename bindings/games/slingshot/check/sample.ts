// How forgiving a level is: how often shots at random win it.

import { AGENT_STREAM, type Random, randomStream } from "../../../core/random.js";
import { Scene } from "../analysis/scene.js";
import { approach, tapBefore } from "../analysis/trajectory.js";
import type { Physics } from "../kernel/physics.js";
import { playOut } from "../rules/simulation.js";
import type { Shot, State } from "../types.js";

const SEED = 2;

export interface Wins {
  firstShot: number;
  allBirds: number;
}

/** Any angle from 0° to 90° and any pull from a half to full, with the tap well timed. */
function randomShot(state: State, random: Random): Shot {
  const shot = { angle: 90 * random(), pull: 0.5 + random() / 2 };
  return { ...shot, tap: tapBefore(state.birds[0], approach(new Scene(state), shot).contact) };
}

export function sampleWins(physics: Physics, first: State, episodes: number): Wins {
  const wins = { firstShot: 0, allBirds: 0 };
  for (let episode = 0; episode < episodes; episode++) {
    const random = randomStream(SEED, episode, AGENT_STREAM);
    const { last, shots } = playOut(physics, first, (state) => randomShot(state, random));
    if (last.status !== "won") continue;
    wins.allBirds++;
    if (shots.length === 1) wins.firstShot++;
  }
  return wins;
}
