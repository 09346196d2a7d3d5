// run.json: which experiment a run folder holds.

import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { identities, MAX_AGENTS, relabel } from "../experiment/agents.js";
import { InputError, within } from "../game/errors.js";
import type { LabelledAgent, Game, Setup } from "../game/game.js";
import { type Listing, listingSchema, settingsSchema } from "../experiment/listing.js";
import { completeSettings, formatPairs, type Settings } from "../game/settings.js";
import { episodesSchema, seedSchema } from "../experiment/setup.js";
import { writeWhole } from "../node/files.js";
import { readJson } from "../node/json.js";
import { shardsIn, agentFolder } from "./shard-files.js";

const FORMAT = 1;
const FILE = "run.json";

const agentSchema = z.object({
  label: z.string(),
  name: z.string().check(z.regex(/^\w+$/)),
  parameters: settingsSchema,
});
const manifestSchema = z.object({
  format: z.literal(FORMAT),
  game: z.string(),
  rules: z.int(),
  options: settingsSchema,
  seed: seedSchema,
  /** What the last command asked for, or as far as an earlier one got. */
  episodes: episodesSchema,
  agents: z.array(agentSchema).check(z.minLength(1), z.maxLength(MAX_AGENTS)),
  /** By digest, what the experiment read. Each file has a copy in files/, under its hash. */
  inputs: z.optional(listingSchema),
  /** For a timed game, every machine that has added to the run. */
  machines: z.optional(z.array(z.string())),
});

export type Manifest = z.infer<typeof manifestSchema>;

export function readManifest(folder: string): Manifest | undefined {
  const path = join(folder, FILE);
  if (!existsSync(path)) return undefined;
  const content = readJson(path);
  const { success, data, error } = manifestSchema.safeParse(content);
  if (success) return data;
  const format = (content as { format?: unknown } | null)?.format;
  if (typeof format === "number" && format > FORMAT) {
    throw new InputError(`${path} has format ${format}, which needs a newer playout`);
  }
  const field = error.issues[0].path.join(".") || "its content";
  throw new InputError(`${path} is damaged or is not playout's: ${field} is missing or wrong`);
}

export function writeManifest(folder: string, manifest: Manifest): void {
  writeWhole(join(folder, FILE), `${JSON.stringify(manifest, null, 2)}\n`);
}

/** Settings that a later release added get their defaults, so an old folder still matches. */
export function setupOf(
  { options, agents, episodes, seed }: Manifest,
  game: Game,
): Omit<Setup, "inputs"> {
  const complete = (agent: LabelledAgent): LabelledAgent => {
    const schemas = Object.hasOwn(game.agents, agent.name) && game.agents[agent.name].parameters;
    if (!schemas) throw new InputError(`the agent ${agent.name} needs a newer playout`);
    return { ...agent, parameters: completeSettings("parameter", schemas, agent.parameters) };
  };
  return within(FILE, () => ({
    game,
    options: completeSettings("option", game.options, options),
    agents: agents.map(complete),
    episodes,
    seed,
  }));
}

function differenceFrom(held: Manifest, { game, options, seed }: Setup): string | undefined {
  if (held.game !== game.name) return `its game is ${held.game}, not ${game.name}`;
  if (held.rules !== game.rules) return `its rules are version ${held.rules}, not ${game.rules}`;
  if (held.seed !== seed) return `its seed is ${held.seed}, not ${seed}`;
  const [had, wanted] = [setupOf(held, game).options, options].map(formatPairs);
  return had === wanted ? undefined : `its options are ${had}, not ${wanted}`;
}

/** For each agent, where its last shard ends. */
function reaches(folder: string, { agents }: Manifest): number[] {
  return agents.map((agent, i) => shardsIn(agentFolder(folder, i, agent)).at(-1)?.end ?? 0);
}

/**
 * One path never means two contents in a folder. An edited file takes the place of its old self
 * only if that has played nothing, as after a typing mistake.
 */
function withEdits(folder: string, held: Manifest, listing: Listing): Manifest {
  const inputs = { ...held.inputs };
  let { options, agents } = held;
  for (const [old, { source }] of Object.entries(inputs)) {
    const edited = Object.keys(listing).find((digest) => listing[digest].source === source);
    if (!edited || edited === old) continue;
    const reads = ({ parameters }: LabelledAgent): boolean =>
      [options, parameters].flatMap(Object.values).includes(old);
    if (reaches(folder, held).some((reach, i) => reach > 0 && reads(agents[i]))) {
      throw new InputError(
        `${source} has changed since the rows in ${folder} were played: use another folder, or another name for the new file`,
      );
    }
    const renew = (settings: Settings): Settings =>
      Object.fromEntries(
        Object.entries(settings).map(([name, value]) => [name, value === old ? edited : value]),
      );
    options = renew(options);
    agents = agents.map((agent) => ({ ...agent, parameters: renew(agent.parameters) }));
    delete inputs[old];
  }
  return { ...held, options, agents, inputs };
}

/** The manifest that covers both what the folder holds and `setup`, if they are one experiment. */
export function extendManifest(
  folder: string,
  setup: Setup,
  listing: Listing,
  machine: string,
): Manifest {
  const { game, options, seed, episodes, agents } = setup;
  const written = readManifest(folder);
  const held = written && withEdits(folder, written, listing);
  const inputs = { ...listing, ...held?.inputs };
  const machines = game.clock ? [...new Set(held?.machines).add(machine)] : undefined;
  if (!held) {
    const { name, rules } = game;
    return { format: FORMAT, game: name, rules, options, seed, episodes, agents, inputs, machines };
  }
  const difference = differenceFrom(held, setup);
  if (difference) {
    throw new InputError(`${folder} holds another experiment (${difference}): use another folder`);
  }
  const known = new Set(identities(setupOf(held, game).agents));
  const wanted = identities(agents);
  const all = relabel([...held.agents, ...agents.filter((_, i) => !known.has(wanted[i]))]);
  if (all.length > MAX_AGENTS) throw new InputError(`a folder holds at most ${MAX_AGENTS} agents`);
  const played = Math.min(held.episodes, Math.max(...reaches(folder, held)));
  return { ...held, episodes: Math.max(played, episodes), agents: all, inputs, machines };
}
