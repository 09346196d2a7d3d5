// An agent's search as it is shown. Tries arrive faster than eyes can follow, so they queue.

import { analyse } from "../analysis/analyse.js";
import type { Checkpoint } from "../agents/checkpoint.js";
import type { Point, Shot, State } from "../types.js";
import type { Try } from "./tasks.js";

const TRIES_IN_VIEW = 14;
/** A try every third tick, and faster the longer the queue is. */
const LEAST_TRIES_PER_TICK = 1 / 3;
const TICKS_TO_CATCH_UP = 50;

export class SearchProgress {
  tried = 0;
  best: Checkpoint["best"] | undefined;
  /** The flight of the best play's first bird. */
  bestPath: Point[] = [];
  /** The oldest first. */
  recent: Try[] = [];
  /** Shots tried and the best score, each time that the best changed. */
  readonly history: [number, number][] = [];
  readonly queue: Try[] = [];
  /** Set once the agent is done. */
  answer: Shot[] | undefined;
  #owed = 0;

  constructor(private readonly first: State) {}

  /** Takes the next tries into view, and returns those that were the best so far. */
  tick(): Required<Try>[] {
    this.#owed =
      (this.#owed % 1) + Math.max(LEAST_TRIES_PER_TICK, this.queue.length / TICKS_TO_CATCH_UP);
    const shown = this.queue.splice(0, Math.floor(this.#owed));
    this.recent = [...this.recent, ...shown].slice(-TRIES_IN_VIEW);
    this.tried = shown.at(-1)?.tried ?? this.tried;
    const better = shown.filter((each): each is Required<Try> => each.best !== undefined);
    for (const { tried, best } of better) {
      this.best = best;
      this.bestPath = analyse(this.first, best.shots[0]).path;
      this.history.push([tried, best.score]);
    }
    return better;
  }
}
