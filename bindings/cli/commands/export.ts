import { shownRows, shownTypes, sidesOfAgent } from "../../experiment/pairings.js";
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
  const { setup } = run;
  const types = shownTypes(setup);
  yield csvHeader(types);
  for (const side of setup.agents.flatMap((agent) => sidesOfAgent(setup, agent))) {
    const range = { start: 0, end: finishedEpisodes(run, side.entry) };
    for await (const { start, columns } of storedRows(run, side.entry, range)) {
      yield csvRows(shownRows(side, start, columns), types);
    }
  }
}

export async function exportRows(folder: string): Promise<void> {
  const run = await openRun(folder);
  if (!isFinished(run)) warnUnfinished(folder, "some agents have fewer rows than were asked for");
  await printAll(csv(run));
}
