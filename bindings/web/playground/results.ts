// A run's progress, plots, verdict and downloads.

import { html, nothing, type TemplateResult } from "lit";
import { yieldToEventLoop } from "../../core/event-loop.js";
import { stepsOn } from "../../executors/replay.js";
import type { LabelledAgent, Setup, Step } from "../../core/game.js";
import { poolFor } from "../../runner/executor.js";
import { commandFor } from "../../experiment/setup.js";
import { reportPage } from "../../report/page.js";
import { plot } from "../../report/plots.js";
import { leadingCharts, study } from "../../report/study.js";
import { type EpisodeRow, ranking } from "../../stats/findings.js";
import { formatInterval, formatNumber, plural, roughly } from "../../stats/format.js";
import type { TuneResult } from "../../tune/types.js";
import { button } from "../base/controls.js";
import { attributes, define, PlayoutElement } from "../base/element.js";
import { download } from "../base/files.js";
import { FILES } from "./draft.js";
import type { Replay } from "../base/playground-game.js";
import { type LiveRun, MOST_CSV_ROWS, type Snapshot } from "./live-run.js";
import { panelStyle } from "./styles/panel.js";
import { resultsStyle } from "./styles/results.js";

const LEAST_REST_MILLISECONDS = 150;
/** Redrawing takes at most a fifth of the page's time, however many agents there are. */
const REST_PER_WORK = 4;

interface Actions {
  replay(replay: Replay): void;
  canReplay(agent: LabelledAgent): boolean;
  addAgent(agent: string): void;
}

function replayOf(setup: Setup, agent: LabelledAgent, row: EpisodeRow): Replay {
  const { game, options, seed, inputs, opponents } = setup;
  async function steps(): Promise<Step[]> {
    const thread = await poolFor(game, 1);
    const episode = { options, seed, inputs, opponents, agent, episode: row.episode };
    const all: Step[] = [];
    try {
      for await (const step of stepsOn(thread, episode)) all.push(step);
      return all;
    } finally {
      await thread.close();
    }
  }
  return { setup, agent, row, steps };
}

function duration(seconds: number): string {
  if (seconds < 100) return `${roughly(seconds)} s`;
  return seconds < 6000 ? `${roughly(seconds / 60)} min` : `${roughly(seconds / 3600)} h`;
}

export class Results extends PlayoutElement {
  static override styles = [PlayoutElement.styles, panelStyle, resultsStyle];

  static override properties = attributes({ stale: false });

  /** Whether the form has changed since the run began. */
  declare stale: boolean;

  protected readonly label = "Results";
  #run: LiveRun | undefined;
  #snapshot: Snapshot | undefined;
  /** Whether the snapshot is the run's last. */
  #final = false;
  #plots: Element[] = [];
  #width = 0;
  #preparing = "";

  constructor(private readonly actions: Actions) {
    super();
    new ResizeObserver(() => this.#fit()).observe(this);
  }

  /** Plays the run, and redraws it as it goes. */
  async show(run: LiveRun): Promise<void> {
    this.#run = run;
    [this.#snapshot, this.#final, this.#plots] = [undefined, false, []];
    this.clearProblem("input");
    this.flush();
    this.scrollIntoView({ block: "nearest" });
    let restUntil = 0;
    const redraw = (): void => {
      if (run !== this.#run) return;
      const began = performance.now();
      this.#snapshot = run.snapshot();
      this.#final = run.state !== "playing";
      this.#draw();
      const now = performance.now();
      restUntil = now + Math.max(LEAST_REST_MILLISECONDS, REST_PER_WORK * (now - began));
    };
    try {
      await run.play(() => (performance.now() < restUntil ? this.requestUpdate() : redraw()));
    } finally {
      redraw();
      if (run === this.#run) this.announce(this.#progress(run));
    }
  }

  #fit(): void {
    const width = this.renderRoot?.querySelector(".plots")?.clientWidth;
    if (width && width !== this.#width) this.#draw();
  }

  #draw(): void {
    this.flush();
    this.#width = this.renderRoot.querySelector(".plots")?.clientWidth || this.#width;
    const charts = this.#snapshot
      ? leadingCharts(this.#snapshot.setup, this.#snapshot.findings)
      : [];
    this.#plots = charts.map((chart) => plot(document, chart, this.#width));
    this.requestUpdate();
  }

  #progress({ state, progress: { done, total }, seconds, episodes, setup }: LiveRun): string {
    if (state === "playing" && setup.until) return `${plural(done, "episode")} so far`;
    const left = done > 0 ? `, about ${duration((seconds * (total - done)) / done)} left` : "";
    if (state === "playing") return `${formatNumber(done)} of ${plural(total, "episode")}${left}`;
    if (state === "finished") return `${plural(done, "episode")} in ${duration(seconds)}`;
    const how = state === "failed" ? "Ended by an error" : "Stopped";
    if (this.#run!.tuning) return `${how} after ${plural(done, "episode")}`;
    return `${how} after ${plural(episodes, "episode")} ${setup.until ? "of each agent still in" : "each"}`;
  }

  #standings({ setup, findings }: Snapshot): TemplateResult {
    const [measure] = setup.game.measures(setup.agents);
    const replay = (agent: LabelledAgent, which: string, row?: EpisodeRow): unknown =>
      row && this.actions.canReplay(agent)
        ? html`<button
            type="button"
            class="link"
            aria-label="Replay the ${which} episode of ${agent.label}: ${formatNumber(+row[measure.column])}"
            title="Replay episode ${row.episode}"
            @click=${() => this.actions.replay(replayOf(setup, agent, row))}
          >
            ${formatNumber(+row[measure.column])}
          </button>`
        : formatNumber(row && +row[measure.column]);
    const rows = ranking(findings.summary.agents).map((summary) => {
      const { agent: label, measures, lost, dropped, episodes } = summary;
      const agent = setup.agents.find((each) => each.label === label)!;
      const [own, extremes] = [measures[measure.column], findings.extremes(label)];
      return html`<tr>
        <th scope="row">${label.split(/(?<=[:,])/).map((part) => html`${part}<wbr />`)}</th>
        <td>
          ${formatNumber(own?.mean)}<small>${formatInterval(own?.interval)}</small>
          ${lost ? html`<small>${plural(lost, "episode")} lost</small>` : nothing}
          ${dropped ? html`<small>dropped after ${plural(episodes, "episode")}</small>` : nothing}
        </td>
        <td>${replay(agent, "best", extremes?.best)}</td>
        <td>${replay(agent, "worst", extremes?.worst)}</td>
      </tr>`;
    });
    const head = ["Agent", html`Mean ${measure.label}<small>95% interval</small>`, "Best", "Worst"];
    return html`<div class="scroller" tabindex="0" role="group" aria-label="Standings">
      <table>
        <thead>
          <tr>
            ${head.map((name) => html`<th scope="col">${name}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${rows}
        </tbody>
      </table>
    </div>`;
  }

  async #report({ setup, findings }: Snapshot): Promise<Blob> {
    const own = await study(setup, findings, [`a browser (${navigator.userAgent})`]);
    await yieldToEventLoop();
    return new Blob([reportPage(document, [own])], { type: "text/html" });
  }

  #downloads(run: LiveRun, snapshot: Snapshot): TemplateResult {
    const offer = (
      label: string,
      file: string,
      make: () => Promise<Blob> | Blob,
      able = true,
    ): unknown => {
      const save = async (): Promise<void> => {
        this.#preparing = label;
        try {
          await yieldToEventLoop();
          download(file, await make());
        } finally {
          this.#preparing = "";
          this.requestUpdate();
        }
      };
      const text = this.#preparing === label ? "Preparing…" : label;
      const disabled = !able || this.#preparing !== "";
      return button(text, () => this.attempt("input", save), { icon: "save", disabled });
    };
    const limit = `The page keeps up to ${plural(MOST_CSV_ROWS, "row")} for a CSV; the command has no such limit.`;
    const { game, inputs } = snapshot.setup;
    const stem = `playout-${game.source ? "game" : game.name}`;
    const code = Object.values(FILES).map((name) => {
      const input = Object.values(inputs).find(({ source }) => source.replace("./", "") === name);
      return input && offer(name, name, () => new Blob([input.files[0].bytes as BlobPart]));
    });
    return html`<div class="bar">
        ${offer("Report", `${stem}-report.html`, () => this.#report(snapshot))}
        ${run.tuning ? nothing : offer("CSV", `${stem}.csv`, () => run.csv(), run.hasCsv)} ${code}
      </div>
      ${run.hasCsv ? nothing : html`<p class="note">${limit}</p>`}
      <details class="note" ?open=${Boolean(game.source)}>
        <summary>The same run as a command</summary>
        <pre>${commandFor(snapshot.setup)}</pre>
      </details>`;
  }

  #tuned({ agent, improved }: TuneResult): TemplateResult {
    const outcome = improved ? "It beats" : "It is not shown to beat";
    return html`<div class="bar tuned">
      <p>
        The search ended on <b>${agent}</b>. ${outcome} the agent that it started from, on episodes
        that the search never saw:
      </p>
      ${button("Add it to the agents", () => this.actions.addAgent(agent))}
    </div>`;
  }

  protected content(): unknown {
    const [run, snapshot] = [this.#run, this.#snapshot];
    if (!run) {
      return html`<h2>Results</h2>
        <p class="empty">Press Run, and the intervals and histograms fill in here.</p>`;
    }
    const opponents = (snapshot ?? run).setup.opponents?.map(({ label }) => label).join(" and ");
    const ended = this.#final ? snapshot : undefined;
    return html`<div class="heading">
        <h2>Results</h2>
        <p class="note">${this.#progress(run)}</p>
      </div>
      ${this.#final ? nothing : html`<progress aria-label="Progress" max=${run.progress.total} value=${run.progress.done}></progress>`}
      ${this.stale ? html`<p class="note">The set-up has changed since this run.</p>` : nothing}
      ${run.warnings.map((warning) => html`<p class="warning">${warning}</p>`)}
      ${opponents ? html`<p class="note">Each agent plays every seat, against ${opponents}.</p>` : nothing}
      ${run.tuned ? this.#tuned(run.tuned) : nothing}
      ${ended ? html`<p class="verdict">${ended.findings.summary.verdict}</p>` : nothing}
      <div class="plots" ?hidden=${this.#final && !snapshot}>${this.#plots}</div>
      ${ended ? [this.#standings(ended), this.#downloads(run, ended)] : nothing}`;
  }
}

define("playground-results", Results);
