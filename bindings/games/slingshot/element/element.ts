import wasm from "#build/wasm/box2d";
import script from "#build/workers/elements/slingshot";
import { html, nothing } from "lit";
import { loadPhysics, STEP_SECONDS } from "../kernel/physics.js";
import { within } from "../../../core/errors.js";
import { check } from "../../../core/settings.js";
import { AGENTS } from "../agents/built-in.js";
import { parseShots } from "../formats/shots.js";
import { bundledLevels, type NamedLevel, type SizedLevel } from "../rules/levels.js";
import { describeState } from "../view/narrate.js";
import { viewOf } from "../view/picture.js";
import { starsOf } from "../rules/score.js";
import { checkShot, sizes } from "../rules/settings.js";
import { firstState } from "../rules/simulation.js";
import type { Shot, Sizes, State } from "../types.js";
import { agentsOf, builtInAgents, checkEpisode } from "../../../web/base/agents.js";
import { Background } from "../../../web/base/background.js";
import { button, select, speedSlider } from "../../../web/base/controls.js";
import { attributes } from "../../../web/base/element.js";
import { FileInput } from "../../../web/base/files.js";
import { type Changed, PlayableElement } from "../../../web/base/playable.js";
import { LiveAgent } from "./agent.js";
import { adviseOn, ManualAim, previewOf } from "./aiming.js";
import { LiveEpisode } from "./episode.js";
import { adviceFor, drawEnding, drawFigures } from "./panels.js";
import { drawScene } from "./scene.js";
import { levelOf, type ReadLevel, readLevelFile, titleOf } from "./sources.js";
import { slingshotStyle } from "./style.js";
import { tasks } from "./tasks.js";
import type { Events, Members } from "./types.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
/** More pieces than this take too long to settle on the page's thread. */
const MANY_PIECES = 200;
const MOST_WARNINGS = 3;
const NO_SHOTS = "none";

export class SlingshotElement extends PlayableElement<Events> implements Members {
  static override styles = [PlayableElement.styles, slingshotStyle];
  static override properties = attributes({
    level: 1,
    src: "",
    xml: "",
    sizes: "classic",
    agent: "learner",
    shots: "",
    seed: 1,
    episode: 0,
    speed: 1,
  });

  declare level: number | string;
  declare src: string;
  declare xml: string;
  declare sizes: Sizes;
  declare agent: string;
  declare shots: string;
  declare seed: number;
  declare episode: number;
  /** The level at `src`, or the one that the visitor opened. */
  file: NamedLevel | undefined;

  protected readonly label = "The slingshot game";
  readonly #searcher = new Background(this, tasks, script, wasm);
  readonly #loader = new Background(this, tasks, script, wasm);
  readonly #input = new FileInput<{ file?: NamedLevel }>(this, "a level", readLevelFile, (values) =>
    this.#chooseLevel(values),
  );
  readonly #manual = new ManualAim({
    live: () => this.#live,
    takeOver: () => this.#takeOver(),
    fire: (shot) => this.#fire(shot) && this.choose(),
    aimed: (words) => (words ? this.announce(words) : this.requestUpdate()),
  });
  /** The level that is wanted, and the one on show. They differ while it loads. */
  #wanted: SizedLevel | undefined;
  #stage: (SizedLevel & ReadLevel) | undefined;
  #loading: Promise<unknown> | undefined;
  #betterSizes: Sizes | undefined;
  #live: LiveEpisode | undefined;
  #newAgent: ((stage: SizedLevel, first: State) => LiveAgent) | undefined;
  #agent: LiveAgent | undefined;
  /** Whether a person has the controls, so that time only runs while their bird flies. */
  #byHand = false;
  /** Whether a person has fired in this episode, so that an agent has to start again. */
  #touched = false;

  get state(): State | undefined {
    return this.#live?.state;
  }

  override get playing(): boolean {
    return super.playing && !this.#byHand;
  }

  override play(): void {
    super.play();
    this.#byHand = false;
  }

  restart(): void {
    this.#live?.abandonShot();
    this.#live &&= new LiveEpisode(this.#live.physics, this.#live.first);
    this.#agent?.letGo();
    this.#touched = false;
    this.requestUpdate();
  }

  async shoot(shot: Shot): Promise<boolean> {
    const checked = checkShot(shot);
    this.flush();
    await this.#input.arrival;
    this.flush();
    await this.#loading;
    return this.#fire(checked);
  }

  tap(): void {
    this.#live?.tap();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.#wanted !== this.#stage) this.#load(this.#wanted!);
  }

  override disconnectedCallback(): void {
    this.#live?.abandonShot();
    super.disconnectedCallback();
  }

  protected setUp(changed: Changed): void {
    if (changed("autoplay") && this.autoplay) this.#byHand = false;
    if (changed("level") && !this.src && this.#stage?.level === this.file?.level)
      this.file = undefined;
    const waits = this.#input.awaitsSrc();
    if (changed("level", "src", "xml", "sizes") && !waits) {
      this.#load({ ...levelOf(this), sizes: check("sizes", sizes, this.sizes) });
    }
    if (!changed("agent", "shots", "seed", "episode")) return;
    const [agent] = agentsOf(AGENTS, this.agent, 1);
    const shots = this.shots === NO_SHOTS ? "" : String(this.shots);
    const plan = this.shots ? within("shots", () => parseShots(shots).map(checkShot)) : undefined;
    const run = checkEpisode(this.seed, this.episode);
    this.#newAgent = (stage, first) =>
      new LiveAgent(this.#searcher, { stage, first, agent, ...run }, plan);
    this.#begin();
  }

  #load(stage: SizedLevel): void {
    this.#wanted = stage;
    this.#loader.stop();
    const arrive = async (): Promise<void> => {
      const physics = await loadPhysics();
      const large = stage.level.pieces.length > MANY_PIECES;
      if (stage !== this.#wanted || (large && !this.isConnected)) return;
      const first = large
        ? await this.#loader.run("settle", stage)
        : firstState(physics, stage.level, stage.sizes);
      this.#live?.abandonShot();
      [this.#stage, this.#live] = [stage, new LiveEpisode(physics, first)];
      this.#betterSizes = undefined;
      this.#begin();
      this.emit("playout-load", { name: stage.name, state: first });
      if (this.xml || this.file) this.attempt("playing", () => this.#checkSizes(stage));
    };
    const loading = arrive();
    this.#loading = loading.catch(() => {});
    this.attempt("input", () => loading);
  }

  async #checkSizes(stage: SizedLevel): Promise<void> {
    if (!this.isConnected) return;
    this.#betterSizes = await this.#loader.run("betterSizes", stage);
    this.#loader.hostDisconnected();
    this.requestUpdate();
  }

  #begin(): void {
    this.#searcher.stop();
    this.restart();
    this.#agent = this.#live && this.#newAgent?.(this.#stage!, this.#live.first);
    if (this.#byHand) this.run(false);
    this.#byHand = false;
    if (this.autoplay) this.run(true);
  }

  protected get loaded(): boolean {
    return this.#live !== undefined && this.#stage === this.#wanted && !this.#input.arrival;
  }

  protected get ended(): boolean {
    return this.#touched || (this.#live?.over ?? false);
  }

  protected get stepsPerSecond(): number {
    return this.speed / STEP_SECONDS;
  }

  #takeOver(): void {
    this.#byHand = true;
    this.#agent?.letGo();
    this.run(this.#live!.flying);
  }

  #fire(shot: Shot): boolean {
    if (!this.#live?.ready) return false;
    this.#live.fire(shot);
    this.clearProblem("input");
    this.#touched = true;
    this.#takeOver();
    return true;
  }

  protected advance(): boolean {
    const live = this.#live!;
    if (live.flying) {
      const shot = live.step();
      if (shot) this.#landed(shot, live);
      // A listener may have begun something else.
      return this.#live!.flying || (!this.#byHand && !this.#live!.over);
    }
    if (this.#byHand || live.over) return false;
    const going = this.#agent!.tick(live, ({ tried, best: { score, won } }) =>
      this.emit("playout-learn", { tried, score, won }),
    );
    if (going) return true;
    live.gaveUp = true;
    this.announce(live.shots.length > 0 ? "The agent gave up." : "No shot was fired.");
    this.#end(live);
    return this.#live !== live;
  }

  #landed(shot: Shot, live: LiveEpisode): void {
    this.announce(`Shot ${live.shots.length}: ${describeState(live.state)}.`);
    this.emit("playout-shot", { shot, state: live.state });
    if (live.over) this.#end(live);
  }

  #end({ state, shots }: LiveEpisode): void {
    const { score, status } = state;
    const won = status === "won";
    this.emit("playout-end", { won, score, stars: starsOf(state), shots: [...shots] });
  }

  /** The shots of a replay, and the sizes that they were fired at, belong to its level alone. */
  #chooseLevel(values: Partial<SlingshotElement>): void {
    const fresh = (this.shots || !values.file) && { sizes: "classic" };
    if (this.shots) this.autoplay = false;
    if (this.shots) this.pause();
    // After a file, it may be the level that was set all along.
    this.requestUpdate("level", "");
    this.choose({ src: "", xml: "", shots: "", file: undefined, ...fresh, ...values });
  }

  #scene(live: LiveEpisode, following: string | undefined): unknown {
    const agent = this.#byHand ? undefined : this.#agent;
    const [own, { aim }] = [agent?.aim, this.#manual];
    const aiming = own ? previewOf(live.state, own) : aim && adviseOn(live.state, aim);
    const shown = live.ready ? aiming : undefined;
    const onward = (): void => {
      if (following) this.#chooseLevel({ level: following });
      else this.restart();
      this.focus();
    };
    const best = agent?.progress?.best;
    const settle = (): void => (agent!.adopt(best!.shots), this.play());
    return html`<div class="stage">
        ${this.drawBoard(
          {
            part: "scene",
            label: "The level.",
            keys: "Up and down aim, left and right set the pull, and Space fires and taps.",
            press: this.#manual.press,
            key: this.#manual.key,
            blur: this.#manual.drop,
          },
          drawScene(live, viewOf(live.first), shown, agent?.progress),
        )}
        ${drawEnding(live, button(following ? "Next level" : "Again", onward, { primary: true }))}
      </div>
      <div class="bar">
        <p class="note advice">${adviceFor(live, shown, agent?.progress, this.readonly)}</p>
        ${best ? button("Play the best so far", settle) : nothing}
      </div>`;
  }

  protected content(): unknown {
    const [live, better] = [this.#live, this.#betterSizes];
    const names = bundledLevels().map(({ name }) => name);
    const name = this.#stage?.name ?? "Choose a level";
    const won = live?.state.status === "won" && !this.readonly;
    const following = won && names.includes(name) ? names[names.indexOf(name) + 1] : undefined;
    const tools = [
      select("Level", names, name, (level) => this.#chooseLevel({ level }), titleOf),
      this.xml || this.file || this.sizes !== "classic"
        ? select(
            "Sizes",
            ["classic", "research"],
            this.sizes,
            (chosen) => this.choose({ sizes: chosen, shots: "" }),
            (each) => `${each} sizes`,
          )
        : nothing,
      this.#input.button("Open a level file", ".xml"),
    ];
    return html`<div class="bar levels" part="header">
        ${drawFigures(live, this.#byHand ? undefined : this.#agent?.progress)}
        ${this.readonly ? nothing : tools}
        ${button("Start again", () => (this.pause(), this.restart()), { icon: "restart", brief: true })}
      </div>
      ${live ? this.#scene(live, following) : html`<div class="waiting note">No level yet</div>`}
      ${this.#stage?.warnings?.slice(0, MOST_WARNINGS).map((text) => html`<p class="warning">${text}</p>`)}
      ${better ? html`<p class="warning">This level stands only at ${better} sizes.</p>` : nothing}
      <div class="bar" part="controls">
        ${this.playButton()}
        ${select("Agent", builtInAgents(AGENTS), this.shots ? "replay" : this.agent, (agent) => this.choose({ agent, shots: "" }))}
        ${speedSlider(
          SPEEDS,
          this.speed,
          (speed) => (this.speed = speed),
          (speed) => `${speed}×`,
        )}
      </div>`;
  }
}
