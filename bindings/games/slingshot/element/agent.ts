// An agent at the controls: it thinks apart from the page, and then fires its shots in real time.

import type { Shot } from "../types.js";
import type { Background } from "../../../web/base/background.js";
import { isAbort } from "../../../web/base/element.js";
import type { LiveEpisode } from "./episode.js";
import { SearchProgress } from "./progress.js";
import type { Assignment, tasks, Try } from "./tasks.js";

const PULL_TICKS = 15;
const AIM_TICKS = 45;

export class LiveAgent {
  /** From its first thought until it has a plan. A pause leaves it as it is. */
  progress: SearchProgress | undefined;
  /** While it draws the band. */
  aim: Shot | undefined;
  #ticks = 0;
  #thinking = false;
  #failure: unknown;

  /** With `plan`, it has nothing to think about. */
  constructor(
    private readonly background: Background<typeof tasks>,
    private assignment: Assignment,
    private plan?: Shot[],
  ) {}

  /** One step between shots. Returns false once it has none left to fire. */
  tick(live: LiveEpisode, onBetter: (better: Required<Try>) => void): boolean {
    if (!this.plan) {
      const progress = (this.progress ??= new SearchProgress(live.first));
      this.#think(progress);
      progress.tick().forEach(onBetter);
      if (progress.answer && progress.queue.length === 0) this.adopt(progress.answer);
      return true;
    }
    const shot = this.plan.at(live.shots.length);
    if (!shot || !live.ready) return false;
    this.aim = { ...shot, pull: shot.pull * Math.min(1, ++this.#ticks / PULL_TICKS) };
    if (this.#ticks < AIM_TICKS) return true;
    this.letGo();
    live.fire(shot);
    return true;
  }

  /** Asks for the next slice of the search, unless one is under way. */
  #think(progress: SearchProgress): void {
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw failure;
    if (this.#thinking || progress.answer) return;
    this.#thinking = true;
    this.background
      .run("think", this.assignment)
      .then(({ tries, checkpoint, shots }) => {
        this.assignment = { ...this.assignment, checkpoint };
        progress.queue.push(...tries);
        progress.answer = shots;
      })
      .catch((error) => isAbort(error) || (this.#failure = error))
      .finally(() => (this.#thinking = false));
  }

  /** Ends the search, and plays these shots. */
  adopt(plan: Shot[]): void {
    this.background.stop();
    [this.plan, this.progress] = [plan, undefined];
  }

  letGo(): void {
    [this.aim, this.#ticks] = [undefined, 0];
  }
}
