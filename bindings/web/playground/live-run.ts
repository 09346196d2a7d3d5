// A run that can be looked at while it plays, and stopped with nothing lost.

import { poolFor } from "../../run.js";
import { yieldToEventLoop } from "../../game/event-loop.js";
import { sliceRows } from "../../game/columns.js";
import { type AgentRows, schedule, NO_STORE } from "../../experiment/schedule.js";
import type { Setup } from "../../game/game.js";
import type { Rows } from "../../game/types.js";
import { csvHeader, csvRows } from "../../report/csv.js";
import type { Findings } from "../../stats/findings.js";
import { Tally } from "../../stats/tally.js";

/** Rows are kept for the CSV up to this many: about 250 MB of text for 2048. */
export const MOST_CSV_ROWS = 10_000_000;

export interface Snapshot {
  /** Cut down to the episodes that have been counted. */
  setup: Setup;
  findings: Findings;
}

export class LiveRun {
  state: "playing" | "finished" | "stopped" = "playing";
  /** Episodes played, over all agents. */
  done = 0;
  seconds = 0;
  /** Comparisons are paired, so only the episodes that every agent has played are counted. */
  #counted = 0;
  readonly #waiting: AgentRows[][];
  readonly #kept: Rows[][];
  readonly #tally: Tally;
  readonly #controller = new AbortController();

  constructor(readonly setup: Setup) {
    const { game, agents } = setup;
    const labels = agents.map(({ label }) => label);
    this.#tally = new Tally(labels, game.measures(agents), game.rates);
    this.#waiting = agents.map(() => []);
    this.#kept = agents.map(() => []);
  }

  get total(): number {
    return this.setup.episodes * this.setup.agents.length;
  }

  get hasCsv(): boolean {
    return this.#counted * this.setup.agents.length <= MOST_CSV_ROWS;
  }

  async play(onProgress: () => void): Promise<void> {
    const { setup } = this;
    const { signal } = this.#controller;
    const began = performance.now();
    try {
      // Threads disturb each other's timings.
      const executor = await poolFor(setup.game, setup.game.clock ? 1 : undefined);
      for await (const rows of schedule(setup, executor, NO_STORE, signal)) {
        this.#waiting[setup.agents.indexOf(rows.agent)].push(rows);
        this.#countWhatIsPaired();
        this.done += rows.end - rows.start;
        this.seconds = (performance.now() - began) / 1000;
        onProgress();
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      this.state = this.done === this.total ? "finished" : "stopped";
    }
  }

  stop(): void {
    this.#controller.abort();
  }

  #countWhatIsPaired(): void {
    while (this.#waiting.every((queue) => queue.length > 0)) {
      const from = this.#counted;
      const to = (this.#counted = Math.min(...this.#waiting.map(([{ end }]) => end)));
      for (const [i, queue] of this.#waiting.entries()) {
        const { agent, start, end, columns: all } = queue[0];
        const columns = sliceRows(all, from - start, to - start);
        if (end === to) queue.shift();
        this.#tally.add(agent.label, columns);
        if (this.hasCsv) this.#kept[i].push({ agent: agent.label, firstEpisode: from, columns });
        else this.#kept[i] = [];
      }
    }
  }

  snapshot(): Snapshot | undefined {
    if (this.#counted === 0) return undefined;
    return { setup: { ...this.setup, episodes: this.#counted }, findings: this.#tally.findings() };
  }

  /** As `playout export` writes it. */
  async csv(): Promise<Blob> {
    const { columns } = this.setup.game;
    const parts = [new Blob([csvHeader(columns)])];
    for (const rows of this.#kept.flat()) {
      parts.push(new Blob([csvRows(rows, columns)]));
      await yieldToEventLoop();
    }
    return new Blob(parts, { type: "text/csv" });
  }
}
