// Times jobs that are about as short as reading the clock.

export interface TimedJob {
  /** The same for jobs that run the same code, which is warmed up only once. */
  code: string;
  /** Does the job this many times over. */
  run(times: number): void | Promise<void>;
  /** For users' code, which may answer a repeat from a cache: the milliseconds of its first answer. */
  first?: number;
}

const BATCHES = 5;
const SHORTEST_BATCH_MILLISECONDS = 0.02;
const TICKS_PER_BATCH = 8;
export const WARM_UP_MILLISECONDS = 40;
/** A clock that steps by less than this can time one call of users' code. */
const FINE_TICK_MILLISECONDS = 0.001;

let tick: number | undefined;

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

async function millisecondsOf(job: TimedJob, times: number): Promise<number> {
  const began = performance.now();
  const running = job.run(times);
  if (running) await running;
  return performance.now() - began;
}

/** Milliseconds for one repeat. The batch grows until the clock can measure it, and stays so. */
async function measureBatch(entry: { job: TimedJob; times: number }): Promise<number> {
  const batchMilliseconds = Math.max(SHORTEST_BATCH_MILLISECONDS, TICKS_PER_BATCH * tick!);
  for (; ; entry.times *= 2) {
    const milliseconds = await millisecondsOf(entry.job, entry.times);
    if (milliseconds >= batchMilliseconds) return milliseconds / entry.times;
  }
}

const warm = new Set<string>();

/** Gives the runtime time to replace its quick first translation with optimised code. */
async function warmUp(job: TimedJob): Promise<void> {
  const end = performance.now() + WARM_UP_MILLISECONDS;
  while (performance.now() < end) await job.run(1);
  warm.add(job.code);
}

/** In a new order each time, so that neither a drift in the machine nor going first favours one. */
function shuffled<Item>(items: Item[]): Item[] {
  const keys = new Map(items.map((item) => [item, Math.random()]));
  return items.toSorted((a, b) => keys.get(a)! - keys.get(b)!);
}

/** Maps the items one at a time, in a shuffled order. */
export async function inTurns<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const i of shuffled([...items.keys()])) results[i] = await work(items[i]);
  return results;
}

/** Milliseconds for each job: the median of several batches of repeats. */
async function timeRepeats(jobs: TimedJob[]): Promise<number[]> {
  const entries = jobs.map((job) => ({ job, times: 1, taken: [] as number[] }));
  await inTurns(entries, measureBatch);
  for (let batch = 0; batch < BATCHES; batch++) {
    for (const entry of shuffled(entries)) entry.taken.push(await measureBatch(entry));
  }
  return entries.map(({ taken }) => taken.toSorted((a, b) => a - b)[BATCHES >> 1]);
}

/** By code, the total times of its first answers and of their repeats. */
const totals = new Map<string, [first: number, repeats: number]>();

/** A coarse clock cannot time one first answer, but it gets their total right, and that scales the repeats. */
function withoutCaching({ code, first }: TimedJob, repeat: number): number {
  if (first === undefined) return repeat;
  const [firsts, repeats] = totals.get(code) ?? [0, 0];
  totals.set(code, [firsts + first, repeats + repeat]);
  return repeat * Math.max(1, (firsts + first - tick!) / (repeats + repeat));
}

/** Nanoseconds for each job. Beside users' code, playout's own is timed on one call too. */
export async function timeJobs(jobs: TimedJob[]): Promise<number[]> {
  tick ??= clockTick();
  for (const job of shuffled(jobs)) {
    if (job.first === undefined && !warm.has(job.code)) await warmUp(job);
  }
  const isOnce = tick < FINE_TICK_MILLISECONDS && jobs.some(({ first }) => first !== undefined);
  const milliseconds = isOnce
    ? await inTurns(jobs, async (job) =>
        Math.max(tick!, job.first ?? (await millisecondsOf(job, 1))),
      )
    : (await timeRepeats(jobs)).map((repeat, i) => withoutCaching(jobs[i], repeat));
  // Four digits are more than can be measured, and keep the number of different values small.
  return milliseconds.map((each) => Number((1e6 * each).toPrecision(4)));
}
