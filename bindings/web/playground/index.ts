// The playground: a tab for each game, and one for the benchmarks. The address holds the set-up.

import { html, LitElement } from "lit";
import { until } from "lit/directives/until.js";
import { findName } from "../../game/errors.js";
import { loadGame } from "../../registry/games.js";
import { define } from "../base/element.js";
import { theme } from "../base/styles.js";
import { Benchmarks } from "./benchmarks.js";
import { GameTab } from "./game-tab.js";
import { GAME_TABS } from "../../registry/playground.js";
import { frameStyle } from "./styles/frame.js";

const BENCHMARKS = "benchmarks";
const TABS = [...GAME_TABS, [BENCHMARKS, "Benchmarks"] as const];

class App extends LitElement {
  static override styles = [theme, frameStyle];

  /** A tab keeps its set-up and its results while another is open. */
  readonly #tabs = new Map<string, GameTab | Benchmarks>();
  #name = "";
  #opening: Promise<unknown> | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener("hashchange", () => this.#follow());
    this.#follow();
  }

  #follow(): void {
    const link = new URLSearchParams(location.hash.slice(1));
    this.#opening = this.#open(link).catch(
      (error: Error) => html`<p class="problem" role="alert">${error.message}</p>`,
    );
    this.requestUpdate();
  }

  async #open(link: URLSearchParams): Promise<HTMLElement> {
    const names = TABS.map(([name]) => name);
    const name = (this.#name = findName("tab", link.get("tab") ?? names[0], names));
    const [, , load] = GAME_TABS.find(([game]) => game === name) ?? [];
    const tab =
      this.#tabs.get(name) ??
      (load ? new GameTab(await loadGame(name), (await load()).playground) : new Benchmarks());
    this.#tabs.set(name, tab);
    if (tab instanceof GameTab && link.size > 1) tab.follow(link);
    return tab;
  }

  override render(): unknown {
    return html`<header>
        <h1>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <rect width="24" height="24" rx="6" />
            <path d="M7 17v-4M12 17V7M17 17v-7" />
          </svg>
          playout
        </h1>
        <p>Which agent is better, and by how much?</p>
        <nav aria-label="Games">
          ${TABS.map(
            ([name, title]) =>
              html`<a href="#tab=${name}" aria-current=${name === this.#name && "page"}
                >${title}</a
              >`,
          )}
        </nav>
      </header>
      <main>${until(this.#opening)}</main>
      <footer>Every game is played in this browser, and nothing is sent anywhere.</footer>`;
  }
}

define("playground-app", App);
