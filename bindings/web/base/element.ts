// What every element does: it reads its attributes, and is a card that shows its problems in place.

import { type CSSResultGroup, html, LitElement, type PropertyDeclarations } from "lit";
import { InputError } from "../../core/errors.js";
import { parseValue } from "../../core/values.js";
import { holdLayout } from "./gestures.js";
import { card, controls } from "./styles.js";
import type { CommonEvents } from "./types.js";

/** A default that is undefined stands for a number. */
type Default = string | number | boolean | undefined;

/** Declares attributes by their defaults, from which their types follow. */
export function attributes(defaults: Record<string, Default>): PropertyDeclarations {
  const declarations = Object.entries(defaults).map(([name, usual]) => [name, { usual }]);
  return Object.fromEntries(declarations);
}

/**
 * Frameworks set properties to whatever they are given, so a property is read as its attribute is.
 * What is no number stays as it was typed, so that the message can quote it.
 */
function read(value: unknown, usual: Default): unknown {
  if (typeof usual === "boolean") return value === "" || (!!value && value !== "false");
  if (value === undefined || value === null || value === false || value === "") return usual;
  return typeof value === "string" && typeof usual !== "string" ? parseValue(value) : value;
}

export const isAbort = (error: unknown): boolean =>
  error instanceof DOMException && error.name === "AbortError";

/** What a problem is about. It stays in view until the same thing is tried again, or replaced. */
type Topic = "attributes" | "src" | "input" | "playing";

export abstract class PlayoutElement<Events = object> extends LitElement {
  static override styles: CSSResultGroup = [card, controls];

  protected static override getPropertyDescriptor(
    name: PropertyKey,
    key: symbol,
    options: object,
  ): PropertyDescriptor {
    const { usual } = options as { usual: Default };
    const get = function (this: Record<symbol, unknown>): unknown {
      return this[key] ?? usual;
    };
    const set = function (this: Record<symbol, unknown> & LitElement, value: unknown): void {
      const before = get.call(this);
      this[key] = read(value, usual);
      // A framework passes an inline function anew at each render, which must not interrupt the game.
      if (typeof before !== "function" || typeof value !== "function") {
        this.requestUpdate(name, before);
      }
    };
    return { get, set, configurable: true, enumerable: true };
  }

  readonly #problems = new Map<Topic, string>();
  #announcement = "";

  /** The card's name for screen readers. */
  protected abstract readonly label: string;

  protected abstract content(): unknown;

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

  protected hasProblem(topic: Topic): boolean {
    return this.#problems.has(topic);
  }

  protected clearProblem(topic: Topic): void {
    this.#problems.delete(topic);
    this.requestUpdate();
  }

  /** Runs `action`, and shows what it throws or rejects with, unless it was stopped on purpose. */
  attempt(topic: Topic, action: () => unknown): void {
    const fail = (error: unknown): void => {
      if (isAbort(error)) return;
      const message = error instanceof Error ? error.message : String(error);
      this.#problems.set(topic, message);
      this.requestUpdate();
      // Later, since this may be the middle of an update, which a listener could begin again.
      queueMicrotask(() => (this as PlayoutElement).emit("playout-error", { message }));
      if (!(error instanceof InputError)) console.error(error);
    };
    this.clearProblem(topic);
    try {
      const result = action();
      if (result instanceof Promise) result.catch(fail);
    } catch (error) {
      fail(error);
    }
  }

  /** Problems come last, so that the board stays in place. The card takes the focus where a tapped button does not. */
  override render(): unknown {
    const problems = [...this.#problems.values()];
    return html`<div class="frame" @pointerdown=${{ handleEvent: holdLayout, capture: true }}>
      <div>
        <div class="card" part="card" role="group" tabindex="-1" aria-label=${this.label}>
          ${this.content()}
          ${problems.map((problem) => html`<p class="problem" role="alert">${problem}</p>`)}
          <p class="unseen" role="status">${this.#announcement}</p>
        </div>
      </div>
    </div>`;
  }
}

/** A page may load an element twice, as a script and in its bundle. The first one stays. */
export function define(tag: string, element: CustomElementConstructor): void {
  if (!customElements.get(tag)) customElements.define(tag, element);
}
