import wasm from "#build/wasm/pirates";
import { type Constant, wasmModule } from "../../../game/wasm.js";

type Addresses = "places" | "path" | "trace" | "plainCell" | "counts";
type Constants = "CELL" | "DEAD" | "BLOCKED" | "STARTS_IN_ZONE";
type Counters = "expanded" | "expandedDirect" | "expandedToTortuga";

interface Kernel extends Record<Addresses | Constants | Counters, Constant> {
  memory: WebAssembly.Memory;
  generate(seed: number, episode: number, filtered: boolean): void;
  solve(algorithm: number, spyglass: number): number;
  solveRepeatedly(algorithm: number, spyglass: number, times: number): void;
  seen(): number;
  setTracing(tracing: boolean): void;
  countMaps(davy: number, kraken: number, rock: number): void;
}

/** Each is a cell, numbered 9 × row + column. Jack is always on cell 0. */
export interface PirateMap {
  davy: number;
  kraken: number;
  rock: number;
  chest: number;
  tortuga: number;
}

export interface Search {
  algorithm: "astar" | "backtracking";
  spyglass: number;
  bound: boolean;
}

export interface Answer {
  /** Empty for a loss. */
  path: number[];
  expanded: number;
  seen: number;
}

export interface Expansion {
  leg: "direct" | "toTortuga" | "fromTortuga";
  cell: number;
  krakenDead: boolean;
}

export interface Counts {
  /** Won maps, by their moves. */
  lengths: Uint32Array;
  blocked: number;
  startsInZone: number;
}

/** More moves than any map needs. */
const LENGTHS = 64;

const instantiate = wasmModule<Kernel>(wasm);
const codeOf = ({ algorithm, bound }: Search): number =>
  algorithm === "astar" ? 0 : bound ? 2 : 1;

/** One instance of the pirate kernel, with a map of its own. Callers check what they pass. */
export class Engine {
  readonly #kernel = instantiate();
  // The kernel never grows its memory, so views stay valid.
  readonly #bytes = new Uint8Array(this.#kernel.memory.buffer);
  readonly #places = this.#bytes.subarray(this.#kernel.places.value);
  readonly #path = this.#bytes.subarray(this.#kernel.path.value);
  readonly #expanded = this.#kernel.expanded;
  readonly #counts = new Uint32Array(this.#kernel.memory.buffer, this.#kernel.counts.value, 256);

  load({ davy, kraken, rock, chest, tortuga }: PirateMap): this {
    const places = this.#places;
    places[0] = davy;
    places[1] = kraken;
    places[2] = rock;
    places[3] = chest;
    places[4] = tortuga;
    return this;
  }

  /** Loads an episode's random map, and returns it. */
  generate(seed: number, episode: number, publishedFilter: boolean): PirateMap {
    this.#kernel.generate(seed, episode, publishedFilter);
    const [davy, kraken, rock, chest, tortuga] = this.#places;
    return { davy, kraken, rock, chest, tortuga };
  }

  solve(search: Search): Answer {
    const moves = this.#kernel.solve(codeOf(search), search.spyglass);
    const path: number[] = [];
    for (let i = 0; i <= moves; i++) path.push(this.#path[i]);
    return { path, expanded: this.#expanded.value, seen: this.#kernel.seen() };
  }

  solveRepeatedly(search: Search, times: number): void {
    this.#kernel.solveRepeatedly(codeOf(search), search.spyglass, times);
  }

  trace(search: Search): Expansion[] {
    const kernel = this.#kernel;
    kernel.setTracing(true);
    const { expanded } = this.solve(search);
    kernel.setTracing(false);
    const [direct, toTortuga] = [kernel.expandedDirect.value, kernel.expandedToTortuga.value];
    const nodes = new Uint16Array(kernel.memory.buffer, kernel.trace.value, expanded);
    return Array.from(nodes, (node, i) => ({
      leg: i < direct ? "direct" : i < toTortuga ? "toTortuga" : "fromTortuga",
      cell: this.#bytes[kernel.plainCell.value + (node & kernel.CELL.value)],
      krakenDead: (node & kernel.DEAD.value) !== 0,
    }));
  }

  /** Solves every valid map with these three cells. The next call overwrites `lengths`. */
  countMaps(davy: number, kraken: number, rock: number): Counts {
    const counts = this.#counts.fill(0);
    this.#kernel.countMaps(davy, kraken, rock);
    return {
      lengths: counts.subarray(0, LENGTHS),
      blocked: counts[this.#kernel.BLOCKED.value],
      startsInZone: counts[this.#kernel.STARTS_IN_ZONE.value],
    };
  }
}

let shared: Engine | undefined;

/** For work that loads a map and is done with it in one go. */
export function sharedEngine(): Engine {
  return (shared ??= new Engine());
}
