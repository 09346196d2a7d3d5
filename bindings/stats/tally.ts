import { ExtremeRows } from "./extremes.js";
import type { Findings, Measure, Rate } from "./findings.js";
import { Frequencies } from "./frequencies.js";
import { proportion } from "./intervals.js";
import { Pairs } from "./pairs.js";
import type { AgentSummary } from "./types.js";
import { overallVerdict } from "./verdict.js";

interface AgentTally {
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
  readonly #tallies: Map<string, AgentTally>;
  readonly #pairs: Pairs[];

  constructor(
    agents: string[],
    private readonly measures: Measure[],
    private readonly rates: Rate[],
  ) {
    const counted = [...measures, ...rates].map(({ column }) => column);
    const tally = (): AgentTally => ({
      episodes: 0,
      columns: new Map(counted.map((column) => [column, new Frequencies()])),
      groups: new Map(measures.map(({ column }) => [column, new Map()])),
      extremes: new ExtremeRows(measures[0]),
    });
    this.#tallies = new Map(agents.map((agent) => [agent, tally()]));
    this.#pairs = measures.filter(({ better }) => better).map((m) => new Pairs(agents, m));
  }

  /** Takes an agent's next episodes. */
  add(agent: string, columns: Record<string, ArrayLike<number | string>>): void {
    const tally = this.#tallies.get(agent)!;
    tally.extremes.add(tally.episodes, columns);
    tally.episodes += Object.values(columns)[0].length;
    for (const [name, frequencies] of tally.columns) {
      const values = columns[name] as ArrayLike<number>;
      frequencies.addAll(values);
      // Pairs keep values until every agent has reached them, so they get a copy.
      this.#pairs
        .find(({ measure }) => measure.column === name)
        ?.add(agent, new Float64Array(values));
      const by = this.measures.find(({ column }) => column === name)?.by;
      if (by) addToGroups(tally.groups.get(name)!, columns[by], values);
    }
  }

  findings(): Findings {
    const agents = [...this.#tallies].map(([agent, tally]) => this.#summarise(agent, tally));
    const comparisons = this.#pairs.flatMap((pairs) => pairs.comparisons());
    const verdict = overallVerdict(agents, comparisons, this.measures[0]);
    return {
      summary: { verdict, agents, comparisons },
      frequencies: (agent, column) => this.#tallies.get(agent)!.columns.get(column)!,
      groups: (agent, column) => this.#tallies.get(agent)!.groups.get(column)!,
      extremes: (agent, group) => this.#tallies.get(agent)!.extremes.of(group),
      failures: (agent) => this.#tallies.get(agent)!.extremes.failures,
    };
  }

  #summarise(agent: string, { episodes, columns }: AgentTally): AgentSummary {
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
