import { html, nothing } from "lit";
import { findName, within } from "../../../core/errors.js";
import { completeSettings } from "../../../core/settings.js";
import { agents } from "../agents/built-in.js";
import { type Board, type Move, MOVES, parseBoard } from "../rules/board.js";
import { GameState } from "../rules/state.js";
import { sizeSettings } from "../rules/size.js";
import { formatNumber } from "../../../stats/format.js";
import { button, figure, select, speedSlider } from "../../../web/base/controls.js";
import { builtInAgents, checkEpisode } from "../../../web/base/agents.js";
import { attributes, isAbort } from "../../../web/base/element.js";
import { type Changed, PlayableElement } from "../../../web/base/playable.js";
import { type Agent, agentOf, newBackground } from "./agent.js";
import { boardStyle, describeBoard, drawTiles } from "./board.js";
import { followSwipe, moveOfKey } from "./gestures.js";
import { slidTiles, stillTiles, type Tile } from "./tiles.js";
import type { Chooser, Events, Members, Position } from "./types.js";

const SPEEDS = [1, 2, 4, 6, 10, 20, 60, 200, 1000, 10_000];
/** Faster than this, a slide would be shorter than three frames. */
const FASTEST_SLIDING = 20;
const SLIDE_MILLISECONDS = 110;
const SECONDS_BETWEEN_GAMES = 2;

export class Element2048 extends PlayableElement<Events> implements Members {
  static override styles = [PlayableElement.styles, boardStyle];
  static override properties = attributes({
    agent: "greedy",
    speed: 6,
    loop: false,
    rows: 4,
    columns: 4,
    seed: undefined,
    episode: 0,
    start: "",
  });

  declare agent: string | Chooser;
  declare loop: boolean;
  declare rows: number;
  declare columns: number;
  declare seed: number | undefined;
  declare episode: number;
  declare start: string;

  protected readonly label = "2048";
  readonly #ownSeed = Math.floor(Math.random() * 1e9);
  readonly #background = newBackground(this);
  #state: GameState | undefined;
  #agent: Agent | undefined;
  /** Undefined when they are to be read off the board, with no sliding. */
  #tiles: Tile[] | undefined;
  #hint: Move | undefined;
  /** Goes up whenever a move that is being thought about is no longer wanted. */
  #question = 0;

  constructor() {
    super();
    this.addEventListener("keydown", (event) => this.#onKey(event));
  }

  get board(): Board {
    return this.#state?.board ?? [];
  }

  get score(): number {
    return this.#state?.score ?? 0;
  }

  get moves(): number {
    return this.#state?.moves ?? 0;
  }

  get over(): boolean {
    return this.#state?.over ?? false;
  }

  override pause(): void {
    super.pause();
    this.#interrupt();
  }

  restart(): void {
    this.flush();
    if (this.#state) this.#begin();
    this.requestUpdate();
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
    const move = await this.#ask(this.#agent);
    if (move) this.move(move);
  }

  async hint(): Promise<Move | undefined> {
    this.pause();
    const hint = await this.#ask(agentOf("expectimax", this.#background));
    if (hint) this.announce(`Hint: ${(this.#hint = hint)}.`);
    return hint;
  }

  #begin(): void {
    this.#interrupt();
    this.#state = this.#tiles = this.#hint = undefined;
    const { rows, columns, start } = this;
    const { seed, episode } = checkEpisode(this.seed ?? this.#ownSeed, this.episode);
    const from = start
      ? within("start", () => parseBoard(start))
      : completeSettings("option", sizeSettings, { rows, columns });
    this.#state = new GameState(from, seed, episode);
  }

  protected setUp(changed: Changed): void {
    const isNew = changed("rows", "columns", "seed", "episode", "start");
    if (isNew) this.#begin();
    if (this.autoplay && (isNew || (changed("loop") && this.loop))) this.run(true);
    if (!changed("agent")) return;
    this.#agent = void this.#interrupt();
    // The function is looked up for each move, since replacing it with another is no change.
    const latest: Chooser = (turn) => (this.agent as Chooser)(turn);
    this.#agent = agentOf(typeof this.agent === "function" ? latest : this.agent, this.#background);
  }

  protected get loaded(): boolean {
    return this.#state !== undefined;
  }

  protected get ended(): boolean {
    return this.over;
  }

  protected get stepsPerSecond(): number {
    return this.over ? 1 / SECONDS_BETWEEN_GAMES : this.speed;
  }

  get #position(): Position {
    return { board: this.board, score: this.score, moves: this.moves };
  }

  #make(move: Move): boolean {
    const state = this.#state;
    if (!state) return false;
    const slides = !this.playing || this.speed <= FASTEST_SLIDING;
    const before = slides ? (this.#tiles ?? stillTiles(state.board)) : undefined;
    if (!state.play(move)) return false;
    const position = this.#position;
    this.#tiles = before && slidTiles(before, move, position.board);
    this.#hint = undefined;
    this.emit("playout-move", { ...position, move });
    if (state.over) {
      this.announce(`Game over, with a score of ${formatNumber(state.score)}.`);
      this.emit("playout-end", position);
    }
    return true;
  }

  #interrupt(): void {
    this.#question++;
    this.#background.stop();
  }

  /** Undefined if the game is over, or moved on while the agent thought. */
  async #ask(agent?: Agent): Promise<Move | undefined> {
    if (!agent || !this.#state || this.over) return undefined;
    const question = ++this.#question;
    try {
      const move = await agent(this.#state);
      return question === this.#question ? move : undefined;
    } catch (error) {
      if (isAbort(error)) return undefined;
      throw error;
    }
  }

  protected async advance(): Promise<boolean> {
    if (this.over && this.loop) this.episode++;
    else {
      const move = await this.#ask(this.#agent);
      if (move) this.#make(move);
    }
    return this.loop || !this.over;
  }

  #onKey(event: KeyboardEvent): void {
    const move = moveOfKey(event);
    // The list and the slider need these keys themselves.
    if (!move || this.renderRoot.querySelector("select:focus, input:focus")) return;
    if (!this.hears(this.renderRoot.querySelector(".board"))) return;
    event.preventDefault();
    this.#moveByHand(move);
  }

  #moveByHand(move: Move): void {
    if (this.move(move)) this.choose();
  }

  #stage(board: Board): unknown {
    const slide = Math.min(SLIDE_MILLISECONDS, this.playing ? 450 / this.speed : Infinity);
    return html`<div class="stage">
      ${this.drawBoard(
        {
          part: "board",
          label: "2048 board.",
          keys: "Arrow keys or swipes slide the tiles.",
          description: describeBoard(board),
          style: `--slide:${slide}ms`,
          press: (event) => followSwipe(event, (move) => this.#moveByHand(move)),
        },
        drawTiles(board, (this.#tiles ??= stillTiles(board)), this.#hint),
      )}
      ${this.over ? html`<b class="ending">No move is left</b>` : nothing}
    </div>`;
  }

  protected content(): unknown {
    if (!this.#state) return nothing;
    const { over } = this;
    const name = typeof this.agent === "function" ? "your agent" : this.agent;
    const hint = (): void => this.attempt("playing", () => this.hint());
    const step = (): void => this.attempt("playing", () => this.step());
    const next = (): void => this.choose({ episode: this.episode + 1 });
    return html`<div class="bar" part="header">
        <dl class="figures">
          ${figure("Score", formatNumber(this.score))} ${figure("Moves", formatNumber(this.moves))}
        </dl>
        ${this.readonly ? nothing : button("Hint", hint, { icon: "hint", disabled: over })}
        ${button("New game", next, { icon: "restart", brief: true, primary: over })}
      </div>
      ${this.#stage(this.board)}
      <div class="bar" part="controls">
        ${this.playButton()}
        ${button("One move", step, { icon: "step", brief: true, disabled: !this.ready || over })}
        ${select("Agent", builtInAgents(agents), name, (agent) => this.choose({ agent }))}
        ${speedSlider(SPEEDS, this.speed, (speed) => (this.speed = speed))}
      </div>`;
  }
}
