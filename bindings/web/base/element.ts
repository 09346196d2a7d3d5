// What every element does: it is a card with a name, that shows its problems in place.

import { type CSSResultGroup, html, LitElement, nothing, type PropertyDeclaration } from "lit";
import { InputError } from "../../game/errors.js";
import { parseValue } from "../../game/settings.js";
import { card, controls } from "./styles.js";
import type { CommonEvents } from "./types.js";

/** Kinds of attribute. Taking one away brings back the value that the constructor set. */
export const TEXT: PropertyDeclaration = { useDefault: true };
export const FLAG: PropertyDeclaration = { type: Boolean };
/** What is no number stays as it was typed, so that the message can quote it. */
export const NUMBER: PropertyDeclaration = {
  useDefault: true,
  converter: (text) => (text === null ? undefined : parseValue(text)),
};

export const isAbort = (error: unknown): boolean =>
  error instanceof DOMException && error.name === "AbortError";

export abstract class PlayoutElement<Events = object> extends LitElement {
  static override styles: CSSResultGroup = [card, controls];

  #problem = "";
  #announcement = "";
  #presence = new AbortController();

  /** The card's name for screen readers. */
  protected abstract readonly label: string;

  protected abstract content(): unknown;

  /** Aborts when the element leaves the page. */
  protected get signal(): AbortSignal {
    return this.#presence.signal;
  }

  override connectedCallback(): void {
    if (this.signal.aborted) this.#presence = new AbortController();
    super.connectedCallback();
  }

  override disconnectedCallback(): void {
    this.#presence.abort();
    super.disconnectedCallback();
  }

  /** Applies the properties that were just set, so that a method called next sees their effect. */
  protected flush(): void {
    this.performUpdate();
  }

  protected emit<Name extends keyof (Events & CommonEvents) & string>(
    name: Name,
    detail: (Events & CommonEvents)[Name],
  ): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }

  /** Tells screen readers what the eye sees happen. */
  protected announce(text: string): void {
    this.#announcement = text;
    this.requestUpdate();
  }

  /** Shows an error in place. Work that was stopped on purpose is no error. */
  fail(error: unknown): void {
    if (isAbort(error)) return;
    const message = error instanceof Error ? error.message : String(error);
    this.#problem = message;
    this.requestUpdate();
    // Later, since this may be the middle of an update, which a listener could begin again.
    queueMicrotask(() => (this as PlayoutElement).emit("playout-error", { message }));
    if (!(error instanceof InputError)) console.error(error);
  }

  protected clearProblem(): void {
    this.#problem = "";
    this.requestUpdate();
  }

  /** Runs `action` with the last problem cleared, and shows any that it throws or rejects with. */
  protected attempt(action: () => unknown): void {
    this.clearProblem();
    try {
      const result = action();
      if (result instanceof Promise) result.catch((error) => this.fail(error));
    } catch (error) {
      this.fail(error);
    }
  }

  override render(): unknown {
    return html`<div class="card" part="card" role="group" aria-label=${this.label}>
      ${this.#problem ? html`<p class="problem" role="alert">${this.#problem}</p>` : nothing}
      ${this.content()}
      <p class="unseen" role="status">${this.#announcement}</p>
    </div>`;
  }
}

/** A page may load an element twice, as a script and in its bundle. The first one stays. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (!customElements.get(tag)) customElements.define(tag, element);
}
