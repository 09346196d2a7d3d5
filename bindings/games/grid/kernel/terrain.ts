// A grid's cells, in the form that assembly/grid/terrain.ts describes. They live in JavaScript's
// own memory, so a grid that is dropped is collected like any other object.

/** Scans read a word past the outermost walls. */
const MARGIN_BITS = 128;

/** A cost is stored xor the bits of 1.0, whose lower half is zero. */
const ONE = 0x3ff00000;
const scratch = new Float64Array(1);
const halves = new Int32Array(scratch.buffer);

const roundUp = (value: number, unit: number): number => Math.ceil(value / unit) * unit;

/** A kernel's copy of the cells. Its views are empty once the kernel holds another grid. */
export interface Mirror {
  planes: Uint8Array;
  costs: Int32Array;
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
  /** Two halves for each cell, once any has had a cost. */
  costs: Int32Array | undefined;
  /** No free cell costs less. It does not rise again until all costs are back at 1. */
  leastCost = 1;
  mirror: Mirror | undefined;
  #costlyCells = 0;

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

  /** The cells, counting the walls that pad each row. */
  get size(): number {
    return this.rowStride * this.height;
  }

  get hasCosts(): boolean {
    return this.#costlyCells > 0;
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
    const { planes, mirror } = this;
    const east = this.east + y * this.rowStride + x;
    const south = this.south + x * this.columnStride + y;
    const last = 8 * planes.length - 1;
    for (const bit of [east, south, last - east, last - south]) {
      planes[bit >> 3] ^= 1 << (bit & 7);
      if (mirror) mirror.planes[bit >> 3] = planes[bit >> 3];
    }
    if (free) this.leastCost = Math.min(this.leastCost, this.cost(x, y));
  }

  cost(x: number, y: number): number {
    if (!this.costs) return 1;
    const at = 2 * (y * this.rowStride + x);
    halves[0] = this.costs[at];
    halves[1] = this.costs[at + 1] ^ ONE;
    return scratch[0];
  }

  setCost(x: number, y: number, cost: number): void {
    const before = this.cost(x, y);
    if (cost === before) return;
    // The kernel has left no room for costs, and must load the grid anew.
    if (!this.costs) this.mirror = undefined;
    const costs = (this.costs ??= new Int32Array(2 * this.size));
    const at = 2 * (y * this.rowStride + x);
    scratch[0] = cost;
    costs[at] = halves[0];
    costs[at + 1] = halves[1] ^ ONE;
    if (this.mirror) {
      this.mirror.costs[at] = costs[at];
      this.mirror.costs[at + 1] = costs[at + 1];
    }
    this.#costlyCells += Number(before === 1) - Number(cost === 1);
    this.leastCost = this.hasCosts ? Math.min(this.leastCost, cost) : 1;
  }
}
