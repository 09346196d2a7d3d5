// A run that can be looked at while it plays, and stopped with nothing lost.

import { entriesOf, shownTypes } from "../../experiment/pairings.js";
import { type AgentRows, NO_STORE, type Store } from "../../experiment/schedule.js";
import { NotableEpisodes } from "../../runner/notable.js";
import { runSetup } from "../../runner/run.js";
import { yieldToEventLoop } from "../../core/event-loop.js";
import { sliceRows } from "../../core/columns.js";
import type { Setup } from "../../core/game.js";
import type { Progress, Rows } from "../../core/types.js";
import { csvHeader, csvRows } from "../../report/csv.js";
import type { Findings } from "../../stats/findings.js";
import type { Judge } from "../../stats/tally.js";
import { judgeFor } from "../../tournament/judge.js";
import type { LiveTuning } from "./live-tuning.js";

/** Rows are kept for the CSV up to this many: about 250 MB of text for rows of three numbers. */
export const MOST_CSV_ROWS = 10_000_000;

export interface Snapshot {
  /** If the run was stopped, it is cut down to the episodes that have been counted. */
  setup: Setup;
  findings: Findings;
}

export class LiveRun {
  state: "playing" | "finished" | "stopped" | "failed" = "playing";
  /** Episodes, over all agents. */
  progress: Progress;
  seconds = 0;
  readonly notable: NotableEpisodes;
  /** It keeps no rows, but a run with a store records the moves of agents that do not repeat. */
  readonly #store: Store = {
    ...NO_STORE,
    write: (agent, range, columns) => void this.#ahead.push({ agent, ...range, columns }),
  };
  /** Rows that a stop would not keep yet, since a slower agent has not reached them. */
  #ahead: AgentRows[] = [];
  readonly #judge: Judge;
  #last: Snapshot | undefined;
  #rows: Rows[] = [];
  readonly #controller = new AbortController();

  /** With `tuning`, that is played in place of the experiment, and the snapshot is its confirmation. */
  constructor(
    readonly setup: Setup,
    public warnings: string[],
    readonly tuning?: LiveTuning,
  ) {
    this.notable = new NotableEpisodes(setup);
    this.#judge = judgeFor(setup);
    this.progress = {
      done: 0,
      total: (setup.minEpisodes ?? setup.episodes) * entriesOf(setup).length,
    };
  }

  get hasCsv(): boolean {
    return this.progress.done <= MOST_CSV_ROWS;
  }

  async play(onChange: () => void): Promise<void> {
    const { setup, tuning } = this;
    const { signal } = this.#controller;
    const began = performance.now();
    const onProgress = (progress: Progress): void => {
      [this.progress, this.seconds] = [progress, (performance.now() - began) / 1000];
      this.#note((rows) => rows.end <= this.episodes);
      onChange();
    };
    try {
      if (tuning) {
        const { result, ...confirmation } = await tuning.play({ signal, onProgress }, this.#store);
        [this.warnings, this.#last] = [result.warnings, confirmation];
      } else {
        const onRows = (rows: Rows): unknown =>
          this.hasCsv ? this.#rows.push(rows) : (this.#rows = []);
        const warn = (warning: string): unknown => this.warnings.push(warning);
        const findings = await runSetup(
          setup,
          {
            signal,
            onProgress,
            onRows,
            warn,
            judge: this.#judge,
          },
          this.#store,
        );
        this.#last = { setup, findings };
      }
      this.#note(() => true);
      this.state = "finished";
    } catch (error) {
      this.#ahead = this.#ahead.map((rows) => {
        const counted = Math.max(0, this.episodes - rows.start);
        return { ...rows, columns: sliceRows(rows.columns, 0, counted) };
      });
      this.#note(() => true);
      this.state = signal.aborted ? "stopped" : "failed";
      if (!signal.aborted) throw error;
    }
  }

  #note(isKept: (rows: AgentRows) => boolean): void {
    for (const { agent, start, columns } of this.#ahead.filter(isKept))
      this.notable.add(agent, start, columns);
    this.#ahead = this.#ahead.filter((rows) => !isKept(rows));
  }

  stop(): void {
    this.#controller.abort();
  }

  /** Those that every agent still in the run has played. */
  get episodes(): number {
    return this.#judge.episodes;
  }

  snapshot(): Snapshot | undefined {
    if (this.#last || this.episodes === 0) return this.#last;
    return { setup: { ...this.setup, episodes: this.episodes }, findings: this.#judge.findings() };
  }

  /** As `playout export` writes it. */
  async csv(): Promise<Blob> {
    const columns = shownTypes(this.setup);
    const parts = [new Blob([csvHeader(columns)])];
    for (const { label } of this.setup.agents) {
      for (const rows of this.#rows) {
        const counted = this.episodes - rows.firstEpisode;
        if (rows.agent !== label || counted <= 0) continue;
        parts.push(
          new Blob([csvRows({ ...rows, columns: sliceRows(rows.columns, 0, counted) }, columns)]),
        );
        await yieldToEventLoop();
      }
    }
    return new Blob(parts, { type: "text/csv" });
  }
}
