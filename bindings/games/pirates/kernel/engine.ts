import type * as Exports from "#build/kernels/pirates";
import wasm from "#build/wasm/pirates";
import { wasmModule } from "../../../core/wasm.js";

/** Each is a cell, numbered 9 × row + column. Jack is always on cell 0. */
export interface PirateMap {
  davy: number;
  kraken: number;
  rock: number;
  chest: number;
  tortuga: number;
}

export interface SearchSettings {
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

const instantiate = wasmModule<typeof Exports>(wasm);

/** One instance of the pirate kernel, with a map of its own. Callers check what they pass. */
export class Engine {
  readonly #kernel = instantiate();
  // The kernel never grows its memory, so views stay valid.
  readonly #bytes = new Uint8Array(this.#kernel.memory.buffer);
  readonly #places = this.#bytes.subarray(this.#kernel.places.value);
  readonly #path = this.#bytes.subarray(this.#kernel.path.value);
  readonly #expanded = this.#kernel.expanded;
  readonly #counts = new Uint32Array(
    this.#kernel.memory.buffer,
    this.#kernel.counts.value,
    this.#kernel.OUTCOMES.value,
  );
  // Reading a kernel's constant is a call, so those that every search needs are read once.
  readonly #offsets: PirateMap = {
    davy: this.#kernel.DAVY.value,
    kraken: this.#kernel.KRAKEN.value,
    rock: this.#kernel.ROCK.value,
    chest: this.#kernel.CHEST.value,
    tortuga: this.#kernel.TORTUGA.value,
  };
  readonly #astar = this.#kernel.ASTAR.value;
  readonly #backtracking = this.#kernel.BACKTRACKING.value;
  readonly #bounded = this.#kernel.BOUNDED_BACKTRACKING.value;

  #codeOf({ algorithm, bound }: SearchSettings): number {
    return algorithm === "astar" ? this.#astar : bound ? this.#bounded : this.#backtracking;
  }

  load(map: PirateMap): this {
    const places = this.#places;
    const at = this.#offsets;
    places[at.davy] = map.davy;
    places[at.kraken] = map.kraken;
    places[at.rock] = map.rock;
    places[at.chest] = map.chest;
    places[at.tortuga] = map.tortuga;
    return this;
  }

  /** Loads an episode's random map, and returns it. */
  generate(seed: number, episode: number, publishedFilter: boolean): PirateMap {
    this.#kernel.generate(seed, episode, publishedFilter);
    const places = this.#places;
    const at = this.#offsets;
    return {
      davy: places[at.davy],
      kraken: places[at.kraken],
      rock: places[at.rock],
      chest: places[at.chest],
      tortuga: places[at.tortuga],
    };
  }

  solve(search: SearchSettings): Answer {
    const moves = this.#kernel.solve(this.#codeOf(search), search.spyglass);
    const path: number[] = [];
    for (let i = 0; i <= moves; i++) path.push(this.#path[i]);
    return { path, expanded: this.#expanded.value, seen: this.#kernel.seen() };
  }

  solveRepeatedly(search: SearchSettings, times: number): void {
    this.#kernel.solveRepeatedly(this.#codeOf(search), search.spyglass, times);
  }

  trace(search: SearchSettings): Expansion[] {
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
      lengths: counts.subarray(0, this.#kernel.LENGTHS.value),
      blocked: counts[this.#kernel.BLOCKED.value],
      startsInZone: counts[this.#kernel.STARTS_IN_ZONE.value],
    };
  }
}

let shared: Engine | undefined;

/** A shared engine, for work that loads a map and finishes with it synchronously. */
export function sharedEngine(): Engine {
  return (shared ??= new Engine());
}
