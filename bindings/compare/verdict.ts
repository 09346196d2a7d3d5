// Takes the winner out of a summary where the file does not show one.

import { involves } from "../stats/decisions.js";
import { type Measure, ranking } from "../stats/findings.js";
import { formatNumber } from "../stats/format.js";
import { negated } from "../stats/intervals.js";
import type { Comparison, Summary } from "../stats/types.js";
import { describeLosses, inBrackets, sentences } from "../stats/verdict.js";

/** The gap between two agents, without saying which is better. */
function difference(comparison: Comparison, { label }: Measure): string {
  const { leader, trailer, difference: gap, interval, count, outcome } = comparison;
  if (count === 0) return `${leader} and ${trailer} have no values to compare.`;
  if (outcome === "identical") return comparison.verdict;
  const [high, low, bounds] =
    gap >= 0 ? [leader, trailer, interval] : [trailer, leader, interval && negated(interval)];
  const doubt = (bounds ? bounds[0] <= 0 : outcome !== "better") ? ", which could be chance" : "";
  return `The mean ${label} of ${high} is above that of ${low} by ${formatNumber(Math.abs(gap))}${inBrackets(bounds)}${doubt}.`;
}

const undecided = (comparison: Comparison, measure: Measure): Comparison => ({
  ...comparison,
  outcome: comparison.outcome === "better" ? "undecided" : comparison.outcome,
  verdict: difference(comparison, measure),
});

function withoutWinner(summary: Summary, measure: Measure, reason: string): Summary {
  const [top, second] = ranking(summary.agents);
  const closest = summary.comparisons.find(
    (each) => involves(each, top.agent) && involves(each, second.agent),
  );
  const verdict = sentences(
    `No winner is named, because ${reason}.`,
    closest?.verdict,
    describeLosses(summary.agents, measure),
  );
  return { ...summary, best: null, verdict };
}

export function withoutDirection(summary: Summary, measure: Measure): Summary {
  if (summary.agents.length < 2) return summary;
  const comparisons = summary.comparisons.map((each) => undecided(each, measure));
  const reason =
    "the file does not show whether higher is better: add --higher-is-better or --lower-is-better";
  return withoutWinner({ ...summary, comparisons }, measure, reason);
}

/** The rows that an agent lacks may be crashes, or episodes that it was never given. */
export function withoutIncomplete(
  summary: Summary,
  measure: Measure,
  incomplete: string[],
): Summary {
  const comparisons = summary.comparisons.map((each) =>
    incomplete.includes(each.leader) ? undecided(each, measure) : each,
  );
  const [{ agent }] = ranking(summary.agents);
  if (!incomplete.includes(agent)) return { ...summary, comparisons };
  const reason = `${agent} leads but lacks many rows: add --missing lost if it failed there, or --missing skip if it was not run`;
  return withoutWinner({ ...summary, comparisons }, measure, reason);
}
