import { join } from "node:path";
import { parseHTML } from "linkedom";
import { runSetup } from "../../run.js";
import { findAgent } from "../../experiment/agents.js";
import { InputError } from "../../game/errors.js";
import { reportPage } from "../../report/page.js";
import { type Study, study } from "../../report/study.js";
import { plural } from "../../stats/format.js";
import { writeWhole } from "../../node/files.js";
import { finishedEpisodes, openRun, resumeCommand, warnUnfinished } from "../../store/open.js";

interface Flags {
  agent?: string[];
  out?: string;
}

async function readStudy(folder: string, flags: Flags): Promise<Study> {
  const run = await openRun(folder);
  const { game, agents: all } = run.setup;
  const chosen = new Set(flags.agent?.map((typed) => findAgent(game, all, typed)) ?? all);
  const agents = [...chosen].filter((agent) => finishedEpisodes(run, agent) > 0);
  if (agents.length === 0) {
    throw new InputError(`${folder} has no episode yet; go on with: ${resumeCommand(folder)}`);
  }
  for (const { label } of [...chosen].filter((agent) => !agents.includes(agent))) {
    warnUnfinished(folder, `the report leaves out ${label}`);
  }
  // Comparisons are paired, so they can only use the episodes that every agent has played.
  const episodes = Math.min(...agents.map((agent) => finishedEpisodes(run, agent)));
  if (episodes < run.setup.episodes) {
    warnUnfinished(folder, `the report covers the first ${plural(episodes, "episode")}`);
  }
  const setup = { ...run.setup, agents, episodes };
  return study(setup, await runSetup(setup, { workers: 1 }, run.store), run.machines);
}

export async function report(folders: string[], flags: Flags): Promise<void> {
  const studies: Study[] = [];
  for (const folder of folders) studies.push(await readStudy(folder, flags));
  const path = flags.out ?? join(folders[0], "report.html");
  writeWhole(path, reportPage(parseHTML("<html></html>").document, studies));
  console.log(path);
}
