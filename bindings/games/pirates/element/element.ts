import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { html, nothing, type PropertyValues } from "lit";
import { sharedEngine } from "../kernel/engine.js";
import { within } from "../../../game/errors.js";
import { agents as kinds } from "../agents/built-in.js";
import { type Input, parseInput } from "../formats/input.js";
import { brokenRule, dangerAt, formatCell, formatMap, JACK } from "../rules/map.js";
import { NAMES, type Piece, type PirateMap } from "../rules/map.js";
import { agentsOf } from "../../../web/base/agents.js";
import {
  button,
  checkSpeed,
  playButton,
  select,
  speedSlider,
  timeline,
} from "../../../web/base/controls.js";
import { FLAG, NUMBER, PlayoutElement, TEXT } from "../../../web/base/element.js";
import { acceptDrops, bytesOf, fetchFile, fileButton } from "../../../web/base/files.js";
import { Ticker } from "../../../web/base/ticker.js";
import { boardStyle, drawBoard, type Handlers } from "./board.js";
import { cellByKey, followDrag } from "./moving.js";
import { type Story, storyOf } from "./story.js";
import type { Events, Members, Result } from "./types.js";

const FIRST_MAP = "[0,0] [6,5] [4,7] [1,8] [5,8] [4,0]";
const CONTESTS: Record<string, string> = {
  "astar backtracking": "A* and backtracking",
  "backtracking backtracking:bound=true": "Backtracking, bounded",
  "explorer:spyglass=1|2": "Explorer in the fog",
};
const MOST_AGENTS = 4;
const MOST_BYTES = 100_000;
const SPEEDS = [1, 2, 4, 8, 16, 30, 60, 200, 1000];
const EXPANSIONS_PER_MOVE = 4;
const HURRY = 25;

const textOf = ({ map, spyglass }: Input): string => `${formatMap(map)} ${spyglass ?? ""}`.trim();

async function readInput(file: File): Promise<Input> {
  const text = legacyHookDecode(await bytesOf(file, MOST_BYTES));
  return within(file.name, () => parseInput(text));
}

export class PiratesElement extends PlayoutElement<Events> implements Members {
  static override styles = [PlayoutElement.styles, boardStyle];
  static override properties = { map: TEXT, src: TEXT, agent: TEXT, speed: NUMBER, autoplay: FLAG };

  declare map: string;
  declare src: string;
  declare agent: string;
  declare speed: number;
  declare autoplay: boolean;

  protected readonly label = "The pirate game";
  readonly #ticker = new Ticker(
    this,
    () => this.#pace,
    () => this.#advance(),
  );
  /** The last good one, which stays in view under a message about a bad one. */
  #input: Input | undefined;
  #stories: Story[] = [];
  #step = 0;
  /** While an object is held over a cell where it may not stand. */
  #refusal: { cell: number; rule: string } | undefined;

  constructor() {
    super();
    const agent = Object.keys(CONTESTS)[0];
    Object.assign(this, { map: FIRST_MAP, src: "", agent, speed: 16, autoplay: false });
    acceptDrops(this, (file) => this.#open(file));
  }

  get results(): Result[] {
    this.flush();
    return this.#stories.map(({ result }) => result);
  }

  get playing(): boolean {
    return this.#ticker.playing;
  }

  play(): void {
    this.flush();
    if (this.#step >= this.#steps) this.restart();
    this.#ticker.playing = this.#stories.length > 0;
  }

  pause(): void {
    this.flush();
    this.#ticker.playing = false;
  }

  restart(): void {
    this.flush();
    this.#show(0);
  }

  step(): void {
    this.pause();
    if (this.#step >= this.#steps) this.#step = 0;
    if (this.#advance()) this.#describe();
    this.requestUpdate();
  }

  override willUpdate(changed: PropertyValues): void {
    if (this.hasUpdated && changed.size === 0) return;
    this.attempt(() => {
      const { playing } = this;
      this.#ticker.playing = false;
      const renewed = !this.hasUpdated || changed.has("map") || changed.has("agent");
      if (renewed) this.#stories = [];
      this.#input = within("map", () => parseInput(this.map));
      const { map, spyglass } = this.#input;
      const agents = agentsOf(kinds, this.agent, MOST_AGENTS);
      this.#stories = agents.map((agent) => storyOf(map, agent, spyglass));
      if (renewed) this.#step = this.#steps;
      checkSpeed(this.speed);
      const plays = renewed || changed.has("autoplay") ? this.autoplay : playing;
      if (plays && this.#step >= this.#steps) this.#step = 0;
      this.#ticker.playing = plays;
      if (changed.has("src") && this.src) return this.#fetch(this.src);
    });
  }

  async #fetch(src: string): Promise<void> {
    const input = await readInput(await fetchFile(src));
    if (src === this.src) this.map = textOf(input);
  }

  #open(file: File): void {
    this.attempt(async () => this.#change(await readInput(file)));
  }

  /** Backtracking takes thousands of steps more than A*, and those are run through faster. */
  get #pace(): number {
    if (this.#stories.every(({ walks }) => walks)) return this.speed / EXPANSIONS_PER_MOVE;
    const oneIsDone = this.#stories.some(({ steps }) => steps <= this.#step);
    return this.speed * (oneIsDone ? HURRY : 1);
  }

  get #steps(): number {
    return Math.max(0, ...this.#stories.map(({ steps }) => steps));
  }

  #show(step: number): void {
    this.#step = step;
    this.requestUpdate();
  }

  #describe(opening = ""): void {
    const scenes = this.#stories.map(({ title, scene }) => {
      const { caption, figure, current } = scene(this.#step);
      return `${title}: ${caption}${current === undefined ? "" : ` at ${formatCell(current)}`}, ${figure}.`;
    });
    this.announce([opening, ...scenes].join(" "));
  }

  #advance(): boolean {
    if (++this.#step < this.#steps) return true;
    this.#describe();
    this.emit("playout-end", { results: this.results });
    return false;
  }

  /** A change by the user, who sees its outcome at once. */
  #change(input: Input, news = ""): void {
    this.map = textOf(input);
    this.pause();
    this.#step = this.#steps;
    this.#describe(news);
    this.emit("playout-change", { map: this.map, results: this.results });
  }

  #place(piece: Piece, cell: number): void {
    const input = this.#input!;
    const map = { ...input.map, [piece]: cell };
    const rule = brokenRule(map);
    this.#refuse(rule ? { cell, rule: `${rule[0].toUpperCase()}${rule.slice(1)}.` } : undefined);
    if (rule || cell === input.map[piece]) return;
    this.#change({ ...input, map }, `Moved ${NAMES[piece]} to ${formatCell(cell)}.`);
  }

  #refuse(refusal?: { cell: number; rule: string }): void {
    this.#refusal = refusal;
    if (refusal) this.announce(refusal.rule);
    this.requestUpdate();
  }

  #shuffle(): void {
    const draw = (): PirateMap =>
      sharedEngine().generate(Math.floor(Math.random() * 1e9), 0, false);
    let map = draw();
    while (dangerAt(map, JACK)) map = draw();
    this.#change({ ...this.#input, map });
  }

  readonly #handlers: Handlers = {
    press: (event, piece) =>
      followDrag(
        event,
        (cell) => this.#place(piece, cell),
        () => this.#refuse(),
      ),
    key: (event, piece) => {
      const cell = cellByKey(event.key, this.#input!.map, piece);
      if (cell !== undefined) this.#place(piece, cell);
      else this.#refuse();
      if (cell !== undefined) event.preventDefault();
    },
  };

  #boards({ map }: Input): unknown {
    const boards = this.#stories.map(({ title, scene }, i) => {
      const view = { title, map, scene: scene(this.#step), refused: this.#refusal?.cell };
      return drawBoard({ ...view, tabbable: i === 0 }, this.#handlers);
    });
    const advice = this.#stories.every(({ walks }) => walks)
      ? "Jack knows only what he has seen."
      : "The bluer a cell, the more often it was expanded.";
    return html`<div class="panels">${boards}</div>
      ${timeline(this.#step, this.#steps, (step) => (this.pause(), this.#show(step)))}
      <p class="note advice">
        ${this.#refusal?.rule ?? `Drag the objects. Red cells are lethal. ${advice}`}
      </p>`;
  }

  protected content(): unknown {
    const idle = this.#stories.length === 0;
    const typed = ({ target }: Event): void =>
      this.attempt(() => this.#change(parseInput((target as HTMLInputElement).value)));
    return html`<div class="bar" part="controls">
        ${playButton(this, idle)}
        ${button("One step", () => this.step(), { icon: "step", brief: true, disabled: idle })}
        ${select(
          "Agents",
          Object.keys(CONTESTS),
          this.agent,
          (agent) => (this.agent = agent),
          (agent) => CONTESTS[agent] ?? agent,
        )}
        ${speedSlider(SPEEDS, this.speed, (speed) => (this.speed = speed))}
      </div>
      ${idle ? nothing : this.#boards(this.#input!)}
      <div class="bar input" part="input">
        <input
          type="text"
          aria-label="The map: the cells of Jack, Davy Jones, the Kraken, the Rock, the Chest and Tortuga"
          spellcheck="false"
          .value=${String(this.map).replace(/\s+/g, " ")}
          @change=${typed}
          @input=${(event: InputEvent) => event.inputType === "insertFromPaste" && typed(event)}
        />
        ${button("Random map", () => this.#shuffle(), { icon: "shuffle", brief: true })}
        ${fileButton("Open an input file", ".txt", (file) => this.#open(file))}
      </div>`;
  }
}
