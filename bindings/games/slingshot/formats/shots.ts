// The `shots` column.

import { InputError, quote } from "../../../core/errors.js";
import type { Shot } from "../types.js";

/** As angle/pull/tap, with spaces between shots. */
export function formatShots(shots: readonly Shot[]): string {
  return shots.map(({ angle, pull, tap }) => `${angle}/${pull}/${tap ?? ""}`).join(" ");
}

export function parseShots(text: string): Shot[] {
  return (text.match(/\S+/g) ?? []).map((word) => {
    const [angle, pull, tap] = word.split("/");
    if (![angle, pull, tap || 0].every((part) => Number.isFinite(Number(part)))) {
      throw new InputError(`a shot is angle/pull or angle/pull/tap, not ${quote(word)}`);
    }
    return { angle: Number(angle), pull: Number(pull), tap: tap ? Number(tap) : null };
  });
}
