import type { ReactiveController } from "lit";
import type { PlayoutElement } from "./element.js";

/** Of a frame's 16 ms. Steps that do not fit are dropped from the pace, so the page stays alive. */
const BUDGET_MILLISECONDS = 8;
const LONGEST_FRAME_SECONDS = 0.1;

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

type Host = Pick<PlayoutElement, "addController" | "requestUpdate" | "isConnected" | "fail">;

/** Takes steps at a steady pace, and redraws its host once a frame. It rests while off the page. */
export class Ticker implements ReactiveController {
  #playing = false;
  /** Goes up to end the loop that is running. */
  #turn = 0;

  /** `step` returns whether there is more to do. */
  constructor(
    private readonly host: Host,
    private readonly stepsPerSecond: () => number,
    private readonly step: () => boolean | Promise<boolean>,
  ) {
    host.addController(this);
  }

  get playing(): boolean {
    return this.#playing;
  }

  set playing(playing: boolean) {
    if (playing === this.#playing) return;
    this.#playing = playing;
    this.#restart();
    this.host.requestUpdate();
  }

  hostConnected(): void {
    this.#restart();
  }

  hostDisconnected(): void {
    this.#turn++;
  }

  #restart(): void {
    const turn = ++this.#turn;
    if (!this.#playing || !this.host.isConnected) return;
    this.#loop(() => turn === this.#turn).catch((error) => {
      if (turn === this.#turn) this.playing = false;
      this.host.fail(error);
    });
  }

  async #loop(current: () => boolean): Promise<void> {
    let owed = 0;
    for (let before = await nextFrame(); current();) {
      const now = await nextFrame();
      const seconds = Math.min((now - before) / 1000, LONGEST_FRAME_SECONDS);
      before = now;
      owed = (owed % 1) + seconds * this.stepsPerSecond();
      if (owed < 1) continue;
      const deadline = performance.now() + BUDGET_MILLISECONDS;
      for (; owed >= 1 && current() && performance.now() < deadline; owed--) {
        if (!(await this.step()) && current()) this.playing = false;
      }
      this.host.requestUpdate();
    }
  }
}
