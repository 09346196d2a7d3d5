// The agents: what each can be given, and how it comes by its shots.

import type { Physics } from "../../engine/physics.js";
import { InputError, within } from "../../experiment/errors.js";
import type { AgentKind, Player } from "../../experiment/game.js";
import { type Inputs, lastResult } from "../../experiment/inputs.js";
import { AGENT_STREAM, type Random, randomStream } from "../../experiment/random.js";
import { fileSetting, setting, yesOrNo } from "../../experiment/settings.js";
import { keyOf, type Knowledge, parseKnowledge, subjectOf } from "./knowledge.js";
import { isFinished, type Lesson, newLesson, type Searcher } from "./lesson.js";
import type { Stage } from "./levels.js";
import { naiveAgent } from "./naive.js";
import { qlearnerAgent } from "./qlearner/agent.js";
import { type Model, parseModel, shippedModel } from "./qlearner/model.js";
import { searchFor, sensesOf } from "./search.js";
import { budget } from "./settings.js";
import type { Shot, State } from "./types.js";

/** An agent in one episode. */
export interface Policy {
  /** Nothing means that it gives up. */
  nextShot(state: State): Shot | undefined;
  /** Of an agent that searched, here or for a knowledge file. */
  lesson?: Lesson;
  simulatedShots?: number;
}

export interface Situation {
  physics: Physics;
  stage: Stage;
  first: State;
  player: Player;
  inputs: Inputs;
  seed: number;
  episode: number;
}

export const randomOf = ({ seed, episode }: Pick<Situation, "seed" | "episode">): Random =>
  randomStream(seed, episode, AGENT_STREAM);

/** What a learner or planner starts an episode from. */
export function firstLesson({ name }: Player, seed: number, episode: number): Lesson {
  return newLesson(randomOf({ seed, episode })() * 2 ** 32, name as Searcher);
}

const cachedKnowledge = lastResult<Knowledge>();
const cachedModel = lastResult<Model>();

export function storedLesson(player: Player, stage: Stage, inputs: Inputs): Lesson {
  const digest = String(player.parameters.knowledge);
  const { source, files } = inputs[digest];
  const knowledge = cachedKnowledge(digest, () =>
    within(source, () => parseKnowledge(files[0].bytes)),
  );
  const { name, level, sizes } = stage;
  const entry = knowledge.get(keyOf(subjectOf(level, sizes, player.name as Searcher)));
  if (entry) return entry.lesson;
  throw new InputError(
    `${source} has nothing by the ${player.name} on ${name} at ${sizes} sizes: learn it first`,
  );
}

export function modelFor({ parameters: { model } }: Player, inputs: Inputs): Model {
  if (!model) return shippedModel();
  const { source, files } = inputs[String(model)];
  return cachedModel(String(model), () => within(source, () => parseModel(files[0].bytes)));
}

function searchThenPlay(situation: Situation): Policy {
  const { physics, stage, first, player, inputs, seed, episode } = situation;
  const { knowledge, shots } = player.parameters;
  const lesson = knowledge
    ? storedLesson(player, stage, inputs)
    : firstLesson(player, seed, episode);
  if (!knowledge) {
    const search = searchFor(physics, first, lesson, sensesOf(player.parameters));
    while (!isFinished(lesson, Number(shots))) search.advance();
  }
  return {
    nextShot: ({ birds }) => lesson.best.shots.at(first.birds.length - birds.length),
    lesson,
    simulatedShots: knowledge ? 0 : lesson.tried,
  };
}

const knowledge = fileSetting(".json", "Play what this file holds, with no search");

export const AGENTS: Record<string, AgentKind & { begin(situation: Situation): Policy }> = {
  naive: {
    description: "Aims at a random pig",
    parameters: {},
    begin: (situation) => ({ nextShot: naiveAgent(randomOf(situation)) }),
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
    begin: (situation) => ({
      nextShot: qlearnerAgent(
        randomOf(situation),
        modelFor(situation.player, situation.inputs).weights,
      ),
    }),
  },
};
