// The instances of users' code that a thread keeps between shards, so that a model is loaded once.
// They are kept by line-up: an agent with its parameters, opponents, options and seed.

import type { UserCode } from "./user-code.js";

type Lineup = Map<string, UserCode>;

const MAX_LINEUPS = 128;
/** For each thread. A program can take a gigabyte. */
const MAX_PROCESSES = 32;

/** The least recently used first. */
const lineups = new Map<string, Lineup>();
/** The keys of the line-ups that were dropped last. */
const dropped = new Set<string>();
/** It grows when a line-up comes back after it was dropped, so it follows the size of the run. */
let capacity = 8;

export async function keptInstance(
  lineupKey: string,
  role: string,
  make: () => Promise<UserCode>,
): Promise<UserCode> {
  const lineup: Lineup = lineups.get(lineupKey) ?? new Map();
  if (dropped.delete(lineupKey)) capacity = Math.min(capacity + 1, MAX_LINEUPS);
  lineups.delete(lineupKey);
  lineups.set(lineupKey, lineup);
  if (!lineup.has(role)) lineup.set(role, await make());
  return lineup.get(role)!;
}

async function keepOnly(count: number): Promise<void> {
  const oldest = [...lineups].slice(0, Math.max(0, lineups.size - count));
  for (const [key] of oldest) {
    lineups.delete(key);
    dropped.add(key);
    if (dropped.size > MAX_LINEUPS) dropped.delete(dropped.values().next().value!);
  }
  const instances = oldest.flatMap(([, lineup]) => [...lineup.values()]);
  await Promise.all(instances.map(({ transport }) => transport.stop?.()));
}

/** Call it between shards, when no instance is in use. */
export function dropOldInstances(): void {
  let [kept, processes] = [0, 0];
  for (const lineup of [...lineups.values()].reverse()) {
    processes += [...lineup.values()].filter(
      ({ transport }) => transport.kind === "program",
    ).length;
    if (kept === capacity || (kept > 0 && processes > MAX_PROCESSES)) break;
    kept++;
  }
  void keepOnly(kept);
}

export const dropAllInstances = (): Promise<void> => keepOnly(0);
