// The game's element in a tab: it shows a replay, or lets the user play.

import { html, type LitElement, nothing, type TemplateResult } from "lit";
import { cache } from "lit/directives/cache.js";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { formatNumber } from "../../stats/format.js";
import { button } from "../base/controls.js";
import type { PlaygroundGame, Replay, Trial } from "../base/playground-game.js";

export class Stage {
  trial: Trial | undefined;
  #replay: Replay | undefined;
  /** Whether the element still shows the replay, and nothing that the user chose on it. */
  #replaying = false;

  constructor(
    private readonly host: LitElement,
    private readonly playground: PlaygroundGame,
    private readonly onError: (message: string) => void,
  ) {}

  /** Shows a replay, or without one the game, and scrolls to it. */
  async open(replay?: Replay): Promise<void> {
    [this.#replay, this.#replaying] = [replay, replay !== undefined];
    this.host.requestUpdate();
    await this.host.updateComplete;
    const stage = this.host.renderRoot.querySelector<HTMLElement>(".stage")!;
    stage.focus({ preventScroll: true });
    requestAnimationFrame(() => stage.scrollIntoView({ block: "nearest" }));
  }

  /** For a new run. What the user chose on a built-in game's element stays. */
  dropReplay(): void {
    if (this.#replaying || this.playground.rules) this.#replay = undefined;
    this.#replaying = false;
  }

  /** Two templates, so that `cache` keeps the element that was played with while a replay shows. */
  #element(): unknown {
    const [replay, { stage }] = [this.#replay, this.playground];
    return replay ? html`${keyed(replay, stage(replay))}` : stage(undefined, this.trial);
  }

  #heading({ row, agent }: Replay): TemplateResult {
    return html`<div class="replay">
      <span>Episode ${formatNumber(row.episode)} of <b>${agent.label}</b></span>
      ${button("Close the replay", () => this.open(), { icon: "close", brief: true })}
    </div>`;
  }

  render(): TemplateResult {
    const replay = this.#replaying ? this.#replay : undefined;
    const failed = ({ detail }: CustomEvent<{ message: string }>): void =>
      this.onError(detail.message);
    const left = (): void => ((this.#replaying = false), this.host.requestUpdate());
    return html`<section
      class="stage"
      tabindex="-1"
      aria-label=${replay ? "Replay" : "The game"}
      @change=${left}
      @playout-error=${failed}
    >
      ${replay ? this.#heading(replay) : nothing}
      ${guard([this.#replay, this.trial], () => cache(this.#element()))}
    </section>`;
  }
}
