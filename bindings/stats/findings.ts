// What a game asks to have counted, and all that the counting finds.

import type { Frequencies } from "./frequencies.js";
import type { AgentSummary, Summary } from "./types.js";

export interface Measure {
  column: string;
  /** A noun that reads well after "mean". */
  label: string;
  /** Agents are compared on the measures that have this. */
  better?: "higher" | "lower";
  /** The values are rounded to this many significant digits to find the mode. */
  modeDigits?: number;
  /** Spans several powers of ten, and is drawn so. */
  logarithmic?: boolean;
  /** Also counts the values apart for each value of this column. */
  by?: string;
  /** It is 1 for a pass and 0 for a failure. If it comes first, the first failed rows are kept. */
  passOrFail?: boolean;
}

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

export interface Findings {
  summary: Summary;
  frequencies(agent: string, column: string): Frequencies;
  /** For a measure with `by`, in the order in which the groups first appeared. */
  groups(agent: string, column: string): Map<number | string, Frequencies>;
  /** By the first measure: over all episodes, or in one of its groups. */
  extremes(agent: string, group?: number | string): Extremes | undefined;
  failures(agent: string): EpisodeRow[];
}

/** The agents from the best mean to the worst. Those with no value come last. */
export function ranking(agents: AgentSummary[], { column, better }: Measure): AgentSummary[] {
  const merit = ({ measures }: AgentSummary): number =>
    measures[column] ? measures[column].mean * (better === "lower" ? -1 : 1) : -Number.MAX_VALUE;
  return agents.toSorted((a, b) => merit(b) - merit(a));
}
