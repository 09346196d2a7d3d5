import type * as Exports from "#build/kernels/grid";
import wasm from "#build/wasm/grid";
import { wasmModule } from "../../../core/wasm.js";
import { Algorithm, Answer, type Movement, Y_SHIFT } from "./shared.js";
import type { Mirror, Terrain } from "./terrain.js";

export const ALGORITHMS = ["jps", "astar", "dijkstra", "backtracking"] as const;
export const CORNERS = ["avoid", "cut", "squeeze"] as const;

export interface SearchSettings {
  algorithm: Algorithm;
  movement: Movement;
  /** The most expansions, up to NO_BUDGET. */
  budget: number;
}

export const NO_BUDGET = 2 ** 32 - 2;

/** A cell as one number. */
export type Place = number;

export const placeOf = (x: number, y: number): Place => x | (y << Y_SHIFT);
export const xOf = (place: Place): number => place & ((1 << Y_SHIFT) - 1);
export const yOf = (place: Place): number => place >> Y_SHIFT;

/** A rectangle of cells. */
export interface Area {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Row by row. Directions run clockwise from east, and −1 is none. */
export interface FieldArrays {
  distances: Float64Array;
  directions: Int8Array;
}

const NO_BOX = [0, 0, 0, 0];

const instantiate = wasmModule<typeof Exports>(wasm);
let instances = 0;

/** Its flags, and then its costs. */
const costBytes = (terrain: Terrain): number => terrain.planes.length + 8 * terrain.size;

/**
 * The grid kernel with copies of the grids that it has searched, and its last answer. When there is
 * no room for another, it begins again in a new instance. Callers check what they pass.
 */
export class Engine {
  readonly #cells: number;
  readonly #gridBytes: number;
  #kernel!: typeof Exports;
  #instance = 0;
  /** The room for grids that is still unused, and so all zero. */
  #free = 0;
  #end = 0;
  #selected: Terrain | undefined;
  #words = new Int32Array();
  #doubles = new Float64Array();
  #answer = 0;

  /** Takes the most cells of one grid, and the most bytes of all its grids. */
  constructor(cells: number, gridBytes: number) {
    this.#cells = cells;
    this.#gridBytes = gridBytes;
  }

  get bytes(): number {
    return this.#kernel.memory.buffer.byteLength;
  }

  #restart(): void {
    this.#kernel = instantiate();
    this.#instance = ++instances;
    this.#free = this.#kernel.reserve(this.#cells, this.#gridBytes);
    this.#end = this.#free + this.#gridBytes;
    this.#words = new Int32Array();
  }

  #take(bytes: number): number {
    return (this.#free += bytes) - bytes;
  }

  /** Makes this the grid that the kernel works on, and copies in any changes. */
  #select(terrain: Terrain, needsFlags = terrain.hasCosts): void {
    const { planes, rowStride, columnStride, east, south } = terrain;
    if (!terrain.mirror) terrain.listeners.push((x, y) => this.#update(terrain, x, y));
    const mirror: Mirror = (terrain.mirror ??= { instance: -1, planes: 0, flags: 0 });
    const isNew = mirror.instance !== this.#instance;
    const addsFlags = needsFlags && (isNew || !mirror.flags);
    if (
      this.#free + (isNew ? planes.length : 0) + (addsFlags ? costBytes(terrain) : 0) >
      this.#end
    ) {
      this.#restart();
      return this.#select(terrain, needsFlags);
    }
    if (isNew) {
      Object.assign(mirror, {
        instance: this.#instance,
        planes: this.#take(planes.length),
        flags: 0,
      });
      new Uint8Array(this.#kernel.memory.buffer).set(planes, mirror.planes);
    }
    if (addsFlags) mirror.flags = this.#take(costBytes(terrain));
    this.#selected = terrain;
    this.#kernel.select(
      mirror.planes,
      mirror.flags,
      planes.length,
      rowStride,
      columnStride,
      east,
      south,
    );
    if (addsFlags) terrain.forEachCost((x, y) => this.#copyCell(terrain, x, y));
    this.#describeCosts(terrain);
  }

  #copyCell(terrain: Terrain, x: number, y: number): void {
    this.#kernel.setCell(placeOf(x, y), terrain.isFree(x, y), terrain.cost(x, y));
  }

  #describeCosts({ hasCosts, leastCost, greatestCost, cheapBox }: Terrain): void {
    const [left, top, right, bottom] = cheapBox ?? NO_BOX;
    this.#kernel.describeCosts(hasCosts, leastCost, greatestCost, left, top, right, bottom);
  }

  #update(terrain: Terrain, x: number, y: number): void {
    const { instance, flags } = terrain.mirror!;
    if (instance !== this.#instance) return;
    if (terrain !== this.#selected || (terrain.hasCosts && !flags)) this.#select(terrain);
    else if (flags) this.#describeCosts(terrain);
    this.#copyCell(terrain, x, y);
  }

  #receive(address: number): this {
    // Growing the memory has emptied the views.
    if (this.#words.length === 0) {
      this.#words = new Int32Array(this.#kernel.memory.buffer);
      this.#doubles = new Float64Array(this.#words.buffer);
    }
    this.#answer = address >>> 2;
    return this;
  }

  /** The start must be free. With `moreStarts`, the path is the best from the goal to any start, reversed. */
  search(
    terrain: Terrain,
    start: Place,
    goal: Place,
    { algorithm, movement, budget }: SearchSettings,
    moreStarts?: Place[],
  ): this {
    if (terrain !== this.#selected) this.#select(terrain);
    if (moreStarts) for (const place of moreStarts) this.#kernel.addStart(place);
    // With this many costs, jump points save nothing.
    if (algorithm === Algorithm.Jps && 4 * terrain.costlyCells > terrain.size) {
      algorithm = Algorithm.AStar;
    }
    return this.#receive(this.#kernel.search(algorithm, movement, start, goal, budget));
  }

  /** Builds a hierarchy, unless that passes a limit. The grid must be this engine's only one, and never change. */
  prepare(terrain: Terrain, movement: Movement, mostWork: number, mostBytes: number): boolean {
    this.#select(terrain, true);
    const { width, height } = terrain;
    return Boolean(this.#kernel.prepare(movement, width, height, mostWork, mostBytes));
  }

  /** The goals must be free, and the area must hold all that is within the distance of them. */
  flowField(
    terrain: Terrain,
    goals: Place[],
    { left, top, width, height }: Area,
    ...rules: Parameters<typeof Exports.fillField>
  ): FieldArrays {
    this.#select(terrain);
    const kernel = this.#kernel;
    const cells = width * height;
    const address = kernel.beginField(placeOf(left, top), width, height);
    for (const goal of goals) kernel.addGoal(goal);
    kernel.fillField(...rules);
    const copy = kernel.memory.buffer.slice(address, address + 9 * cells);
    return {
      distances: new Float64Array(copy, 0, cells),
      directions: new Int8Array(copy, 8 * cells),
    };
  }

  get found(): boolean {
    return this.#words[this.#answer + Answer.Cells] > 0;
  }

  get length(): number {
    return this.#doubles[(this.#answer + Answer.Length) >> 1];
  }

  /** One more than the budget, if that ran out. */
  get expanded(): number {
    return this.#words[this.#answer + Answer.Expanded] >>> 0;
  }

  #places(): Int32Array {
    const first = this.#answer + Answer.Places;
    return this.#words
      .slice(first, first + this.#words[this.#answer + Answer.PlaceCount])
      .reverse();
  }

  /** The path's two ends, and the cells between where it turns. */
  turns(): [number, number][] {
    const words = this.#words;
    const first = this.#answer + Answer.Places;
    const path: [number, number][] = [];
    for (let at = first + words[this.#answer + Answer.PlaceCount] - 1; at >= first; at--) {
      path.push([xOf(words[at]), yOf(words[at])]);
    }
    return path;
  }

  cells(): [number, number][] {
    const words = this.#words;
    const first = this.#answer + Answer.Places;
    let at = first + words[this.#answer + Answer.PlaceCount] - 1;
    let x = xOf(words[at]);
    let y = yOf(words[at]);
    // oxlint-disable-next-line no-new-array -- the one quick way to an array of a known length
    const path = new Array<[number, number]>(words[this.#answer + Answer.Cells]);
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
}

// Small grids share one instance, since browsers limit the number of instances.
// A large grid has its own, which is collected with it.
const SHARED_CELLS = 2 ** 19;
const shared = new Engine(SHARED_CELLS, 2 ** 25);
const own = new WeakMap<Terrain, Engine>();

/** The room for a grid's costs uses no physical memory until a cell has a cost. */
export const engineOnlyFor = (terrain: Terrain): Engine =>
  new Engine(terrain.size, terrain.planes.length + costBytes(terrain));

export function engineFor(terrain: Terrain): Engine {
  if (terrain.size <= SHARED_CELLS) return shared;
  let engine = own.get(terrain);
  if (!engine) own.set(terrain, (engine = engineOnlyFor(terrain)));
  return engine;
}
