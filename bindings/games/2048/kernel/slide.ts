import { type Kernel, newKernel } from "./instance.js";

/** The kernel's `slideRows`, between callers' arrays. Its memory never grows. */
export class Slider {
  readonly #slideRows: Kernel["slideRows"];
  readonly #slid: Int32Array;
  readonly exponentLimit: number;

  constructor() {
    const { memory, slideRows, slidRows, EXPONENT_LIMIT } = newKernel();
    this.#slideRows = slideRows;
    this.#slid = new Int32Array(memory.buffer, slidRows.value, 4);
    this.exponentLimit = EXPONENT_LIMIT.value;
  }

  /** The reward, −1 for an illegal move, or −2, with nothing written, for a cell over the limit. */
  slide(cells: Uint8Array, move: number, into: Uint8Array): number {
    const slideRows = this.#slideRows;
    const reward = slideRows(row(cells, 0), row(cells, 4), row(cells, 8), row(cells, 12), move);
    if (reward < -1) return reward;
    const slid = this.#slid;
    setRow(into, 0, slid[0]);
    setRow(into, 4, slid[1]);
    setRow(into, 8, slid[2]);
    setRow(into, 12, slid[3]);
    return reward;
  }
}

function row(cells: Uint8Array, at: number): number {
  return cells[at] | (cells[at + 1] << 8) | (cells[at + 2] << 16) | (cells[at + 3] << 24);
}

function setRow(cells: Uint8Array, at: number, bytes: number): void {
  cells[at] = bytes;
  cells[at + 1] = bytes >> 8;
  cells[at + 2] = bytes >> 16;
  cells[at + 3] = bytes >> 24;
}
