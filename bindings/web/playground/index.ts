// The playground: a tab for each game, one for a game of the user's, and one for the benchmarks. The address holds the set-up.

import { html, LitElement } from "lit";
import { until } from "lit/directives/until.js";
import { generalKinds } from "../../agents/search/kinds.js";
import { findName } from "../../core/errors.js";
import { loadGame } from "../../registry/games.js";
import { define } from "../base/element.js";
import { theme } from "../base/styles.js";
import { Benchmarks } from "./benchmarks.js";
import { GameTab } from "./game-tab.js";
import { GAME_TABS } from "../../registry/playground.js";
import { frameStyle } from "./styles/frame.js";

type Tab = GameTab | Benchmarks;

async function ownGameTab(name: string): Promise<Tab> {
  const { playground } = await import("./own-game.js");
  return new GameTab(name, { agents: generalKinds(), options: {}, seats: 2 }, playground);
}

const TABS: [name: string, title: string, open: (name: string) => Promise<Tab>][] = [
  ...GAME_TABS.map(([name, title, load]): (typeof TABS)[number] => [
    name,
    title,
    async () => new GameTab(name, await loadGame(name), (await load()).playground),
  ]),
  ["own", "Your game", ownGameTab],
  ["benchmarks", "Benchmarks", async () => new Benchmarks()],
];

class App extends LitElement {
  static override styles = [theme, frameStyle];

  /** A tab keeps its results, and goes on with its run, while another is open. */
  readonly #tabs = new Map<string, Promise<Tab>>();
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
    const [, , open] = TABS[names.indexOf(name)];
    if (!this.#tabs.has(name)) this.#tabs.set(name, open(name));
    const tab = await this.#tabs.get(name)!;
    if (tab instanceof GameTab && name === this.#name) tab.follow(link);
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
      <footer>
        Every game is played in this browser, and nothing is sent anywhere.
        <a href="THIRD-PARTY-LICENSES.txt">Licences</a>
      </footer>`;
  }
}

define("playground-app", App);
