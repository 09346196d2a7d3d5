// The statistics that a run returns, and that `--json` prints.

/** A 95% confidence interval. */
export type Interval = [low: number, high: number];

export interface Statistics {
  /** The episodes that have a value. */
  count: number;
  mean: number;
  /** Null where the values cannot give one: a single value, or equal values with no known range. */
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

/** Why episodes were lost. Of reasons that differ only in their numbers, this is the first. */
export interface Reason {
  reason: string;
  count: number;
}

export interface AgentSummary {
  agent: string;
  /** 1 for the agent in the lead, which may be luck: see `best`. */
  rank: number;
  episodes: number;
  /** A run until known stopped playing it, since another agent was shown to be better. */
  dropped?: true;
  /** The episodes with a missing or wrong answer. They count against the agent. */
  lost: number;
  /** The commonest first. */
  reasons: Reason[];
  /** By column. Null where no episode has a value. */
  measures: Record<string, Statistics | null>;
  rates: Record<string, Proportion>;
}

/** How many times as fast the leader is. */
export interface Ratio {
  /** The geometric mean of the trailer's time over the leader's. */
  value: number;
  interval: Interval | null;
  /** The trailer's total time over the leader's. */
  ofTotals: number;
}

/** Two agents on the same episodes. */
export interface Comparison {
  measure: string;
  /** The one that lost fewer episodes, or else did better. That may be luck: see `outcome`. */
  leader: string;
  trailer: string;
  /** The episodes in which both have a value. */
  count: number;
  /** The mean of the leader's value minus the trailer's; 0 if `count` is. */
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
  /** More episodes could only repeat these, so the difference has no error. */
  exact?: true;
  /** For times. It decides the outcome, if the totals agree with it. */
  ratio?: Ratio;
  /** Where a lost episode has no value: those that the leader alone lost, and the trailer alone. */
  lost?: [leader: number, trailer: number];
  verdict: string;
}

export type Stopped = "known" | "within" | "limit";

export interface Rating {
  agent: string;
  /** About a mean of 0. Null in a game that is judged by its scores, and not by who wins. */
  elo: number | null;
  /** The 95% interval. A perfect score has an open end, which is null. */
  low: number | null;
  high: number | null;
  /** Its mean score against the field. */
  score: number;
}

/** The games between two agents, from the side of the first. */
export interface Pairing {
  agent: string;
  opponent: string;
  episodes: number;
  /** By comparing the two agents' scores in each game. */
  wins: number;
  draws: number;
  losses: number;
  /** Of the points, a draw being half. */
  share: number;
  /** The means. */
  score: number;
  opponentScore: number;
}

/** The results of agents that met each other. */
export interface League {
  /** The best first. */
  ratings: Rating[];
  /** In the order of `ratings`, each agent's share of the points against each other, or with no Elo its mean score. */
  crossTable: (number | null)[][];
  pairings: Pairing[];
}

/** The score of a seat, or of the seats that share a text of the game's `measures`. */
export interface Balance {
  /** "seat", or the name of the measure. */
  by: string;
  value: string | number;
  /** Those in which it had a seat. */
  games: number;
  score: number;
  /** Widened so that all these intervals hold together. */
  interval: Interval | null;
}

export interface Summary extends Partial<League> {
  /** Which agent is best, in plain words. */
  verdict: string;
  /** The agent shown to be best, or to be within the given margin of the best. */
  best: string | null;
  /** Why a run until known ended. */
  stopped?: Stopped;
  agents: AgentSummary[];
  comparisons: Comparison[];
  /** With one agent in every seat: each seat's and group's score, the drawn games, and the moves of a game. */
  balance?: Balance[];
  draws?: Proportion;
  length?: Statistics;
}
