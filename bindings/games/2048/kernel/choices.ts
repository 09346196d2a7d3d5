// Values the boards of all the lanes in one call from the kernel: see assembly/2048/simd/valued/.

import type { Kernel } from "./instance.js";
import type { CellsEvaluator, Size } from "./types.js";

/** Four moves in each of sixteen lanes. */
const CHOICES = 64;

/**
 * Returns the kernel's `valueChoices`. It is a closure because the compiler then treats its arrays
 * as constants, in the user's code too.
 */
export function choiceValuer(
  kernel: Kernel,
  evaluator: CellsEvaluator,
  size: Size,
): Kernel["valueChoices"] {
  // Only tables of lines grow a kernel's memory, so these views last.
  const { buffer } = kernel.memory;
  const count = Math.ceil((size.rows * size.columns) / 4);
  const quads = new Int32Array(buffer, kernel.choiceQuads.value, count * CHOICES);
  const values = new Float64Array(buffer, kernel.choiceValues.value, CHOICES);
  const askedChoice = new Int32Array(buffer, kernel.askedChoice.value, 1);
  const askedQuads = new Int32Array(buffer, kernel.askedBoard.value, count);
  const cells = new Uint8Array(buffer, kernel.askedBoard.value, size.rows * size.columns);
  const valueOf = evaluator.cellsInLanes ?? evaluator.cells;

  return (firstBits, secondBits) => {
    for (let first = 0, bits = firstBits; first < CHOICES; first += 32, bits = secondBits) {
      for (; bits !== 0; bits &= bits - 1) {
        const choice = first + 31 - Math.clz32(bits & -bits);
        if (count === 4) {
          askedQuads[0] = quads[choice];
          askedQuads[1] = quads[choice + CHOICES];
          askedQuads[2] = quads[choice + 2 * CHOICES];
          askedQuads[3] = quads[choice + 3 * CHOICES];
        } else for (let i = 0; i < count; i++) askedQuads[i] = quads[choice + i * CHOICES];
        askedChoice[0] = choice;
        values[choice] = valueOf(cells, size);
      }
    }
  };
}
