// The benchmark tab. The cases are those of bench/browser, which run in a worker.

import script from "#build/workers/benchmarks";
import { html, nothing, type TemplateResult } from "lit";
import { InputError } from "../../game/errors.js";
import { formatNumber } from "../../stats/format.js";
import { button } from "../base/controls.js";
import { define, PlayoutElement } from "../base/element.js";
import { benchmarkStyle } from "./styles/benchmark.js";
import { panelStyle } from "./styles/panel.js";

/** What the worker posts after each round. */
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

export class Benchmarks extends PlayoutElement {
  static override styles = [PlayoutElement.styles, panelStyle, benchmarkStyle];

  protected readonly label = "Benchmarks";
  readonly #url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  #worker: Worker | undefined;
  #board: Scoreboard | undefined;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stop();
  }

  #start(): void {
    this.#board = undefined;
    this.#worker = new Worker(this.#url);
    this.#worker.onmessage = ({ data }: MessageEvent<Scoreboard>) => {
      this.#board = data;
      this.requestUpdate();
      if (data.progress < 1) return;
      this.#stop();
      this.announce("The benchmarks are done.");
    };
    this.#worker.onerror = ({ message }) => {
      this.#stop();
      const error = new InputError(
        message ?? "the benchmarks need a worker, which this page may not start",
      );
      this.attempt("input", () => Promise.reject(error));
    };
  }

  #stop(): void {
    this.#worker = void this.#worker?.terminate();
    this.requestUpdate();
  }

  protected content(): unknown {
    const [board, running] = [this.#board, this.#worker !== undefined];
    return html`<div class="heading">
        <h2>How fast is this browser?</h2>
        ${
          running
            ? button("Stop", () => this.#stop())
            : button("Run the benchmarks", () => this.attempt("input", () => this.#start()), {
                primary: true,
              })
        }
      </div>
      <p class="note">
        The 2048 engine against plain JavaScript, and A* against backtracking, on one thread. The
        cases take turns, and each figure is the median of its rounds. Browsers make their clocks
        coarse, so a round runs from one tick of the clock to another, far later.
        ${board ? `This clock ticks every ${formatNumber(board.tickMilliseconds)} ms.` : nothing}
      </p>
      ${running ? html`<progress aria-label="Progress" value=${board?.progress ?? 0}></progress>` : nothing}
      ${board?.suites.map(drawSuite)}`;
  }
}

define("playground-benchmarks", Benchmarks);
