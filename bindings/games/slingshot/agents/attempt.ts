// One episode: an agent's attempt at a level.

import { loadPhysics } from "../kernel/physics.js";
import type { Episode } from "../../../game/game.js";
import { hashOf, type InputFile, type Inputs, lastResult } from "../../../game/inputs.js";
import { MODULE_AGENT } from "../../../agents/modules.js";
import { AGENTS } from "./built-in.js";
import type { Lesson } from "./lesson.js";
import { bundledLevels, playableLevels, type Stage } from "../rules/levels.js";
import { ownAgent } from "./own.js";
import { firstState, playOut } from "../rules/simulation.js";
import type { Shot, Sizes, State } from "../types.js";

export type Options = { levels: string; sizes: Sizes; researchLevels: string };

export interface Attempt {
  name: string;
  first: State;
  last: State;
  shots: Shot[];
  /** A searching agent's; if it came from a file, nothing was simulated for it here. */
  lesson?: Lesson;
  simulatedShots: number;
}

type Stages = { levels: Stage[]; warnings: string[] };
const cachedLevels = lastResult<Stages>();

/** A file that is in both `levels` and `researchLevels` is played once, at research sizes. */
export function levelsOf({ levels, sizes, researchLevels }: Options, inputs: Inputs): Stages {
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

export async function attempt({ options, ...given }: Episode<Options>): Promise<Attempt> {
  const physics = await loadPhysics();
  const { levels } = levelsOf(options, given.inputs);
  const stage = levels[given.episode % levels.length];
  const first = firstState(physics, stage.level, stage.sizes);
  const situation = { ...given, physics, stage, first };
  const { name } = given.agent;
  const policy = name === MODULE_AGENT ? await ownAgent(situation) : AGENTS[name].begin(situation);

  const { last, shots } = playOut(physics, first, policy.nextShot);
  const { lesson, simulatedShots = 0 } = policy;
  return { name: stage.name, first, last, shots, lesson, simulatedShots };
}

/** As angle/pull/tap, with spaces between shots. */
export function formatShots(shots: readonly Shot[]): string {
  return shots.map(({ angle, pull, tap }) => `${angle}/${pull}/${tap ?? ""}`).join(" ");
}

export function parseShots(text: string): Shot[] {
  return (text.match(/\S+/g) ?? []).map((word) => {
    const [angle, pull, tap] = word.split("/");
    return { angle: Number(angle), pull: Number(pull), tap: tap ? Number(tap) : null };
  });
}
