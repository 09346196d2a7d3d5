// The runs that a command stands for: one, or one for each setting of a sweep.

import { join } from "node:path";
import { InputError } from "../core/errors.js";
import type { Setup } from "../core/game.js";
import { hashOf } from "../core/inputs.js";
import { formatPairs } from "../core/values.js";
import { identities } from "../experiment/labels.js";
import { isLeague } from "../experiment/pairings.js";
import { shellWord } from "../agents/transports/command-line.js";
import { writtenOptions } from "../experiment/setup.js";
import type { Findings } from "../stats/findings.js";
import { readCollection } from "../store/collection.js";
import { identitiesIn, readManifest } from "../store/manifest.js";
import { isFinished, openRun } from "../store/open.js";
import { storedFindings } from "../store/read.js";
import { folderNamed, readSetup, readSweep } from "./experiment-source.js";
import { changesFolder, collect, type Job, type PlayFlags } from "./playing.js";

export interface Outcome {
  setup: Setup;
  findings: Findings;
  warnings: string[];
}

/** A study's folder within a sweep's: the options that set it apart, such as size=16. */
function folderNames(setups: Setup[]): string[] {
  const all = setups.map(writtenOptions);
  return all.map((options) => {
    const own = Object.entries(options).filter(([name, value]) =>
      all.some((each) => each[name] !== value),
    );
    const name = formatPairs(Object.fromEntries(own));
    return /^[a-z][\w=,.-]{0,80}$/i.test(name) && !/=.*[A-Z]/.test(name)
      ? name
      : hashOf(name).slice(0, 12);
  });
}

/** An agent that a league already has keeps its name there, on which its pairings' seeds depend. */
function withStoredNames(job: Job): Job {
  const { setup, folder } = job;
  const held = folder && isLeague(setup) && readManifest(folder);
  if (!held || held.game !== setup.game.name) return job;
  const [known, named] = [identitiesIn(held, setup), identities(setup.agents)];
  const agents = setup.agents.map((agent, i) => ({
    ...agent,
    label: held.agents[known.indexOf(named[i])]?.label ?? agent.label,
  }));
  return { ...job, setup: { ...setup, agents } };
}

/** The studies to play, and the folder that holds them all. */
export async function readJobs(source: string, flags: PlayFlags): Promise<[Job[], string?]> {
  const [jobs, folder] = await jobsIn(source, flags);
  return [jobs.map(withStoredNames), folder];
}

async function jobsIn(source: string, flags: PlayFlags): Promise<[Job[], string?]> {
  const home = folderNamed(source);
  const collection = home && readCollection(home);
  if (home && !collection) {
    const folder = flags.out ?? home;
    return [[{ setup: (await readSetup(home, flags))[0], folder }], folder];
  }
  if (collection && collection.kind !== "sweep") {
    throw new InputError(
      `${home} holds a tournament of an earlier release; for its results: playout tournament ${shellWord(home)}`,
    );
  }
  if (collection && flags.option) {
    throw new InputError(
      `to add to the sweep in ${home}, give its first command again with other values`,
    );
  }
  const setups = collection ? [] : await readSweep(source, flags);
  for (const name of collection ? collection.runs : [])
    setups.push((await readSetup(join(home!, name), flags))[0]);
  const folder = flags.out ?? home;
  if (setups.length === 1 || !folder) return [setups.map((setup) => ({ setup, folder })), folder];
  return [
    await collect(folder, collection ? collection.runs : folderNames(setups), setups, flags),
    folder,
  ];
}

/** The results of a finished folder whose rules have changed since, if nothing is to be added to it. */
export async function earlierOutcomes(
  source: string,
  flags: PlayFlags,
): Promise<Outcome[] | undefined> {
  const home = folderNamed(source);
  if (!home || changesFolder(flags) || readCollection(home)?.kind === "tournament")
    return undefined;
  const outcomes = [];
  for (const folder of readCollection(home)?.runs.map((name) => join(home, name)) ?? [home]) {
    const run = await openRun(folder);
    if (run.canPlay || !isFinished(run)) return undefined;
    outcomes.push({ setup: run.setup, findings: await storedFindings(run), warnings: [] });
  }
  return outcomes;
}
