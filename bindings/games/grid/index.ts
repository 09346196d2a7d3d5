// playout/grid: shortest paths on the caller's grid.

import { InputError, quote, within } from "../../core/errors.js";
import { parseMap } from "./formats/map-file.js";
import { readTiled } from "./formats/tiled/terrain.js";
import { Terrain } from "./kernel/terrain.js";
import { checkCost, checkPoint, terrainFrom } from "./search/cells.js";
import { Field } from "./search/field.js";
import {
  checkNames,
  MOVEMENT_OPTIONS,
  movementOf,
  type Plan,
  planOf,
  sizeOf,
} from "./search/plan.js";
import { Router } from "./search/router.js";
import type { Cells, FieldOptions, FlowField, GridOptions, MovementOptions } from "./types.js";
import type { PathOptions, Point, Route, TiledOptions } from "./types.js";

export { BudgetError } from "./search/budget.js";
export { InputError };
export type { FieldOptions, FlowField, MovementOptions, TiledOptions } from "./types.js";
export type { GridOptions, Pathfinder, PathOptions, Point, Route } from "./types.js";

const DEFAULTS = {};

/** Cells that are free or blocked, and may have costs. It takes any number of searches. */
export class Grid {
  readonly #terrain: Terrain;
  readonly #router: Router;

  private constructor(terrain: unknown) {
    if (!(terrain instanceof Terrain)) {
      throw new InputError("make a grid with Grid.from(rows) or Grid.parse(text)");
    }
    this.#terrain = terrain;
    this.#router = new Router(terrain);
  }

  /** Reads a Moving AI map, or just rows of `.` and `#`. */
  static parse(text: string): Grid {
    return new Grid(parseMap(text));
  }

  /** Copies rows, or a flat list with its width. 0 or false is free; above 0 or true is blocked. */
  static from(cells: Cells<number | boolean>, options?: GridOptions): Grid {
    return new Grid(terrainFrom(cells, options ?? DEFAULTS));
  }

  /** Reads a map from the Tiled editor: what `loadTiled` gives, or the parsed JSON of a self-contained map. */
  static fromTiled(map: object, options?: TiledOptions): Grid {
    return new Grid(readTiled(map, options ?? DEFAULTS));
  }

  get width(): number {
    return this.#terrain.width;
  }

  get height(): number {
    return this.#terrain.height;
  }

  isBlocked(cell: Readonly<Point>): boolean {
    checkPoint(this.#terrain, "the cell", cell);
    return !this.#terrain.isFree(cell[0], cell[1]);
  }

  /** Takes constant time. */
  setBlocked(cell: Readonly<Point>, blocked: boolean = true): void {
    checkPoint(this.#terrain, "the cell", cell);
    if (![true, false, 1, 0].includes(blocked)) {
      throw new InputError(`blocked must be true or false, not ${quote(blocked)}`);
    }
    this.#terrain.setFree(cell[0], cell[1], !blocked);
  }

  getCost(cell: Readonly<Point>): number {
    checkPoint(this.#terrain, "the cell", cell);
    return this.#terrain.cost(cell[0], cell[1]);
  }

  /** Sets what it costs to enter the cell, in constant time. */
  setCost(cell: Readonly<Point>, cost: number): void {
    checkPoint(this.#terrain, "the cell", cell);
    this.#terrain.setCost(cell[0], cell[1], checkCost(cell[0], cell[1], cost));
  }

  /** A shortest path, or null if there is none, as when the start or the goal is blocked. */
  findPath(start: Readonly<Point>, goal: Readonly<Point>, options?: PathOptions): Route | null {
    return this.#find(start, goal, planOf(options ?? DEFAULTS, this.#terrain.hasCosts));
  }

  /** What `findPath` gives for each pair of a start and a goal. */
  findPaths(
    queries: readonly (readonly [start: Readonly<Point>, goal: Readonly<Point>])[],
    options?: PathOptions,
  ): (Route | null)[] {
    const plan = planOf(options ?? DEFAULTS, this.#terrain.hasCosts);
    if (!Array.isArray(queries)) {
      throw new InputError(`the queries must be a list of [start, goal], not ${quote(queries)}`);
    }
    return Array.from(queries, (query, i) =>
      within(`query ${i}`, () => this.#find(query?.[0], query?.[1], plan)),
    );
  }

  /**
   * Builds an index that speeds up queries with these options. The grid can still be edited. Returns false if
   * the grid is too large or complex to prepare, and queries then run as before.
   */
  prepare(options?: MovementOptions): boolean {
    checkNames((options ??= DEFAULTS), MOVEMENT_OPTIONS);
    return this.#router.forSize(sizeOf(options)).prepare(movementOf(options));
  }

  /** Computes the way from every cell to the nearest of the goals, for moving many units. */
  flowField(
    goals: Readonly<Point> | readonly Readonly<Point>[],
    options?: FieldOptions,
  ): FlowField {
    return new Field(this.#router, goals, options ?? DEFAULTS);
  }

  #find(start: unknown, goal: unknown, plan: Plan): Route | null {
    const terrain = this.#terrain;
    const from = checkPoint(terrain, "the start", start);
    return this.#router.find(from, checkPoint(terrain, "the goal", goal), plan);
  }
}
