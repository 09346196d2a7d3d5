// A game's tab: the form, the results, and the game's element.

import { html, LitElement, nothing, type TemplateResult } from "lit";
import { cache } from "lit/directives/cache.js";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { threadsAllowed } from "../../executors/platform.js";
import { InputError } from "../../core/errors.js";
import type { FileReader } from "../../core/inputs.js";
import type { Experiment } from "../../core/types.js";
import { loadUserGame, prepare } from "../../runner/prepare.js";
import { formatNumber, plural } from "../../stats/format.js";
import { button } from "../base/controls.js";
import { define } from "../base/element.js";
import type { PlaygroundGame, Replay } from "../base/playground-game.js";
import { controls, theme } from "../base/styles.js";
import { checkSyntax, codeBox } from "./code.js";
import { type Draft, draftOf, experimentOf, FILES, linkOf } from "./draft.js";
import { experimentFields, type FormGame } from "./form.js";
import { LiveRun } from "./live-run.js";
import { Results } from "./results.js";
import { panelStyle } from "./styles/panel.js";
import { tabStyle } from "./styles/tab.js";
import { Workspace } from "./workspace.js";

/** Where a button was pressed. What comes of it is shown there. */
type Panel = "form" | "code";

type SetUp = (experiment: Experiment, read: FileReader) => Promise<LiveRun>;

const BOXES = ["rules", "code"] as const;

export class GameTab extends LitElement {
  static override styles = [theme, controls, panelStyle, tabStyle];

  readonly #workspace: Workspace;
  #run: LiveRun | undefined;
  /** What the run on the screen was made from. */
  #ran: { link: string; files: Uint8Array[] } | undefined;
  /** Goes up with each start, so that one that is still setting up gives way. */
  #starts = 0;
  #isStarting = false;
  #replay: Replay | undefined;
  /** Whether the element still shows the replay, and nothing that the user chose on it. */
  #replaying = false;
  #problem: { panel: Panel; text: string } | undefined;
  #news = "";
  readonly #results = new Results({
    replay: (replay) => void this.#openReplay(replay),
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
  }

  #draftOf(experiment: Experiment): Draft {
    return draftOf({ ...this.game.defaults, ...experiment });
  }

  follow(link: URLSearchParams): void {
    this.#workspace.follow(link);
    this.requestUpdate();
  }

  #edit(change: Partial<Draft>, news = ""): void {
    this.#workspace.edit(change);
    this.#news = news;
    this.requestUpdate();
  }

  #attempt(panel: Panel, work: () => Promise<unknown>): void {
    this.#problem = undefined;
    this.requestUpdate();
    work()
      .catch(async ({ message }: Error) => {
        const inCode = BOXES.some((box) => this.playground[box] && message.includes(FILES[box]));
        this.#problem = { panel: inCode ? "code" : panel, text: message };
        this.requestUpdate();
        await this.updateComplete;
        for (const mark of [".faulty", ".problem"]) {
          this.renderRoot.querySelector(mark)?.scrollIntoView({ block: "nearest" });
        }
      })
      .finally(() => this.requestUpdate());
  }

  /** Whether the form has changed since the run on the screen began. */
  get #changed(): boolean {
    const { draft, files } = this.#workspace;
    const isNew = (bytes: Uint8Array): boolean => !this.#ran?.files.includes(bytes);
    return this.#ran?.link !== linkOf(this.name, draft) || Object.values(files).some(isNew);
  }

  async #checkCode(experiment: Experiment): Promise<void> {
    for (const box of BOXES) {
      const code = this.#workspace.textOf(box);
      if (code === undefined || !JSON.stringify(experiment).includes(FILES[box])) continue;
      if (!(await threadsAllowed())) {
        throw new InputError(`${FILES[box]} runs only on a worker, which this page may not start`);
      }
      await checkSyntax(FILES[box], code);
    }
  }

  /** Makes the form that of these rules, even if the rest of it is wrong for them. */
  #adopt(game: FormGame): void {
    this.game = game;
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

  async #play(setUp: SetUp, isLatest: () => boolean): Promise<void> {
    const [{ sample, rules }, read] = [this.playground, this.#workspace.reader()];
    await this.#checkCode(experimentOf(sample.game, this.#workspace.draft));
    const game = rules && (await loadUserGame(FILES.rules, read));
    if (!isLatest()) return;
    if (game) this.#adopt(game);
    const { draft, files } = this.#workspace;
    const run = await setUp(experimentOf(sample.game, draft), this.#workspace.reader());
    if (!isLatest()) return;
    this.#isStarting = false;
    this.#run?.stop();
    [this.#run, this.game] = [run, run.setup.game];
    this.#ran = { link: linkOf(this.name, draft), files: Object.values(files) };
    if (this.#replaying || this.playground.rules) this.#replay = undefined;
    this.#replaying = false;
    this.requestUpdate();
    await this.#results.show(run);
  }

  #compare(panel: Panel): void {
    this.#attempt(panel, () =>
      this.#start(
        async (experiment, read) => new LiveRun(...(await prepare(experiment, {}, read))),
      ),
    );
  }

  #compareOwn(): void {
    const { agents, episodes } = this.#workspace.draft;
    const { code, rules, sample } = this.playground;
    this.#workspace.trust();
    if (!rules && !agents.some((agent) => agent.includes(FILES.code))) {
      const fewer = episodes === String(sample.episodes) ? code!.episodes : undefined;
      const news = fewer
        ? `Episodes is now ${formatNumber(fewer)}, since your code is slower.`
        : "";
      this.#edit({ agents: [...agents, FILES.code], episodes: String(fewer ?? episodes) }, news);
    }
    this.#compare("code");
  }

  #tune(): void {
    this.#workspace.trust();
    this.#attempt("code", () =>
      this.#start(async ({ game, options, opponents, seed, agents }, read) => {
        const { prepareTuning } = await import("../../tune/tune.js");
        const agent = FILES.code;
        await this.#checkCode({ game, agents: [...agents!, agent] });
        const plan = await prepareTuning({ game, options, opponents, seed, agent }, {}, read);
        return new LiveRun(plan.setup, [], plan);
      }),
    );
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

  async #openReplay(replay: Replay | undefined): Promise<void> {
    [this.#replay, this.#replaying] = [replay, replay !== undefined];
    this.requestUpdate();
    await this.updateComplete;
    const stage = this.renderRoot.querySelector<HTMLElement>(".stage")!;
    stage.focus({ preventScroll: true });
    requestAnimationFrame(() => stage.scrollIntoView({ block: "nearest" }));
  }

  #problemIn(panel: Panel): unknown {
    const problem = this.#problem;
    return problem?.panel === panel
      ? html`<p class="problem" role="alert">${problem.text}</p>`
      : nothing;
  }

  #form(): TemplateResult {
    const [{ game, playground }, workspace] = [this, this.#workspace];
    const playing = this.#run?.state === "playing";
    const submit = (event: Event): void => {
      event.preventDefault();
      const isEnterInField = this.shadowRoot!.activeElement instanceof HTMLInputElement;
      if (!playing) this.#compare("form");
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
        attach: (option, files) => this.#attempt("form", () => workspace.choose(option, files)),
      })}
      ${this.#problemIn("form")}
      <div class="bar">
        <button class="run ${playing ? "" : "primary"}" @click=${once}>
          ${playing ? "Stop" : "Run"}
        </button>
        ${button("Copy link", () => this.#share().then(() => this.requestUpdate()), { icon: "link" })}
      </div>
      <p class="note ${this.#news ? "" : "unseen"}" role="status">${this.#news}</p>
    </form>`;
  }

  #code(): unknown {
    const [{ playground }, workspace] = [this, this.#workspace];
    const warning = "This code came with the link. It runs only when you press a button below it.";
    const box = (name: (typeof BOXES)[number]): unknown =>
      playground[name] &&
      codeBox(
        playground[name],
        { file: FILES[name], code: workspace.textOf(name)!, problem: this.#problem?.text ?? "" },
        (code) => this.#edit({ [name]: code }),
      );
    return html`<section class="panel own" aria-label="Your code">
      ${workspace.foreign ? html`<p class="warning">${warning}</p>` : nothing}
      <div class="boxes">${BOXES.map(box)}</div>
      ${this.#problemIn("code")}
      <div class="bar">
        ${button("Compare", () => this.#compareOwn(), { icon: "play", primary: !!playground.rules })}
        ${playground.rules ? button("Tune", () => this.#tune()) : nothing}
        ${this.#isStarting ? html`<span class="note">Loading…</span>` : nothing}
      </div>
    </section>`;
  }

  /** Two templates, so that `cache` keeps the element that was played with while a replay shows. */
  #element(): unknown {
    const [replay, { stage }] = [this.#replay, this.playground];
    return replay ? html`${keyed(replay, stage(replay))}` : stage();
  }

  #stage(): TemplateResult {
    const replay = this.#replaying ? this.#replay : undefined;
    const left = (): void => ((this.#replaying = false), this.requestUpdate());
    return html`<section
      class="stage"
      tabindex="-1"
      aria-label=${replay ? "Replay" : "The game"}
      @change=${left}
    >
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
      ${guard([this.#replay], () => cache(this.#element()))}
    </section>`;
  }

  override render(): unknown {
    const { code, rules, wide } = this.playground;
    this.#results.stale = this.#changed;
    return html`<div class="side">${this.#form()} ${code && !rules ? this.#code() : nothing}</div>
      <div class="main ${wide ? "wide" : ""}">
        ${rules ? this.#code() : nothing} ${this.#results} ${this.#stage()}
      </div>`;
  }
}

define("playground-game", GameTab);
