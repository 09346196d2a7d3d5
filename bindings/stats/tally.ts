import { AgentTally, hasValue } from "./counting/agent-tally.js";
import { Alignment } from "./counting/alignment.js";
import type { Levels } from "./counting/levels.js";
import {
  beats,
  byLeads,
  deciding,
  involves,
  isTooShortForGate,
  Margin,
  meets,
} from "./decisions.js";
import type { ColumnValues, Findings, Measure, Rate, Requirement, Within } from "./findings.js";
import { compare, type Facts } from "./inference/comparison.js";
import type { Sampling } from "./inference/gaps.js";
import { PairedAgents, type Pairs, UnpairedAgents } from "./inference/pairs.js";
import { nominalErrorRate } from "./inference/sequential.js";
import { ERROR_RATE, proportion } from "./intervals.js";
import { canShowCloseness, decide, type Look, lookAfter, type Until } from "./stopping.js";
import type { AgentSummary, Stopped, Summary } from "./types.js";
import { overallVerdict, pairVerdict } from "./verdict.js";

export interface TallyOptions {
  /** The columns that mark a lost episode: text that gives the reason, or a yes or no. */
  failures?: string[];
  /** A row with a fault is of several games, and its score already counts the forfeited ones. */
  forfeitsAreScored?: boolean;
  /** Whom the agents played against. */
  opponents?: string[];
  /** What the findings' `gate` is about. */
  gate?: { require: Requirement; within?: Within };
  /** The run goes on until `look` stops it. */
  until?: Until;
  /** With `until`: stop once this is settled for the first agent, either way. */
  require?: Requirement;
  /** False if the agents did not meet the same episodes. Their counts may then differ. */
  paired?: boolean;
  /** A missing value with no failure means that the agent did not play, and not that it lost. */
  gaps?: boolean;
  /** The episodes repeat these, and each counts as one sample. */
  levels?: Levels;
  /** The runs of a sweep, which share the error rate. */
  studies?: number;
  /** Whether the episodes so far use no chance and are all the same. */
  isExact?(): boolean;
}

/** Turns a run's rows into findings, and says when a run until known can stop. */
export interface Judge {
  /** The episodes that are counted so far, for everyone who still plays. */
  readonly episodes: number;
  /** Takes an agent's next episodes. */
  add(agent: string, columns: ColumnValues): void;
  /** The number of episodes at which a run until known should next call `look`. */
  nextLook(): number;
  /** Drops those who need not play on, and says whether the run can stop. */
  look(atLimit?: boolean): Look;
  findings(): Findings;
}

/** Takes a run's rows as they arrive, pairs them, and keeps only what the statistics need. */
export class Tally implements Judge {
  private readonly measures: Measure[];
  readonly #tallies: Map<string, AgentTally>;
  readonly #byEpisode: Pairs[];
  readonly #alignment?: Alignment;
  #playing: string[];
  #looking: Sampling;
  #looks = 0;
  #stopped?: Stopped;

  constructor(
    private readonly agents: string[],
    measures: Measure[],
    private readonly rates: Rate[],
    private readonly options: TallyOptions = {},
  ) {
    const { failures = [], until, paired = true, levels, forfeitsAreScored } = options;
    this.measures = levels ? measures.map((each) => ({ ...each, unit: levels.noun })) : measures;
    const sequential = Boolean(until);
    const counted = {
      measures: this.measures,
      rates,
      failures,
      sequential,
      levels: levels?.count,
      forfeitsAreScored,
    };
    this.#tallies = new Map(agents.map((agent) => [agent, new AgentTally(counted)]));
    this.#byEpisode = levels ? [] : this.#emptyPairs();
    if (paired) this.#alignment = new Alignment(agents);
    this.#playing = agents;
    this.#looking = until ? "sequential" : "fixed";
  }

  /** The measure that decides. */
  get deciding(): Measure {
    return this.measures[0];
  }

  meanOf(agent: string, column = this.deciding.column): number {
    return this.#frequencies(agent, column).statistics()?.mean ?? NaN;
  }

  #emptyPairs(): Pairs[] {
    const Kind = this.options.paired === false ? UnpairedAgents : PairedAgents;
    return this.measures.filter(({ better }) => better).map((each) => new Kind(this.agents, each));
  }

  get #pairs(): Pairs[] {
    if (!this.options.levels) return this.#byEpisode;
    const all = this.#emptyPairs();
    for (const pairs of all) {
      const { column } = pairs.measure;
      pairs.add([...this.#tallies.values()].map(({ levels }) => levels.get(column)!.means()));
    }
    return all;
  }

  get #sampling(): Sampling {
    return this.options.isExact?.() ? "exact" : this.#looking;
  }

  get episodes(): number {
    return Math.min(...this.#playing.map((agent) => this.#tallies.get(agent)!.episodes));
  }

  add(agent: string, columns: ColumnValues): void {
    const stretches = this.#alignment?.add(agent, columns) ?? [new Map([[agent, columns]])];
    for (const stretch of stretches) this.#count(stretch);
  }

  #count(stretch: Map<string, ColumnValues>): void {
    const [measure] = this.measures;
    const parts = [...stretch].map(([agent, columns]) => {
      const tally = this.#tallies.get(agent)!;
      return { agent, tally, columns, failed: tally.failuresIn(columns) };
    });
    // A value that no agent has, as on a map that cannot be won, is held against none of them.
    const answerable = (row: number): boolean =>
      !this.options.gaps &&
      (!this.#alignment ||
        parts.some(
          ({ columns, failed }) =>
            hasValue(columns[measure.column][row] as number, measure) && !failed.has(row),
        ));
    const values = new Map(
      parts.map(({ agent, tally, columns, failed }) => [
        agent,
        tally.add(columns, failed, answerable),
      ]),
    );
    for (const pairs of this.#byEpisode) {
      pairs.add(this.agents.map((agent) => values.get(agent)?.get(pairs.measure.column)));
    }
  }

  nextLook(): number {
    const { until = {}, levels } = this.options;
    const look = lookAfter(this.episodes, this.measures[0], until);
    // Repeats bring no new levels, so they are not worth another look.
    return levels && look >= levels.count ? Infinity : look;
  }

  look(atLimit = false): Look {
    // A run that ends at its first look had a fixed size after all.
    if (atLimit) this.#looking = this.#looks === 0 ? "fixed" : "at limit";
    this.#looks++;
    const before = this.#playing;
    const timed = before.filter((agent) => !this.#tallies.get(agent)!.untimed);
    const candidates = timed.length > 0 ? timed : before;
    const { until, require: requirement } = this.options;
    const { playing, stopped } =
      this.agents.length === 1
        ? { playing: before, stopped: this.#preciseEnough() ? ("within" as const) : undefined }
        : decide(candidates, this.#decided(candidates), {
            margin: this.#margin(),
            acceptsTies: Boolean(until?.within),
            require: requirement && { agent: this.agents[0], requirement },
          });
    const dropped = before.filter((agent) => !playing.includes(agent));
    for (const agent of dropped) this.#alignment?.drop(agent);
    this.#playing = playing;
    const early = stopped === "within" && !canShowCloseness(this.episodes, this.measures[0]);
    this.#stopped = atLimit ? (stopped ?? "limit") : early ? undefined : stopped;
    if (this.#sampling === "exact") this.#stopped = "known";
    return { playing, stopped: this.#stopped };
  }

  /** A lone agent plays until its mean is known to within the margin. */
  #preciseEnough(): boolean {
    const { within } = this.options.until ?? {};
    const own = this.#frequencies(this.agents[0], this.measures[0].column).statistics();
    if (!within || !own?.interval) return false;
    const margin = within.amount * (within.relative ? Math.abs(own.mean) : 1);
    return own.interval.every((end) => Math.abs(end - own.mean) <= margin);
  }

  readonly #frequencies: Findings["frequencies"] = (agent, column) =>
    this.#tallies.get(agent)!.columns.get(column)!;

  #margin(): Margin {
    const means = new Map<string, number>();
    const meanOf = (agent: string, column: string): number => {
      const key = `${column}\n${agent}`;
      if (!means.has(key)) means.set(key, this.meanOf(agent, column));
      return means.get(key)!;
    };
    return new Margin(this.measures[0], meanOf, this.options.until?.within);
  }

  #facts(pairs: Pairs, among: string[]): Facts[] {
    const comparable = (agent: string): boolean =>
      pairs.measure !== this.measures[0] || !this.#tallies.get(agent)!.untimed;
    const places = among.filter(comparable).map((agent) => this.agents.indexOf(agent));
    const evidence = pairs.evidence(places, this.#sampling);
    // A run until known shares the error rate among all the pairs that it began with.
    const { length } = this.agents;
    const { until, studies = 1, levels } = this.options;
    const shares = studies * (until ? (length * (length - 1)) / 2 : evidence.length);
    const sampling = this.#sampling;
    return evidence.map((each) => {
      const facts = compare(each, pairs.measure, shares, sampling);
      const isSameOnAll = facts.outcome === "identical" && facts.count === levels?.count;
      return isSameOnAll ? { ...facts, exact: true } : facts;
    });
  }

  #decided(among: string[]): Facts[] {
    const [first] = this.measures;
    const needed = this.#pairs.filter(({ measure }) => measure === first || measure.time);
    return deciding(
      needed.flatMap((pairs) => this.#facts(pairs, among)),
      first,
    );
  }

  findings(): Findings {
    const chosen = this.measures.flatMap(
      ({ column, chooseRates }) =>
        chooseRates?.(this.agents.map((agent) => this.#frequencies(agent, column))) ?? [],
    );
    const summary = this.#summary([...this.rates, ...chosen]);
    const { gate } = this.options;
    return {
      summary,
      gate: gate && {
        isMet: this.agents.length > 1 && meets(summary, this.deciding, gate.require, gate.within),
        isTooShort: summary.comparisons.some((facts) => isTooShortForGate(facts, this.deciding)),
      },
      rates: chosen.length > 0 ? chosen : this.rates,
      frequencies: this.#frequencies,
      groups: (agent, column) => this.#tallies.get(agent)!.groups.get(column)!,
      extremes: (agent, group) => this.#tallies.get(agent)!.extremes.of(group),
      failures: (agent) => this.#tallies.get(agent)!.extremes.failures,
    };
  }

  /** The agents still in, then those that were dropped, then those that are never timed. */
  #order(decided: Facts[]): string[] {
    const [top, ...rest] = byLeads(this.#playing, decided);
    // The agent under a requirement is kept in however far behind it is.
    const ahead = [
      top,
      ...rest.filter((agent) => !this.options.require || agent !== this.agents[0]),
    ];
    const behind = byLeads(this.agents, decided).filter((agent) => !ahead.includes(agent));
    const untimed = (agent: string): number => Number(this.#tallies.get(agent)!.untimed);
    return [...ahead, ...behind].toSorted((a, b) => untimed(a) - untimed(b));
  }

  #summary(rates: Rate[]): Summary {
    const { until, require: requirement, paired = true } = this.options;
    const comparisons = this.#pairs.flatMap((pairs) =>
      this.#facts(pairs, this.agents).map((facts) =>
        Object.assign(facts, { verdict: pairVerdict(facts, pairs.measure, paired) }),
      ),
    );
    const decided = deciding(comparisons, this.measures[0]);
    const order = this.#order(decided);
    const agents = this.agents.map((agent) =>
      this.#summarise(agent, order.indexOf(agent) + 1, rates),
    );

    const [top] = order;
    const stopped = this.#stopped;
    const rivals = new Set(this.#playing.filter((agent) => agent !== top));
    const open = decided.filter(
      (facts) => involves(facts, top) && (rivals.has(facts.leader) || rivals.has(facts.trailer)),
    );
    const unbeaten = open.filter((facts) => !beats(facts, top));
    const compared = decided.some((facts) => involves(facts, top));
    const tied = stopped === "within" && requirement !== "no-worse";
    const best = tied || (compared && unbeaten.length === 0) ? top : null;
    const facts = { best, ...(stopped && { stopped }), agents, comparisons };
    const question = { ...this.options, within: until?.within, requirement };
    return { verdict: overallVerdict(facts, this.measures[0], question), ...facts };
  }

  #summarise(agent: string, rank: number, counted: Rate[]): AgentSummary {
    const tally = this.#tallies.get(agent)!;
    const { episodes, excused, columns, losses, untimed } = tally;
    const samples = Math.min(episodes, this.options.levels?.count ?? Infinity);
    const errorRate =
      this.options.until && samples > 0 ? nominalErrorRate(ERROR_RATE, samples) : ERROR_RATE;
    const isExact = this.#sampling === "exact";
    const measures = this.measures.map((measure) => {
      const statistics = tally.statistics(measure);
      return [
        measure.column,
        statistics && isExact ? { ...statistics, interval: null } : statistics,
      ];
    });
    const rates = counted.map(({ name, column, atLeast }) => {
      const count = columns.get(column)!.countAtLeast(atLeast);
      const scaled = count === episodes ? samples : count * (samples / episodes);
      return [name, { ...proportion(scaled, samples, errorRate), count, share: count / episodes }];
    });
    return {
      agent,
      rank,
      episodes: this.options.gaps ? episodes - excused : episodes,
      ...(!this.#playing.includes(agent) && { dropped: true }),
      lost: untimed ? 0 : losses.count,
      reasons: untimed ? [] : losses.reasons(),
      measures: Object.fromEntries(measures),
      rates: Object.fromEntries(rates),
    };
  }
}
