import { ExtremeRows } from "./extremes.js";
import type { Findings, Measure, Rate } from "./findings.js";
import { Frequencies } from "./frequencies.js";
import { proportion } from "./intervals.js";
import { Pairs } from "./pairs.js";
import type { AgentSummary } from "./types.js";
import { overallVerdict } from "./verdict.js";

interface Ledger {
  episodes: number;
  columns: Map<string, Frequencies>;
  groups: Map<string, Map<number | string, Frequencies>>;
  extremes: ExtremeRows;
}

function addToGroups(
  groups: Map<number | string, Frequencies>,
  keys: ArrayLike<number | string>,
  values: ArrayLike<number>,
): void {
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i])) continue;
    if (!groups.has(keys[i])) groups.set(keys[i], new Frequencies());
    groups.get(keys[i])!.add(values[i]);
  }
}

/** Takes a run's rows as they arrive, and keeps only what the statistics need. */
export class Tally {
  readonly #ledgers: Map<string, Ledger>;
  readonly #pairs: Pairs[];

  constructor(
    agents: string[],
    private readonly measures: Measure[],
    private readonly rates: Rate[],
  ) {
    const counted = [...measures, ...rates].map(({ column }) => column);
    const ledger = (): Ledger => ({
      episodes: 0,
      columns: new Map(counted.map((column) => [column, new Frequencies()])),
      groups: new Map(measures.map(({ column }) => [column, new Map()])),
      extremes: new ExtremeRows(measures[0]),
    });
    this.#ledgers = new Map(agents.map((agent) => [agent, ledger()]));
    this.#pairs = measures.filter(({ better }) => better).map((m) => new Pairs(agents, m));
  }

  /** Takes an agent's next episodes. */
  add(agent: string, columns: Record<string, ArrayLike<number | string>>): void {
    const ledger = this.#ledgers.get(agent)!;
    ledger.extremes.add(ledger.episodes, columns);
    ledger.episodes += Object.values(columns)[0].length;
    for (const [name, frequencies] of ledger.columns) {
      const values = columns[name] as ArrayLike<number>;
      frequencies.addAll(values);
      // Pairs keep values until every agent has reached them, so they get a copy.
      this.#pairs
        .find(({ measure }) => measure.column === name)
        ?.add(agent, new Float64Array(values));
      const by = this.measures.find(({ column }) => column === name)?.by;
      if (by) addToGroups(ledger.groups.get(name)!, columns[by], values);
    }
  }

  findings(): Findings {
    const agents = [...this.#ledgers].map(([agent, ledger]) => this.#summarise(agent, ledger));
    const comparisons = this.#pairs.flatMap((pairs) => pairs.comparisons());
    const verdict = overallVerdict(agents, comparisons, this.measures[0]);
    return {
      summary: { verdict, agents, comparisons },
      frequencies: (agent, column) => this.#ledgers.get(agent)!.columns.get(column)!,
      groups: (agent, column) => this.#ledgers.get(agent)!.groups.get(column)!,
      extremes: (agent, group) => this.#ledgers.get(agent)!.extremes.of(group),
      failures: (agent) => this.#ledgers.get(agent)!.extremes.failures,
    };
  }

  #summarise(agent: string, { episodes, columns }: Ledger): AgentSummary {
    const measures = this.measures.map(({ column, modeDigits, passOrFail }) => {
      const frequencies = columns.get(column)!;
      const statistics = frequencies.statistics(modeDigits);
      if (!statistics || !passOrFail) return [column, statistics];
      const { interval } = proportion(frequencies.countAtLeast(1), statistics.count);
      return [column, { ...statistics, interval }];
    });
    const rates = this.rates.map(({ name, column, atLeast }) => [
      name,
      proportion(columns.get(column)!.countAtLeast(atLeast), episodes),
    ]);
    return {
      agent,
      episodes,
      measures: Object.fromEntries(measures),
      rates: Object.fromEntries(rates),
    };
  }
}
