import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { html, nothing } from "lit";
import { sharedEngine } from "../kernel/engine.js";
import { within } from "../../../core/errors.js";
import { agents as kinds } from "../agents/built-in.js";
import { type Input, parseInput } from "../formats/input.js";
import { brokenRule, dangerAt, formatCell, formatMap, JACK } from "../rules/map.js";
import { NAMES, type MapObject, type PirateMap } from "../rules/map.js";
import { agentsOf } from "../../../web/base/agents.js";
import { button, select, speedSlider } from "../../../web/base/controls.js";
import { attributes } from "../../../web/base/element.js";
import { bytesOf, FileInput } from "../../../web/base/files.js";
import type { Changed } from "../../../web/base/playable.js";
import { TimelineElement } from "../../../web/base/timeline.js";
import { boardStyle, drawPanel, type Handlers } from "./board.js";
import { cellByKey, dragPiece } from "./moving.js";
import { type Playback, playbackOf } from "./playback.js";
import type { Events, Members, Result } from "./types.js";

const FIRST_MAP = "[0,0] [6,5] [4,7] [1,8] [5,8] [4,0]";
const PRESETS: Record<string, string> = {
  "astar backtracking": "A* and backtracking",
  "backtracking backtracking:bound=true": "Backtracking, bounded",
  "explorer:spyglass=1|2": "Explorer in the fog",
};
const MOST_AGENTS = 4;
const MOST_BYTES = 100_000;
const SPEEDS = [1, 2, 4, 8, 16, 30, 60, 200, 1000];
const EXPANSIONS_PER_MOVE = 4;
const SPEED_UP = 25;

const textOf = ({ map, spyglass }: Input): string => `${formatMap(map)} ${spyglass ?? ""}`.trim();

async function readInput(file: File): Promise<{ map: string }> {
  const text = legacyHookDecode(await bytesOf(file, MOST_BYTES));
  return { map: textOf(within(file.name, () => parseInput(text))) };
}

export class PiratesElement extends TimelineElement<Events> implements Members {
  static override styles = [TimelineElement.styles, boardStyle];
  static override properties = attributes({
    map: FIRST_MAP,
    src: "",
    agent: Object.keys(PRESETS)[0],
    speed: 16,
  });

  declare map: string;
  declare src: string;
  declare agent: string;

  protected readonly label = "The pirate game";
  readonly #file: FileInput<{ map: string }> = new FileInput(this, "a map", readInput, (values) =>
    this.#replace(values),
  );
  #input: Input | undefined;
  #playbacks: Playback[] = [];
  /** The last cell where an object was not allowed, and why. */
  #refusal: { cell: number; rule: string } | undefined;
  /** What the visitor has just done, for screen readers. */
  #news = "";

  get results(): Result[] {
    this.flush();
    return this.#playbacks.map(({ result }) => result);
  }

  protected setUp(changed: Changed): void {
    const waits = this.#file.awaitsSrc();
    if (!changed("map", "src", "agent")) return;
    if (changed("map", "src")) this.clearProblem("input");
    [this.#playbacks, this.#refusal] = [[], undefined];
    if (waits) return;
    const { map, spyglass } = (this.#input = within("map", () => parseInput(this.map)));
    const agents = agentsOf(kinds, this.agent, MOST_AGENTS);
    this.#playbacks = agents.map((agent) => playbackOf(map, agent, spyglass));
    this.renew();
  }

  protected get loaded(): boolean {
    return this.#playbacks.length > 0;
  }

  /** Backtracking takes thousands of steps more than A*, and those are run through faster. */
  protected get stepsPerSecond(): number {
    if (this.#playbacks.every(({ walks }) => walks)) return this.speed / EXPANSIONS_PER_MOVE;
    const oneIsDone = this.#playbacks.some(({ steps }) => steps <= this.shown);
    return this.speed * (oneIsDone ? SPEED_UP : 1);
  }

  protected get steps(): number {
    return Math.max(0, ...this.#playbacks.map(({ steps }) => steps));
  }

  protected describe(): void {
    const scenes = this.#playbacks.map(({ title, scene }) => {
      const { caption, figure, current } = scene(this.shown);
      return `${title}: ${caption}${current === undefined ? "" : ` at ${formatCell(current)}`}, ${figure}.`;
    });
    this.announce([this.#news, ...scenes].join(" "));
    this.#news = "";
  }

  protected override finish(): void {
    this.emit("playout-end", { results: this.results });
  }

  protected override edited(): void {
    // The field may hold a map that was refused.
    const field = this.renderRoot.querySelector<HTMLInputElement>(".input input");
    if (field) field.value = this.#mapText;
    this.describe();
    this.emit("playout-change", { map: this.map, results: this.results });
  }

  #change(values: { map: string }): void {
    const { map } = this;
    if (values.map !== map) this.onUndo(() => (this.map = map));
    this.commit(values);
  }

  #replace(values: { map: string }): void {
    this.beginEdit();
    this.#change(values);
  }

  #place(piece: MapObject, cell: number): void {
    const input = this.#input!;
    const map = { ...input.map, [piece]: cell };
    const rule = brokenRule(map);
    this.#refusal = rule ? { cell, rule: `${rule[0].toUpperCase()}${rule.slice(1)}.` } : undefined;
    this.announce(this.#refusal?.rule ?? "");
    if (rule || cell === input.map[piece]) return;
    this.#news = `Moved ${NAMES[piece]} to ${formatCell(cell)}.`;
    this.#change({ map: textOf({ ...input, map }) });
  }

  #shuffle(): void {
    const draw = (): PirateMap =>
      sharedEngine().generate(Math.floor(Math.random() * 1e9), 0, false);
    let map = draw();
    while (dangerAt(map, JACK)) map = draw();
    this.#replace({ map: textOf({ ...this.#input, map }) });
  }

  readonly #handlers: Handlers = {
    press: (event, piece) => {
      this.beginEdit();
      dragPiece(event, (cell) => this.#place(piece, cell));
    },
    key: (event, piece) => {
      const cell = cellByKey(event.key, this.#input!.map, piece);
      if (cell === undefined || !this.hears(event.target as Element)) return;
      event.preventDefault();
      this.beginEdit();
      this.#place(piece, cell);
    },
  };

  #boards({ map }: Input): unknown {
    const { readonly } = this;
    const boards = this.#playbacks.map(({ title, scene }, i) => {
      const view = { title, map, scene: scene(this.shown), refused: this.#refusal?.cell };
      return drawPanel({ ...view, readonly, tabbable: i === 0 }, this.#handlers);
    });
    const advice = this.#playbacks.every(({ walks }) => walks)
      ? "Jack knows only what he has seen."
      : "The bluer a cell, the more often it was expanded.";
    return html`<div class="panels">${boards}</div>
      ${this.timeline()}
      <p class="note advice ${this.#refusal ? "broken" : ""}">
        ${this.#refusal?.rule ?? `${readonly ? "" : "Drag the objects. "}Red cells are lethal. ${advice}`}
      </p>`;
  }

  get #mapText(): string {
    return String(this.map).replace(/\s+/g, " ");
  }

  #mapField(): unknown {
    const take = (text: string): void =>
      this.attempt("input", () => this.#replace({ map: textOf(parseInput(text)) }));
    const paste = (event: ClipboardEvent): void => {
      const text = event.clipboardData?.getData("text") ?? "";
      // One cell goes where the caret is, and more than that is a map of its own.
      if ((text.match(/\d+/g) ?? []).length <= 2) return;
      event.preventDefault();
      (event.target as HTMLInputElement).value = text.trim().replace(/\s+/g, " ");
      take(text);
    };
    return html`<div class="bar input" part="input">
      <input
        type="text"
        aria-label="The map: the cells of Jack, Davy Jones, the Kraken, the Rock, the Chest and Tortuga"
        spellcheck="false"
        .value=${this.#mapText}
        aria-invalid=${this.hasProblem("input")}
        @change=${({ target }: Event) => take((target as HTMLInputElement).value)}
        @paste=${paste}
      />
      ${this.undoButton()}
      ${button("Random map", () => this.#shuffle(), { icon: "shuffle", brief: true })}
      ${this.#file.button("Open an input file", ".txt")}
    </div>`;
  }

  protected content(): unknown {
    return html`<div class="bar" part="controls">
        ${this.stepButtons()}
        ${select(
          "Agents",
          Object.keys(PRESETS),
          this.agent,
          (agent) => this.choose({ agent }),
          (agent) => PRESETS[agent] ?? agent,
        )}
        ${speedSlider(SPEEDS, this.speed, (speed) => (this.speed = speed))}
      </div>
      ${this.loaded ? this.#boards(this.#input!) : nothing}
      ${this.readonly ? nothing : this.#mapField()}`;
  }
}
