import { gatherGames, type Kernel, newKernel } from "./instance.js";
import type { Games, NetworkShape } from "./types.js";

/** Makes room in a kernel, and returns the weights, then with coherence two sums for each. */
export function allocateNetwork(
  kernel: Kernel,
  { tuples, optimism }: NetworkShape,
  coherence: boolean,
): Float32Array {
  for (const cells of tuples) {
    kernel.addTuple(
      cells.reduce((packed, cell) => (packed << 4) | cell),
      cells.length,
    );
  }
  kernel.allocateNetwork(optimism, coherence);
  const length = kernel.weightCount.value * (coherence ? 3 : 1);
  return new Float32Array(kernel.memory.buffer, kernel.weights.value, length);
}

export class Trainer {
  readonly #kernel = newKernel();
  /** All that has been learned, in place. */
  readonly numbers: Float32Array;

  constructor(
    shape: NetworkShape,
    private readonly coherence: boolean,
  ) {
    this.numbers = allocateNetwork(this.#kernel, shape, coherence);
  }

  /** Games go in step within a call, so the weights depend on where the calls are cut. */
  train(seed: number, start: number, end: number, rate: number): Games {
    const kernel = this.#kernel;
    return gatherGames(kernel, start, end, (first, count) =>
      kernel.train(seed, first, count, rate, this.coherence),
    );
  }
}
