// Times jobs that are about as short as reading the clock.

export interface Job {
  /** The same for jobs that run the same code, which is warmed up only once. */
  code: string;
  /** Does the job this many times over. */
  run(times: number): void | Promise<void>;
}

const BATCHES = 5;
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

async function millisecondsOf(job: Job, times: number): Promise<number> {
  const began = performance.now();
  const running = job.run(times);
  if (running) await running;
  return performance.now() - began;
}

/** Milliseconds for one repeat. The batch grows until the clock can measure it, and stays so. */
async function measureBatch(entry: { job: Job; times: number }): Promise<number> {
  batchMilliseconds ??= Math.max(SHORTEST_BATCH_MILLISECONDS, TICKS_PER_BATCH * clockTick());
  for (; ; entry.times *= 2) {
    const milliseconds = await millisecondsOf(entry.job, entry.times);
    if (milliseconds >= batchMilliseconds) return milliseconds / entry.times;
  }
}

const warm = new Set<string>();

/** Gives the runtime time to replace its quick first translation with optimised code. */
async function warmUp(job: Job): Promise<void> {
  const end = performance.now() + WARM_UP_MILLISECONDS;
  while (performance.now() < end) await job.run(1);
  warm.add(job.code);
}

/**
 * Nanoseconds for each job: the median of several batches. The jobs take turns, in an order that is
 * shuffled each time, so that neither a drift in the machine nor going first favours one.
 */
export async function timeJobs(jobs: Job[]): Promise<number[]> {
  const entries = jobs.map((job) => ({ job, times: 1, taken: [] as number[] }));
  const shuffled = (): typeof entries =>
    entries
      .map((entry) => ({ entry, key: Math.random() }))
      .toSorted((a, b) => a.key - b.key)
      .map(({ entry }) => entry);
  for (const { job } of shuffled()) if (!warm.has(job.code)) await warmUp(job);
  for (const entry of shuffled()) await measureBatch(entry);
  for (let batch = 0; batch < BATCHES; batch++) {
    for (const entry of shuffled()) entry.taken.push(await measureBatch(entry));
  }
  // Four digits are more than can be measured, and keep the number of different values small.
  const median = (taken: number[]): number => taken.toSorted((a, b) => a - b)[BATCHES >> 1];
  return entries.map(({ taken }) => Number((1e6 * median(taken)).toPrecision(4)));
}
