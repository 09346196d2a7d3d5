import { TICK_MILLISECONDS } from "./protocol.js";

/** Says so when something that a run needs stays away, and in the end gives up. */
export class Watchdog {
  /** Counted in ticks and not by the clock, so that time when this process was busy does not count. */
  #ticks = 0;
  readonly #timer = setInterval(() => this.#tick(), TICK_MILLISECONDS);

  constructor(
    private readonly seconds: number,
    private readonly missing: () => string,
    private readonly warn: (message: string) => void,
    private readonly giveUp: (error: Error) => void,
  ) {}

  reset(): void {
    this.#ticks = 0;
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  #tick(): void {
    // One tick can pass between two resets.
    const waited = this.#ticks++;
    if (waited >= Math.max(2, this.seconds))
      this.giveUp(new Error(`after ${waited} s, ${this.missing()}`));
    else if (waited === 2) this.warn(`${this.missing()}; waiting up to ${this.seconds} s`);
  }
}
