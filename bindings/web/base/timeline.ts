// An element that shows a finished search step by step, on a map that the visitor can edit.

import type { TemplateResult } from "lit";
import { button, timeline } from "./controls.js";
import { PlayableElement } from "./playable.js";

const MOST_UNDOS = 100;

export abstract class TimelineElement<Events> extends PlayableElement<Events> {
  /** Infinity shows the outcome, however many steps there turn out to be. */
  #shown = Infinity;
  /** For each edit, what takes back each of its parts. */
  #edits: (() => void)[][] = [];

  protected abstract readonly steps: number;
  /** Tells screen readers what is on show. */
  protected abstract describe(): void;
  /** Tells the page that the last step has been shown. */
  protected finish(): void {}
  /** Searches again after an edit or an undo, and tells the page. */
  protected edited(): void {}

  constructor() {
    super();
    this.addEventListener("keydown", (event) => {
      const undoes = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
      if (!undoes || this.renderRoot.querySelector("input:focus")) return;
      event.preventDefault();
      this.#undo();
    });
  }

  protected get shown(): number {
    return Math.min(this.#shown, this.steps);
  }

  protected get ended(): boolean {
    return this.#shown > 0 && this.#shown >= this.steps;
  }

  restart(): void {
    this.flush();
    this.#show(0);
  }

  step(): void {
    this.pause();
    if (!this.ready) return;
    if (this.ended) this.#shown = 0;
    if (this.advance()) this.describe();
    this.requestUpdate();
  }

  protected override run(wanted: boolean): void {
    if (wanted && this.ended) this.#shown = 0;
    super.run(wanted);
  }

  /** For another map or search: it plays from the start, or shows its outcome. */
  protected renew(): void {
    if (this.autoplay) this.run(true);
    this.#show(this.playing || this.autoplay ? 0 : Infinity);
  }

  protected advance(): boolean {
    if (++this.#shown < this.steps) return true;
    this.describe();
    this.finish();
    return false;
  }

  #show(step: number): void {
    this.#shown = step;
    this.requestUpdate();
  }

  /** Begins what one undo takes back, such as a stroke. */
  protected beginEdit(): void {
    if (this.#edits.at(-1)?.length !== 0) this.#edits = [...this.#edits, []].slice(-MOST_UNDOS);
  }

  protected onUndo(action: () => void): void {
    this.#edits.at(-1)?.unshift(action);
  }

  protected forgetEdits(): void {
    this.#edits = [];
  }

  /** The visitor sees the outcome of an edit at once. */
  protected commit(values?: object): void {
    this.clearProblem("input");
    this.choose(values);
    this.pause();
    this.#show(Infinity);
    this.edited();
  }

  #undo(): void {
    const edits = this.#edits.filter((edit) => edit.length > 0);
    if (edits.length === 0 || this.readonly) return;
    for (const action of edits.pop()!) action();
    this.commit();
    this.#edits = edits;
  }

  protected undoButton(): TemplateResult {
    const disabled = !this.#edits.some((edit) => edit.length > 0);
    return button("Undo", () => this.#undo(), { icon: "undo", brief: true, disabled });
  }

  protected stepButtons(): unknown {
    const look = { icon: "step", brief: true, disabled: !this.ready } as const;
    return [this.playButton(), button("One step", () => this.step(), look)];
  }

  protected timeline(): TemplateResult {
    return timeline(this.shown, this.steps, (step) => (this.pause(), this.#show(step)));
  }
}
