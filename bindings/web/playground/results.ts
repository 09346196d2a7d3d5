// A run's progress, plots, verdict and downloads.

import { html, nothing, type TemplateResult } from "lit";
import { yieldToEventLoop } from "../../core/event-loop.js";
import type { LabelledAgent } from "../../core/game.js";
import type { End } from "../../runner/notable.js";
import { commandFor } from "../../experiment/setup.js";
import { reportPage } from "../../report/page.js";
import { plot } from "../../report/plots.js";
import { leadingCharts, study } from "../../report/study.js";
import { ranking } from "../../stats/findings.js";
import { formatInterval, formatNumber, plural, roughly } from "../../stats/format.js";
import { button } from "../base/controls.js";
import { attributes, define, PlayoutElement } from "../base/element.js";
import { download } from "../base/files.js";
import { type Box, FILES } from "./draft.js";
import type { Replay } from "../base/playground-game.js";
import { type LiveRun, MOST_CSV_ROWS, type Snapshot } from "./live-run.js";
import type { LiveTuning } from "./live-tuning.js";
import { replayOf, worstOf } from "./replays.js";
import { panelStyle } from "./styles/panel.js";
import { resultsStyle } from "./styles/results.js";

const LEAST_REST_MILLISECONDS = 150;
/** Redrawing takes at most a fifth of the page's time, however many agents there are. */
const REST_PER_WORK = 4;

interface Actions {
  replay(replay: Replay): void;
  canReplay(agent: LabelledAgent): boolean;
  addAgent(agent: string): void;
  /** The user's code as it is typed. */
  source(box: Box): { text: string; isTypeScript: boolean };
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
  /** The user's code when the run began, by the names that the run knows it by. */
  #sources: { file: string; saveAs: string; text: string }[] = [];

  constructor(private readonly actions: Actions) {
    super();
    new ResizeObserver(() => this.#fit()).observe(this);
  }

  /** Plays the run, and redraws it as it goes. */
  async show(run: LiveRun): Promise<void> {
    this.#run = run;
    [this.#snapshot, this.#final, this.#plots] = [undefined, false, []];
    const used = Object.values(run.setup.inputs).map(({ source }) => source.replace("./", ""));
    this.#sources = Object.entries(FILES).flatMap(([box, file]) => {
      if (!used.includes(file)) return [];
      const { text, isTypeScript } = this.actions.source(box as Box);
      return { file, text, saveAs: isTypeScript ? file.replace(/js$/, "ts") : file };
    });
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
    const snapshot = this.#snapshot;
    const charts =
      this.#run?.tuning?.charts() ??
      (snapshot ? leadingCharts(snapshot.setup, snapshot.findings) : []);
    this.#plots = charts.map((chart) => plot(document, chart, this.#width));
    this.requestUpdate();
  }

  /** A fast agent runs ahead of a slow one, so a run has come as far as its slowest agent. */
  #share({ tuning, setup, episodes, progress: { done, total } }: LiveRun): number {
    return tuning ? done / total : episodes / setup.episodes;
  }

  #progress(run: LiveRun): string {
    const { state, progress, seconds, episodes, setup, tuning } = run;
    if (state === "finished") return `${plural(progress.done, "episode")} in ${duration(seconds)}`;
    const kept = tuning ? progress.done : episodes;
    const whose = tuning ? "" : setup.until ? " of each agent still in" : " each";
    if (state !== "playing") {
      const how = state === "failed" ? "Ended by an error" : "Stopped";
      return `${how} after ${plural(kept, "episode")}${whose}`;
    }
    if (setup.until) return `${plural(kept, "episode")}${whose} so far`;
    const share = this.#share(run);
    const left = share > 0 ? `, about ${duration(seconds / share - seconds)} left` : "";
    return `${formatNumber(kept)} of ${plural(setup.episodes, "episode")}${whose}${left}`;
  }

  #standings({ setup, findings }: Snapshot): TemplateResult {
    const [measure] = setup.game.measures(setup.agents);
    const replay = (agent: LabelledAgent, end: End): unknown => {
      const [notable] = this.#run!.notable.of(agent, end);
      const value = formatNumber(notable?.value);
      if (!notable || !this.actions.canReplay(agent)) return value;
      return html`<button
        type="button"
        class="link"
        aria-label="Replay the ${end} episode of ${agent.label}: ${value}"
        title="Replay episode ${notable.episode}"
        @click=${() => this.actions.replay(replayOf(setup, notable))}
      >
        ${value}
      </button>`;
    };
    const rows = ranking(findings.summary.agents).map((summary) => {
      const { agent: label, measures, lost, dropped, episodes } = summary;
      const agent = setup.agents.find((each) => each.label === label)!;
      const own = measures[measure.column];
      return html`<tr>
        <th scope="row">${label.split(/(?<=[:,])/).map((part) => html`${part}<wbr />`)}</th>
        <td>
          ${formatNumber(own?.mean)}<small>${formatInterval(own?.interval)}</small>
          ${lost ? html`<small>${plural(lost, "episode")} lost</small>` : nothing}
          ${dropped ? html`<small>dropped after ${plural(episodes, "episode")}</small>` : nothing}
        </td>
        <td>${replay(agent, "best")}</td>
        <td>${replay(agent, "worst")}</td>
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
    const machines = [`a browser (${navigator.userAgent})`];
    const own = await (this.#run!.tuning?.study(machines) ??
      study(setup, findings, machines, await worstOf(setup, this.#run!.notable)));
    await yieldToEventLoop();
    return new Blob([reportPage(document, [own])], { type: "text/html" });
  }

  #downloads(run: LiveRun, snapshot?: Snapshot): TemplateResult {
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
    const { setup } = snapshot ?? run;
    const stem = `playout-${setup.game.source ? "game" : setup.game.name}`;
    const command = this.#sources.reduce(
      (text, { file, saveAs }) => text.replaceAll(file, saveAs),
      run.tuning?.command ?? commandFor(setup),
    );
    return html`<div class="bar">
        ${snapshot ? offer("Report", `${stem}-report.html`, () => this.#report(snapshot)) : nothing}
        ${run.tuning ? nothing : offer("CSV", `${stem}.csv`, () => run.csv(), run.hasCsv)}
        ${this.#sources.map(({ saveAs, text }) => offer(saveAs, saveAs, () => new Blob([text])))}
      </div>
      ${run.hasCsv ? nothing : html`<p class="note">${limit}</p>`}
      <details class="note" ?open=${Boolean(setup.game.source)}>
        <summary>The same ${run.tuning ? "tuning" : "run"} as a command</summary>
        <pre>${command}</pre>
      </details>`;
  }

  #values(tuning: LiveTuning): unknown {
    const { values, agent } = tuning;
    if (!values) return nothing;
    const row = ([name, ...cells]: string[]): TemplateResult =>
      html`<tr>
        <th scope="row">${name}</th>
        ${cells.map((cell) => html`<td>${cell}</td>`)}
      </tr>`;
    return html`<table aria-label="Tuned values">
        <thead>
          <tr>
            ${values.head.map((name) => html`<th scope="col">${name}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${values.rows.map(row)}
        </tbody>
      </table>
      <div class="bar tuned" ?hidden=${!this.#final}>
        <code>${agent}</code> ${button("Add it to the agents", () => this.actions.addAgent(agent))}
      </div>`;
  }

  protected content(): unknown {
    const [run, snapshot] = [this.#run, this.#snapshot];
    if (!run) {
      return html`<h2>Results</h2>
        <p class="empty">Press Run, and the intervals and histograms fill in here.</p>`;
    }
    const { tuning } = run;
    const opponents = (snapshot ?? run).setup.opponents?.map(({ label }) => label).join(" and ");
    const ended = this.#final ? snapshot : undefined;
    const verdict = this.#final && (tuning ? tuning.verdict : ended?.findings.summary.verdict);
    return html`<div class="heading">
        <h2>${tuning ? `Tuning ${run.setup.agents[0].label}` : "Results"}</h2>
        <p class="note">${this.#progress(run)}</p>
      </div>
      ${this.#final ? nothing : html`<progress aria-label="Progress" value=${this.#share(run)}></progress>`}
      ${this.stale ? html`<p class="note">The set-up has changed since this run.</p>` : nothing}
      ${run.warnings.map((warning) => html`<p class="warning">${warning}</p>`)}
      ${opponents ? html`<p class="note">Each agent plays every seat, against ${opponents}.</p>` : nothing}
      ${verdict ? html`<p class="verdict">${verdict}</p>` : nothing}
      ${tuning ? this.#values(tuning) : nothing}
      <div class="plots" ?hidden=${this.#final && this.#plots.length === 0}>${this.#plots}</div>
      ${ended ? this.#standings(ended) : nothing} ${verdict ? this.#downloads(run, ended) : nothing}`;
  }
}

define("playground-results", Results);
