// A run's best and worst episodes, played again on a worker.

import type { RecordedGame } from "../../arena/rows.js";
import type { Setup, Step } from "../../core/game.js";
import { stepsOn } from "../../executors/replay.js";
import { setupOfSide } from "../../experiment/pairings.js";
import type { LocalExecutor } from "../../experiment/schedule.js";
import type { WorstEpisodes } from "../../report/worst.js";
import { poolFor } from "../../runner/executor.js";
import { episodeOf, filmsOf, namesIn, type Notable } from "../../runner/notable.js";
import { type NotableEpisodes, toFilm } from "../../runner/notable.js";
import { rulesIn } from "../../runner/viewing.js";
import type { Replay } from "../base/playground-game.js";

async function onThread<Result>(
  { game }: Setup,
  work: (thread: LocalExecutor) => Promise<Result>,
): Promise<Result> {
  const thread = await poolFor(game, 1);
  try {
    return await work(thread);
  } finally {
    await thread.close();
  }
}

export function replayOf(whole: Setup, notable: Notable): Replay {
  const { side, row } = notable;
  const setup = setupOfSide(whole, side);
  const steps = (): Promise<Step[]> =>
    onThread(setup, async (thread) => {
      const episode = await episodeOf(whole, notable, thread);
      const games: RecordedGame[] = rulesIn(setup) ? JSON.parse(episode.record!) : [];
      replay.seatings = games.map((game) => namesIn(setup, side.agent, game));
      const all: Step[] = [];
      for await (const step of stepsOn(thread, episode)) all.push(step);
      return all;
    });
  const replay: Replay = { setup, agent: side.agent, row, steps, seatings: [] };
  return replay;
}

/** For the report. An episode that cannot be drawn is still named. */
export async function worstOf(
  setup: Setup,
  notable: NotableEpisodes,
): Promise<WorstEpisodes | undefined> {
  if (!rulesIn(setup)) return undefined;
  const filmed = toFilm(setup, notable, setup.agents);
  const episodes = setup.agents.flatMap((agent) => notable.of(agent, "worst"));
  const films = await onThread(setup, (thread) =>
    Promise.all(
      episodes.map((each) =>
        filmed.includes(each) ? filmsOf(setup, each, thread).catch(() => []) : [],
      ),
    ),
  );
  return { episodes, films: films.flat() };
}
