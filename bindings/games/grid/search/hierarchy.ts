// What `prepare` makes: a contraction hierarchy on a copy of the walls, with no costs.
//
// The grid may change afterwards. New walls and higher costs make no path cheaper, so a path of the
// hierarchy that meets none of them is still a shortest one. After other changes it cannot be used.

import { type Engine, engineOnlyFor, NO_BUDGET, type Place, placeOf } from "../kernel/engine.js";
import type { SearchSettings } from "../kernel/engine.js";
import { Algorithm, type Movement } from "../kernel/shared.js";
import { Terrain } from "../kernel/terrain.js";
import { isClear } from "./sight.js";

// The limits of preparing, for a grid of up to 512 × 512. They grow with a larger one's cells.
const CELLS = 2 ** 18;
/** Edges looked at. */
const MOST_WORK = 1.25e9;
const MOST_BYTES = 61e6;
/** For any grid. */
const MOST_BYTES_EVER = 1e9;

export class Hierarchy {
  readonly engine: Engine;
  /** The cost of building it. */
  seconds = 0;
  readonly #terrain: Terrain;
  readonly #copy: Terrain;
  readonly #settings: SearchSettings;
  /** The cells that have become free since, and those that have become walls. */
  readonly #opened = new Set<Place>();
  readonly #closed = new Set<Place>();

  private constructor(terrain: Terrain, movement: Movement) {
    this.#terrain = terrain;
    this.#copy = Terrain.from(terrain.width, terrain.height, (x, y) => terrain.isFree(x, y));
    this.#settings = { algorithm: Algorithm.Hierarchy, movement, budget: NO_BUDGET };
    this.engine = engineOnlyFor(this.#copy);
  }

  /** Undefined if making it would pass the limits. */
  static of(terrain: Terrain, movement: Movement): Hierarchy | undefined {
    const began = performance.now();
    const made = new Hierarchy(terrain, movement);
    const scale = Math.max(1, (terrain.width * terrain.height) / CELLS);
    const bytes = Math.min(scale * MOST_BYTES, MOST_BYTES_EVER);
    if (!made.engine.prepare(made.#copy, movement, scale * MOST_WORK, bytes)) return undefined;
    made.seconds = (performance.now() - began) / 1000;
    terrain.listeners.push(made.#note);
    return made;
  }

  readonly #note = (x: number, y: number): void => {
    const wasFree = this.#copy.isFree(x, y);
    const changes = wasFree ? this.#closed : this.#opened;
    if (wasFree === this.#terrain.isFree(x, y)) changes.delete(placeOf(x, y));
    else changes.add(placeOf(x, y));
  };

  stopListening(): void {
    const { listeners } = this.#terrain;
    listeners.splice(listeners.indexOf(this.#note), 1);
  }

  /** Whether the walls are those that it was made for. */
  get isCurrent(): boolean {
    return this.#opened.size + this.#closed.size === 0;
  }

  /** Searches, and returns the engine that holds the path. Undefined if edits have made that path invalid. */
  search(start: Place, goal: Place, budget: number, moreStarts?: Place[]): Engine | undefined {
    const terrain = this.#terrain;
    if (this.#opened.size > 0 || terrain.leastCost < 1) return undefined;
    const engine = this.engine.search(this.#copy, start, goal, this.#settings, moreStarts);
    if (engine.expanded > budget) return undefined;
    if (!engine.found || (this.#closed.size === 0 && !terrain.hasCosts)) return engine;
    const turns = engine.turns();
    if (moreStarts) turns.reverse();
    const { movement } = this.#settings;
    const holds = turns.slice(1).every((to, i) => isClear(terrain, turns[i], to, movement, 1));
    return holds ? engine : undefined;
  }
}
