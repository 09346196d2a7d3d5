// The `shots` column.

import type { Shot } from "../types.js";

/** As angle/pull/tap, with spaces between shots. */
export function formatShots(shots: readonly Shot[]): string {
  return shots.map(({ angle, pull, tap }) => `${angle}/${pull}/${tap ?? ""}`).join(" ");
}

export function parseShots(text: string): Shot[] {
  return (text.match(/\S+/g) ?? []).map((word) => {
    const [angle, pull, tap] = word.split("/");
    return { angle: Number(angle), pull: Number(pull), tap: tap ? Number(tap) : null };
  });
}
