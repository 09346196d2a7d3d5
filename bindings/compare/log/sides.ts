// In a log where players did not take both sides equally, a lead may be only that of moving first.

import { criticalValue } from "../../stats/inference/distributions.js";
import { ERROR_RATE } from "../../stats/intervals.js";
import { sentences } from "../../stats/verdict.js";
import { EloFit, type Result } from "../../tournament/elo.js";
import type { Standings } from "../../tournament/standings.js";

/** The games in which `first` had the first side against `second`. */
export interface Sided extends Result {
  /** The sum of squares of the games' points about `share`. */
  squares: number;
}

/** Tells whether one player's rating is above another's, in a fit that gives the first side a rating too. */
function judgeOf(size: number, results: Sided[]): (leader: number, trailer: number) => boolean {
  const sum = (valueOf: (result: Sided) => number): number =>
    results.reduce((total, result) => total + valueOf(result), 1);
  // Draws make games vary less than plain wins and losses.
  const dispersion =
    sum(({ squares }) => squares) / sum(({ share, count }) => count * share * (1 - share));
  // One drawn game for each player keeps a perfect score finite.
  const draws = size / (2 * results.length);
  const eased = results.map(({ share, count, ...pair }) => ({
    ...pair,
    share: (share * count + draws / 2) / (count + draws),
    count: count + draws,
  }));
  const fit = new EloFit(size, eased, true);
  const deviations =
    criticalValue(
      ERROR_RATE,
      sum(({ count }) => count),
    ) * Math.sqrt(dispersion);
  return (leader, trailer) => fit.isAbove(leader, trailer, deviations);
}

/** Takes back each win that the sides could explain. `results` number the `players` from 0. */
export function allowingForSides(
  standings: Standings,
  players: string[],
  results: Sided[],
  side: string,
): Standings {
  const byPair = new Map(results.map((result) => [`${result.first} ${result.second}`, result]));
  const isEven = (a: number, b: number): boolean => {
    const [own, other] = [`${a} ${b}`, `${b} ${a}`].map((key) => byPair.get(key)?.count ?? 0);
    return Math.abs(own - other) <= (own + other) / 50;
  };
  if (results.every(({ first, second }) => isEven(first, second))) return standings;

  const isAbove = judgeOf(players.length, results);
  const wins = new Set(
    standings.comparisons.flatMap(({ outcome, leader, trailer }) =>
      outcome === "better" ? `${leader}\n${trailer}` : [],
    ),
  );
  /** By their ratings, or else by their own games. */
  function holds(leader: string, trailer: string): boolean {
    const [a, b] = [players.indexOf(leader), players.indexOf(trailer)];
    if (isAbove(a, b)) return true;
    const [own, other] = [byPair.get(`${a} ${b}`), byPair.get(`${b} ${a}`)];
    if (!own || !other || !wins.has(`${leader}\n${trailer}`)) return false;
    const theirs = [
      { ...own, first: 0, second: 1 },
      { ...other, first: 1, second: 0 },
    ];
    return isEven(a, b) || judgeOf(2, theirs)(0, 1);
  }
  const doubt = (leader: string, trailer: string): string =>
    `${leader} is ahead of ${trailer}, but that could come from who was ${side}.`;
  const comparisons = standings.comparisons.map((each) =>
    each.outcome !== "better" || holds(each.leader, each.trailer)
      ? each
      : { ...each, outcome: "undecided" as const, verdict: doubt(each.leader, each.trailer) },
  );
  const [top, ...rest] = standings.ratings.map(({ agent }) => agent);
  const rival = standings.best === null ? undefined : rest.find((other) => !holds(top, other));
  // Without a winner, the verdict may still say who beats the leader, or whom the leader beats.
  const withdrawn = comparisons.find(
    (each, i) =>
      each !== standings.comparisons[i] &&
      (each.trailer === top || (each.leader === top && each.trailer === rest[0])),
  );
  if (rival === undefined && !withdrawn) return { ...standings, comparisons };
  const verdict = sentences(
    "No winner is named.",
    rival === undefined ? withdrawn!.verdict : doubt(top, rival),
    "Play both sides equally often, or add --fair-sides if the side makes no difference.",
  );
  return { ...standings, comparisons, best: null, verdict };
}
