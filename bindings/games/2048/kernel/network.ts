import type * as Exports from "#build/kernels/2048/network";
import wasm from "#build/wasm/2048/network";
import { wasmModule } from "../../../core/wasm.js";
import type { Batch, BatchResult, NetworkShape } from "./types.js";

const PAGE = 2 ** 16;

const instantiate = wasmModule<typeof Exports>(wasm);

/** A shared memory reserves its maximum at once, and phones refuse a large one. */
function newMemory(bytes: number): WebAssembly.Memory {
  const pages = Math.ceil(bytes / PAGE);
  return new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
}

const weightsAt = (): number => instantiate({ env: { memory: newMemory(PAGE) } }).weights.value;

/** What another thread needs to work on the same weights. */
export interface SharedNetwork {
  shape: NetworkShape;
  /** Whether each weight also has the two sums of temporal coherence. */
  coherence: boolean;
  memory: WebAssembly.Memory;
}

/** An n-tuple network, in memory that threads can share. */
export class Network {
  readonly #kernel: typeof Exports;
  readonly shared: SharedNetwork;
  /** The weights and then any sums, in place. */
  readonly numbers: Float32Array;

  /** With no `memory`, its numbers are new, and 0. */
  constructor({
    shape,
    coherence,
    memory: given,
  }: Omit<SharedNetwork, "memory"> & Partial<SharedNetwork>) {
    const { tuples, optimism } = shape;
    const length = tuples.length * 16 ** tuples[0].length * (coherence ? 3 : 1);
    const memory = given ?? newMemory(weightsAt() + 4 * length);
    const kernel = (this.#kernel = instantiate({ env: { memory } }));
    for (const cells of tuples) {
      kernel.addTuple(
        cells.reduce((packed, cell) => (packed << 4) | cell),
        cells.length,
      );
    }
    kernel.setOptimism(optimism);
    this.numbers = new Float32Array(memory.buffer, kernel.weights.value, length);
    this.shared = { shape: { tuples, optimism }, coherence, memory };
  }

  /** The kernel's own function, which the engine links directly. */
  get value(): (first: bigint, second: bigint) => number {
    return this.#kernel.value;
  }

  get maxThreads(): number {
    return this.#kernel.MAX_THREADS.value;
  }

  /** Games go in step within a batch, so the weights depend on where the batches are cut. */
  train({ thread, seed, start, end, rate }: Batch): BatchResult {
    const score = this.#kernel.train(thread, seed, start, end, rate, this.shared.coherence);
    return { score, moves: this.#kernel.movesMade.value };
  }
}
