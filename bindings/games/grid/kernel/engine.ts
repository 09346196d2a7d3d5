import wasm from "#build/wasm/grid";
import type { Mirror, Terrain } from "./terrain.js";
import { type Constant, wasmModule } from "../../../game/wasm.js";

interface Kernel {
  memory: WebAssembly.Memory;
  planes: Constant;
  costs: Constant;
  reserve(cells: number): void;
  layOut(...sizes: number[]): void;
  search(
    algorithm: number,
    movement: number,
    start: Place,
    goal: Place,
    hasCosts: boolean,
    leastCost: number,
    budget: number,
  ): number;
  trace(): number;
  nearestReached(goal: Place): Place;
}

/** In the order of the kernel's numbers for them. */
export const ALGORITHMS = ["jps", "astar", "dijkstra", "backtracking"] as const;
export const CORNERS = ["avoid", "cut", "squeeze"] as const;

export interface Search {
  /** An index of ALGORITHMS. Jump points take no heed of costs. */
  algorithm: number;
  /** 0 for four neighbours, or else 1 more than an index of CORNERS. */
  movement: number;
  /** The most expansions, up to NO_BUDGET. */
  budget: number;
}

export const NO_BUDGET = 2 ** 32 - 2;

/** A cell as one number. */
export type Place = number;

const Y_SHIFT = 14;
export const placeOf = (x: number, y: number): Place => x | (y << Y_SHIFT);
export const xOf = (place: Place): number => place & ((1 << Y_SHIFT) - 1);
export const yOf = (place: Place): number => place >> Y_SHIFT;

// The fields of the kernel's answer, in words. Its length takes the first two.
const EXPANDED = 2;
const CELLS = 3;
const PLACE_COUNT = 4;
const PLACES = 5;

const NOTHING: Mirror = { planes: new Uint8Array(), costs: new Int32Array() };
const instantiate = wasmModule<Kernel>(wasm);

/** One instance of the grid kernel, and its last answer. Callers check what they pass. */
export class Engine {
  readonly #kernel = instantiate();
  #mirror: Mirror = { ...NOTHING };
  #planeBytes = 0;
  #costWords = 0;
  #words = new Int32Array();
  #doubles = new Float64Array();
  #answer = 0;

  constructor(capacity: number) {
    this.#kernel.reserve(capacity);
  }

  get bytes(): number {
    return this.#kernel.memory.buffer.byteLength;
  }

  #load(terrain: Terrain): void {
    const { rowStride, columnStride, east, south, planes, costs = NOTHING.costs } = terrain;
    this.#kernel.layOut(rowStride, columnStride, east, south, planes.length, costs.byteLength);
    Object.assign(this.#mirror, NOTHING);
    terrain.mirror = this.#mirror = { ...NOTHING };
    this.#planeBytes = planes.length;
    this.#costWords = costs.length;
    this.#makeViews();
    this.#mirror.planes.set(planes);
    this.#mirror.costs.set(costs);
  }

  #makeViews(): void {
    const { memory, planes, costs } = this.#kernel;
    const { buffer } = memory;
    this.#words = new Int32Array(buffer);
    this.#doubles = new Float64Array(buffer);
    this.#mirror.planes = new Uint8Array(buffer, planes.value, this.#planeBytes);
    this.#mirror.costs = new Int32Array(buffer, costs.value, this.#costWords);
  }

  #receive(address: number): this {
    // Growing the memory has emptied the views.
    if (this.#words.length === 0) this.#makeViews();
    this.#answer = address >>> 2;
    return this;
  }

  /** The start must be free. */
  search(terrain: Terrain, start: Place, goal: Place, search: Search): this {
    if (terrain.mirror !== this.#mirror) this.#load(terrain);
    const { algorithm, movement, budget } = search;
    const { hasCosts, leastCost } = terrain;
    return this.#receive(
      this.#kernel.search(algorithm, movement, start, goal, hasCosts, leastCost, budget),
    );
  }

  get found(): boolean {
    return this.#words[this.#answer + CELLS] > 0;
  }

  get length(): number {
    return this.#doubles[this.#answer >> 1];
  }

  /** One more than the budget, if that ran out. */
  get expanded(): number {
    return this.#words[this.#answer + EXPANDED] >>> 0;
  }

  #places(): Int32Array {
    const first = this.#answer + PLACES;
    return this.#words.slice(first, first + this.#words[this.#answer + PLACE_COUNT]).reverse();
  }

  /** The path's two ends, and the cells between where it turns. */
  turns(): [number, number][] {
    const words = this.#words;
    const first = this.#answer + PLACES;
    const path: [number, number][] = [];
    for (let at = first + words[this.#answer + PLACE_COUNT] - 1; at >= first; at--) {
      path.push([xOf(words[at]), yOf(words[at])]);
    }
    return path;
  }

  cells(): [number, number][] {
    const words = this.#words;
    const first = this.#answer + PLACES;
    let at = first + words[this.#answer + PLACE_COUNT] - 1;
    let x = xOf(words[at]);
    let y = yOf(words[at]);
    // oxlint-disable-next-line no-new-array -- the one quick way to an array of a known length
    const path = new Array<[number, number]>(words[this.#answer + CELLS]);
    let count = 0;
    while (at > first) {
      const across = xOf(words[--at]) - x;
      const down = yOf(words[at]) - y;
      const dx = (across >> 31) | (-across >>> 31);
      const dy = (down >> 31) | (-down >>> 31);
      const end = count + (Math.imul(across, dx) | Math.imul(down, dy));
      for (; count < end; x += dx, y += dy) path[count++] = [x, y];
    }
    path[count] = [x, y];
    return path;
  }

  /** The places that the last search expanded, in order. It replaces that search's answer. */
  trace(): Int32Array {
    return this.#receive(this.#kernel.trace()).#places();
  }

  /** Of the places that the last search expanded, the earliest that is nearest to the goal. */
  nearestReached(goal: Place): Place {
    return this.#kernel.nearestReached(goal);
  }
}

// Small grids take turns in one instance, since copying them in costs less than a search does.
// A large grid has its own, which is collected with it.
const SHARED_CELLS = 2 ** 19;
const SHARED_CELLS_WITH_COSTS = 2 ** 17;

let shared: Engine | undefined;
const own = new WeakMap<Terrain, Engine>();

export function engineFor(terrain: Terrain): Engine {
  if (terrain.size <= (terrain.costs ? SHARED_CELLS_WITH_COSTS : SHARED_CELLS)) {
    return (shared ??= new Engine(SHARED_CELLS));
  }
  let engine = own.get(terrain);
  if (!engine) own.set(terrain, (engine = new Engine(terrain.size)));
  return engine;
}
