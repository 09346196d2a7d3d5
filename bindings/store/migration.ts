// Brings a run.json of an earlier release up to today's format.
//
// A shard's checksum covers the stored game, rules, options, seed, agents and opponents. A step
// that changed those would make every shard look damaged.

import { isRecord } from "../core/settings.js";

export const FORMAT = 3;

/** Formats 2 and 3 each added only optional fields, so the number is all that changes. */
export function migrate(stored: unknown): unknown {
  const isEarlier = isRecord(stored) && (stored.format === 1 || stored.format === 2);
  return isEarlier ? { ...stored, format: FORMAT } : stored;
}
