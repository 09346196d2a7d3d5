// A run's progress, plots, verdict and downloads.

import { html, nothing, type TemplateResult } from "lit";
import { yieldToEventLoop } from "../../game/event-loop.js";
import type { LabelledAgent } from "../../game/game.js";
import { commandFor } from "../../experiment/setup.js";
import { reportPage } from "../../report/page.js";
import { plot } from "../../report/plots.js";
import { leadingCharts, study } from "../../report/study.js";
import { type EpisodeRow, ranking } from "../../stats/findings.js";
import { formatInterval, formatNumber, plural, roughly } from "../../stats/format.js";
import { button } from "../base/controls.js";
import { define, PlayoutElement } from "../base/element.js";
import type { Replay } from "../base/playground-game.js";
import { type LiveRun, MOST_CSV_ROWS, type Snapshot } from "./live-run.js";
import { panelStyle } from "./styles/panel.js";
import { resultsStyle } from "./styles/results.js";

const LEAST_REST_MILLISECONDS = 150;
/** Redrawing takes at most a fifth of the page's time, however many agents there are. */
const REST_PER_WORK = 4;

function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function duration(seconds: number): string {
  if (seconds < 100) return `${roughly(seconds)} s`;
  return seconds < 6000 ? `${roughly(seconds / 60)} min` : `${roughly(seconds / 3600)} h`;
}

export class Results extends PlayoutElement {
  static override styles = [PlayoutElement.styles, panelStyle, resultsStyle];

  protected readonly label = "Results";
  #run: LiveRun | undefined;
  #warnings: string[] = [];
  #snapshot: Snapshot | undefined;
  /** Whether the snapshot is the run's last. */
  #final = false;
  #plots: Element[] = [];
  #width = 0;
  #preparing = "";

  constructor(private readonly openReplay: (replay: Replay) => void) {
    super();
    new ResizeObserver(() => this.#fit()).observe(this);
  }

  /** Plays the run, and redraws it as it goes. */
  async show(run: LiveRun, warnings: string[]): Promise<void> {
    [this.#run, this.#warnings] = [run, warnings];
    [this.#snapshot, this.#final, this.#plots] = [undefined, false, []];
    this.clearProblem("playing");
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
    await run
      .play(() => (performance.now() < restUntil ? this.requestUpdate() : redraw()))
      .catch((error) => run === this.#run && this.attempt("playing", () => Promise.reject(error)));
    redraw();
    this.announce(this.#progress(run));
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

  #progress({ state, done, total, seconds }: LiveRun): string {
    const left = done > 0 ? `, about ${duration((seconds * (total - done)) / done)} left` : "";
    if (state === "playing") return `${formatNumber(done)} of ${plural(total, "episode")}${left}`;
    if (state === "finished") return `${plural(total, "episode")} in ${duration(seconds)}`;
    return `Stopped after ${plural(this.#snapshot?.setup.episodes ?? 0, "episode")} each`;
  }

  #standings({ setup, findings }: Snapshot): TemplateResult {
    const [measure] = setup.game.measures(setup.agents);
    const replay = (agent: LabelledAgent, which: string, row?: EpisodeRow): unknown =>
      row
        ? html`<button
            type="button"
            class="link"
            aria-label="Replay the ${which} episode of ${agent.label}: ${formatNumber(+row[measure.column])}"
            title="Replay episode ${row.episode}"
            @click=${() => this.openReplay({ setup, agent, row })}
          >
            ${formatNumber(+row[measure.column])}
          </button>`
        : "–";
    const rows = ranking(findings.summary.agents, measure).map(({ agent: label, measures }) => {
      const agent = setup.agents.find((each) => each.label === label)!;
      const [own, extremes] = [measures[measure.column], findings.extremes(label)];
      return html`<tr>
        <th scope="row">${label.split(/(?<=[:,])/).map((part) => html`${part}<wbr />`)}</th>
        <td>${formatNumber(own?.mean)}<small>${formatInterval(own?.interval)}</small></td>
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
      ending: string,
      make: () => Promise<Blob>,
      able = true,
    ): unknown => {
      const save = async (): Promise<void> => {
        this.#preparing = label;
        try {
          await yieldToEventLoop();
          download(`playout-${run.setup.game.name}${ending}`, await make());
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
    return html`<div class="bar">
        ${offer("Report", "-report.html", () => this.#report(snapshot))}
        ${offer("CSV", ".csv", () => run.csv(), run.hasCsv)}
      </div>
      ${run.hasCsv ? nothing : html`<p class="note">${limit}</p>`}
      <details class="note">
        <summary>The same run as a command</summary>
        <pre>${commandFor(snapshot.setup)}</pre>
      </details>`;
  }

  protected content(): unknown {
    const [run, snapshot] = [this.#run, this.#snapshot];
    if (!run) {
      return html`<h2>Results</h2>
        <p class="empty">Press Run, and the intervals and histograms fill in here.</p>`;
    }
    const ended = this.#final ? snapshot : undefined;
    return html`<div class="heading">
        <h2>Results</h2>
        <p class="note">${this.#progress(run)}</p>
      </div>
      ${this.#final ? nothing : html`<progress aria-label="Progress" max=${run.total} value=${run.done}></progress>`}
      ${this.#warnings.map((warning) => html`<p class="warning">${warning}</p>`)}
      ${ended ? html`<p class="verdict">${ended.findings.summary.verdict}</p>` : nothing}
      <div class="plots">${this.#plots}</div>
      ${ended ? [this.#standings(ended), this.#downloads(run, ended)] : nothing}`;
  }
}

define("playground-results", Results);
