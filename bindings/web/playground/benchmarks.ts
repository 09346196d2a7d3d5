// The benchmark tab. The cases are those of bench/browser, which run in a worker.

import script from "#build/workers/benchmarks";
import { csvFormat } from "d3-dsv";
import { html, nothing, type TemplateResult } from "lit";
import { Threads } from "../../executors/threads.js";
import { formatNumber } from "../../stats/format.js";
import { button } from "../base/controls.js";
import { define, PlayoutElement } from "../base/element.js";
import { download } from "../base/files.js";
import { benchmarkStyle } from "./styles/benchmark.js";
import { panelStyle } from "./styles/panel.js";

/** What the worker reports after each round. */
export interface Scoreboard {
  /** From 0 to 1. */
  progress: number;
  tickMilliseconds: number;
  suites: { title: string; unit: string; rates: Record<string, number> }[];
}

const compact = new Intl.NumberFormat("en-US", {
  notation: "compact",
  maximumSignificantDigits: 3,
});

function drawSuite({ title, unit, rates }: Scoreboard["suites"][number]): TemplateResult {
  const all = Object.values(rates);
  const row = ([name, rate]: [string, number]): TemplateResult =>
    html`<tr>
      <th scope="row">${name}</th>
      <td class="track"><i .style=${`width:${(100 * rate) / Math.max(...all)}%`}></i></td>
      <td>${compact.format(rate)}</td>
      <td>${formatNumber(Number((rate / all.at(-1)!).toPrecision(3)))}×</td>
    </tr>`;
  return html`<table>
    <thead>
      <tr>
        <th scope="col" colspan="2">${title}</th>
        <th scope="col">${unit}/s</th>
        <th scope="col">ratio</th>
      </tr>
    </thead>
    <tbody>
      ${Object.entries(rates).map(row)}
    </tbody>
  </table>`;
}

function csvOf({ suites, tickMilliseconds }: Scoreboard): string {
  const browser = navigator.userAgent;
  const rows = suites.flatMap(({ title: suite, unit, rates }) =>
    Object.entries(rates).map(([name, perSecond]) => ({
      suite,
      case: name,
      unit,
      perSecond,
      tickMilliseconds,
      browser,
    })),
  );
  return `${csvFormat(rows)}\n`;
}

export class Benchmarks extends PlayoutElement {
  static override styles = [PlayoutElement.styles, panelStyle, benchmarkStyle];

  protected readonly label = "Benchmarks";
  #thread: Threads | undefined;
  #board: Scoreboard | undefined;

  async #start(): Promise<void> {
    const thread = (this.#thread = new Threads(script, 1));
    const on = (board?: Scoreboard): void => ((this.#board = board), this.requestUpdate());
    on();
    try {
      await thread.call("measure", undefined, { on });
      this.announce("The benchmarks are done.");
    } finally {
      this.#thread = void thread.close();
      this.requestUpdate();
    }
  }

  protected content(): unknown {
    const [board, running] = [this.#board, this.#thread !== undefined];
    return html`<div class="heading">
        <h2>How fast is this browser?</h2>
        ${
          running
            ? button("Stop", () => this.#thread!.close())
            : button("Run the benchmarks", () => this.attempt("input", () => this.#start()), {
                primary: true,
              })
        }
      </div>
      <p class="note">
        Each case runs beside its baseline, on one thread. The cases take turns, and each figure is
        the median of its rounds. Browsers make their clocks coarse, so a round runs from one tick
        of the clock to another, far later. A run in another tab slows them.
        ${board ? `This clock ticks every ${formatNumber(board.tickMilliseconds)} ms.` : nothing}
      </p>
      ${running ? html`<progress aria-label="Progress" value=${board?.progress ?? 0}></progress>` : nothing}
      ${board?.suites.map(drawSuite)}
      ${board?.progress === 1 ? html`<div class="bar">${button("CSV", () => download("playout-benchmarks.csv", csvOf(board)), { icon: "save" })}</div>` : nothing}`;
  }
}

define("playground-benchmarks", Benchmarks);
