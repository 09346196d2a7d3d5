import wasm from "#build/wasm/grid";
import script from "#build/workers/elements/grid";
import { html, nothing } from "lit";
import { Terrain } from "../kernel/terrain.js";
import { InputError } from "../../../core/errors.js";
import { formatPlace, pointOf, type Query } from "../search/attempt.js";
import type { Plan } from "../search/plan.js";
import { formatMap } from "../formats/map-file.js";
import { formatNumber, plural } from "../../../stats/format.js";
import { Background } from "../../../web/base/background.js";
import { button, figure, speedSlider } from "../../../web/base/controls.js";
import { attributes } from "../../../web/base/element.js";
import { download, FileInput } from "../../../web/base/files.js";
import type { Changed } from "../../../web/base/playable.js";
import { TimelineElement } from "../../../web/base/timeline.js";
import { boardStyle, drawMap } from "./board.js";
import { choices, layerChoice } from "./choices.js";
import { Editor } from "./editor.js";
import { layerNames, MAP_FILES, readMapFiles } from "./maps.js";
import { Painter } from "./painter.js";
import { commandFor, endOf, planFor, SAVED_MAP, sceneOf } from "./scene.js";
import { cellsOf, tasks, type Watched, watchSearch } from "./tasks.js";
import type { Events, Members, Result } from "./types.js";

const SPEEDS = [2, 5, 10, 20, 50, 100, 300, 1000, 10_000, 100_000];
const SCENE = [
  "map",
  "src",
  "layer",
  "property",
  "classes",
  "landscape",
  "size",
  "seed",
  "episode",
];
const SEARCH = ["from", "to", "algorithm", "neighbours", "corners", "budget"];
/** A search this short finishes within a frame. A longer one goes to a worker. */
const MOST_EXPANSIONS_HERE = 20_000;
const NOTHING_VISITED = new Int32Array();

export class GridElement extends TimelineElement<Events> implements Members {
  static override styles = [TimelineElement.styles, boardStyle];
  static override properties = attributes({
    map: "",
    src: "",
    layer: "",
    property: "",
    project: "",
    classes: "",
    landscape: "rooms",
    size: "41x26",
    seed: undefined,
    episode: 0,
    from: "",
    to: "",
    algorithm: "astar",
    neighbours: 8,
    corners: "avoid",
    budget: 1e6,
    speed: 100,
  });

  declare map: string;
  declare src: string;
  declare layer: string;
  declare property: string;
  declare project: string;
  declare classes: Members["classes"];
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

  protected readonly label = "Pathfinding on a grid";
  readonly #ownSeed = Math.floor(Math.random() * 1e9);
  readonly #background = new Background(this, tasks, script, wasm);
  readonly #file: FileInput<{ map: string }> = new FileInput(
    this,
    "a map",
    (_, origin) => readMapFiles(origin, this),
    (values) => this.#replaceMap(values),
  );
  readonly #painter = new Painter();
  readonly #editor = new Editor({
    query: () => this.#query!,
    repaint: (place) => this.#painter.refresh(place),
    beginEdit: () => this.beginEdit(),
    onUndo: (action) => this.onUndo(action),
    changed: (news = "") => ((this.#news = news), this.commit()),
    say: (text) => this.announce(text),
  });
  #layers: string[] = [];
  #query: Query | undefined;
  /** Undefined while an attribute is bad, or the map is yet to come. */
  #plan: Plan | undefined;
  /** Undefined without a plan, and while the worker searches. */
  #search: Watched | undefined;
  /** The visitor's last edit, kept until its result has been announced. */
  #news: string | undefined;
  /** Whether the map is being replaced by the visitor, who can undo that, and not by the page. */
  #replacing = false;

  get result(): Result | undefined {
    this.flush();
    if (this.#plan && !this.#search) this.#accept(watchSearch(this.#query!, this.#plan));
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

  override connectedCallback(): void {
    super.connectedCallback();
    if (!this.#search) this.#solve();
  }

  protected setUp(changed: Changed): void {
    const waits = this.#file.awaitsSrc();
    if (!changed(...SCENE, ...SEARCH)) return;
    if (changed(...SCENE)) this.clearProblem("input");
    this.#plan = this.#search = void this.#background.stop();
    // The other attributes wait for the map, since the ends are cells of it.
    if (waits) return;
    if (changed("map")) this.#layers = layerNames(String(this.map));
    if (changed(...SCENE)) {
      this.#query = this.#scene();
      if (!this.#replacing) this.forgetEdits();
    }
    const query = this.#query!;
    if (this.from && changed(...SCENE, "from")) query.start = endOf(query, "from", this.from);
    if (this.to && changed(...SCENE, "to")) query.goal = endOf(query, "to", this.to);
    this.#plan = planFor(this);
    this.#solve();
    this.renew();
  }

  #scene(): Query {
    try {
      return sceneOf(this, this.#ownSeed);
    } catch (error) {
      const offersLayers = this.#layers.length > 0 && !this.layer && !this.readonly;
      if (!offersLayers || !(error instanceof InputError)) throw error;
      const [reason] = error.message.split(/: give |, or name /);
      throw new InputError(`Choose the layer of walls from the list. ${reason}`);
    }
  }

  override updated(): void {
    super.updated();
    const visited = this.#search?.visited ?? NOTHING_VISITED;
    if (this.#plan) this.#painter.draw(this.#query!.terrain, visited, this.shown);
  }

  #solve(): void {
    const [query, plan] = [this.#query, this.#plan];
    if (!query || !plan) return;
    const budget = Math.min(plan.budget, MOST_EXPANSIONS_HERE);
    const short = watchSearch(query, { ...plan, budget });
    if (!short.outOfBudget || budget === plan.budget) return this.#accept(short);
    this.#search = undefined;
    if (!this.isConnected) return;
    const { terrain, start, goal } = query;
    const input = { cells: cellsOf(terrain), start, goal, plan };
    this.attempt("playing", async () => this.#accept(await this.#background.run("search", input)));
  }

  #accept(search: Watched): void {
    this.#background.stop();
    // The best path of a search that gave up may be far from the shortest.
    this.#search = search.outOfBudget ? { ...search, turns: [] } : search;
    this.requestUpdate();
    if (this.#news === undefined || this.#replacing) return;
    this.describe();
    this.emit("playout-change", this.result!);
  }

  protected get loaded(): boolean {
    return this.#search !== undefined;
  }

  protected get stepsPerSecond(): number {
    return this.speed;
  }

  protected get steps(): number {
    return this.#search?.visited.length ?? 0;
  }

  protected describe(): void {
    const { visited, turns, length, expanded, outOfBudget } = this.#search!;
    if (!this.ended) return this.announce(`Expanded ${formatPlace(visited[this.shown - 1])}.`);
    const path = turns.length > 0 ? `a path of length ${formatNumber(length)}` : "no path";
    const outcome = outOfBudget ? "Gave up after" : `Found ${path} in`;
    this.announce(`${this.#news ?? ""} ${outcome} ${plural(expanded, "expansion")}.`);
    this.#news = undefined;
  }

  protected override finish(): void {
    this.emit("playout-end", this.result!);
  }

  protected override edited(): void {
    this.#news ??= "";
    this.#solve();
  }

  /** Sets the map up anew even if no attribute differs, since it may have been painted on. */
  #setMap(values: Partial<Members>): void {
    this.#replacing = true;
    Object.assign(this, values).requestUpdate("map", undefined);
    this.flush();
    this.#replacing = false;
  }

  /** Shows a map that the visitor chose, and clears the page's `from` and `to`. */
  #replaceMap(values: Partial<Members>): void {
    const [{ map, layer, landscape, episode, from, to }, query] = [this, this.#query];
    this.beginEdit();
    this.onUndo(() => {
      this.#setMap({ map, layer, landscape, episode, from, to });
      this.#query = query ?? this.#query;
    });
    this.#setMap({ map: "", src: "", from: "", to: "", ...values });
    this.commit();
  }

  #clear(): void {
    const query = this.#query!;
    const { terrain } = query;
    const { width, height } = terrain;
    this.beginEdit();
    this.onUndo(() => (query.terrain = terrain));
    query.terrain = new Terrain(width, height, new Uint8Array(width * height));
    this.#news = "Cleared.";
    this.commit();
  }

  #figures(): unknown {
    const search = this.#search;
    const path = search?.turns.length ? formatNumber(search.length) : "no path";
    return html`<dl class="figures">
      ${figure("Length", search ? (search.outOfBudget ? "gave up" : path) : "…")}
      ${figure("Expanded", search ? formatNumber(this.ended ? search.expanded : this.shown) : "…")}
    </dl>`;
  }

  #stage(query: Query): unknown {
    const [editor, { width, height }] = [this.#editor, query.terrain];
    const progress = this.ended
      ? { turns: this.#search?.turns ?? [] }
      : { turns: [], current: this.#search?.visited[this.shown - 1] };
    const board = this.drawBoard(
      {
        part: "board",
        label: `A map of ${width} by ${height} cells.`,
        keys: "Arrow keys move the cursor. Space builds or clears a wall, and Shift with an arrow goes on doing so. S and G put the start and the goal here.",
        style: `--columns:${width};--rows:${height}`,
        press: (event) => editor.press(event),
        key: (event) => editor.key(event),
      },
      drawMap({ query, canvas: this.#painter.canvas, cursor: editor.cursor, ...progress }),
    );
    return html`${board} ${this.timeline()}
      <p class="note" ?hidden=${this.readonly}>
        <span class="pointer">Draw walls, drag S and G, or drop a map file here.</span>
        <span class="keys">
          At ${formatPlace(editor.cursor)}. Arrows move, Space draws, Shift draws on, S and G place
          the ends.
        </span>
      </p>
      <details class="note">
        <summary>From ${formatPlace(query.start)} to ${formatPlace(query.goal)}</summary>
        To repeat it, save the map and run <code>${commandFor(query, this)}</code>
      </details>`;
  }

  protected content(): unknown {
    const query = this.#plan && this.#query;
    const look = { brief: true, disabled: !query };
    const shuffle = (): void => this.#replaceMap({ episode: Number(this.episode) + 1 });
    const tools = [
      this.undoButton(),
      button("New map", shuffle, { icon: "shuffle", brief: true }),
      button("Clear the walls", () => this.#clear(), { ...look, icon: "close" }),
      this.#file.button("Open a map", MAP_FILES, true),
    ];
    return html`<div class="bar header" part="header">
        ${query ? this.#figures() : nothing} ${this.readonly ? nothing : tools}
        ${button("Save the map", () => download(SAVED_MAP, this.toMap()), { ...look, icon: "save" })}
      </div>
      ${query ? this.#stage(query) : nothing}
      <div class="bar" part="controls">
        ${this.stepButtons()} ${speedSlider(SPEEDS, this.speed, (speed) => (this.speed = speed))}
        <span class="choices">
          ${this.readonly ? nothing : layerChoice(this.#layers, this, (values) => this.choose(values))}
          ${choices(
            this,
            (values) => this.choose(values),
            (landscape) => this.#replaceMap({ landscape }),
          )}
        </span>
      </div>`;
  }
}
