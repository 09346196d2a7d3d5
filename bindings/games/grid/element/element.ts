import { html, nothing, type PropertyValues } from "lit";
import { Terrain } from "../kernel/terrain.js";
import { InputError } from "../../../game/errors.js";
import { pointOf, type Query, watch } from "../search/attempt.js";
import { formatMap } from "../formats/map-file.js";
import { describeAttempt } from "../view/text.js";
import { formatNumber } from "../../../stats/format.js";
import { button, checkSpeed, figure, playButton } from "../../../web/base/controls.js";
import { speedSlider, timeline } from "../../../web/base/controls.js";
import { FLAG, NUMBER, PlayoutElement, TEXT } from "../../../web/base/element.js";
import { acceptDrops, fetchFile, fileButton } from "../../../web/base/files.js";
import { Ticker } from "../../../web/base/ticker.js";
import { boardStyle, drawBoard } from "./board.js";
import { choices } from "./choices.js";
import { Editor } from "./editor.js";
import { Painter } from "./painter.js";
import { endOf, planFor, readMapFile, sceneOf } from "./scene.js";
import type { Events, Members, Result } from "./types.js";

const SPEEDS = [2, 5, 10, 20, 50, 100, 300, 1000, 10_000, 100_000];
const SCENE = ["map", "landscape", "size", "seed", "episode"];
const SEARCH = ["from", "to", "algorithm", "neighbours", "corners", "budget"];

const DEFAULTS = {
  map: "",
  src: "",
  landscape: "rooms",
  size: "41x26",
  episode: 0,
  from: "",
  to: "",
  algorithm: "astar",
  neighbours: 8,
  corners: "avoid",
  budget: 1e6,
  speed: 100,
  autoplay: false,
};

export class GridElement extends PlayoutElement<Events> implements Members {
  static override styles = [PlayoutElement.styles, boardStyle];
  static override properties = {
    map: TEXT,
    src: TEXT,
    landscape: TEXT,
    size: TEXT,
    seed: NUMBER,
    episode: NUMBER,
    from: TEXT,
    to: TEXT,
    algorithm: TEXT,
    neighbours: NUMBER,
    corners: TEXT,
    budget: NUMBER,
    speed: NUMBER,
    autoplay: FLAG,
  };

  declare map: string;
  declare src: string;
  declare landscape: Members["landscape"];
  declare size: string | number;
  declare seed: number | undefined;
  declare episode: number;
  declare from: string;
  declare to: string;
  declare algorithm: Members["algorithm"];
  declare neighbours: Members["neighbours"];
  declare corners: Members["corners"];
  declare budget: number;
  declare speed: number;
  declare autoplay: boolean;

  protected readonly label = "Pathfinding on a grid";
  readonly #ownSeed = Math.floor(Math.random() * 1e9);
  readonly #ticker = new Ticker(
    this,
    () => this.speed,
    () => this.#advance(),
  );
  readonly #painter = new Painter();
  readonly #editor = new Editor({
    query: () => this.#query!,
    repaint: (place) => this.#painter.refresh(place),
    changed: (news) => this.#changed(news),
    say: (text) => this.announce(text),
  });
  #query: Query | undefined;
  /** Undefined while an attribute is bad. */
  #search: ReturnType<typeof watch> | undefined;
  /** The attributes that have changed, and have yet to be applied without a complaint. */
  readonly #pending = new Set<PropertyKey>([...SCENE, ...SEARCH]);
  /** How many of the search's expansions are on show. */
  #step = 0;

  constructor() {
    super();
    Object.assign(this, DEFAULTS);
    acceptDrops(this, (file) => this.#open(file));
  }

  get result(): Result | undefined {
    this.flush();
    if (!this.#search) return undefined;
    const { turns, length, expanded, outOfBudget } = this.#search;
    const [start, goal] = [pointOf(this.#query!.start), pointOf(this.#query!.goal)];
    return { start, goal, turns, length: turns.length > 0 ? length : null, expanded, outOfBudget };
  }

  toMap(): string {
    this.flush();
    if (this.#query) return formatMap(this.#query.terrain);
    throw new InputError("there is no map to give");
  }

  get playing(): boolean {
    return this.#ticker.playing;
  }

  play(): void {
    this.flush();
    this.#play();
  }

  pause(): void {
    this.flush();
    this.#ticker.playing = false;
  }

  step(): void {
    this.pause();
    if (!this.#search) return;
    if (this.#step >= this.#steps) this.#step = 0;
    if (this.#advance())
      this.announce(`Expanded ${pointOf(this.#search.visited[this.#step - 1])}.`);
  }

  override willUpdate(changed: PropertyValues): void {
    if (this.hasUpdated && changed.size === 0) return;
    for (const name of changed.keys()) this.#pending.add(name);
    const isPending = (names: string[]): boolean => names.some((name) => this.#pending.has(name));
    const renewed = isPending([...SCENE, ...SEARCH]);
    const plays = this.playing || (this.autoplay && renewed);
    this.#ticker.playing = false;
    this.attempt(() => {
      if (this.#pending.has("src") && this.src) return this.#fetch(this.src);
      if (renewed) this.#search = undefined;
      if (isPending(SCENE)) this.#query = sceneOf(this, this.#ownSeed);
      const query = this.#query!;
      if (this.from && isPending([...SCENE, "from"])) query.start = endOf(query, "from", this.from);
      if (this.to && isPending([...SCENE, "to"])) query.goal = endOf(query, "to", this.to);
      if (renewed) this.#solve();
      this.#pending.clear();
      checkSpeed(this.speed);
      if (changed.has("autoplay") ? this.autoplay : plays) this.#play();
    });
  }

  override updated(): void {
    if (this.#search) this.#painter.draw(this.#query!.terrain, this.#search.visited, this.#step);
  }

  /** The other attributes wait for the map, since the ends are cells of it. */
  async #fetch(src: string): Promise<void> {
    const text = await readMapFile(await fetchFile(src));
    if (src !== this.src || !this.#pending.delete("src")) return;
    this.#replaceMap({ map: text });
  }

  #open(file: File): void {
    this.attempt(async () => this.#choose({ map: await readMapFile(file) }));
  }

  /** Sets the map up anew even if no attribute differs, since it may have been painted on. */
  #replaceMap(attributes: Partial<Members>): void {
    Object.assign(this, attributes);
    this.requestUpdate("map", undefined);
  }

  /** A map that the user chose, to which the page's ends do not belong. */
  #choose(attributes: Partial<Members>): void {
    this.#replaceMap({ map: "", src: "", from: "", to: "", ...attributes });
    const { result } = this;
    if (result) this.emit("playout-change", result);
  }

  #clear(): void {
    const { width, height } = this.#query!.terrain;
    this.#query!.terrain = new Terrain(width, height, new Uint8Array(width * height));
    this.#changed("Cleared.");
  }

  get #steps(): number {
    return this.#search?.visited.length ?? 0;
  }

  #solve(): void {
    this.#search = watch(this.#query!, planFor(this));
    this.#step = this.#steps;
  }

  #play(): void {
    if (this.#step >= this.#steps) this.#step = 0;
    this.#ticker.playing = this.#search !== undefined;
  }

  #advance(): boolean {
    if (++this.#step < this.#steps) return true;
    this.announce(`Found ${describeAttempt(this.#search!)}.`);
    this.emit("playout-end", this.result!);
    return false;
  }

  /** A change by the user, who sees its outcome at once. */
  #changed(news = ""): void {
    this.pause();
    this.attempt(() => {
      this.#solve();
      this.announce(`${news} Found ${describeAttempt(this.#search!)}.`);
      this.emit("playout-change", this.result!);
    });
  }

  #seek(step: number): void {
    this.pause();
    this.#step = step;
    this.requestUpdate();
  }

  #figures(): unknown {
    const { turns, length, expanded, outOfBudget } = this.#search!;
    const done = this.#step >= this.#steps;
    const found = turns.length > 0 ? formatNumber(length) : outOfBudget ? "?" : "none";
    const work = outOfBudget && done ? "Gave up at" : "Expanded";
    return html`<dl class="figures">
      ${figure("Length", done ? found : "…")}
      ${figure(work, formatNumber(done ? expanded : this.#step))}
    </dl>`;
  }

  #stage(): unknown {
    const { turns, visited } = this.#search!;
    const progress =
      this.#step >= this.#steps ? { turns } : { turns: [], current: visited[this.#step - 1] };
    const view = { query: this.#query!, canvas: this.#painter.canvas, ...progress };
    return html`${drawBoard(view, this.#editor)}
      ${timeline(this.#step, this.#steps, (step) => this.#seek(step))}
      <p class="note">
        <span class="pointer">Draw walls, drag S and G, or drop a .map file here.</span>
        <span class="keys">Arrows move, Space draws, Shift draws on, S and G place the ends.</span>
      </p>`;
  }

  protected content(): unknown {
    const idle = !this.#search;
    const brief = { brief: true, disabled: idle };
    const shuffle = (): void => this.#choose({ episode: Number(this.episode) + 1 });
    return html`<div class="bar header" part="header">
        ${idle ? nothing : this.#figures()}
        ${button("New map", shuffle, { icon: "shuffle", brief: true })}
        ${button("Clear the walls", () => this.#clear(), { ...brief, icon: "close" })}
        ${fileButton("Open a map", ".map,.txt", (file) => this.#open(file))}
      </div>
      ${idle ? nothing : this.#stage()}
      <div class="bar" part="controls">
        ${playButton(this, idle)}
        ${button("One step", () => this.step(), { ...brief, icon: "step" })}
        ${speedSlider(SPEEDS, this.speed, (speed) => (this.speed = speed))}
        <span class="choices">${choices(this, (landscape) => this.#choose({ landscape }))}</span>
      </div>`;
  }
}
