import { inlineExecutor } from "../../executors/inline.js";
import { schedule } from "../../experiment/schedule.js";
import { csvHeader, csvRows } from "../../report/csv.js";
import { printAll } from "../../node/output.js";
import { finishedEpisodes, openRun, type StoredRun, warnUnfinished } from "../../store/open.js";

async function* csv(run: StoredRun): AsyncGenerator<string> {
  const { game, agents } = run.setup;
  yield csvHeader(game.columns);
  for (const agent of agents) {
    const alone = { ...run.setup, agents: [agent], episodes: finishedEpisodes(run, agent) };
    const executor = inlineExecutor(game);
    for await (const { start, columns } of schedule(alone, executor, run.store)) {
      yield csvRows({ agent: agent.label, firstEpisode: start, columns }, game.columns);
    }
  }
}

export async function exportRows(folder: string): Promise<void> {
  const run = await openRun(folder);
  if (run.setup.agents.some((agent) => finishedEpisodes(run, agent) < run.setup.episodes)) {
    warnUnfinished(folder, "some agents have fewer rows than were asked for");
  }
  await printAll(csv(run));
}
