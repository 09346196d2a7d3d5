// run.json: which experiment a run folder holds.

import { join } from "node:path";
import * as z from "zod/mini";
import { completeAgent, identities, MAX_AGENTS, relabel } from "../experiment/agents.js";
import { type Listing, listingSchema, settingsSchema } from "../experiment/listing.js";
import { episodesSchema, seedSchema } from "../experiment/setup.js";
import { isDeepEqual } from "../core/data.js";
import { InputError, within } from "../core/errors.js";
import type { Game, LabelledAgent, Setup } from "../core/game.js";
import type { Inputs } from "../core/inputs.js";
import { completeSettings, formatPairs, type Settings } from "../core/settings.js";
import { writeWhole } from "../node/files.js";
import { agentFolder, shardsIn } from "./shard-files.js";
import { readStored } from "./stored-json.js";

/** Format 2 only adds to format 1, and a run that uses none of that is still written as 1. */
const NEWEST_FORMAT = 2;
const FILE = "run.json";

const agentSchema = z.object({
  label: z.string(),
  name: z.string().check(z.regex(/^\w[\w-]*$/)),
  parameters: settingsSchema,
});
const manifestSchema = z.object({
  format: z.literal([1, NEWEST_FORMAT]),
  /** A built-in game's name, or the digest of a user's. */
  game: z.string(),
  rules: z.int(),
  options: settingsSchema,
  seed: seedSchema,
  /** What the last command asked for, or as far as an earlier one got. */
  episodes: episodesSchema,
  agents: z.array(agentSchema).check(z.minLength(1), z.maxLength(MAX_AGENTS)),
  opponents: z.optional(z.array(agentSchema).check(z.minLength(1), z.maxLength(MAX_AGENTS))),
  onError: z.optional(z.literal("lose")),
  /** How the last command was to stop, and whether it has. */
  until: z.optional(z.literal("known")),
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
  return readStored(join(folder, FILE), manifestSchema, NEWEST_FORMAT);
}

export function writeManifest(folder: string, manifest: Manifest): void {
  const { onError, until, inputs = {} } = manifest;
  const isNew = ({ source, parameters, game }: Listing[string]): unknown =>
    parameters ?? game ?? (/^exec:|\.wasm$/.test(source) || undefined);
  const format = onError || until || Object.values(inputs).some(isNew) ? NEWEST_FORMAT : 1;
  writeWhole(join(folder, FILE), `${JSON.stringify({ ...manifest, format }, null, 2)}\n`);
}

/** Settings that a later release added get their defaults, so an old folder still matches. */
export function setupOf(manifest: Manifest, game: Game, inputs: Inputs): Setup {
  const {
    options,
    agents,
    opponents,
    episodes,
    seed,
    onError,
    until,
    within: margin,
    require,
  } = manifest;
  const complete = (agent: LabelledAgent): LabelledAgent => completeAgent(game, agent, inputs);
  return within(FILE, () => ({
    game,
    options: completeSettings("option", game.options, options),
    agents: agents.map(complete),
    opponents: opponents?.map(complete),
    episodes,
    seed,
    inputs,
    onError,
    until,
    within: margin,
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

function differenceFrom(held: Manifest, setup: Setup): string | undefined {
  const { game, options, seed, inputs, opponents = [], onError } = setup;
  const [had, wanted] = [held.inputs?.[held.game], inputs[game.name]];
  if (held.game !== game.name)
    return `its game is ${had?.source ?? held.game}, not ${wanted?.source ?? game.name}`;
  if (held.rules !== game.rules) return `its rules are version ${held.rules}, not ${game.rules}`;
  if (held.seed !== seed) return `its seed is ${held.seed}, not ${seed}`;
  if (held.onError !== onError) return `it was played with --on-error ${held.onError ?? "stop"}`;
  const [before, now] = [completeSettings("option", game.options, held.options), options].map(
    formatPairs,
  );
  if (before !== now) return `its options are ${before}, not ${now}`;
  if (!isDeepEqual(identities(held.opponents ?? []), identities(opponents))) {
    return `its agents met ${held.opponents?.map(({ label }) => label).join(" and ")}, which --opponent would name again`;
  }
  return JSON.stringify(columnsOf(had)) === JSON.stringify(columnsOf(wanted))
    ? undefined
    : "its rows have other columns";
}

const columnsOf = (input?: { game?: unknown }): unknown =>
  (input?.game as { columns?: unknown })?.columns;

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
  const { game } = held;
  let { options, agents, opponents } = held;
  for (const [old, { source }] of Object.entries(inputs)) {
    const edited = Object.keys(listing).find((digest) => listing[digest].source === source);
    if (!edited || edited === old) continue;
    const reads = ({ parameters }: LabelledAgent): boolean =>
      game === old ||
      [options, parameters, ...(opponents ?? []).map((each) => each.parameters)]
        .flatMap(Object.values)
        .includes(old);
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
    const renewed = (agent: LabelledAgent): LabelledAgent => ({
      ...agent,
      parameters: renew(agent.parameters),
    });
    agents = agents.map(renewed);
    opponents = opponents?.map(renewed);
    delete inputs[old];
  }
  return { ...held, options, agents, opponents, inputs };
}

/** The manifest that covers both what the folder holds and `setup`, if they are one experiment. */
export function extendManifest(
  folder: string,
  setup: Setup,
  listing: Listing,
  machine: string,
): Manifest {
  const {
    game,
    options,
    seed,
    episodes,
    agents,
    opponents,
    onError,
    until,
    within: margin,
    require,
  } = setup;
  const stopping = {
    until,
    within: until && margin,
    require: until && require,
    stopped: undefined,
  };
  const written = readManifest(folder);
  const edited = written && withEdits(folder, written, listing);
  // A folder without rows, of which a file has been mended, has nothing to keep.
  const isMended =
    edited && Object.keys(edited.inputs!).length < Object.keys(written.inputs ?? {}).length;
  const held = isMended && Math.max(...reaches(folder, edited)) === 0 ? undefined : edited;
  const inputs = { ...held?.inputs };
  for (const [digest, input] of Object.entries(listing))
    inputs[digest] = { ...input, ...inputs[digest] };
  const machines = game.clock ? [...new Set(held?.machines).add(machine)] : undefined;
  if (!held) {
    const { name, rules } = game;
    return {
      format: 1,
      game: name,
      rules,
      options,
      seed,
      episodes,
      agents,
      opponents,
      onError,
      ...stopping,
      inputs,
      machines,
    };
  }
  const difference = differenceFrom(held, setup);
  if (difference) {
    throw new InputError(`${folder} holds another experiment (${difference}): use another folder`);
  }
  const known = new Set(identitiesIn(held, setup));
  const wanted = identities(agents);
  const all = relabel([...held.agents, ...agents.filter((_, i) => !known.has(wanted[i]))]);
  if (all.length > MAX_AGENTS) throw new InputError(`a folder holds at most ${MAX_AGENTS} agents`);
  const played = Math.min(held.episodes, Math.max(...reaches(folder, held)));
  return {
    ...held,
    episodes: Math.max(played, episodes),
    agents: all,
    ...stopping,
    // A requirement is about the first agent against just those that were named with it.
    require: isDeepEqual(identities(all), wanted) ? stopping.require : undefined,
    inputs,
    machines,
  };
}
