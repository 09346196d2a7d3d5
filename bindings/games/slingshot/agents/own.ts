// A user's module as an agent. It is asked bird by bird, and may try shots first.

import { InputError } from "../../../game/errors.js";
import { UserModule } from "../../../agents/modules.js";
import { isRecord } from "../../../game/settings.js";
import { type Policy, randomOf, type EpisodeContext } from "./built-in.js";
import { checkPlaying, checkShot } from "../rules/settings.js";
import { shoot } from "../rules/simulation.js";
import type { Chance, Shot, State } from "../types.js";

const WANTED = "a shot such as { angle: 30, pull: 1 }, or null";

export async function ownAgent(context: EpisodeContext): Promise<Policy> {
  const { physics, stage, first, agent, inputs, episode } = context;
  const module = await UserModule.load(inputs, agent.parameters.file);
  module.form("shoot");
  const random = randomOf(context);
  const budget = Number(agent.parameters.shots);

  // The module sees copies, so whatever it does to them changes no game.
  const originals = new WeakMap<State, State>();
  const lend = (state: State): State => {
    const copy = structuredClone(state);
    originals.set(copy, state);
    return copy;
  };

  const simulate: Chance["simulate"] = (copy, shot) => {
    const state = originals.get(copy);
    if (!state) throw new InputError("simulate takes the state of a turn, or one that it returned");
    if (policy.simulatedShots >= budget) throw new InputError(`all ${budget} tries are spent`);
    policy.simulatedShots++;
    return lend(module.serve(() => shoot(physics, checkPlaying(state), checkShot(shot))));
  };

  function nextShot(state: State): Shot | undefined {
    const bird = first.birds.length - state.birds.length + 1;
    module.position = () => `episode ${episode} (${stage.name}), bird ${bird}`;
    const triesLeft = budget - policy.simulatedShots;
    const chance: Chance = { state: lend(state), simulate, triesLeft, random };
    const answer = module.callWithRandom("shoot", chance);
    if (answer === null) return undefined;
    if (!isRecord(answer) || answer instanceof Promise) return module.refuseResult(answer, WANTED);
    try {
      return checkShot(answer as unknown as Shot);
    } catch (error) {
      return module.refuse(`returned a shot whose ${(error as Error).message}`);
    }
  }

  const policy = { nextShot, simulatedShots: 0 };
  return policy;
}
