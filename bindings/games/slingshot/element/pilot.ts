// An agent at the controls: it thinks apart from the page, and then fires its shots in real time.

import wasm from "#build/wasm/box2d";
import script from "#build/workers/elements/slingshot";
import type { ReactiveControllerHost } from "lit";
import type { Shot } from "../types.js";
import { Background } from "../../../web/base/background.js";
import type { Round } from "./round.js";
import { Study } from "./study.js";
import { type Outcome, type Task, think, type Try } from "./think.js";

export type Thinker = Background<Task, Outcome, Try>;

export const newThinker = (host: ReactiveControllerHost): Thinker =>
  new Background(host, think, script, wasm);

const PULL_TICKS = 15;
const AIM_TICKS = 45;

export class Pilot {
  /** While it thinks. */
  study: Study | undefined;
  /** While it draws the band. */
  aim: Shot | undefined;
  #ticks = 0;
  #failure: unknown;

  /** With `plan`, it has nothing to think about. */
  constructor(
    private readonly thinker: Thinker,
    private readonly task: Task,
    public plan?: Shot[],
  ) {}

  /** One step between shots. Returns false once it has none left to fire. */
  tick(round: Round, onBetter: (better: Required<Try>) => void): boolean {
    if (!this.plan) {
      this.#think(round, onBetter);
      return true;
    }
    const shot = this.plan.at(round.shots.length);
    if (!shot || !round.ready) return false;
    this.aim = { ...shot, pull: shot.pull * Math.min(1, ++this.#ticks / PULL_TICKS) };
    if (this.#ticks < AIM_TICKS) return true;
    this.rest();
    round.fire(shot);
    return true;
  }

  #think(round: Round, onBetter: (better: Required<Try>) => void): void {
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw failure;
    if (!this.study) {
      const study = (this.study = new Study(round.first));
      this.thinker
        .run(this.task, (each) => study.queue.push(each))
        .then(({ shots }) => (study.answer = shots))
        .catch(
          (error) => study === this.study && ([this.#failure, this.study] = [error, undefined]),
        );
    }
    const { study } = this;
    study.tick().forEach(onBetter);
    if (study.answer && study.queue.length === 0)
      [this.plan, this.study] = [study.answer, undefined];
  }

  /** Lets go of the band, and ends a search. With `settling`, the best so far becomes its plan. */
  rest(settling = false): void {
    if (this.study) this.thinker.stop();
    if (settling) this.plan ??= this.study?.best?.shots;
    this.study = this.aim = undefined;
    this.#ticks = 0;
  }
}
