// Timing by a clock that may tick as seldom as ten times a second.

const LEAST_MILLISECONDS = 100;

export type Clock = () => number;

export const now: Clock = () => performance.now();

function nextTick(clock: Clock): number {
  const before = clock();
  let time = before;
  while (time === before) time = clock();
  return time;
}

export function tickMilliseconds(): number {
  return Math.min(...[1, 2, 3].map(() => -nextTick(now) + nextTick(now)));
}

/** Units a second. It starts on a tick and ends just after one, so the tick's length is no error. */
export function rateOf(work: () => number, clock: Clock = now): number {
  const began = nextTick(clock);
  let [units, elapsed] = [0, 0];
  for (; elapsed < LEAST_MILLISECONDS; elapsed = clock() - began) units += work();
  return (1000 * units) / elapsed;
}
