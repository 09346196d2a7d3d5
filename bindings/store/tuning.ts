// A tuning's folder. It is the run folder of the confirmation, with two more files: tuning.json
// says which tuning it holds, and the journal has the search.

import { join } from "node:path";
import * as z from "zod/mini";
import { specOf } from "../experiment/labels.js";
import { episodesSchema } from "../experiment/setup.js";
import { InputError } from "../core/errors.js";
import { writeWhole } from "../node/files.js";
import { formatDomains } from "../tune/domains.js";
import type { Plan } from "../tune/plan.js";
import type { TuningStore } from "../tune/tune.js";
import { hasJournal, openJournal } from "./journal.js";
import { lock } from "./lock.js";
import { readManifest } from "./manifest.js";
import { checkFolderFor, writingTo } from "./open.js";
import { readStored } from "./stored-json.js";

const FORMAT = 1;
const FILE = "tuning.json";

const recordSchema = z.object({
  format: z.literal(FORMAT),
  agent: z.string(),
  /** As `--parameter` takes them. */
  parameters: z.array(z.string()),
  episodes: episodesSchema,
  /** By digest, the path of each file that the tuning read. */
  inputs: z.record(z.string(), z.string()),
});

type TuningRecord = z.infer<typeof recordSchema>;

export const readTuning = (folder: string): TuningRecord | undefined =>
  readStored(join(folder, FILE), recordSchema, FORMAT);

function recordOf({ setup, domains }: Plan): TuningRecord {
  const paths = Object.entries(setup.inputs).map(([digest, { source }]) => [digest, source]);
  return {
    format: FORMAT,
    agent: specOf(setup.agents[0]),
    parameters: formatDomains(domains),
    episodes: setup.episodes,
    inputs: Object.fromEntries(paths),
  };
}

/** The run's manifest watches over the game, its options, the opponents and the seed. */
function refuseAnother(folder: string, wanted: TuningRecord): void {
  const held = readTuning(folder);
  if (!held) {
    if (readManifest(folder)) throw new InputError(`${folder} holds a run: use another folder`);
    if (hasJournal(folder)) {
      throw new InputError(`${folder} has a generations.jsonl but no ${FILE}: use another folder`);
    }
    return;
  }
  // Until something has been played, a typing mistake can be mended.
  const begun = hasJournal(folder);
  const changed = Object.entries(wanted.inputs).find(
    ([digest, path]) => !(digest in held.inputs) && Object.values(held.inputs).includes(path),
  );
  if (begun && changed) {
    throw new InputError(
      `${changed[1]} has changed since the tuning in ${folder} began: use another folder`,
    );
  }
  for (const field of begun
    ? (["agent", "parameters", "episodes"] as const)
    : (["agent"] as const)) {
    if (`${held[field]}` === `${wanted[field]}`) continue;
    throw new InputError(
      `${folder} holds another tuning (${field}: ${held[field]}, not ${wanted[field]}): use another folder`,
    );
  }
}

export async function tuningIn<Result>(
  folder: string,
  plan: Plan,
  machine: string,
  action: (store: TuningStore) => Promise<Result>,
): Promise<Result> {
  const record = recordOf(plan);
  const start = { ...plan.setup, episodes: plan.confirming };
  // Refuse another's folder before touching it, even with a lock.
  refuseAnother(folder, record);
  checkFolderFor(folder, start);
  const release = lock(join(folder, "tuning"), folder);
  try {
    refuseAnother(folder, record);
    writeWhole(join(folder, FILE), `${JSON.stringify(record, null, 2)}\n`);
    await writingTo(folder, start, machine, async () => undefined);
    return await action({
      journal: openJournal(folder),
      confirming: (setup, play) => writingTo(folder, setup, machine, play),
    });
  } finally {
    release();
  }
}
