// All that runs a user's game or looks into a module. In Node, it only ever runs on a thread.

import { isProgram } from "../agents/kinds.js";
import { instantiate } from "../agents/transports/module.js";
import { heartbeat } from "../agents/watch.js";
import { type Declarations, isDeclaration, readDeclarations } from "../core/declarations.js";
import { within } from "../core/errors.js";
import type { Playable, Shard } from "../core/game.js";
import type { Inputs } from "../core/inputs.js";
import { isRecord, type Settings } from "../core/values.js";
import type { Columns } from "../core/types.js";
import { drawsOnlyAtStart } from "../rules/foresight.js";
import type { Definition } from "../rules/script.js";
import { describe, type Description } from "./description.js";
import type { Form } from "./form.js";
import { definitionOf, type Loaded, loadGameIn } from "./load.js";
import { describeReferee, refereeForm } from "./referee/form.js";
import { rulesForm } from "./rules-form.js";
import { episodeForm } from "./simulator.js";
import { viewingTasks } from "./viewing.js";
import type { Surveyed } from "./survey.js";

interface Subject {
  digest: string;
  inputs: Inputs;
}

const FORMS = { rules: rulesForm, episode: episodeForm, referee: refereeForm };

async function load(inputs: Inputs): Promise<[Form<unknown>, Loaded<unknown>]> {
  const game = await loadGameIn(inputs);
  return [FORMS[game.description.form], game];
}

async function play(shard: Shard, isStrict?: true): Promise<Columns[]> {
  const [form, game] = await load(shard.inputs);
  const results = [];
  for (const agent of shard.agents) results.push(await form.play(game, agent, shard, isStrict));
  return results;
}

export const tasks = {
  ...viewingTasks,

  /** Whatever else a module exports under that name is its own business. */
  async parameters({ digest, inputs }: Subject): Promise<Declarations | undefined> {
    const name = `agent ${inputs[digest].source}`;
    const { parameters } = await instantiate(name, digest, inputs[digest]);
    if (!isRecord(parameters)) return undefined;
    const declared = Object.entries(parameters).filter(([, value]) => isDeclaration(value));
    return within(name, () => readDeclarations("parameter", Object.fromEntries(declared)));
  },

  async describe({
    digest,
    inputs,
    options,
  }: Subject & { options?: Settings }): Promise<Description> {
    const [input, definition] = [inputs[digest], await definitionOf(digest, inputs)];
    return within(`game ${input.source}`, () =>
      isProgram(input) ? describeReferee(input) : describe(definition, options),
    );
  },

  async survey(shard: Shard): Promise<Surveyed> {
    const [form, game] = await load(shard.inputs);
    return form.survey(game, shard);
  },

  async drawsOnlyAtStart({ inputs, options }: Shard): Promise<boolean> {
    const { definition } = await loadGameIn<Definition>(inputs);
    return drawsOnlyAtStart(definition, options, heartbeat);
  },

  playStrictly: (shard: Shard): Promise<Columns[]> => play(shard, true),
};

export const playable: Playable = {
  tasks,
  play: (shard) => play(shard),
  async replay(episode) {
    const [form, game] = await load(episode.inputs);
    return form.replay(game, episode);
  },
};
