// What the games' elements share: setting up from attributes, and playing at a steady pace.

import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { InputError, quote } from "../../core/errors.js";
import { button } from "./controls.js";
import { attributes, PlayoutElement } from "./element.js";
import { isInView, keepTouch, takesPress } from "./gestures.js";
import type { Playable } from "./types.js";

/** Of a frame's 16 ms. Steps that do not fit are dropped from the pace, so the page stays alive. */
const BUDGET_MILLISECONDS = 8;
const LONGEST_FRAME_SECONDS = 0.1;

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

/** Whether any of these attributes has changed since the element was last set up. */
export type Changed = (...names: string[]) => boolean;

export interface Board {
  part: string;
  /** For screen readers: what it is, how to play on it, and what is on it. */
  label: string;
  keys: string;
  description?: string;
  style?: string;
  press(event: PointerEvent): void;
  key?(event: KeyboardEvent): void;
  blur?(): void;
}

export abstract class PlayableElement<Events> extends PlayoutElement<Events> implements Playable {
  static override properties = attributes({ autoplay: false, readonly: false });

  declare autoplay: boolean;
  declare readonly: boolean;
  declare speed: number;

  /** It outlasts a bad attribute, a wait for a file and a time off the page. */
  #wanted = false;
  /** Stands for the loop that is running. */
  #loop: object | undefined;
  /** Changed, and yet to be applied without a complaint. At first that is all of them. */
  #pending: Set<PropertyKey> | undefined;

  /** Applies the attributes, and throws if one is bad. */
  protected abstract setUp(changed: Changed): void;
  /** Whether there is something to play, and whether it has been played to its end. */
  protected abstract readonly loaded: boolean;
  protected abstract readonly ended: boolean;
  protected abstract readonly stepsPerSecond: number;
  /** Takes a step, and returns whether there is more to do. */
  protected abstract advance(): boolean | Promise<boolean>;
  abstract restart(): void;

  get playing(): boolean {
    return this.#wanted && !this.hasProblem("attributes");
  }

  protected get ready(): boolean {
    return this.loaded && !this.hasProblem("attributes");
  }

  play(): void {
    this.flush();
    if (this.ended) this.restart();
    this.run(true);
  }

  pause(): void {
    this.flush();
    this.run(false);
  }

  protected run(wanted: boolean): void {
    this.#wanted = wanted;
    if (wanted) this.clearProblem("playing");
    else this.#loop = undefined;
    this.requestUpdate();
  }

  /** Applies a choice of the visitor's, and tells the page as a form's control does. */
  protected choose(values: object = {}): void {
    Object.assign(this, values);
    this.flush();
    this.dispatchEvent(new Event("change", { bubbles: true }));
  }

  override focus(options?: FocusOptions): void {
    this.flush();
    this.renderRoot.querySelector<HTMLElement>(".board")?.focus(options);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override willUpdate(changes: PropertyValues): void {
    if (this.hasUpdated && changes.size === 0) return;
    const changed: Changed = (...names) =>
      names.some((name) => changes.has(name) || (this.#pending?.has(name) ?? true));
    if (changes.has("autoplay") && (this.hasUpdated || this.autoplay)) this.run(this.autoplay);
    this.clearProblem("playing");
    this.attempt("attributes", () => {
      for (const name of changes.keys()) this.#pending?.add(name);
      this.setUp(changed);
      this.#pending = new Set();
      const { speed } = this;
      if (typeof speed === "number" && speed > 0 && speed <= 1e6) return;
      throw new InputError(`speed must be a number above 0, up to 1,000,000, not ${quote(speed)}`);
    });
  }

  get #going(): boolean {
    return this.#wanted && this.ready && this.isConnected;
  }

  override updated(): void {
    if (this.#going && !this.#loop) this.attempt("playing", () => this.#keepPace());
  }

  async #keepPace(): Promise<void> {
    const loop = (this.#loop = {});
    const current = (): boolean => loop === this.#loop && this.#going;
    try {
      let owed = 0;
      for (let before = await nextFrame(); current();) {
        const now = await nextFrame();
        const seconds = Math.min((now - before) / 1000, LONGEST_FRAME_SECONDS);
        before = now;
        owed = (owed % 1) + seconds * this.stepsPerSecond;
        if (owed < 1) continue;
        const deadline = performance.now() + BUDGET_MILLISECONDS;
        for (; owed >= 1 && current() && performance.now() < deadline; owed--) {
          if (!(await this.advance()) && current()) this.run(false);
        }
        this.requestUpdate();
      }
    } catch (error) {
      if (current()) this.run(false);
      throw error;
    } finally {
      if (loop === this.#loop) this.#loop = undefined;
    }
  }

  /** Whether a key that is pressed now is meant for this part of the element, and not the page. */
  protected hears(target: Element | null): boolean {
    return !this.readonly && target !== null && isInView(target);
  }

  /** What a visitor plays on, by pointer and by keys. */
  protected drawBoard(board: Board, content: unknown): TemplateResult {
    const { readonly } = this;
    return html`<div
      class="board"
      part=${board.part}
      role=${readonly ? "img" : "application"}
      tabindex=${readonly ? nothing : 0}
      aria-label=${readonly ? board.label : `${board.label} ${board.keys}`}
      aria-description=${board.description ?? nothing}
      .style=${board.style ?? ""}
      @pointerdown=${(event: PointerEvent) => readonly || (takesPress(event) && board.press(event))}
      @touchstart=${keepTouch}
      @keydown=${(event: KeyboardEvent) => this.hears(event.target as Element) && board.key?.(event)}
      @blur=${() => board.blur?.()}
    >
      ${content}
    </div>`;
  }

  protected playButton(): TemplateResult {
    const look = { brief: true, primary: true, disabled: !this.ready && !this.playing };
    return this.playing
      ? button("Pause", () => this.pause(), { ...look, icon: "pause" })
      : button("Play", () => this.play(), { ...look, icon: "play" });
  }
}
