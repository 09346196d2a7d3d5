// The ground and the water of a Moving AI map. Each can be crossed, but not entered from the other.

import { Terrain } from "../kernel/terrain.js";
import type { Point } from "../types.js";
import { type MapCells, WATER } from "./map-file.js";

export class Surfaces {
  readonly ground: Terrain;
  /** Undefined if the map has none. */
  readonly #water: Terrain | undefined;

  constructor({ width, height, kinds }: MapCells) {
    this.ground = new Terrain(width, height, kinds);
    if (!kinds.includes(WATER)) return;
    this.#water = new Terrain(
      width,
      height,
      kinds.map((kind) => Number(kind !== WATER)),
    );
  }

  /** Each new cell is the old one at its top left. */
  static scaled(cells: MapCells, width: number, height: number): Surfaces {
    const kinds = new Uint8Array(width * height).map((_, i) => {
      const x = Math.floor(((i % width) * cells.width) / width);
      const y = Math.floor((Math.floor(i / width) * cells.height) / height);
      return cells.kinds[y * cells.width + x];
    });
    return new Surfaces({ width, height, kinds });
  }

  /** The terrain, ground or water, for a path from this cell. */
  from([x, y]: Point): Terrain {
    return this.#water?.contains(x, y) && this.#water.isFree(x, y) ? this.#water : this.ground;
  }

  /** The terrain for a path between two cells, or why there can be no path. */
  joining(start: Point, goal: Point): Terrain | string {
    const fault = this.#faultOf("start", start) ?? this.#faultOf("goal", goal);
    if (fault) return fault;
    if (this.from(start) === this.from(goal)) return this.from(start);
    return `only one of ${start} and ${goal} is water`;
  }

  #faultOf(name: string, cell: Point): string | undefined {
    if (!this.ground.contains(...cell)) return `the ${name} ${cell} is off the grid`;
    return this.from(cell).isFree(...cell) ? undefined : `the ${name} ${cell} is a wall`;
  }
}
