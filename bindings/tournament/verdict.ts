// Results of games that are won or lost, as players say them.

import type { Game } from "../core/game.js";
import { beats, involves } from "../stats/decisions.js";
import { formatNumber, formatPercent, plural, roughly } from "../stats/format.js";
import type { Facts } from "../stats/inference/comparison.js";
import { signTest } from "../stats/inference/distributions.js";
import type { Comparison, Pairing, Rating, Stopped } from "../stats/types.js";
import { describeSweep, nameSome, sentences } from "../stats/verdict.js";
import { eloOf } from "./elo.js";

export function formatElo(elo: number): string {
  return (Math.round(elo) > 0 ? "+" : "") + formatNumber(Math.round(elo));
}

/** An end that is null is open. */
export function formatEloInterval(low: number | null, high: number | null): string {
  if (low === null) return high === null ? "–" : `${formatElo(high)} or less`;
  return high === null ? `${formatElo(low)} or more` : `${formatElo(low)} to ${formatElo(high)}`;
}

/** If the episodes were all the same, one of them stands for all. */
export function formatRecord({ wins, draws, losses, episodes }: Pairing, isExact = false): string {
  const times = isExact ? episodes : 1;
  const lost = losses / times;
  return `${plural(wins / times, "win")}, ${plural(draws / times, "draw")}, ${formatNumber(lost)} ${lost === 1 ? "loss" : "losses"}`;
}

function inElo({ interval }: Facts, { share }: Pairing): string {
  if (!interval) return "";
  const [low, high] = interval.map((lead) => (Math.abs(lead) < 1 ? eloOf((1 + lead) / 2) : null));
  if (share === 1) return low === null ? "" : ` (at least ${formatElo(low)} Elo)`;
  return ` (${formatElo(eloOf(share))} Elo, 95% interval ${formatEloInterval(low, high)})`;
}

/** `pairing` is seen from the leader's side. */
export function meetingVerdict(facts: Facts, pairing: Pairing): string {
  const { leader, trailer, outcome, exact, episodesNeeded } = facts;
  const { wins, draws, losses, share } = pairing;
  const figures = `${formatPercent(share)}${inElo(facts, pairing)}, ${formatRecord(pairing, exact)}`;
  if (outcome === "better") return `${leader} beats ${trailer}: ${figures}.`;
  if (exact) return `${leader} and ${trailer} are level: ${figures}.`;
  return sentences(
    `${plural(wins + draws + losses, "game")} cannot tell ${leader} from ${trailer}: ${figures}.`,
    episodesNeeded !== null &&
      `If that gap is real, it would take about ${roughly(episodesNeeded)} episodes to show, not ${formatNumber(pairing.episodes)}.`,
  );
}

/** `close` are the agents that could be as good as the leader, and `stronger` beat it when they meet. */
export function standingsVerdict(
  ratings: Rating[],
  comparisons: Comparison[],
  close: string[],
  stronger: string[],
): string {
  if (ratings.length === 2) return comparisons[0].verdict;
  const [top, second] = ratings;
  const gap = `${formatNumber(Math.round(top.elo! - second.elo!))} Elo above ${second.agent}`;
  if (stronger.length > 0) {
    return `No agent is best against all. ${top.agent} has the highest rating, ${gap}, but it loses to ${nameSome(stronger)} when they meet.`;
  }
  const direct = comparisons.find(
    (each) => involves(each, top.agent) && involves(each, second.agent),
  );
  if (close.length === 0) {
    return sentences(
      `${top.agent} is best, ${gap}.`,
      direct?.outcome === "better" && direct.verdict,
    );
  }
  return sentences(
    `It is too close to call between ${nameSome([top.agent, ...close])}.`,
    direct?.verdict,
  );
}

/** Stricter than a verdict, as the games of an episode depend on each other. */
const CLEAR = 0.001;

/** Who outscores whom in their own games. `best` is the agent with the best mean score. */
export function whenTheyMeet(pairing: Pairing, best: string | undefined, isExact: boolean): string {
  const { agent, opponent, wins, losses } = pairing;
  if (wins + losses === 0) return "";
  const record = formatRecord(pairing, isExact);
  const isClear = wins > losses && (isExact || signTest(wins, losses) < CLEAR);
  if (!isClear) return `Against ${opponent}, ${agent} has ${record}.`;
  const opening = best === opponent ? "But when they meet" : "When they meet";
  return `${opening}, ${agent} outscores ${opponent}: ${record}.`;
}

/** One agent against each of its opponents. */
export function gauntletVerdict(agent: string, comparisons: Comparison[]): string {
  if (comparisons.length === 1) return comparisons[0].verdict;
  const others = (test: (each: Comparison) => boolean): string[] =>
    comparisons.filter(test).map(({ leader, trailer }) => (leader === agent ? trailer : leader));
  const parts: [string, string[]][] = [
    ["beats", others((each) => beats(each, agent))],
    ["loses to", others(({ outcome, leader }) => outcome === "better" && leader !== agent)],
    ["cannot be told from", others(({ outcome }) => outcome !== "better")],
  ];
  if (parts[0][1].length === comparisons.length)
    return `${agent} beats ${comparisons.length === 2 ? "both" : `all ${comparisons.length}`} opponents.`;
  const said = parts.flatMap(([verb, names]) =>
    names.length > 0 ? `${verb} ${nameSome(names)}` : [],
  );
  return said.length > 0 ? `${agent} ${said.join("; it ")}.` : "No game has scores to compare.";
}

/** How the run ended, and how its figures were counted. */
export function describeEnd({
  stopped,
  episodes,
  studies = 1,
  game,
}: {
  stopped?: Stopped;
  episodes: number;
  studies?: number;
  game: Game;
}): string {
  const count = plural(episodes, "episode");
  return sentences(
    game.seats! > 2 && "A win here is finishing ahead of that opponent.",
    game.paysUnevenly && "The percentage and the Elo follow the scores.",
    stopped &&
      (stopped === "limit"
        ? `The run reached its limit of ${count}.`
        : `The run stopped after ${count}.`),
    studies > 1 && describeSweep(studies),
  );
}
