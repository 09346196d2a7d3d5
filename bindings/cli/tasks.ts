import pMap from "p-map";
import { checkWorkers, executorFor } from "../runner/executor.js";
import type { TaskRunner, Tasks } from "../core/game.js";
import type { Progress } from "../core/types.js";
import { loadGame } from "../registry/games.js";

/** Lends a game's own parallel work a pool, as `--workers` asks. */
export async function withRunner<Own extends Tasks, Result>(
  game: string,
  workers: string | undefined,
  work: (runner: TaskRunner<Own>) => Promise<Result>,
): Promise<Result> {
  const executor = await executorFor(await loadGame(game), checkWorkers(workers));
  try {
    return await work(executor as TaskRunner<Own>);
  } finally {
    await executor.close();
  }
}

/** Works on as many items at once as the runner has room for, and keeps their order. */
export function inParallel<Item, Result>(
  { width }: { width: number },
  items: Item[],
  work: (item: Item) => Promise<Result>,
  onProgress: (progress: Progress) => void,
): Promise<Result[]> {
  let done = 0;
  const counted = async (item: Item): Promise<Result> => {
    const result = await work(item);
    onProgress({ done: ++done, total: items.length });
    return result;
  };
  return pMap(items, counted, { concurrency: width });
}
