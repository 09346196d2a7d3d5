// Turns clicks on a picture into a move. A move may take several clicks, as in chess.

import type { Path } from "../../rules/display/scene.js";

export class Picking {
  /** The paths that begin with the clicks so far. */
  readonly #open: Path[];

  constructor(
    private readonly paths: Path[],
    readonly picked: number[] = [],
  ) {
    this.#open = paths.filter(({ ids }) => picked.every((id, i) => ids[i] === id));
  }

  /** For each item that can be clicked next, the moves that it leads to. */
  get next(): Map<number, number[]> {
    const next = new Map<number, number[]>();
    for (const { move, ids } of this.#open) {
      const id = ids[this.picked.length];
      if (id !== undefined) next.set(id, [...(next.get(id) ?? []), move]);
    }
    return next;
  }

  /** The moves that the clicks so far complete. There can be several, as in a promotion. */
  get completed(): number[] {
    const whole = this.#open.filter(({ ids }) => ids.length === this.picked.length);
    return [...new Set(whole.map(({ move }) => move))];
  }

  /** The move, once only one is possible and it is complete. */
  get move(): number | undefined {
    const [first, ...others] = this.completed;
    return others.length === 0 && this.next.size === 0 ? first : undefined;
  }

  /** A click that does not continue the move begins another, or clears the choice. */
  click(id: number): Picking {
    if (this.next.has(id)) return new Picking(this.paths, [...this.picked, id]);
    const fresh = new Picking(this.paths);
    return this.picked[0] !== id && fresh.next.has(id) ? fresh.click(id) : fresh;
  }
}
