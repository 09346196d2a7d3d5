// What a game asks to have counted, and all that the counting finds.

import type { AgentSummary, Interval, Statistics, Summary } from "./types.js";

export interface Measure {
  column: string;
  /** A noun that reads well after "mean". */
  label: string;
  /** Agents are compared on the measures that have this. */
  better?: "higher" | "lower";
  /** The least and the greatest value that an episode can have. Either may be infinite. */
  range?: [low: number, high: number];
  /** It comes from a user's game, where a rare episode may lie far beyond all the usual ones. */
  unknownTails?: boolean;
  /** What one value is the value of, if that is not an episode. */
  unit?: string;
  /** It is a measured time, so agents are compared by ratios. */
  time?: boolean;
  /** Episode n was timed on instance n % instances of a user's code, and instances differ in speed. */
  instances?: number;
  /** The values are rounded to this many significant digits to find the mode. */
  modeDigits?: number;
  /** Spans several powers of ten, and is drawn so. */
  logarithmic?: boolean;
  /** Also counts the values apart for each value of this column. */
  by?: string;
  /** It is 1 for a pass and 0 for a failure. If it comes first, the first failed rows are kept. */
  passOrFail?: boolean;
  /** Rates that suit the results, given each agent's values. They join the game's in the summary. */
  chooseRates?(values: ValueCounts[]): Rate[];
}

export function rangeOf({ range, passOrFail, time }: Measure): Interval {
  return range ?? (passOrFail ? [0, 1] : [time ? 0 : -Infinity, Infinity]);
}

/** How far apart two values can be. */
export function widthOf(measure: Measure): number {
  const [low, high] = rangeOf(measure);
  return high - low;
}

/** Nothing limits what an episode that has not come up could do to a mean. */
export const isUnbounded = (measure: Measure): boolean =>
  Boolean(measure.unknownTails) && widthOf(measure) === Infinity;

/** What a lost episode counts as, if the measure has a worst value. */
export function worstOf(measure: Measure): number | undefined {
  const worst = rangeOf(measure)[measure.better === "higher" ? 0 : 1];
  return measure.better && Number.isFinite(worst) ? worst : undefined;
}

/** A gap too small to matter. If relative, `amount` is a share of the mean: 0.005 for 0.5%. */
export interface Within {
  amount: number;
  relative: boolean;
}

/** What the first agent must be shown to be, against all the others. */
export type Requirement = "better" | "no-worse";

export type ColumnValues = Record<string, ArrayLike<number | string>>;

/** The share of episodes in which a column reaches a value. */
export interface Rate {
  name: string;
  label: string;
  column: string;
  atLeast: number;
}

export type EpisodeRow = { episode: number } & Record<string, number | string>;

export interface Extremes {
  best: EpisodeRow;
  worst: EpisodeRow;
}

/** How often each value of a column occurred. */
export interface ValueCounts {
  /** From the least value to the greatest. */
  counts(): [value: number, count: number][];
  countAtLeast(least: number): number;
  statistics(): Statistics | null;
}

export interface Findings {
  summary: Summary;
  /** For an experiment with a requirement. `isTooShort` if it has too few episodes to be met at all. */
  gate?: { isMet: boolean; isTooShort?: boolean };
  /** Those to show: the ones chosen from the results, or else the game's. */
  rates: Rate[];
  frequencies(agent: string, column: string): ValueCounts;
  /** For a measure with `by`, in the order in which the groups first appeared. */
  groups(agent: string, column: string): Map<number | string, ValueCounts>;
  /** By the first measure: over all episodes, or in one of its groups. */
  extremes(agent: string, group?: number | string): Extremes | undefined;
  failures(agent: string): EpisodeRow[];
}

/** The agents from the best to the worst. */
export function ranking(agents: AgentSummary[]): AgentSummary[] {
  return agents.toSorted((a, b) => a.rank - b.rank);
}
