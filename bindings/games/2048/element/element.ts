import { html, nothing, type PropertyValues } from "lit";
import { findName, within } from "../../../game/errors.js";
import { completeSettings } from "../../../game/settings.js";
import { agents } from "../agents/built-in.js";
import { type Board, type Move, MOVES, parseBoard } from "../rules/board.js";
import { Match } from "../rules/match.js";
import { sizeSettings } from "../rules/size.js";
import { formatNumber } from "../../../stats/format.js";
import {
  button,
  checkSpeed,
  figure,
  playButton,
  select,
  speedSlider,
} from "../../../web/base/controls.js";
import { builtInAgents, checkEpisode } from "../../../web/base/agents.js";
import { FLAG, isAbort, NUMBER, PlayoutElement, TEXT } from "../../../web/base/element.js";
import { Ticker } from "../../../web/base/ticker.js";
import { boardStyle, describeBoard, drawBoard } from "./board.js";
import { followSwipe, moveOfKey } from "./gestures.js";
import { newSearcher, type Player, playerOf } from "./player.js";
import { slidTiles, stillTiles, type Tile } from "./tiles.js";
import type { Chooser, Events, Members, Position } from "./types.js";

const SPEEDS = [1, 2, 4, 6, 10, 20, 60, 200, 1000, 10_000];
/** Faster than this, a slide would be shorter than three frames. */
const FASTEST_SLIDING = 20;
const SLIDE_MILLISECONDS = 110;
const SECONDS_BETWEEN_GAMES = 2;
const GAME_ATTRIBUTES = ["rows", "columns", "seed", "episode", "start"];

export class Element2048 extends PlayoutElement<Events> implements Members {
  static override styles = [PlayoutElement.styles, boardStyle];
  static override properties = {
    agent: TEXT,
    autoplay: FLAG,
    speed: NUMBER,
    loop: FLAG,
    rows: NUMBER,
    columns: NUMBER,
    seed: NUMBER,
    episode: NUMBER,
    start: TEXT,
  };

  declare agent: string | Chooser;
  declare autoplay: boolean;
  declare speed: number;
  declare loop: boolean;
  declare rows: number;
  declare columns: number;
  declare seed: number | undefined;
  declare episode: number;
  declare start: string;

  protected readonly label = "2048";
  readonly #ownSeed = Math.floor(Math.random() * 1e9);
  readonly #ticker = new Ticker(
    this,
    () => (this.over ? 1 / SECONDS_BETWEEN_GAMES : this.speed),
    () => this.#tick(),
  );
  readonly #searcher = newSearcher(this);
  /** Both are undefined while an attribute is bad. */
  #match: Match | undefined;
  #player: Player | undefined;
  /** Undefined when they are to be read off the board, with no sliding. */
  #tiles: Tile[] | undefined;
  #hint: Move | undefined;
  /** Goes up whenever a move that is being thought about is no longer wanted. */
  #question = 0;

  constructor() {
    super();
    const defaults = { agent: "greedy", speed: 6, rows: 4, columns: 4, episode: 0, start: "" };
    Object.assign(this, defaults, { autoplay: false, loop: false });
    this.addEventListener("keydown", (event) => this.#onKey(event));
  }

  get board(): Board {
    return this.#match?.board ?? [];
  }

  get score(): number {
    return this.#match?.score ?? 0;
  }

  get moves(): number {
    return this.#match?.moves ?? 0;
  }

  get over(): boolean {
    return this.#match?.over ?? false;
  }

  get playing(): boolean {
    return this.#ticker.playing;
  }

  play(): void {
    this.flush();
    if (this.over) this.restart();
    this.#ticker.playing = this.#player !== undefined;
  }

  pause(): void {
    this.flush();
    this.#ticker.playing = false;
    this.#interrupt();
  }

  restart(): void {
    this.#match = undefined;
    this.attempt(() => this.#setUp());
  }

  move(move: Move): boolean {
    this.pause();
    const name = findName("move", move, MOVES);
    const moved = this.#make(name);
    if (!this.over) this.announce(moved ? `${name}. ${describeBoard(this.board)}` : "No move.");
    return moved;
  }

  async step(): Promise<void> {
    this.pause();
    const move = await this.#ask(this.#player);
    if (move) this.move(move);
  }

  async hint(): Promise<Move | undefined> {
    this.pause();
    const hint = await this.#ask(playerOf("expectimax", this.#searcher));
    if (hint) this.announce(`Hint: ${(this.#hint = hint)}.`);
    return hint;
  }

  override focus(options?: FocusOptions): void {
    this.flush();
    this.renderRoot.querySelector<HTMLElement>(".board")?.focus(options);
  }

  override willUpdate(changed: PropertyValues): void {
    if (this.hasUpdated && changed.size === 0) return;
    const wasBad = !this.#player;
    if (changed.has("agent")) this.#interrupt();
    if (GAME_ATTRIBUTES.some((name) => changed.has(name))) this.#match = undefined;
    this.attempt(() => this.#setUp());
    if (!this.#player) this.#ticker.playing = false;
    else if (this.autoplay && (wasBad || changed.has("autoplay"))) this.#ticker.playing = true;
    else if (changed.get("autoplay")) this.#ticker.playing = false;
  }

  #setUp(): void {
    this.#player = undefined;
    if (!this.#match) {
      this.#interrupt();
      this.#tiles = this.#hint = undefined;
      const { rows, columns, start } = this;
      const { seed, episode } = checkEpisode(this.seed ?? this.#ownSeed, this.episode);
      const from = start
        ? within("start", () => parseBoard(start))
        : completeSettings("option", sizeSettings, { rows, columns });
      this.#match = new Match(from, seed, episode);
    }
    checkSpeed(this.speed);
    this.#player = playerOf(this.agent, this.#searcher);
  }

  get #position(): Position {
    return { board: this.board, score: this.score, moves: this.moves };
  }

  #make(move: Move): boolean {
    const match = this.#match;
    if (!match) return false;
    const slides = !this.playing || this.speed <= FASTEST_SLIDING;
    const before = slides ? (this.#tiles ?? stillTiles(match.board)) : undefined;
    if (!match.play(move)) return false;
    const position = this.#position;
    this.#tiles = before && slidTiles(before, move, position.board);
    this.#hint = undefined;
    this.emit("playout-move", { ...position, move });
    if (match.over) {
      this.announce(`Game over, with a score of ${formatNumber(match.score)}.`);
      this.emit("playout-end", position);
    }
    return true;
  }

  #interrupt(): void {
    this.#question++;
    this.#searcher.stop();
  }

  /** Undefined if the game is over, or moved on while the player thought. */
  async #ask(player?: Player): Promise<Move | undefined> {
    if (!player || !this.#match || this.over) return undefined;
    const question = ++this.#question;
    try {
      const move = await player(this.#match);
      return question === this.#question ? move : undefined;
    } catch (error) {
      if (isAbort(error)) return undefined;
      throw error;
    }
  }

  async #tick(): Promise<boolean> {
    if (this.over && this.loop) this.episode++;
    else {
      const move = await this.#ask(this.#player);
      if (move) this.#make(move);
    }
    return this.loop || !this.over;
  }

  #onKey(event: KeyboardEvent): void {
    const move = moveOfKey(event);
    // The list and the slider need these keys themselves.
    if (!move || this.renderRoot.querySelector("select:focus, input:focus")) return;
    event.preventDefault();
    this.move(move);
  }

  #stage(board: Board): unknown {
    const slide = Math.min(SLIDE_MILLISECONDS, this.playing ? 450 / this.speed : Infinity);
    return html`<div class="stage">
      <div
        class="board"
        part="board"
        role="application"
        tabindex="0"
        aria-label="2048 board. Arrow keys or swipes slide the tiles."
        aria-description=${describeBoard(board)}
        .style=${`--slide:${slide}ms`}
        @pointerdown=${(event: PointerEvent) => followSwipe(event, (move) => this.move(move))}
      >
        ${drawBoard(board, (this.#tiles ??= stillTiles(board)), this.#hint)}
      </div>
      ${this.over ? html`<b class="ending">No move is left</b>` : nothing}
    </div>`;
  }

  protected content(): unknown {
    if (!this.#match) return nothing;
    const { over } = this;
    const name = typeof this.agent === "function" ? "your agent" : this.agent;
    const idle = !this.#player;
    return html`<div class="bar" part="header">
        <dl class="figures">
          ${figure("Score", formatNumber(this.score))} ${figure("Moves", formatNumber(this.moves))}
        </dl>
        ${button("Hint", () => this.attempt(() => this.hint()), { icon: "hint", disabled: over })}
        ${button("New game", () => this.episode++, { icon: "restart", brief: true, primary: over })}
      </div>
      ${this.#stage(this.board)}
      <div class="bar" part="controls">
        ${playButton(this, idle)}
        ${button("One move", () => this.attempt(() => this.step()), {
          icon: "step",
          brief: true,
          disabled: idle || over,
        })}
        ${select("Agent", builtInAgents(agents), name, (agent) => (this.agent = agent))}
        ${speedSlider(SPEEDS, this.speed, (speed) => (this.speed = speed))}
      </div>`;
  }
}
