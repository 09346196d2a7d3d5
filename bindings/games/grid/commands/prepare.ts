// The flag --prepare.

import { InputError } from "../../../core/errors.js";
import { warn } from "../../../node/output.js";
import type { Plan } from "../search/plan.js";
import type { Router } from "../search/router.js";

export function checkPrepare(flags: { prepare?: boolean; algorithm?: string }): void {
  if (!flags.prepare || flags.algorithm === undefined) return;
  throw new InputError("--prepare uses its own search: leave out --algorithm");
}

/** Returns the seconds that it took. */
export function prepare(map: string, router: Router, { movement }: Plan): number {
  const began = performance.now();
  if (!router.prepare(movement))
    warn(`${map} is too complex to prepare, so it is searched unprepared`);
  return (performance.now() - began) / 1000;
}
