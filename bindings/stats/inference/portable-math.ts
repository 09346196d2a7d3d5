// Runtimes round Math's exp and log differently, and a result must be the same in all of them.

import exp from "@stdlib/math-base-special-exp";
import log from "@stdlib/math-base-special-ln";

export { exp, log };

/** log(1 + x), corrected for the rounding of 1 + x (Goldberg). */
export function log1p(x: number): number {
  const sum = 1 + x;
  if (sum === 1 || x === Infinity) return x;
  return log(sum) * (x / (sum - 1));
}
