import { html, type PropertyValues } from "lit";
import { loadPhysics, type Physics, STEP_SECONDS } from "../kernel/physics.js";
import { within } from "../../../game/errors.js";
import { check } from "../../../game/settings.js";
import { AGENTS } from "../agents/built-in.js";
import { analyse } from "../analysis/analyse.js";
import { parseShots } from "../formats/shots.js";
import { bundledLevels, type NamedLevel, type SizedLevel } from "../rules/levels.js";
import { describeState } from "../view/narrate.js";
import { viewOf } from "../view/picture.js";
import { starsOf } from "../rules/score.js";
import { checkShot, sizes } from "../rules/settings.js";
import { firstState } from "../rules/simulation.js";
import type { Shot, Sizes, State } from "../types.js";
import { agentsOf, builtInAgents, checkEpisode } from "../../../web/base/agents.js";
import { button, checkSpeed, playButton, select, speedSlider } from "../../../web/base/controls.js";
import { FLAG, NUMBER, PlayoutElement, TEXT } from "../../../web/base/element.js";
import { acceptDrops, fileButton } from "../../../web/base/files.js";
import { Ticker } from "../../../web/base/ticker.js";
import { Hand } from "./hand.js";
import { adviceFor, drawEnding, drawFigures } from "./panels.js";
import { newThinker, Pilot } from "./pilot.js";
import { Round } from "./round.js";
import { drawScene } from "./scene.js";
import { levelOf, levelOfFile, titleOf } from "./sources.js";
import { slingshotStyle } from "./style.js";
import type { Events, Members } from "./types.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
/** More pieces than this take too long to settle on the page's thread. */
const MANY_PIECES = 200;
const DEFAULTS = { level: 1, src: "", xml: "", sizes: "classic", agent: "learner", shots: "" };

export class SlingshotElement extends PlayoutElement<Events> implements Members {
  static override styles = [PlayoutElement.styles, slingshotStyle];
  static override properties = {
    level: NUMBER,
    src: TEXT,
    xml: TEXT,
    sizes: TEXT,
    agent: TEXT,
    shots: TEXT,
    seed: NUMBER,
    episode: NUMBER,
    speed: NUMBER,
    autoplay: FLAG,
  };

  declare level: number | string;
  declare src: string;
  declare xml: string;
  declare sizes: Sizes;
  declare agent: string;
  declare shots: string;
  declare seed: number;
  declare episode: number;
  declare speed: number;
  declare autoplay: boolean;

  protected readonly label = "The slingshot game";
  readonly #ticker = new Ticker(
    this,
    () => this.speed / STEP_SECONDS,
    () => this.#tick(),
  );
  readonly #thinker = newThinker(this);
  readonly #hand = new Hand({
    round: () => this.#round,
    takeOver: () => this.#takeOver(),
    fire: (shot) => this.#fire(shot),
    aimed: (words) => (words ? this.announce(words) : this.requestUpdate()),
  });
  #loading: Promise<void> | undefined;
  #loads = 0;
  #loaded: { stage: SizedLevel; physics: Physics; first: State } | undefined;
  #round: Round | undefined;
  /** Undefined while an attribute is bad. */
  #pilot: Pilot | undefined;
  #playing = false;
  /** Whether a person has fired in this round, so that an agent has to start again. */
  #touched = false;

  constructor() {
    super();
    Object.assign(this, DEFAULTS, { seed: 1, episode: 0, speed: 1, autoplay: false });
    acceptDrops(this, (file) => this.#open(file));
  }

  get state(): State | undefined {
    return this.#round?.state;
  }

  get playing(): boolean {
    return this.#playing;
  }

  play(): void {
    this.flush();
    const round = this.#round;
    const spent = round && !round.flying && round.shots.length === this.#pilot?.plan?.length;
    if (this.#touched || spent) this.restart();
    this.#playing = this.#ticker.playing = true;
    this.requestUpdate();
  }

  pause(): void {
    this.flush();
    this.#playing = this.#ticker.playing = false;
    this.#pilot?.rest(true);
    this.requestUpdate();
  }

  restart(): void {
    this.#round?.abandonShot();
    this.#pilot?.rest();
    this.#round = this.#loaded && new Round(this.#loaded.physics, this.#loaded.first);
    this.#touched = false;
    this.requestUpdate();
  }

  async shoot(shot: Shot): Promise<boolean> {
    this.flush();
    const checked = checkShot(shot);
    await this.#loading;
    return this.#fire(checked);
  }

  tap(): void {
    this.#round?.tap();
  }

  override focus(options?: FocusOptions): void {
    this.renderRoot?.querySelector<HTMLElement>(".field")?.focus(options);
  }

  override disconnectedCallback(): void {
    this.#round?.abandonShot();
    this.#pilot?.rest();
    super.disconnectedCallback();
  }

  override willUpdate(changed: PropertyValues): void {
    const has = (...names: string[]): boolean =>
      !this.hasUpdated || names.some((name) => changed.has(name));
    if (has("autoplay")) this.#playing = this.#ticker.playing = this.autoplay;
    if (has("level", "src", "xml", "sizes")) this.#load(levelOf(this));
    else if (has("agent", "shots", "seed", "episode")) this.attempt(() => this.#begin());
    else if (has("speed"))
      this.attempt(() => (this.#pilot ? checkSpeed(this.speed) : this.#begin()));
  }

  #open(file: File): void {
    this.#load(levelOfFile(file));
  }

  /** A level that cannot be loaded leaves the last one in place. */
  #load(coming: Promise<NamedLevel>): void {
    const load = ++this.#loads;
    const arrive = async (): Promise<void> => {
      const [named, physics] = await Promise.all([coming, loadPhysics()]);
      const stage = { ...named, sizes: check("sizes", sizes, this.sizes) };
      const large = stage.level.pieces.length > MANY_PIECES;
      if (large) this.#pilot?.rest();
      const first = large
        ? (await this.#thinker.run({ stage, seed: 0, episode: 0 })).first
        : firstState(physics, stage.level, stage.sizes);
      if (load !== this.#loads) return;
      this.#loaded = { stage, physics, first };
      this.attempt(() => this.#begin());
      this.emit("playout-load", { name: stage.name, state: first });
    };
    this.clearProblem();
    this.#loading = arrive().catch((error) => void (load === this.#loads && this.fail(error)));
  }

  #begin(): void {
    if (!this.#loaded) return;
    this.restart();
    this.#pilot = undefined;
    checkSpeed(this.speed);
    const [agent] = agentsOf(AGENTS, this.agent, 1);
    const plan = within("shots", () =>
      this.shots ? parseShots(this.shots).map(checkShot) : undefined,
    );
    const task = { stage: this.#loaded.stage, agent, ...checkEpisode(this.seed, this.episode) };
    this.#pilot = new Pilot(this.#thinker, task, plan);
    if (this.autoplay || this.#playing) this.#playing = this.#ticker.playing = true;
  }

  #takeOver(): void {
    this.pause();
    this.#ticker.playing = this.#round?.flying ?? false;
  }

  #fire(shot: Shot): boolean {
    if (!this.#round?.ready) return false;
    this.#round.fire(shot);
    this.#touched = true;
    this.#takeOver();
    return true;
  }

  #tick(): boolean {
    const round = this.#round;
    if (round?.flying) {
      const shot = round.step();
      if (shot) this.#landed(shot, round);
      return round.flying || this.#playing;
    }
    // With no pilot yet, #begin starts the ticker again.
    if (!round || !this.#pilot || !this.#playing) return false;
    const going = this.#pilot.tick(round, ({ tried, best: { score, won } }) =>
      this.emit("playout-learn", { tried, score, won }),
    );
    return (this.#playing &&= going);
  }

  #landed(shot: Shot, { state, shots }: Round): void {
    this.announce(`Shot ${shots.length}: ${describeState(state)}.`);
    this.emit("playout-shot", { shot, state });
    if (state.status === "playing") return;
    const { score, status } = state;
    this.emit("playout-end", {
      won: status === "won",
      score,
      stars: starsOf(state),
      shots: [...shots],
    });
  }

  #choose(level: string): void {
    Object.assign(this, { level, src: "", xml: "", shots: "" });
    // After a dropped file, it may be the level that was set all along.
    this.requestUpdate("level", "");
  }

  #stage(round: Round, names: string[], name: string): unknown {
    const { study, aim: agentsAim } = this.#pilot ?? {};
    const shot = round.ready ? (agentsAim ?? this.#hand.aim) : undefined;
    const aiming = shot && { shot, analysis: analyse(round.state, shot) };
    const following =
      round.state.status === "won" && names.includes(name) && names[names.indexOf(name) + 1];
    const onward = (): void => {
      if (following) this.#choose(following);
      else this.restart();
      this.focus();
    };
    return html`<div class="stage">
        <div
          class="field"
          part="scene"
          role="application"
          tabindex="0"
          aria-label="The level. Up and down aim, left and right set the pull, and Space fires and taps."
          @pointerdown=${this.#hand.press}
          @keydown=${this.#hand.key}
          @blur=${this.#hand.drop}
        >
          ${drawScene(round, viewOf(round.first), aiming, study)}
        </div>
        ${drawEnding(round.state, button(following ? "Next level" : "Again", onward, { primary: true }))}
      </div>
      <p class="note advice">${adviceFor(round, aiming, study)}</p>`;
  }

  protected content(): unknown {
    const round = this.#round;
    const names = bundledLevels().map(({ name }) => name);
    const name = this.#loaded?.stage.name ?? "Choose a level";
    const agent = this.shots ? "replay" : this.agent;
    return html`<div class="bar levels" part="header">
        ${drawFigures(round, this.#pilot?.study)}
        ${select("Level", names, name, (level) => this.#choose(level), titleOf)}
        ${fileButton("Open a level file", ".xml", (file) => this.#open(file))}
        ${button("Start again", () => (this.pause(), this.restart()), { icon: "restart", brief: true })}
      </div>
      ${round ? this.#stage(round, names, name) : html`<div class="waiting note">No level yet</div>`}
      <div class="bar" part="controls">
        ${playButton(this, !this.#pilot)}
        ${select("Agent", builtInAgents(AGENTS), agent, (chosen) => Object.assign(this, { agent: chosen, shots: "" }))}
        ${speedSlider(
          SPEEDS,
          this.speed,
          (speed) => (this.speed = speed),
          (speed) => `${speed}×`,
        )}
      </div>`;
  }
}
