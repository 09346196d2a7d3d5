// The connected regions of a grid, so that an unreachable goal needs no search.

import { type Place, placeOf, xOf, yOf } from "../kernel/engine.js";
import type { Terrain } from "../kernel/terrain.js";

/** How far around a blocked goal to look for free cells, before finding the regions is quicker. */
const RADIUS = 16;

/** Keeps the offered cells that are nearest to a goal in a straight line. */
class Nearest {
  places: Place[] = [];
  /** Their distance, squared. */
  least: number;

  constructor(most: number) {
    this.least = most ** 2;
  }

  consider(goal: Place, dx: number, dy: number): void {
    const distance = dx * dx + dy * dy;
    if (distance < this.least) [this.places, this.least] = [[], distance];
    if (distance === this.least) this.places.push(placeOf(xOf(goal) + dx, yOf(goal) + dy));
  }
}

/** The free cells that are nearest to the goal, if they are within RADIUS. */
export function nearestFreeCells(terrain: Terrain, goal: Place): Place[] {
  const nearest = new Nearest(RADIUS);
  for (let ring = 0; ring ** 2 <= nearest.least; ring++) {
    for (let dy = -ring; dy <= ring; dy++) {
      for (let dx = -ring; dx <= ring; dx += Math.abs(dy) === ring ? 1 : 2 * ring) {
        const [x, y] = [xOf(goal) + dx, yOf(goal) + dy];
        if (terrain.contains(x, y) && terrain.isFree(x, y)) nearest.consider(goal, dx, dy);
      }
    }
  }
  return nearest.places;
}

/** The positions in the eastward bit plane where a run of free cells begins or ends. */
function runsOf({ planes, east, size }: Terrain): Int32Array {
  const words = new Int32Array(planes.buffer, 0, ((east + size) >> 5) + 1);
  let ends = new Int32Array(64);
  let count = 0;
  for (let i = 1; i < words.length; i++) {
    if (count + 32 > ends.length) {
      const full = ends;
      (ends = new Int32Array(2 * full.length)).set(full);
    }
    for (let bits = words[i] ^ ((words[i] << 1) | (words[i - 1] >>> 31)); bits; bits &= bits - 1) {
      const bit = 32 * i + 31 - Math.clz32(bits & -bits) - east;
      if (bit < size) ends[count++] = bit;
    }
  }
  return ends.subarray(0, count);
}

/** The connected regions of a terrain as it is now, made of the runs of free cells in its rows. */
export class Regions {
  readonly #terrain: Terrain;
  readonly #wallEdits: number;
  /** For each run its first cell, and the one after its last, as `y * rowStride + x`. */
  readonly #ends: Int32Array;
  /** For each run, the first run of its region. */
  readonly #regions: Int32Array;
  #last: { region: number; goal: Place; places: Place[] } | undefined;

  /** Diagonal steps connect more cells than straight ones only if they may squeeze between two walls. */
  constructor(terrain: Terrain, squeezes: boolean) {
    this.#terrain = terrain;
    this.#wallEdits = terrain.wallEdits;
    const ends = (this.#ends = runsOf(terrain));
    const parents = (this.#regions = new Int32Array(ends.length / 2));
    const rootOf = (run: number): number => {
      while (parents[run] !== run) run = parents[run] = parents[parents[run]];
      return run;
    };
    for (let run = 0, first = 0; run < parents.length; run++) {
      parents[run] = run;
      const from = ends[2 * run] - terrain.rowStride - +squeezes;
      const to = ends[2 * run + 1] - terrain.rowStride + +squeezes;
      while (ends[2 * first + 1] <= from) first++;
      for (let above = first; ends[2 * above] < to; above++) {
        const [a, b] = [rootOf(run), rootOf(above)];
        parents[Math.max(a, b)] = Math.min(a, b);
      }
    }
    for (let run = 0; run < parents.length; run++) parents[run] = parents[parents[run]];
  }

  get isCurrent(): boolean {
    return this.#wallEdits === this.#terrain.wallEdits;
  }

  /** The last run that begins at or before a cell; −1 if none does. */
  #runAt(place: Place): number {
    const cell = yOf(place) * this.#terrain.rowStride + xOf(place);
    let [low, high] = [0, this.#regions.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#ends[2 * middle] <= cell) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  /** Both must be free. */
  joins(a: Place, b: Place): boolean {
    return this.#regions[this.#runAt(a)] === this.#regions[this.#runAt(b)];
  }

  /** The cells of the start's region that are nearest to the goal. */
  nearest(start: Place, goal: Place): Place[] {
    const region = this.#regions[this.#runAt(start)];
    if (this.#last?.region === region && this.#last.goal === goal) return this.#last.places;
    const { rowStride } = this.#terrain;
    const ends = this.#ends;
    const nearest = new Nearest(Infinity);
    const middle = this.#runAt(goal);
    for (const step of [-1, 1]) {
      for (let run = step < 0 ? middle : middle + 1; run in this.#regions; run += step) {
        const y = Math.floor(ends[2 * run] / rowStride);
        if ((y - yOf(goal)) ** 2 > nearest.least) break;
        if (this.#regions[run] !== region) continue;
        const cell = y * rowStride + xOf(goal);
        const dx = Math.max(ends[2 * run], Math.min(cell, ends[2 * run + 1] - 1)) - cell;
        nearest.consider(goal, dx, y - yOf(goal));
      }
    }
    this.#last = { region, goal, places: nearest.places };
    return nearest.places;
  }
}
