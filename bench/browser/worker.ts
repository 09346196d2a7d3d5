// The worker of the playground's benchmark tab.

import type { Scoreboard } from "../../bindings/web/playground/benchmarks.js";
import { emit, serveTasks } from "../../bindings/executors/tasks.js";
import { suites } from "./cases.js";
import { rateOf, tickMilliseconds } from "./timer.js";

const ROUNDS = 5;

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

function measure(): void {
  const board: Scoreboard = { progress: 0, tickMilliseconds: tickMilliseconds(), suites: [] };
  const all = suites();
  for (const [i, { title, unit, cases }] of all.entries()) {
    // The first round only warms the compilers up.
    const taken = Object.values(cases).map((work) => (rateOf(work), [] as number[]));
    for (let round = 1; round <= ROUNDS; round++) {
      const rates = Object.entries(cases).map(([name, work], k) => {
        taken[k].push(rateOf(work));
        return [name, median(taken[k])];
      });
      board.suites[i] = { title, unit, rates: Object.fromEntries(rates) };
      emit({ ...board, progress: (i + round / ROUNDS) / all.length });
    }
  }
}

serveTasks({ measure });
