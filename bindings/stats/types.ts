// The statistics that a run returns, and that `--json` prints.

/** A 95% confidence interval. */
export type Interval = [low: number, high: number];

export interface Statistics {
  /** The episodes that have a value. */
  count: number;
  mean: number;
  /** Student's t, or Wilson's for a share. Null for a single value, as is the standard deviation. */
  interval: Interval | null;
  median: number;
  /** The least of the most frequent values. */
  mode: number;
  standardDeviation: number | null;
  /** Without the lowest and the highest 10%. */
  trimmedMean: number;
  minimum: number;
  maximum: number;
}

export interface Proportion {
  count: number;
  share: number;
  /** Wilson's. */
  interval: Interval;
}

export interface AgentSummary {
  agent: string;
  episodes: number;
  /** By column. Null where no episode has a value. */
  measures: Record<string, Statistics | null>;
  rates: Record<string, Proportion>;
}

/** Two agents on the same episodes. */
export interface Comparison {
  measure: string;
  /** The one with the better mean, which may be luck: see `outcome`. */
  leader: string;
  trailer: string;
  /** The episodes in which both have a value. */
  count: number;
  /** The mean of the leader's value minus the trailer's. */
  difference: number;
  /** Widened so that the intervals of all pairs on this measure hold together (Bonferroni). */
  interval: Interval | null;
  /** Two-sided, with the same correction. */
  pValue: number;
  /** "identical" is the same value in every episode. */
  outcome: "better" | "undecided" | "identical";
  /** When undecided: the episodes that would show a true gap of this size four times in five. */
  episodesNeeded: number | null;
  /** The episodes in which the leader did better, and worse. */
  wins: number;
  losses: number;
  verdict: string;
}

export interface Summary {
  /** Which agent is best, in plain words. */
  verdict: string;
  agents: AgentSummary[];
  comparisons: Comparison[];
}
