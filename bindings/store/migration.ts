// Brings a run.json of an earlier release up to today's format.
//
// A shard's checksum covers the stored game, rules, options, seed, agents and opponents. A step
// that changed those would make every shard look damaged.

import { isRecord } from "../core/values.js";

export const FORMAT = 4;

/** Each later format only added to what a folder can hold, so the number is all that changes. */
export function migrate(stored: unknown): unknown {
  const isEarlier = isRecord(stored) && [1, 2, 3].includes(stored.format as number);
  return isEarlier ? { ...stored, format: FORMAT } : stored;
}
