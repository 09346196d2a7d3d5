import { join } from "node:path";
import { parseHTML } from "linkedom";
import { findAgent } from "../../experiment/agents.js";
import { entriesOf, isLeague } from "../../experiment/pairings.js";
import { shellWord } from "../../agents/transports/command-line.js";
import { InputError } from "../../core/errors.js";
import type { LabelledAgent } from "../../core/game.js";
import { refuseToReplace } from "../../node/files.js";
import { print, warn } from "../../node/output.js";
import { writePage } from "../../node/own-files.js";
import { isSweep, sweepStudy } from "../../report/option-sweep.js";
import { reportPage } from "../../report/page.js";
import { type Study, study } from "../../report/study.js";
import type { Findings } from "../../stats/findings.js";
import { plural } from "../../stats/format.js";
import { readCollection } from "../../store/collection.js";
import {
  finishedEpisodes,
  isFinished,
  openRun,
  resumeCommand,
  type StoredRun,
  warnUnfinished,
} from "../../store/open.js";
import { storedFindings } from "../../store/read.js";
import { storedTuning } from "../../store/stored-tuning.js";
import { oldTournamentStudy } from "../../store/old-tournament.js";
import { readTuning } from "../../store/tuning.js";
import { worstIn } from "../../store/worst-games.js";
import { tuningStudy } from "../../tune/report.js";

interface Flags {
  agent?: string[];
  out?: string;
}

type Read = StoredRun & { findings: Findings };

async function readRun(folder: string, flags: Flags, studies?: number): Promise<Read> {
  const whole = await openRun(folder);
  // A sweep may have gained values since this run was played.
  whole.setup.studies &&= studies ?? whole.setup.studies;
  const chosen = new Set(
    flags.agent?.map((typed) => findAgent(whole.setup, typed)) ?? whole.setup.agents,
  );
  // Fewer agents would have filled the seats in other ways.
  const least = isLeague(whole.setup)
    ? Math.min(whole.setup.game.seats!, whole.setup.agents.length)
    : 1;
  if (chosen.size < least) {
    throw new InputError(`the agents of ${folder} met each other, so name ${least} or more`);
  }
  const begun = (agents: LabelledAgent[]): boolean =>
    entriesOf({ ...whole.setup, agents }).every((entry) => finishedEpisodes(whole, entry) > 0);
  // In a league, an agent needs games against all those before it.
  const agents = [...chosen].reduce<LabelledAgent[]>((kept, agent) => {
    const isFirst = kept.length + 1 < least;
    return isFirst || begun([...kept, agent]) ? [...kept, agent] : kept;
  }, []);
  if (agents.length < least) {
    throw new InputError(`${folder} has no episode yet; go on with: ${resumeCommand(folder)}`);
  }
  for (const { label } of [...chosen].filter((agent) => !agents.includes(agent))) {
    warnUnfinished(folder, `the report leaves out ${label}`);
  }
  const run = { ...whole, setup: { ...whole.setup, agents } };
  const findings = await storedFindings(run);
  if (isFinished(run)) return { ...run, findings };
  const episodes = Math.max(...findings.summary.agents.map((agent) => agent.episodes));
  warnUnfinished(folder, `the report covers the first ${plural(episodes, "episode")}`);
  return { ...run, findings, setup: run.setup.until ? run.setup : { ...run.setup, episodes } };
}

/** Undefined if the folder holds no tuning, or one whose search can no longer be read. */
async function readTuningStudy(folder: string): Promise<Study | undefined> {
  if (!readTuning(folder)) return undefined;
  const run = await openRun(folder);
  if (!isFinished(run)) {
    throw new InputError(`${folder} is unfinished; go on with: playout tune ${shellWord(folder)}`);
  }
  const stored = await storedTuning(run);
  if (stored) return tuningStudy(...stored, run.machines);
  warn(`the search in ${folder} cannot be read, so the report shows only its confirmation`);
  return undefined;
}

export async function report(folders: string[], flags: Flags): Promise<void> {
  if (flags.out !== undefined) refuseToReplace("--out", flags.out, "html");
  const studies: Study[] = [];
  const runs: Read[] = [];
  for (const folder of folders) {
    const { kind, runs: names } = readCollection(folder) ?? {};
    const tuning = flags.agent ? undefined : await readTuningStudy(folder);
    if (tuning) studies.push(tuning);
    else if (kind === "tournament") studies.push(await oldTournamentStudy(folder, names!));
    else {
      for (const path of names?.map((name) => join(folder, name)) ?? [folder]) {
        const run = await readRun(path, flags, names?.length);
        runs.push(run);
        studies.push(await study(run.setup, run.findings, run.machines, await worstIn(run)));
      }
    }
  }
  if (runs.length > 1 && isSweep(runs)) studies.unshift(sweepStudy(runs));
  // A report of a tuning's confirmation alone must not replace that of the whole tuning.
  const name = readTuning(folders[0]) && !studies[0].heading ? "confirmation.html" : "report.html";
  const page = reportPage(parseHTML("<html></html>").document, studies);
  print(writePage(join(folders[0], name), page, flags.out));
}
