// A grid's cells, in the form that assembly/grid/terrain.ts describes. They live in JavaScript's
// own memory, so a grid that is dropped is collected like any other object.

/** Scans read a word past the outermost walls. */
const MARGIN_BITS = 128;

const roundUp = (value: number, unit: number): number => Math.ceil(value / unit) * unit;

/** Where a kernel keeps its copy of the cells. */
export interface Mirror {
  /** Which instance of the kernel has it. */
  instance: number;
  planes: number;
  /** 0 until a cell has had a cost. */
  flags: number;
}

export class Terrain {
  readonly width: number;
  readonly height: number;
  readonly rowStride: number;
  readonly columnStride: number;
  /** The bits of cell (0, 0) in the planes for going east and south. */
  readonly east: number;
  readonly south: number;
  readonly planes: Uint8Array;
  /** Called after each change to a cell. */
  readonly listeners: ((x: number, y: number) => void)[] = [];
  /** The cells that cost other than 1. */
  costlyCells = 0;
  // Bounds on the costs of free cells. They do not tighten again until all costs are back at 1.
  leastCost = 1;
  greatestCost = 1;
  /** Left, top, right and bottom of a box around the cells that cost less than 1. */
  cheapBox: number[] | undefined;
  /** Counts the changes to walls. */
  wallEdits = 0;
  /** Counts the changes to costs. */
  costEdits = 0;
  mirror: Mirror | undefined;
  /** Only the rows that have had a cost. */
  readonly #costs: (Float64Array | undefined)[] = [];

  /** `blocked` has a value for each cell, row by row, which is 0 if it is free. */
  constructor(width: number, height: number, blocked: Uint8Array) {
    this.width = width;
    this.height = height;
    this.rowStride = roundUp(width + 1, 8);
    this.columnStride = roundUp(height + 1, 8);
    this.east = MARGIN_BITS + this.rowStride;
    this.south = this.east + this.rowStride * (height + 1) + this.columnStride;
    const bits = roundUp(this.south + this.columnStride * (width + 1) + MARGIN_BITS, 64);
    this.planes = new Uint8Array(bits / 4);
    this.#pack(blocked);
  }

  static from(width: number, height: number, isFree: (x: number, y: number) => boolean): Terrain {
    const blocked = new Uint8Array(width * height);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) blocked[y * width + x] = isFree(x, y) ? 0 : 1;
    }
    return new Terrain(width, height, blocked);
  }

  /** The cells, counting the walls that pad each row. */
  get size(): number {
    return this.rowStride * this.height;
  }

  get hasCosts(): boolean {
    return this.costlyCells > 0;
  }

  #pack(blocked: Uint8Array): void {
    const { width, height, planes, rowStride, columnStride, east, south } = this;
    // Eight rows at a time, so that a byte of a column is whole when it is written.
    const band = new Uint8Array(width);
    for (let y = 0; y < height; y++) {
      const row = (east + y * rowStride) >> 3;
      for (let x = 0, cell = y * width; x < width;) {
        let byte = 0;
        for (const end = Math.min(x + 8, width); x < end; x++) {
          const free = (blocked[cell++] - 1) >>> 31;
          byte |= free << (x & 7);
          band[x] |= free << (y & 7);
        }
        planes[row + ((x - 1) >> 3)] = byte;
      }
      if (y % 8 < 7 && y < height - 1) continue;
      for (let x = 0; x < width; x++) planes[(south + x * columnStride + y) >> 3] = band[x];
      band.fill(0);
    }
    for (let i = 0, last = planes.length - 1; i < last - i; i++) {
      let byte = planes[i];
      byte = ((byte & 0x55) << 1) | ((byte >> 1) & 0x55);
      byte = ((byte & 0x33) << 2) | ((byte >> 2) & 0x33);
      planes[last - i] = (byte << 4) | (byte >> 4);
    }
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  isFree(x: number, y: number): boolean {
    const bit = this.east + y * this.rowStride + x;
    return ((this.planes[bit >> 3] >> (bit & 7)) & 1) === 1;
  }

  setFree(x: number, y: number, free: boolean): void {
    if (free === this.isFree(x, y)) return;
    const { planes } = this;
    const east = this.east + y * this.rowStride + x;
    const south = this.south + x * this.columnStride + y;
    const last = 8 * planes.length - 1;
    for (const bit of [east, south, last - east, last - south]) planes[bit >> 3] ^= 1 << (bit & 7);
    this.wallEdits++;
    this.#changed(x, y);
  }

  cost(x: number, y: number): number {
    return this.#costs[y]?.[x] ?? 1;
  }

  setCost(x: number, y: number, cost: number): void {
    const before = this.cost(x, y);
    if (cost === before) return;
    (this.#costs[y] ??= new Float64Array(this.width).fill(1))[x] = cost;
    this.costlyCells += Number(before === 1) - Number(cost === 1);
    this.costEdits++;
    this.#changed(x, y);
  }

  /** Visits the cells that cost other than 1. */
  forEachCost(visit: (x: number, y: number, cost: number) => void): void {
    this.#costs.forEach((row, y) => row!.forEach((cost, x) => cost !== 1 && visit(x, y, cost)));
  }

  #changed(x: number, y: number): void {
    if (!this.hasCosts) {
      this.leastCost = this.greatestCost = 1;
      this.cheapBox = undefined;
    } else if (this.isFree(x, y)) {
      const cost = this.cost(x, y);
      this.leastCost = Math.min(this.leastCost, cost);
      this.greatestCost = Math.max(this.greatestCost, cost);
      if (cost < 1) {
        const [left, top, right, bottom] = this.cheapBox ?? [x, y, x, y];
        const { min, max } = Math;
        this.cheapBox = [min(left, x), min(top, y), max(right, x), max(bottom, y)];
      }
    }
    for (const listener of this.listeners) listener(x, y);
  }
}
