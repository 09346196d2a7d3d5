// Box2D keeps a contact for every two objects whose boxes overlap, so its time and memory grow with
// the square of a pile: 2,000 blocks on one spot fill all that WASM can address.

import { InputError } from "../../../core/errors.js";
import { formatNumber } from "../../../stats/format.js";
import { allBounds, type Bounds } from "../rules/catalogue.js";
import type { LevelData } from "../types.js";

const MAX_OVERLAPS = 20_000;
/** Neighbours in a stack touch, and a sloppy one sinks in by about this much. */
const SLACK = 0.05;

const overlap = (a: Bounds, b: Bounds): boolean =>
  a.left + SLACK < b.right &&
  b.left + SLACK < a.right &&
  a.bottom + SLACK < b.top &&
  b.bottom + SLACK < a.top;

export function refusePiles({ pieces, platforms }: LevelData): void {
  const all = allBounds({ pieces, platforms, sizes: "classic" });
  let [total, worst] = [0, { index: 0, count: 0 }];
  for (let index = 0; index < pieces.length; index++) {
    let count = 0;
    for (let other = index + 1; other < all.length; other++) {
      if (overlap(all[index], all[other])) count++;
    }
    if (count > worst.count) worst = { index, count };
    if ((total += count) <= MAX_OVERLAPS) continue;
    const { x, y } = pieces[worst.index];
    throw new InputError(
      `${formatNumber(worst.count + 1)} objects overlap at (${x}, ${y}), which takes the level past its limit of ${formatNumber(MAX_OVERLAPS)} overlapping pairs`,
    );
  }
}
