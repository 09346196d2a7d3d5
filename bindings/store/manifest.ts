// run.json: which experiment a run folder holds.

import { join } from "node:path";
import * as z from "zod/mini";
import { MAX_AGENTS } from "../experiment/sweeps.js";
import { identities } from "../experiment/labels.js";
import { completeAgent } from "../experiment/agents.js";
import { conditionsShape } from "../experiment/conditions.js";
import { listingSchema, settingsSchema } from "../experiment/listing.js";
import { episodesSchema, seedSchema } from "../experiment/setup.js";
import { within } from "../core/errors.js";
import { conditionsOf, type Game, type LabelledAgent, type Setup } from "../core/game.js";
import type { Inputs } from "../core/inputs.js";
import { completeSettings } from "../core/settings.js";
import { writeWhole } from "../node/files.js";
import { FORMAT, migrate } from "./migration.js";
import { readStored } from "./stored-json.js";

const FILE = "run.json";

const agentSchema = z.object({
  label: z.string(),
  name: z.string().check(z.regex(/^\w[\w-]*$/)),
  parameters: settingsSchema,
});
const manifestSchema = z.object({
  format: z.literal(FORMAT),
  /** A built-in game's name, or the digest of a user's. */
  game: z.string(),
  rules: z.int(),
  options: settingsSchema,
  seed: seedSchema,
  /** What the last command asked for, or as far as an earlier one got. */
  episodes: episodesSchema,
  agents: z.array(agentSchema).check(z.minLength(1), z.maxLength(MAX_AGENTS)),
  opponents: z.optional(z.array(agentSchema).check(z.minLength(1), z.maxLength(MAX_AGENTS))),
  ...conditionsShape,
  /** How the last command was to stop, and whether it has. */
  until: z.optional(z.literal("known")),
  minEpisodes: z.optional(episodesSchema),
  tournament: z.optional(z.literal(true)),
  /** In a sweep of options, how many runs share the error rate. */
  studies: z.optional(z.int().check(z.positive())),
  within: z.optional(z.union([z.number(), z.string()])),
  require: z.optional(z.enum(["better", "no-worse"])),
  stopped: z.optional(z.boolean()),
  /** By digest, what the experiment read. Each file has a copy in files/, under its hash. */
  inputs: z.optional(listingSchema),
  /** For a timed game, every machine that has added to the run. */
  machines: z.optional(z.array(z.string())),
});

export type Manifest = z.infer<typeof manifestSchema>;

export function readManifest(folder: string): Manifest | undefined {
  return readStored(join(folder, FILE), z.pipe(z.transform(migrate), manifestSchema), FORMAT);
}

export function writeManifest(folder: string, manifest: Manifest): void {
  writeWhole(join(folder, FILE), `${JSON.stringify(manifest, null, 2)}\n`);
}

/** Settings that a later release added get their defaults, so an old folder still matches. */
export function setupOf(manifest: Manifest, game: Game, inputs: Inputs): Setup {
  const { options, agents, opponents, episodes, seed, until, require } = manifest;
  const complete = (agent: LabelledAgent): LabelledAgent => completeAgent(game, agent, inputs);
  return within(FILE, () => ({
    game,
    options: completeSettings("option", game.options, options),
    agents: agents.map(complete),
    opponents: opponents?.map(complete),
    episodes,
    seed,
    inputs,
    ...conditionsOf(manifest),
    until,
    minEpisodes: manifest.minEpisodes,
    tournament: manifest.tournament,
    studies: manifest.studies,
    within: manifest.within,
    require,
  }));
}

/** The agents that a folder holds, as they compare with those of a setup for it. */
export function identitiesIn(held: Manifest, { game, inputs }: Setup): string[] {
  // Of the other agents' files, only what they declare is needed.
  const listed = Object.entries(held.inputs ?? {}).map(([digest, input]) => [
    digest,
    input as never,
  ]);
  return identities(setupOf(held, game, { ...Object.fromEntries(listed), ...inputs }).agents);
}
