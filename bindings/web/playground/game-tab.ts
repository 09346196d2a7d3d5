// A game's tab: the form, the results, and the game's element.

import { html, LitElement, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { InputError } from "../../game/errors.js";
import type { Game } from "../../game/game.js";
import { filesInMemory } from "../../game/inputs.js";
import { setUp } from "../../experiment/setup.js";
import type { Experiment } from "../../game/types.js";
import { formatNumber } from "../../stats/format.js";
import { button } from "../base/controls.js";
import { define } from "../base/element.js";
import { bytesOf } from "../base/files.js";
import { controls, theme } from "../base/styles.js";
import { type Draft, draftFromLink, draftOf, experimentOf, linkOf } from "./draft.js";
import { experimentFields } from "./form.js";
import type { PlaygroundGame, OwnAgent, Replay } from "../base/playground-game.js";
import { LiveRun } from "./live-run.js";
import { Results } from "./results.js";
import { panelStyle } from "./styles/panel.js";
import { tabStyle } from "./styles/tab.js";

const OWN_AGENT = "mine.js";
const MOST_FILE_BYTES = 50_000_000;

export class GameTab extends LitElement {
  static override styles = [theme, controls, panelStyle, tabStyle];

  #draft: Draft;
  readonly #files: Record<string, Uint8Array> = {};
  /** Code that came in a link is only text, until the user has pressed the button under it. */
  #codeIsForeign = false;
  #run: LiveRun | undefined;
  #replay: Replay | undefined;
  #problem = "";
  #news = "";
  readonly #results = new Results((replay) => void this.#openReplay(replay));

  constructor(
    private readonly game: Game,
    private readonly playground: PlaygroundGame,
  ) {
    super();
    this.#draft = draftOf(game, playground.sample);
  }

  follow(link: URLSearchParams): void {
    const draft = draftFromLink(link, draftOf(this.game, this.playground.sample));
    if (draft.code !== this.#draft.code) this.#codeIsForeign = draft.code !== undefined;
    this.#draft = draft;
    this.#say("", "");
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#run?.stop();
  }

  #say(problem: string, news: string): void {
    [this.#problem, this.#news] = [problem, news];
    this.requestUpdate();
  }

  #attempt(work: () => Promise<void>): void {
    this.#say("", "");
    work().catch((error: Error) => this.#say(error.message, ""));
  }

  #edit(change: Partial<Draft>): void {
    this.#draft = { ...this.#draft, ...change };
    history.replaceState(null, "", linkOf(this.game, this.#draft));
    this.#say("", "");
  }

  async #attach(option: string, files: File[]): Promise<void> {
    for (const file of files) this.#files[file.name] = await bytesOf(file, MOST_FILE_BYTES);
    const names = files.map(({ name }) => name).join("|");
    this.#edit({ options: { ...this.#draft.options, [option]: names } });
  }

  async #start(): Promise<void> {
    const { game } = this;
    const code = this.#draft.code ?? this.playground.ownAgent?.code;
    const inMemory = filesInMemory({
      ...this.#files,
      ...(code !== undefined && { [OWN_AGENT]: code }),
    });
    const setup = await setUp(
      experimentOf(game, this.#draft),
      async () => game,
      (source, ending) => {
        if (!this.#codeIsForeign || !source.includes(OWN_AGENT)) return inMemory(source, ending);
        throw new InputError(`${OWN_AGENT} came with the link: read it, then press Compare`);
      },
    );
    const warnings = game.check?.(setup) ?? [];
    this.#run?.stop();
    this.#run = new LiveRun(setup);
    this.requestUpdate();
    this.#results.scrollIntoView({ block: "nearest" });
    await this.#results.show(this.#run, warnings);
    this.requestUpdate();
  }

  #compareOwn(most: number): void {
    const { agents, episodes } = this.#draft;
    this.#codeIsForeign = false;
    if (!agents.some((agent) => agent.includes(OWN_AGENT))) {
      this.#edit({
        agents: [...agents, OWN_AGENT],
        episodes: Number(episodes) <= most ? episodes : `${most}`,
      });
    }
    this.#attempt(() => this.#start());
  }

  async #share(): Promise<void> {
    this.#edit({});
    const copying = navigator.clipboard?.writeText(location.href) ?? Promise.reject();
    const news = await copying.then(
      () => "The link is copied.",
      () => "The link is in the address bar.",
    );
    const hasFiles = Object.keys(this.#files).length > 0;
    this.#say("", hasFiles ? `${news} It does not hold your files.` : news);
  }

  async #openReplay(replay: Replay | undefined): Promise<void> {
    this.#replay = replay;
    this.requestUpdate();
    await this.updateComplete;
    const stage = this.renderRoot.querySelector<HTMLElement>(".stage")!;
    stage.focus({ preventScroll: true });
    requestAnimationFrame(() => stage.scrollIntoView({ block: "nearest" }));
  }

  #form(): TemplateResult {
    const { game, playground } = this;
    const playing = this.#run?.state === "playing";
    const submit = (event: Event): void => {
      event.preventDefault();
      if (playing) this.#run!.stop();
      else this.#attempt(() => this.#start());
    };
    const preset = (label: string, experiment?: Experiment): unknown =>
      experiment ? button(label, () => this.#edit(draftOf(game, experiment))) : nothing;
    return html`<form class="panel" aria-label="Experiment" @submit=${submit}>
      <div class="heading">
        <h2>Experiment</h2>
        <div class="chips">
          ${preset("Sample", playground.sample)} ${preset("Full study", playground.study)}
        </div>
      </div>
      ${experimentFields({
        game,
        draft: this.#draft,
        edit: (change) => this.#edit(change),
        attach: (option, files) => this.#attempt(() => this.#attach(option, files)),
      })}
      ${this.#problem ? html`<p class="problem" role="alert">${this.#problem}</p>` : nothing}
      <div class="bar">
        <button class="run ${playing ? "" : "primary"}">${playing ? "Stop" : "Run"}</button>
        ${button("Copy link", () => this.#attempt(() => this.#share()), { icon: "link" })}
      </div>
      <p class="note ${this.#news ? "" : "unseen"}" role="status">${this.#news}</p>
    </form>`;
  }

  #ownAgent({ title, advice, code, episodes }: OwnAgent): TemplateResult {
    const warning = "This code came with the link. It runs only when you press Compare.";
    return html`<section class="panel own" aria-label=${title}>
      <h2>${title}</h2>
      <p class="note">${advice}</p>
      ${this.#codeIsForeign ? html`<p class="warning">${warning}</p>` : nothing}
      <textarea
        aria-label="The code of ${OWN_AGENT}"
        rows="12"
        spellcheck="false"
        autocapitalize="off"
        .value=${live(this.#draft.code ?? code)}
        @input=${(event: Event) => this.#edit({ code: (event.target as HTMLTextAreaElement).value })}
      ></textarea>
      ${button("Compare", () => this.#compareOwn(episodes), { icon: "play" })}
    </section>`;
  }

  #stage(): TemplateResult {
    const replay = this.#replay;
    return html`<section class="stage" tabindex="-1" aria-label=${replay ? "Replay" : "The game"}>
      ${
        replay
          ? html`<div class="replay">
              <span
                >Episode ${formatNumber(replay.row.episode)} of <b>${replay.agent.label}</b></span
              >
              ${button("Close the replay", () => this.#openReplay(undefined), { icon: "close", brief: true })}
            </div>`
          : nothing
      }
      ${keyed(replay, this.playground.stage(replay))}
    </section>`;
  }

  override render(): unknown {
    const { ownAgent, wide } = this.playground;
    return html`<div class="side">
        ${this.#form()} ${ownAgent ? this.#ownAgent(ownAgent) : nothing}
      </div>
      <div class="main ${wide ? "wide" : ""}">${this.#results} ${this.#stage()}</div>`;
  }
}

define("playground-game", GameTab);
