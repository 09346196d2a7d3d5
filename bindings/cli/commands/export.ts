import { printAll } from "../../node/output.js";
import { csvHeader, csvRows } from "../../report/csv.js";
import {
  finishedEpisodes,
  isFinished,
  openRun,
  type StoredRun,
  warnUnfinished,
} from "../../store/open.js";
import { storedRows } from "../../store/read.js";

async function* csv(run: StoredRun): AsyncGenerator<string> {
  const { game, agents } = run.setup;
  yield csvHeader(game.columns);
  for (const agent of agents) {
    const range = { start: 0, end: finishedEpisodes(run, agent) };
    for await (const { start, columns } of storedRows(run, agent, range)) {
      yield csvRows({ agent: agent.label, firstEpisode: start, columns }, game.columns);
    }
  }
}

export async function exportRows(folder: string): Promise<void> {
  const run = await openRun(folder);
  if (!isFinished(run)) warnUnfinished(folder, "some agents have fewer rows than were asked for");
  await printAll(csv(run));
}
