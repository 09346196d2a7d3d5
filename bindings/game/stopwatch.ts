// Times jobs that are about as short as reading the clock.

/** Does the job this many times over. */
export type Job = (times: number) => void;

const ROUNDS = 5;
const SHORTEST_BATCH_MILLISECONDS = 0.02;
const TICKS_PER_BATCH = 8;
const WARM_UP_MILLISECONDS = 40;

let batchMilliseconds: number | undefined;

/** The least step of the clock, which browsers make coarse on purpose. */
function clockTick(): number {
  const steps = Array.from({ length: 9 }, () => {
    const before = performance.now();
    let after = before;
    while (after === before) after = performance.now();
    return after - before;
  });
  return Math.min(...steps);
}

function millisecondsOf(job: Job, times: number): number {
  const began = performance.now();
  job(times);
  return performance.now() - began;
}

/** Milliseconds for one repeat. The batch grows until the clock can measure it, and stays so. */
function measureBatch(entry: { job: Job; times: number }): number {
  batchMilliseconds ??= Math.max(SHORTEST_BATCH_MILLISECONDS, TICKS_PER_BATCH * clockTick());
  for (; ; entry.times *= 2) {
    const milliseconds = millisecondsOf(entry.job, entry.times);
    if (milliseconds >= batchMilliseconds) return milliseconds / entry.times;
  }
}

const warm = new Set<unknown>();

/**
 * The job itself. The first of each kind is run for a while, which gives the runtime time to replace
 * its quick first translation with optimised code.
 */
export function warmed(kind: unknown, job: Job): Job {
  if (warm.has(kind)) return job;
  const end = performance.now() + WARM_UP_MILLISECONDS;
  for (let times = 1; performance.now() < end; times = 10) job(times);
  warm.add(kind);
  return job;
}

/**
 * Nanoseconds for each job: the median of several batches. The jobs take turns, in an order drawn
 * anew for each round, so that neither a drift in the machine nor going first favours one.
 */
export function timeInterleaved(jobs: Job[]): number[] {
  const entries = jobs.map((job) => ({ job, times: 1, taken: [] as number[] }));
  const shuffled = (): typeof entries =>
    entries
      .map((entry) => ({ entry, lot: Math.random() }))
      .toSorted((a, b) => a.lot - b.lot)
      .map(({ entry }) => entry);
  for (const entry of shuffled()) measureBatch(entry);
  for (let round = 0; round < ROUNDS; round++) {
    for (const entry of shuffled()) entry.taken.push(measureBatch(entry));
  }
  // Four digits are more than can be measured, and keep the number of different values small.
  const median = (taken: number[]): number => taken.toSorted((a, b) => a - b)[ROUNDS >> 1];
  return entries.map(({ taken }) => Number((1e6 * median(taken)).toPrecision(4)));
}
