// A game's tab: the form, the results, and the game's element.

import { html, LitElement, nothing, type TemplateResult } from "lit";
import type { Game } from "../../core/game.js";
import type { FileReader } from "../../core/inputs.js";
import type { Experiment } from "../../core/types.js";
import { loadUserGame, prepare } from "../../runner/prepare.js";
import { formatNumber, plural } from "../../stats/format.js";
import { button } from "../base/controls.js";
import { define } from "../base/element.js";
import type { PlaygroundGame } from "../base/playground-game.js";
import { controls, theme } from "../base/styles.js";
import { CodePanel } from "./code.js";
import { type Draft, draftOf, experimentOf, FILES, linkOf } from "./draft.js";
import { experimentFields, type FormGame } from "./form.js";
import { LiveRun } from "./live-run.js";
import { Results } from "./results.js";
import { Stage } from "./stage.js";
import { panelStyle } from "./styles/panel.js";
import { tabStyle } from "./styles/tab.js";
import { Workspace } from "./workspace.js";

type SetUp = (experiment: Experiment, read: FileReader) => Promise<LiveRun>;

const isOwn = (agent: string): boolean => agent.includes(FILES.code);

export class GameTab extends LitElement {
  static override styles = [theme, controls, panelStyle, tabStyle];

  readonly #workspace: Workspace;
  readonly #code: CodePanel;
  readonly #stage: Stage;
  #isCodeOpen: boolean | undefined;
  #run: LiveRun | undefined;
  /** What the run on the screen was made from. */
  #ran: { link: string; files: Uint8Array[] } | undefined;
  /** Goes up with each start, so that one that is still setting up gives way. */
  #starts = 0;
  #isStarting = false;
  /** One that is not about the user's code. */
  #problem = "";
  #news = "";
  readonly #results = new Results({
    replay: (replay) => void this.#stage.open(replay),
    source: (box) => {
      const isTypeScript = this.#code.compiled[box]?.isTypeScript ?? false;
      return { isTypeScript, text: this.#workspace.textOf(box)! };
    },
    canReplay: (agent) => this.playground.canReplay?.(agent) ?? true,
    addAgent: (agent) => {
      const { agents } = this.#workspace.draft;
      if (!agents.includes(agent)) this.#edit({ agents: [agent, ...agents] });
    },
  });

  /** A user's `game` is known only once its code has run, and is replaced then. */
  constructor(
    private readonly name: string,
    private game: FormGame,
    private readonly playground: PlaygroundGame,
  ) {
    super();
    this.#workspace = new Workspace(name, this.#draftOf(playground.sample), playground);
    const host = { requestUpdate: () => this.requestUpdate(), run: () => this.#compare() };
    this.#code = new CodePanel(host, this.#workspace, playground);
    this.#stage = new Stage(this, playground, (message) => {
      if (!this.#code.hasFault && this.#code.blame(message)) this.requestUpdate();
    });
  }

  #draftOf(experiment: Experiment): Draft {
    return draftOf({ ...this.game.defaults, ...experiment });
  }

  follow(link: URLSearchParams): void {
    this.#workspace.follow(link);
    // The example needs no compiler, and can be played at once.
    const [{ rules, code }, { draft }] = [this.playground, this.#workspace];
    if (rules && (draft.rules ?? draft.code) === undefined) {
      this.#stage.trial ??= {
        files: { [FILES.rules]: rules.text, [FILES.code]: code!.text },
        options: {},
        agent: FILES.code,
      };
    }
    this.requestUpdate();
  }

  #edit(change: Partial<Draft>, news = ""): void {
    this.#workspace.edit(change);
    this.#news = news;
    this.requestUpdate();
  }

  #attempt(work: () => Promise<unknown>): void {
    this.#problem = "";
    this.#code.blame();
    this.requestUpdate();
    work()
      .catch(({ message }: Error) => this.#complain(message))
      .finally(() => this.requestUpdate());
  }

  async #complain(message: string): Promise<void> {
    if (this.#code.blame(message)) this.#isCodeOpen = true;
    else this.#problem = message;
    this.requestUpdate();
    await this.updateComplete;
    this.renderRoot.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
  }

  /** Whether the form has changed since the run on the screen began. */
  get #changed(): boolean {
    const { draft, files } = this.#workspace;
    const isNew = (bytes: Uint8Array): boolean => !this.#ran?.files.includes(bytes);
    return this.#ran?.link !== linkOf(this.name, draft) || Object.values(files).some(isNew);
  }

  /** Makes the form that of these rules, even if the rest of it is wrong for them. */
  #adopt(game: Game): void {
    this.game = game;
    const { code } = this.playground;
    const other = code?.forGame && code.forGame.title !== game.title && code.forGame.otherwise;
    if (other && this.#workspace.draft.code === undefined) {
      const news = `${FILES.code} was written for ${code.forGame!.title}, so it now plays at random.`;
      this.#edit({ code: other }, news);
    }
    const entries = Object.entries(this.#workspace.draft.options);
    const has = ([name]: [string, string]): boolean => Object.hasOwn(game.options, name);
    const gone = entries.filter((entry) => !has(entry)).map(([name]) => name);
    if (gone.length === 0) return;
    const news = `These rules have no option ${gone.join(" or ")}, so it is left out.`;
    this.#edit({ options: Object.fromEntries(entries.filter(has)) }, news);
  }

  /** A start that a later one has taken the place of shows nothing, not even its error. */
  async #start(setUp: SetUp): Promise<void> {
    const start = ++this.#starts;
    const isLatest = (): boolean => start === this.#starts;
    this.#isStarting = true;
    try {
      await this.#play(setUp, isLatest);
    } catch (error) {
      if (isLatest()) throw error;
    } finally {
      if (isLatest()) this.#isStarting = false;
    }
  }

  /** For the files that `text` names. */
  async #reader(text: string): Promise<FileReader> {
    return this.#workspace.reader(await this.#code.compile(text));
  }

  /** Makes the form and the game's element those of the rules as they are typed. */
  async #loadRules(isLatest = (): boolean => true): Promise<void> {
    const game = await loadUserGame(FILES.rules, await this.#reader(FILES.rules));
    if (!isLatest()) return;
    this.#adopt(game);
    const { agents, options } = this.#workspace.draft;
    const agent = agents.find((each) => isOwn(each) && !/\||\.\./.test(each)) ?? "";
    const files = await this.#code.compile(FILES.rules + agent);
    const given = Object.entries(options).filter(([, value]) => value.trim());
    // Only a game with rules has the general agents.
    this.#stage.trial =
      "mcts" in game.agents ? { files, options: Object.fromEntries(given), agent } : undefined;
    this.requestUpdate();
  }

  async #play(setUp: SetUp, isLatest: () => boolean): Promise<void> {
    const { sample, rules } = this.playground;
    if (rules) await this.#loadRules(isLatest);
    if (!isLatest()) return;
    const { draft, files } = this.#workspace;
    const experiment = experimentOf(sample.game, draft);
    const run = await setUp(experiment, await this.#reader(JSON.stringify(experiment)));
    if (!isLatest()) return;
    this.#isStarting = false;
    this.#run?.stop();
    [this.#run, this.game] = [run, run.setup.game];
    this.#ran = { link: linkOf(this.name, draft), files: Object.values(files) };
    this.#stage.dropReplay();
    this.requestUpdate();
    await this.#results.show(run);
  }

  #compare(): void {
    this.#attempt(() =>
      this.#start(
        async (experiment, read) => new LiveRun(...(await prepare(experiment, {}, read))),
      ),
    );
  }

  #addAgent(agent: string): void {
    const { agents, episodes } = this.#workspace.draft;
    const { code, sample } = this.playground;
    const fewer = isOwn(agent) && episodes === String(sample.episodes) && code!.episodes;
    const news = fewer ? `Episodes is now ${formatNumber(fewer)}, since your code is slower.` : "";
    this.#edit({ agents: [...agents, agent], episodes: String(fewer || episodes) }, news);
    this.#isCodeOpen ||= isOwn(agent);
  }

  /** Tunes the user's agent, or else the first, against those that a run would give it. */
  #tune(): void {
    const setUp: SetUp = async ({ game, options, opponents, seed, episodes, agents }, read) => {
      const { LiveTuning } = await import("./live-tuning.js");
      const at = Math.max(0, agents!.map(String).findLastIndex(isOwn));
      const others =
        this.game.seats! > 1 && agents!.length > 1 ? agents!.toSpliced(at, 1) : undefined;
      const parameters = this.#workspace.draft.parameters?.match(/\S+/g) ?? undefined;
      const tuning = { game, options, seed, episodes, parameters, agent: agents![at] };
      const live = await LiveTuning.prepare({ ...tuning, opponents: opponents ?? others }, read);
      return new LiveRun(live.plan.setup, [], live);
    };
    this.#attempt(() => this.#start(setUp));
  }

  async #share(): Promise<void> {
    const [{ draft, files }, run] = [this.#workspace, this.#run];
    const cut = run?.state === "stopped" && !this.#changed ? run.episodes : 0;
    const link = this.#workspace.show(cut ? { ...draft, episodes: String(cut) } : draft);
    const copied = await (navigator.clipboard?.writeText(link) ?? Promise.reject()).then(
      () => "The link is copied.",
      () => "The link is in the address bar.",
    );
    const shorter = cut ? ` It has the ${plural(cut, "episode")} that were played.` : "";
    this.#news =
      copied + shorter + (Object.keys(files).length > 0 ? " It does not hold your files." : "");
  }

  #form(): TemplateResult {
    const [{ game, playground }, workspace] = [this, this.#workspace];
    const playing = this.#run?.state === "playing";
    const submit = (event: Event): void => {
      event.preventDefault();
      const isEnterInField = this.shadowRoot!.activeElement instanceof HTMLInputElement;
      if (!playing) this.#compare();
      else if (!isEnterInField) this.#run!.stop();
    };
    // The button has become its opposite by the second click of a double one.
    const once = (event: MouseEvent): unknown => event.detail > 1 && event.preventDefault();
    const take = (experiment: Experiment): void => {
      workspace.replace({ ...workspace.draft, ...this.#draftOf(experiment) });
      this.requestUpdate();
    };
    const preset = (label: string, experiment?: Experiment): unknown =>
      experiment ? button(label, () => take(experiment)) : nothing;
    const status = this.#isStarting ? "Loading…" : this.#news;
    const back = (): void => (workspace.goBack(), this.requestUpdate());
    return html`<form class="panel" aria-label="Experiment" @submit=${submit}>
      <div class="heading">
        <h2>Experiment</h2>
        <div class="chips">
          ${preset("Sample", playground.sample)} ${preset("Full study", playground.study)}
          ${workspace.hasEarlier ? button("Back to the earlier set-up", back, { icon: "undo" }) : nothing}
        </div>
      </div>
      ${experimentFields({
        game,
        draft: workspace.draft,
        files: workspace.files,
        edit: (change) => this.#edit(change),
        own: playground.code && FILES.code,
        addAgent: (agent) => this.#addAgent(agent),
        canTune: Boolean(playground.rules),
        attach: (option, files) => this.#attempt(() => workspace.choose(option, files)),
      })}
      ${this.#problem ? html`<p class="problem" role="alert">${this.#problem}</p>` : nothing}
      <div class="bar">
        <button class="run ${playing ? "" : "primary"}" @click=${once}>
          ${playing ? "Stop" : "Run"}
        </button>
        ${playground.rules ? button("Tune", () => this.#tune(), { disabled: playing }) : nothing}
        ${button("Copy link", () => this.#share().then(() => this.requestUpdate()), { icon: "link" })}
      </div>
      <p class="note ${status ? "" : "unseen"}" role="status">${status}</p>
    </form>`;
  }

  #codePanel(): unknown {
    const [{ code, rules }, { draft }] = [this.playground, this.#workspace];
    const plays = [...draft.agents, draft.opponents ?? ""].some(isOwn);
    const actions = plays
      ? html`<span class="note">Ctrl+Enter runs the experiment.</span>`
      : html`${button(`Add ${FILES.code} to the agents`, () => this.#addAgent(FILES.code))}
          <span class="note">It does not play until it is in the list.</span>`;
    const tryOut = (): void =>
      this.#attempt(() => this.#loadRules().then(() => this.#stage.open()));
    if (rules) {
      return html`<section class="panel own" aria-label="Your code">
        ${this.#code.render([button("Play it yourself", tryOut, { icon: "play" }), actions])}
      </section>`;
    }
    // The editor is loaded when this is first opened.
    const isOpen = this.#isCodeOpen ?? (plays || draft.code !== undefined);
    const toggle = (event: Event): void => {
      event.preventDefault();
      this.#isCodeOpen = !isOpen;
      this.requestUpdate();
    };
    return html`<details class="panel own" ?open=${isOpen}>
      <summary @click=${toggle}>
        <h2>${code!.title}</h2>
        <code>${FILES.code}</code>
      </summary>
      <div>${isOpen ? this.#code.render(actions) : nothing}</div>
    </details>`;
  }

  override render(): unknown {
    const { code, wide } = this.playground;
    this.#results.stale = this.#changed;
    return html`<div class="side">${this.#form()}</div>
      <div class="main ${wide ? "wide" : ""}">
        ${code ? this.#codePanel() : nothing} ${this.#results} ${this.#stage.render()}
      </div>`;
  }
}

define("playground-game", GameTab);
