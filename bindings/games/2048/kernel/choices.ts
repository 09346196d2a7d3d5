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
    for (let first = 0; first < CHOICES; first += 32) {
      // Each `| 0` keeps the compiler from going through floating point.
      for (let bits = (first ? secondBits : firstBits) | 0; bits !== 0; bits &= (bits - 1) | 0) {
        const choice = first + 31 - Math.clz32(bits & (0 - bits));
        showChoice(choice, askedChoice, quads, askedQuads, count);
        values[choice] = valueOf(cells, size);
      }
    }
  };
}

/** The compiler makes constants of these arrays' addresses only if they come as arguments. */
function showChoice(
  choice: number,
  asked: Int32Array,
  quads: Int32Array,
  board: Int32Array,
  count: number,
): void {
  asked[0] = choice;
  if (count === 4) {
    board[0] = quads[choice];
    board[1] = quads[choice + CHOICES];
    board[2] = quads[choice + 2 * CHOICES];
    board[3] = quads[choice + 3 * CHOICES];
  } else for (let i = 0; i < count; i++) board[i] = quads[choice + i * CHOICES];
}
