// One episode: an agent plays one level.

import { loadPhysics } from "../kernel/physics.js";
import type { Episode } from "../../../core/game.js";
import { hashOf, type InputFile, type Inputs, lastResult } from "../../../core/inputs.js";
import { MODULE_AGENT } from "../../../agents/kinds.js";
import { AGENTS } from "./built-in.js";
import type { Checkpoint } from "./checkpoint.js";
import { bundledLevels, playableLevels, type SizedLevel } from "../rules/levels.js";
import { playModule } from "./own.js";
import { firstState, playOut } from "../rules/simulation.js";
import type { Shot, Sizes, State } from "../types.js";

export type Options = { levels: string; sizes: Sizes; researchLevels: string };

export interface PlayedEpisode {
  name: string;
  first: State;
  last: State;
  shots: Shot[];
  /** A searching agent's; if it came from a file, nothing was simulated for it here. */
  checkpoint?: Checkpoint;
  simulatedShots: number;
}

type SizedLevels = { levels: SizedLevel[]; warnings: string[] };
const cachedLevels = lastResult<SizedLevels>();

/** A file that is in both `levels` and `researchLevels` is played once, at research sizes. */
export function levelsOf({ levels, sizes, researchLevels }: Options, inputs: Inputs): SizedLevels {
  if (!levels && !researchLevels) {
    return { levels: bundledLevels().map((named) => ({ ...named, sizes })), warnings: [] };
  }
  return cachedLevels([levels, sizes, researchLevels].join(), () => {
    const [plain, research] = [levels, researchLevels].map((digest) => inputs[digest]?.files ?? []);
    const contentOf = ({ bytes }: InputFile): string => hashOf(bytes);
    const [inPlain, inResearch] = [plain, research].map((files) => new Set(files.map(contentOf)));
    const files = [...plain, ...research.filter((file) => !inPlain.has(contentOf(file)))];
    return playableLevels(
      files.map((file) => ({
        ...file,
        sizes: inResearch.has(contentOf(file)) ? "research" : sizes,
      })),
    );
  });
}

export async function playEpisode({ options, ...given }: Episode<Options>): Promise<PlayedEpisode> {
  const physics = await loadPhysics();
  const { levels } = levelsOf(options, given.inputs);
  const stage = levels[given.episode % levels.length];
  const first = firstState(physics, stage.level, stage.sizes);
  if (given.record) {
    const shots: Shot[] = JSON.parse(given.record);
    return {
      name: stage.name,
      first,
      ...playOut(physics, first, () => shots.shift()),
      simulatedShots: 0,
    };
  }
  const context = { ...given, physics, stage, first };
  const { name } = given.agent;
  if (name === MODULE_AGENT) return { name: stage.name, first, ...(await playModule(context)) };

  const { nextShot, checkpoint, simulatedShots = 0 } = AGENTS[name].begin(context);
  return {
    name: stage.name,
    first,
    ...playOut(physics, first, nextShot),
    checkpoint,
    simulatedShots,
  };
}
