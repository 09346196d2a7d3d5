// A user's module or program as an agent. It is asked bird by bird, and a module may try shots first.

import { InputError } from "../../../core/errors.js";
import { loadCode } from "../../../agents/load.js";
import { isRecord } from "../../../core/values.js";
import { randomOf, type EpisodeContext } from "./built-in.js";
import { checkPlaying, checkShot } from "../rules/settings.js";
import { shoot } from "../rules/simulation.js";
import type { Chance, Shot, State } from "../types.js";

const WANTED = "a shot such as { angle: 30, pull: 1 }, or null";

export async function playModule(
  context: EpisodeContext,
): Promise<{ last: State; shots: Shot[]; simulatedShots: number }> {
  const { physics, stage, first, agent, seed, episode } = context;
  const module = await loadCode(context, agent.parameters.file);
  module.form("shoot");
  module.begin(seed, episode);
  const random = randomOf(context);
  const budget = Number(agent.parameters.shots);
  let simulatedShots = 0;

  // The module sees copies, so whatever it does to them changes no game.
  const originals = new WeakMap<State, State>();
  const copyOf = (state: State): State => {
    const copy = structuredClone(state);
    originals.set(copy, state);
    return copy;
  };

  const simulate: Chance["simulate"] = (copy, shot) => {
    const state = originals.get(copy);
    if (!state) throw new InputError("simulate takes the state of a turn, or one that it returned");
    if (simulatedShots >= budget) throw new InputError(`all ${budget} tries are spent`);
    simulatedShots++;
    return copyOf(module.serve(() => shoot(physics, checkPlaying(state), checkShot(shot))));
  };

  async function nextShot(state: State): Promise<Shot | undefined> {
    const bird = first.birds.length - state.birds.length + 1;
    module.position = () => `episode ${episode} (${stage.name}), bird ${bird}`;
    const triesLeft = budget - simulatedShots;
    const input: Omit<Chance, "parameters"> = { state: copyOf(state), simulate, triesLeft, random };
    const answer = await module.ask("shoot", input);
    if (answer === null) return undefined;
    if (!isRecord(answer)) return module.refuseResult(answer, WANTED);
    try {
      return checkShot(answer as unknown as Shot);
    } catch (error) {
      return module.refuse(`returned a shot whose ${(error as Error).message}`);
    }
  }

  const shots: Shot[] = [];
  let last = first;
  while (last.status === "playing") {
    const shot = await nextShot(last);
    if (!shot) break;
    shots.push(shot);
    last = shoot(physics, last, shot);
  }
  return { last, shots, simulatedShots };
}
