// The agents: their parameters, and how each chooses its shots.

import type { Physics } from "../kernel/physics.js";
import { InputError, within } from "../../../core/errors.js";
import type { AgentKind, AgentConfig } from "../../../core/game.js";
import { type Inputs, lastResult } from "../../../core/inputs.js";
import { AGENT_STREAM, type Random, randomStream } from "../../../core/random.js";
import { fileSetting, setting, yesOrNo } from "../../../core/settings.js";
import { keyOf, type Knowledge, parseKnowledge, subjectOf } from "../formats/knowledge.js";
import { isFinished, type Checkpoint, newCheckpoint, type Searcher } from "./checkpoint.js";
import type { SizedLevel } from "../rules/levels.js";
import { heuristicAgent } from "./heuristic.js";
import type { LearnedAgent, Model } from "./model-file.js";
import { naiveAgent } from "./naive.js";
import { predictorAgent } from "./predictor/agent.js";
import { predictorModels } from "./predictor/model.js";
import { qlearnerAgent } from "./qlearner/agent.js";
import { qlearnerModels } from "./qlearner/model.js";
import { searchFor, analysesOf } from "./search.js";
import { budget } from "../rules/settings.js";
import type { Shot, State } from "../types.js";

/** An agent in one episode. */
export interface ShotChooser {
  /** Returns undefined to give up. */
  nextShot(state: State): Shot | undefined;
  /** Of an agent that searched, here or for a knowledge file. */
  checkpoint?: Checkpoint;
  simulatedShots?: number;
}

export interface EpisodeContext {
  physics: Physics;
  stage: SizedLevel;
  first: State;
  agent: AgentConfig;
  inputs: Inputs;
  seed: number;
  episode: number;
}

export const randomOf = ({ seed, episode }: Pick<EpisodeContext, "seed" | "episode">): Random =>
  randomStream(seed, episode, AGENT_STREAM);

/** What a learner or planner starts an episode from. */
export function firstCheckpoint({ name }: AgentConfig, seed: number, episode: number): Checkpoint {
  return newCheckpoint(randomOf({ seed, episode })() * 2 ** 32, name as Searcher);
}

const cachedKnowledge = lastResult<Knowledge>();
const cachedModel = lastResult<Model>();

export function storedCheckpoint(
  agent: AgentConfig,
  stage: SizedLevel,
  inputs: Inputs,
): Checkpoint {
  const digest = String(agent.parameters.knowledge);
  const { source, files } = inputs[digest];
  const knowledge = cachedKnowledge(digest, () =>
    within(source, () => parseKnowledge(files[0].bytes)),
  );
  const { name, level, sizes } = stage;
  const entry = knowledge.get(keyOf(subjectOf(level, sizes, agent.name as Searcher)));
  if (entry) return entry.lesson;
  throw new InputError(
    `${source} has nothing by the ${agent.name} on ${name} at ${sizes} sizes: learn it first`,
  );
}

export const MODEL_FILES = { qlearner: qlearnerModels, predictor: predictorModels };

export function modelFor({ name, parameters: { model } }: AgentConfig, inputs: Inputs): Model {
  const file = MODEL_FILES[name as LearnedAgent];
  if (!model) return file.shipped;
  const { source, files } = inputs[String(model)];
  return cachedModel(`${name} ${model}`, () => within(source, () => file.parse(files[0].bytes)));
}

function searchThenPlay(context: EpisodeContext): ShotChooser {
  const { physics, stage, first, agent, inputs, seed, episode } = context;
  const { knowledge, shots } = agent.parameters;
  const checkpoint = knowledge
    ? storedCheckpoint(agent, stage, inputs)
    : firstCheckpoint(agent, seed, episode);
  if (!knowledge) {
    const search = searchFor(physics, first, checkpoint, analysesOf(agent.parameters));
    while (!isFinished(checkpoint, Number(shots))) search.advance();
  }
  return {
    nextShot: ({ birds }) => checkpoint.best.shots.at(first.birds.length - birds.length),
    checkpoint,
    simulatedShots: knowledge ? 0 : checkpoint.tried,
  };
}

const knowledge = fileSetting(".json", "Play what this file holds, with no search");

export const AGENTS: Record<string, AgentKind & { begin(context: EpisodeContext): ShotChooser }> = {
  naive: {
    description: "Aims at a random pig",
    parameters: {},
    begin: (context) => ({ nextShot: naiveAgent(randomOf(context)) }),
  },
  heuristic: {
    description: "Fires the shot that the planner would try first, and simulates nothing",
    parameters: {},
    begin: (context) => ({ nextShot: heuristicAgent(randomOf(context)) }),
  },
  learner: {
    description: "Tries centres, quarters and combinations, and plays the best",
    parameters: { shots: budget, knowledge },
    begin: searchThenPlay,
  },
  planner: {
    description: "Searches from clear shots, bank shots, TNT and supports, and refines the best",
    parameters: {
      shots: budget,
      knowledge,
      obstacles: setting(yesOrNo, true, "See what a trajectory hits first"),
      bounces: setting(yesOrNo, true, "See where a bird goes after a bounce"),
      taps: setting(yesOrNo, true, "Time the tap from the distance to the first hit"),
    },
    begin: searchThenPlay,
  },
  qlearner: {
    description: "Fires the shot that its trained model values most, and simulates nothing",
    parameters: {
      model: fileSetting(".json", "From `slingshot train`; by default the shipped one"),
    },
    begin: (context) => ({
      nextShot: qlearnerAgent(randomOf(context), modelFor(context.agent, context.inputs).weights),
    }),
  },
  predictor: {
    description:
      "Plans its birds by each shot's learned chance to kill each pig, and simulates nothing",
    parameters: {
      model: fileSetting(
        ".json",
        "From `slingshot train --agent predictor`; by default the shipped one",
      ),
    },
    begin: (context) => ({
      nextShot: predictorAgent(randomOf(context), modelFor(context.agent, context.inputs).weights),
    }),
  },
};
