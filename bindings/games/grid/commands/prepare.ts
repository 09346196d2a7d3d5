// The flag --prepare.

import { InputError } from "../../../core/errors.js";
import { warn } from "../../../node/output.js";
import type { Plan } from "../search/plan.js";
import type { Router } from "../search/router.js";

export function checkPrepare(flags: { prepare?: boolean; algorithm?: string }): void {
  if (!flags.prepare || flags.algorithm === undefined) return;
  throw new InputError("--prepare has a search of its own: leave --algorithm out");
}

/** Returns the seconds that it took. */
export function prepare(map: string, router: Router, { movement }: Plan): number {
  const began = performance.now();
  if (!router.prepare(movement))
    warn(`${map} is too intricate to prepare, and is searched as it is`);
  return (performance.now() - began) / 1000;
}
