// One path never means two contents in a run folder. An edited file may replace its stored copy only
// if nothing has been played with that copy, as after a typing mistake.

import { InputError } from "../core/errors.js";
import type { LabelledAgent } from "../core/game.js";
import type { Settings } from "../core/values.js";
import type { Listing } from "../experiment/listing.js";
import type { Manifest } from "./manifest.js";
import { storedEnds } from "./shard-files.js";

function wasPlayedWith(folder: string, held: Manifest, digest: string): boolean {
  const { game, options, agents, opponents = [] } = held;
  const names = (settings: Settings): boolean => Object.values(settings).includes(digest);
  const isUsedByAll =
    game === digest || names(options) || opponents.some(({ parameters }) => names(parameters));
  return storedEnds(folder, agents).some(
    (end, i) => end > 0 && (isUsedByAll || names(agents[i].parameters)),
  );
}

function replaceDigest(held: Manifest, old: string, edited: string): Manifest {
  const inSettings = (settings: Settings): Settings =>
    Object.fromEntries(
      Object.entries(settings).map(([name, value]) => [name, value === old ? edited : value]),
    );
  const inAgent = (agent: LabelledAgent): LabelledAgent => ({
    ...agent,
    parameters: inSettings(agent.parameters),
  });
  const { [old]: _, ...inputs } = held.inputs!;
  return {
    ...held,
    options: inSettings(held.options),
    agents: held.agents.map(inAgent),
    opponents: held.opponents?.map(inAgent),
    inputs,
  };
}

/**
 * The manifest, with the files of `listing` in place of their earlier versions. It is undefined if a
 * file was edited and the folder has no rows at all, since there is then nothing to keep.
 */
export function replaceEditedFiles(
  folder: string,
  held: Manifest,
  listing: Listing,
): Manifest | undefined {
  let manifest = held;
  for (const [old, { source }] of Object.entries(held.inputs ?? {})) {
    const edited = Object.keys(listing).find((digest) => listing[digest].source === source);
    if (!edited || edited === old) continue;
    if (wasPlayedWith(folder, held, old)) {
      throw new InputError(
        `${source} has changed since the rows in ${folder} were played: use another folder, or another name for the new file`,
      );
    }
    manifest = replaceDigest(manifest, old, edited);
  }
  return manifest === held || storedEnds(folder, held.agents).some(Boolean) ? manifest : undefined;
}
