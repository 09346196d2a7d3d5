// <playout-game>: people and agents play any rules.

import { html, nothing, type PropertyValues } from "lit";
import type { Choice } from "../../agents/agent.js";
import { asJson } from "../../core/data.js";
import { indexOfMove } from "../../rules/answers.js";
import {
  describeEnd,
  describeLast,
  HINTS,
  nameOfMove,
  seatNames,
  YOU,
} from "../../rules/display/wording.js";
import { button, timeline } from "../base/controls.js";
import { attributes, isAbort } from "../base/element.js";
import { type Changed, PlayableElement } from "../base/playable.js";
import { describeChanges, seatColors } from "./draw.js";
import { gameStyle } from "./game-style.js";
import { boardPanel, seatsPanel } from "./panels.js";
import { Picking } from "./picking.js";
import { sceneStyle } from "./scene-style.js";
import { newBackground, Session } from "./session.js";
import { movesOf, optionsOf, PERSON, playersOf, rulesOf, thinkerOf } from "./sources.js";
import type { GameSetup } from "./tasks.js";
import type { Events, Hint, Members, Position } from "./types.js";

let gamesOpened = 0;

export class GameElement extends PlayableElement<Events> implements Members {
  static override styles = [PlayableElement.styles, sceneStyle, gameStyle];
  static override properties = attributes({
    src: "",
    rules: "",
    view: "",
    options: "",
    agent: "",
    players: "",
    hints: HINTS,
    files: undefined,
    replay: "",
    seed: undefined,
    episode: 0,
    speed: 3,
  });

  declare src: string;
  declare rules: Members["rules"];
  declare view: string;
  declare options: Members["options"];
  declare agent: string;
  declare players: string;
  declare hints: string;
  declare files: Members["files"];
  declare replay: Members["replay"];
  declare seed: number | undefined;
  declare episode: number;

  readonly #ownSeed = Math.floor(Math.random() * 1e9);
  readonly #background = newBackground(this);
  #rules: Promise<GameSetup["rules"]> | undefined;
  #session: Session | undefined;
  /** The attributes that may be objects, as text. A framework passes equal ones anew at each render. */
  #data = { files: "", game: "" };
  /** Settles when the latest attributes have been applied. */
  #settingUp: Promise<unknown> | undefined;
  /** Goes up whenever work that is under way is no longer wanted. */
  #request = 0;
  #isBusy = false;
  #picking = new Picking([]);
  #hint: Choice<number> | "thinking" | undefined;
  /** Where people share the screen in a game with secrets, the one who has asked to see it. */
  #admitted: number | undefined;

  protected get label(): string {
    return this.#session?.about.title ?? "Game";
  }

  get position(): Position | undefined {
    if (!this.#session) return undefined;
    const { seat, view, legal, turn, scores } = this.#session.frame;
    return { seat, view, legal, turn, scores };
  }

  get moves(): unknown[] {
    return this.#session?.frame.made.map(({ move }) => move) ?? [];
  }

  async move(move: unknown): Promise<boolean> {
    const session = await this.#settled();
    const index = session?.isPersonsTurn ? indexOfMove(session.frame.legal, move) : -1;
    return index >= 0 && this.#step(() => session!.choose(index));
  }

  async undo(): Promise<void> {
    const session = await this.#settled();
    if (!session || session.undoPoint < 0) return;
    await this.#step(() => session.show(session.choices.slice(0, session.undoPoint)));
  }

  async hint(): Promise<Hint | undefined> {
    const session = await this.#settled();
    if (!session?.isPersonsTurn || this.#isBusy) return undefined;
    const { legal } = session.frame;
    this.#hint = "thinking";
    this.requestUpdate();
    try {
      this.#hint = await this.#think(session, this.hints);
    } finally {
      if (this.#hint === "thinking") this.#hint = undefined;
      this.requestUpdate();
    }
    if (!this.#hint) return undefined;
    const { move, values } = this.#hint;
    this.announce(`Hint: ${nameOfMove(legal[move])}.`);
    return {
      move: legal[move],
      values: values.map((each) => ({ ...each, move: legal[each.move] })),
    };
  }

  restart(): void {
    this.flush();
    const session = this.#session;
    if (!session) return;
    const restarting = this.#step(() => session.show(session.about.choices, 0));
    this.#settingUp = restarting.catch(() => {});
    this.attempt("playing", () => restarting);
  }

  override pause(): void {
    super.pause();
    if (!this.#isBusy && this.#session) this.#interrupt();
  }

  override focus(options?: FocusOptions): void {
    this.flush();
    this.#focusScene(options);
  }

  #focusScene(options?: FocusOptions): void {
    const places = [".scene :is([tabindex='0']:not(pre), button)", ".scene", ".card"];
    const found = places.map((place) => this.renderRoot.querySelector<HTMLElement>(place));
    found.find(Boolean)?.focus(options);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // Leaving the page stopped the worker, perhaps while it was loading.
    if (this.hasUpdated && !this.#session) this.requestUpdate("episode", undefined);
  }

  async #settled(): Promise<Session | undefined> {
    this.flush();
    await this.#settingUp;
    return this.ready ? this.#session : undefined;
  }

  protected setUp(changed: Changed): void {
    const before = this.#data;
    this.#data = { files: asJson(this.files), game: asJson([this.options, this.replay]) };
    const hasNewCode = changed("src", "rules", "view") || this.#data.files !== before.files;
    const isNew = hasNewCode || changed("seed", "episode") || this.#data.game !== before.game;
    if (!isNew && !changed("agent", "players", "readonly")) return;
    this.#interrupt();
    if (hasNewCode) this.#rules = this.src || this.rules ? rulesOf(this) : undefined;
    if (isNew) this.#session = undefined;
    const settingUp = this.#rules && this.#seat(this.#rules);
    this.#settingUp = settingUp?.catch(() => {});
    this.attempt("src", () => settingUp);
  }

  /** Opens the game, unless it is open, and gives each seat its player. */
  async #seat(loading: Promise<GameSetup["rules"]>): Promise<void> {
    const request = this.#request;
    const rules = await loading;
    if (request !== this.#request) return;
    const { seed = this.#ownSeed, episode } = this;
    const game = { id: ++gamesOpened, rules, options: optionsOf(this), seed, episode };
    const session = this.#session ?? (await Session.open(this.#background, game, movesOf(this)));
    if (request !== this.#request) return;
    session.players = playersOf(this, session.about);
    // A person takes over at the end of the given moves. Otherwise they are shown from the start.
    const at = this.#session || session.people.length === 0 ? session.at : undefined;
    if (!(await this.#step(() => session.show(session.choices, at), session))) return;
    if (this.autoplay && session.frame.turn !== null) this.run(true);
  }

  #interrupt(): void {
    this.#request++;
    this.#isBusy = false;
    this.#background.stop();
  }

  /** Shows another position, and tells the page. Gives false if something else came first. */
  async #step(work: () => Promise<void>, session = this.#session!): Promise<boolean> {
    this.#interrupt();
    const [request, earlier] = [this.#request, this.#session?.frame];
    this.#isBusy = true;
    try {
      await work();
    } catch (error) {
      if (isAbort(error)) return false;
      throw error;
    } finally {
      if (request === this.#request) this.#isBusy = false;
    }
    if (request !== this.#request) return false;
    const { frame, people, choices, at } = (this.#session = session);
    this.#picking = new Picking(frame.scene.paths);
    this.#hint = undefined;
    if (people.length > 0)
      this.run(frame.turn !== null && !session.isPersonsTurn && at === choices.length);
    const [last, next] = this.#status(session);
    const context = { before: session.before?.scene, names: seatNames(session.players) };
    this.announce(`${last} ${describeChanges(frame.scene, context)} ${next}`);
    this.emit("playout-position", this.position!);
    if (!earlier || at !== earlier.made.length + 1) return true;
    this.emit("playout-move", frame.made.at(-1)!);
    if (frame.scores) this.emit("playout-end", { scores: frame.scores, moves: this.moves });
    return true;
  }

  /** Undefined if the game moved on while the agent thought. */
  async #think(session: Session, spec: string): Promise<Choice<number> | undefined> {
    const request = ++this.#request;
    try {
      const thinker = await thinkerOf(spec, this);
      const choice = request === this.#request ? await session.think(thinker) : undefined;
      return request === this.#request ? choice : undefined;
    } catch (error) {
      if (isAbort(error)) return undefined;
      throw error;
    }
  }

  protected get loaded(): boolean {
    return this.#session !== undefined && !this.hasProblem("src");
  }

  protected get ended(): boolean {
    const session = this.#session;
    if (!session) return false;
    const isReplayed = this.readonly && this.replay && session.at === session.choices.length;
    return Boolean(session.frame.scores || isReplayed);
  }

  protected get stepsPerSecond(): number {
    return this.speed;
  }

  protected async advance(): Promise<boolean> {
    const session = this.#session!;
    if (this.#isBusy) return true;
    if (session.at < session.choices.length) {
      await this.#step(() => session.show(session.choices, session.at + 1));
    } else if (!this.ended && !session.isPersonsTurn) {
      const choice = await this.#think(session, session.players[session.frame.turn!]!);
      if (!choice || !(await this.#step(() => session.choose(choice.move)))) return true;
    }
    return !this.ended && !session.isPersonsTurn;
  }

  #status({ frame, players }: Session): [last: string, next: string] {
    const names = seatNames(players);
    const name = names[frame.turn!];
    const thinks = players[frame.turn!] && this.playing && !this.replay;
    const next = name === YOU ? "Your move." : thinks ? `${name} is thinking…` : `${name} to move.`;
    return [describeLast(frame, names), frame.scores ? describeEnd(frame.scores, names) : next];
  }

  #byHand(action: () => unknown): void {
    this.attempt("playing", async () => {
      await action();
      this.choose();
    });
  }

  /** A move's button goes away once it is pressed. The scene then holds the focus for the next one. */
  override update(changes: PropertyValues): void {
    const root = this.renderRoot as ShadowRoot;
    const focused = root.activeElement;
    const hadFocus = focused?.closest(".scene");
    super.update(changes);
    if (hadFocus && (!focused!.isConnected || focused === hadFocus))
      this.#focusScene({ preventScroll: true });
  }

  #board(session: Session): unknown {
    const { frame, people, about, players } = session;
    const isTurn = session.isPersonsTurn && !this.readonly && this.ready;
    if (isTurn && about.hidden && people.length > 1 && this.#admitted !== frame.turn) {
      const admit = (): void =>
        this.#byHand(() => ((this.#admitted = frame.turn!), this.requestUpdate()));
      const label = `Show ${seatNames(players)[frame.turn!]}'s view`;
      return html`<div class="curtain">${button(label, admit, { primary: true })}</div>`;
    }
    const play = (index: number): void => {
      if (!this.#isBusy) this.#byHand(() => this.#step(() => session.choose(index)));
    };
    const click = (id: number): void => {
      this.#picking = this.#picking.click(id);
      if (this.#picking.move === undefined) this.requestUpdate();
      else play(this.#picking.move);
    };
    const hint = typeof this.#hint === "object" ? this.#hint : undefined;
    const picking = isTurn ? this.#picking : undefined;
    return boardPanel(session, this.readonly ? undefined : { picking, hint, play, click });
  }

  #tools(session: Session): unknown {
    if (this.readonly) return nothing;
    const hint = (): void => this.attempt("playing", () => this.hint());
    const undo = (): void => this.#byHand(() => this.undo());
    const next = (): void => this.choose({ episode: Number(this.episode) + 1, replay: "" });
    const hasPeople = session.people.length > 0;
    const hasHints = hasPeople && session.about.canSearch && this.hints !== "none";
    const isThinking = this.#hint === "thinking";
    return html`${hasHints ? button(isThinking ? "Thinking…" : "Hint", hint, { icon: "hint", disabled: !session.isPersonsTurn || isThinking }) : nothing}
    ${hasPeople ? button("Undo", undo, { icon: "undo", brief: true, disabled: session.undoPoint < 0 }) : nothing}
    ${button("New game", next, { icon: "restart", brief: true, primary: this.ended })}`;
  }

  /** For a game that is watched, or looked back on. */
  #transport(session: Session): unknown {
    const { people, choices, at } = session;
    const isStalled = !this.playing && !session.isPersonsTurn;
    if (people.length > 0 && !isStalled && at === choices.length) return nothing;
    const seek = (to: number): void => {
      this.run(false);
      this.attempt("playing", () => this.#step(() => session.show(choices, to)));
    };
    const step = (): void => (this.pause(), this.attempt("playing", () => this.advance()));
    return html`<div class="bar transport" part="controls">
      ${people.length > 0 && this.ended ? nothing : this.playButton()}
      ${button("Previous move", () => seek(at - 1), { icon: "back", brief: true, disabled: at === 0 })}
      ${button("Next move", step, { icon: "step", brief: true, disabled: this.ended })}
      ${timeline(at, choices.length, seek)}
      <span class="note">Move ${session.frame.length}</span>
    </div>`;
  }

  protected content(): unknown {
    const session = this.#session;
    if (!session) {
      const note = this.#rules ? "Loading…" : "Give this element a game, with src or rules.";
      return this.hasProblem("src") ? nothing : html`<p class="note">${note}</p>`;
    }
    const seat = (at: number, player: string): void =>
      this.choose({
        players: session.players.map((each, i) => (i === at ? player : (each ?? PERSON))).join(" "),
      });
    const [last, next] = this.#status(session);
    return html`<div class="game" .style=${seatColors(session.frame.scene)}>
      <div class="bar" part="header"><b class="title">${this.label}</b>${this.#tools(session)}</div>
      ${seatsPanel(session, this.readonly ? undefined : seat)}
      <div class="scene" part="board" tabindex="-1">${this.#board(session)}</div>
      <p class="status" aria-hidden="true"><span>${last}</span> <b>${next}</b></p>
      ${this.#transport(session)}
    </div>`;
  }
}
