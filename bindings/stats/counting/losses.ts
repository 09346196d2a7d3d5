import type { Reason } from "../types.js";

const KEPT_REASONS = 20;
const OTHER = "other reasons";

/** Counts an agent's lost episodes. Reasons that differ only in their numbers are one reason. */
export class Losses {
  count = 0;
  readonly #reasons = new Map<string, Reason>();

  add(reason: string): void {
    this.count++;
    const kind = reason.replaceAll(/-?\d[\d,.]*/g, "0");
    const fits = this.#reasons.has(kind) || this.#reasons.size < KEPT_REASONS;
    const entry = this.#reasons.get(fits ? kind : OTHER);
    if (entry) entry.count++;
    else this.#reasons.set(fits ? kind : OTHER, { reason: fits ? reason : OTHER, count: 1 });
  }

  /** The commonest first. */
  reasons(): Reason[] {
    return structuredClone([...this.#reasons.values()]).toSorted((a, b) => b.count - a.count);
  }
}
