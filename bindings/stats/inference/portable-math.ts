// Runtimes round Math's exp and log differently, and a result must be the same in all of them.

import type * as Exports from "#build/kernels/math";
import wasm from "#build/wasm/math";
import { wasmModule } from "../../core/wasm.js";

const instantiate = wasmModule<typeof Exports>(wasm);
let kernel: typeof Exports | undefined;

export const exp = (x: number): number => (kernel ??= instantiate()).exp(x);
export const log = (x: number): number => (kernel ??= instantiate()).log(x);

/** log(1 + x), corrected for the rounding of 1 + x (Goldberg). */
export function log1p(x: number): number {
  const sum = 1 + x;
  if (sum === 1 || x === Infinity) return x;
  return log(sum) * (x / (sum - 1));
}
