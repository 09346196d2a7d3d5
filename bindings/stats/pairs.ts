// Every pair of agents on one measure, compared on the same episodes.

import { Differences } from "./differences.js";
import type { Measure } from "./findings.js";
import { countToDetect, ERROR_RATE, meanInterval, pValueOfMean } from "./intervals.js";
import type { Comparison } from "./types.js";
import { pairVerdict } from "./verdict.js";

interface Pair {
  first: number;
  second: number;
  differences: Differences;
}

export class Pairs {
  readonly #pairs: Pair[];
  /** For each agent, the values that some other agent has not reached yet. */
  readonly #waiting: Float64Array[][];

  constructor(
    private readonly agents: string[],
    readonly measure: Measure,
  ) {
    this.#waiting = agents.map(() => []);
    this.#pairs = agents.flatMap((_, second) =>
      agents
        .slice(0, second)
        .map((__, first) => ({ first, second, differences: new Differences() })),
    );
  }

  /** Takes an agent's next values. */
  add(agent: string, values: Float64Array): void {
    const waiting = this.#waiting;
    waiting[this.agents.indexOf(agent)].push(values);
    while (waiting.every((queue) => queue.length > 0)) {
      const length = Math.min(...waiting.map(([head]) => head.length));
      const aligned = waiting.map((queue) => {
        const head = queue.shift()!;
        if (head.length > length) queue.unshift(head.subarray(length));
        return head.subarray(0, length);
      });
      for (const { first, second, differences } of this.#pairs) {
        differences.add(aligned[first], aligned[second]);
      }
    }
  }

  comparisons(): Comparison[] {
    const met = this.#pairs.filter(({ differences }) => differences.count > 0);
    return met.map((pair) => this.#compare(pair, met.length));
  }

  #compare({ first, second, differences }: Pair, pairs: number): Comparison {
    const { count, mean, deviation, positive, negative } = differences;
    const higherIsBetter = this.measure.better === "higher";
    const firstLeads = higherIsBetter ? mean >= 0 : mean <= 0;
    const difference = firstLeads ? mean : -mean;
    const errorRate = ERROR_RATE / pairs;
    const pValue = Math.min(1, pValueOfMean(mean, deviation, count) * pairs);
    const differs = positive + negative > 0;
    const outcome = pValue < ERROR_RATE ? "better" : differs ? "undecided" : "identical";
    const canEstimate = outcome === "undecided" && count > 1 && mean !== 0;
    const facts = {
      measure: this.measure.column,
      leader: this.agents[firstLeads ? first : second],
      trailer: this.agents[firstLeads ? second : first],
      count,
      difference,
      interval: count > 1 ? meanInterval(difference, deviation, count, errorRate) : null,
      pValue,
      outcome,
      episodesNeeded: canEstimate
        ? Math.max(count + 1, countToDetect(mean, deviation, errorRate))
        : null,
      wins: firstLeads === higherIsBetter ? positive : negative,
      losses: firstLeads === higherIsBetter ? negative : positive,
    } as const;
    return { ...facts, verdict: pairVerdict(facts, this.measure) };
  }
}
