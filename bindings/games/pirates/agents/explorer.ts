// The explorer: Jack without the map. This code gets only what he sees.
//
// He assumes that unseen cells are safe, and follows the shortest such plan until an observation
// contradicts it. The assumption never hides a way, so he gives up only if there is none.

import { CELLS, chebyshev, isDiagonal, manhattan, type MapObject } from "../rules/map.js";

export interface Sight {
  cell: number;
  lethal: boolean;
  pieces: MapObject[];
}

export interface Situation {
  cell: number;
  rum: boolean;
  krakenDead: boolean;
  sights: Sight[];
}

const [SOBER, WITH_RUM, KRAKEN_DEAD] = [0, 1, 2];
const COUNT = CELLS.length;

const around = (near: (a: number, b: number) => boolean): number[][] =>
  CELLS.map((cell) => CELLS.filter((other) => near(cell, other)));
const NEIGHBOURS = around((a, b) => chebyshev(a, b) === 1);
const CROSSES = around((a, b) => manhattan(a, b) <= 1);
const DIAGONALS = around(isDiagonal);

export class Explorer {
  /** States that its plans have expanded. */
  expanded = 0;
  readonly #seen = new Set<number>();
  readonly #safe = new Set<number>();
  readonly #lethal = new Set<number>();
  /** Known to be the Rock or Davy's zone, and so to outlive the Kraken. */
  readonly #lasting = new Set<number>();
  #kraken: number | undefined;
  #krakenDead = false;

  /** The compass gives these two. */
  constructor(
    private readonly chest: number,
    private readonly tortuga: number,
  ) {}

  get seen(): ReadonlySet<number> {
    return this.#seen;
  }

  /** The neighbour to step to, or undefined if the Chest cannot be reached. */
  step({ cell, rum, krakenDead, sights }: Situation): number | undefined {
    if (krakenDead && !this.#krakenDead) this.#lethal.clear();
    this.#krakenDead = krakenDead;
    for (const sight of sights) this.#note(sight);

    const phase = krakenDead ? KRAKEN_DEAD : rum ? WITH_RUM : SOBER;
    if (this.#kraken !== undefined) return this.#plan(cell, phase, [this.#kraken]);
    // A Kraken that he has not seen is worth hunting only when no other way is left.
    return this.#plan(cell, phase, []) ?? this.#plan(cell, phase, this.#hidingPlaces());
  }

  #note({ cell, lethal, pieces }: Sight): void {
    this.#seen.add(cell);
    (lethal ? this.#lethal : this.#safe).add(cell);
    if (pieces.includes("rock")) this.#lasting.add(cell);
    if (pieces.includes("davy")) [cell, ...NEIGHBOURS[cell]].forEach((c) => this.#lasting.add(c));
    if (pieces.includes("kraken")) this.#kraken = cell;
  }

  #hidingPlaces(): number[] {
    const couldHide = (cell: number): boolean => !CROSSES[cell].some((c) => this.#safe.has(c));
    return CELLS.filter((cell) => !this.#seen.has(cell) && couldHide(cell));
  }

  /** For each phase and cell, whether it is unsafe if the Kraken is on one of `krakens`. */
  #forbidden(krakens: number[]): Uint8Array {
    const forbidden = new Uint8Array(3 * COUNT);
    for (const cell of this.#lethal) forbidden[cell] = 1;
    const zone = this.#krakenDead ? [] : krakens.flatMap((kraken) => CROSSES[kraken]);
    if (this.#kraken !== undefined) for (const cell of zone) forbidden[cell] = 1;
    forbidden.copyWithin(COUNT, 0, COUNT).copyWithin(2 * COUNT, 0, COUNT);
    for (const cell of zone) forbidden[KRAKEN_DEAD * COUNT + cell] = 0;
    for (const cell of this.#lasting) {
      forbidden[cell] = forbidden[COUNT + cell] = forbidden[2 * COUNT + cell] = 1;
    }
    return forbidden;
  }

  /** Breadth-first over (phase, cell). Returns the first step of a shortest way to the Chest. */
  #plan(from: number, phase: number, krakens: number[]): number | undefined {
    const forbidden = this.#forbidden(krakens);
    const killing = new Set(krakens.flatMap((kraken) => DIAGONALS[kraken]));
    const firstSteps = new Int8Array(3 * COUNT).fill(-1);
    // Among equal ways he heads most directly for the Chest, which leaves the most room to turn.
    const directness = (cell: number): number => manhattan(cell, this.chest);
    const firstChoices = NEIGHBOURS[from].toSorted((a, b) => directness(a) - directness(b));
    const queue = [phase * COUNT + from];
    for (let i = 0; i < queue.length; i++) {
      const state = queue[i];
      const before = Math.floor(state / COUNT);
      this.expanded++;
      for (const cell of i === 0 ? firstChoices : NEIGHBOURS[state % COUNT]) {
        if (forbidden[before * COUNT + cell]) continue;
        const firstStep = i === 0 ? cell : firstSteps[state];
        if (cell === this.chest) return firstStep;
        let after = before === SOBER && cell === this.tortuga ? WITH_RUM : before;
        if (after === WITH_RUM && killing.has(cell)) after = KRAKEN_DEAD;
        if (firstSteps[after * COUNT + cell] >= 0) continue;
        firstSteps[after * COUNT + cell] = firstStep;
        queue.push(after * COUNT + cell);
      }
    }
    return undefined;
  }
}
