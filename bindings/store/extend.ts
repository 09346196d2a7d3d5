// Adds a command's experiment to the one that a run folder holds, or refuses it as another one.

import { isDeepEqual } from "../core/data.js";
import { InputError } from "../core/errors.js";
import type { Setup } from "../core/game.js";
import { formatPairs } from "../core/values.js";
import { completeSettings } from "../core/settings.js";
import { MAX_AGENTS } from "../experiment/sweeps.js";
import { CONDITIONS, flagOf, writtenConditions } from "../experiment/conditions.js";
import { conditionsOf } from "../core/game.js";
import { identities, relabel } from "../experiment/labels.js";
import type { Listing } from "../experiment/listing.js";
import { replaceEditedFiles } from "./edited-files.js";
import { identitiesIn, type Manifest, readManifest } from "./manifest.js";
import { FORMAT } from "./migration.js";
import { storedEnds } from "./shard-files.js";

function manifestOf(setup: Setup, inputs: Listing, machine: string): Manifest {
  const { game, options, seed, episodes, agents, opponents, until } = setup;
  return {
    format: FORMAT,
    game: game.name,
    rules: game.rules,
    options,
    seed,
    episodes,
    agents,
    opponents,
    ...conditionsOf(setup),
    until,
    minEpisodes: setup.minEpisodes,
    tournament: setup.tournament,
    studies: setup.studies,
    within: until && setup.within,
    require: until && setup.require,
    inputs,
    machines: game.clock ? [machine] : undefined,
  };
}

const columnsOf = (input?: { game?: unknown }): string | undefined =>
  JSON.stringify((input?.game as { columns?: unknown })?.columns);

/** Why the stored rows and those of `setup` cannot stand together, if they cannot. */
function differenceFrom(held: Manifest, setup: Setup): string | undefined {
  const { game, options, seed, inputs, opponents = [] } = setup;
  const [had, wanted] = [held.inputs?.[held.game], inputs[game.name]];
  if (held.game !== game.name)
    return `its game is ${had?.source ?? held.game}, not ${wanted?.source ?? game.name}`;
  if (held.rules !== game.rules) return `its rules are version ${held.rules}, not ${game.rules}`;
  if (held.seed !== seed) return `its seed is ${held.seed}, not ${seed}`;
  const condition = CONDITIONS.find((name) => (held[name] || 0) !== (setup[name] || 0));
  if (condition) {
    const value = { onError: "stop", ...writtenConditions(held) }[condition];
    const flag = flagOf(condition);
    return `it was played ${value === undefined ? `without ${flag}` : `with ${flag} ${value}`}`;
  }
  const [before, now] = [completeSettings("option", game.options, held.options), options].map(
    formatPairs,
  );
  if (before !== now) return `its options are ${before}, not ${now}`;
  if (!isDeepEqual(identities(held.opponents ?? []), identities(opponents))) {
    if (!held.opponents) return "its agents met each other, with no --opponent";
    return `its agents met ${held.opponents.map(({ label }) => label).join(" and ")}, which --opponent would name again`;
  }
  return columnsOf(had) === columnsOf(wanted) ? undefined : "its rows have other columns";
}

/** The manifest that covers both what the folder holds and `setup`. */
export function extendManifest(
  folder: string,
  setup: Setup,
  listing: Listing,
  machine: string,
): Manifest {
  const wanted = manifestOf(setup, listing, machine);
  const written = readManifest(folder);
  const held = written && replaceEditedFiles(folder, written, listing);
  if (!held) return wanted;
  const difference = differenceFrom(held, setup);
  if (difference) {
    throw new InputError(`${folder} holds another experiment (${difference}): use another folder`);
  }

  const [known, named] = [new Set(identitiesIn(held, setup)), identities(setup.agents)];
  const agents = relabel([...held.agents, ...setup.agents.filter((_, i) => !known.has(named[i]))]);
  if (agents.length > MAX_AGENTS) {
    throw new InputError(`a folder holds at most ${MAX_AGENTS} agents`);
  }
  const inputs = { ...held.inputs };
  for (const [digest, input] of Object.entries(listing)) {
    inputs[digest] = { ...input, ...inputs[digest] };
  }
  const played = Math.min(held.episodes, Math.max(...storedEnds(folder, held.agents)));
  return {
    ...wanted,
    // The shards' checksums cover these as they were stored.
    options: held.options,
    opponents: held.opponents,
    agents,
    episodes: Math.max(played, wanted.episodes),
    // A requirement is about the first agent against just those that were named with it.
    require: isDeepEqual(identities(agents), named) ? wanted.require : undefined,
    inputs,
    machines: wanted.machines && [...new Set(held.machines).add(machine)],
  };
}
