// The statistics in plain words.

import { type Measure, ranking } from "./findings.js";
import { formatInterval, formatNumber, plural, roughly } from "./format.js";
import type { AgentSummary, Comparison, Interval } from "./types.js";

type Facts = Omit<Comparison, "verdict">;

function inBrackets(interval: Interval | null): string {
  return interval ? ` (95% interval ${formatInterval(interval)})` : "";
}

/** The gap as a positive amount, whichever way is better. */
export function lead(
  { difference, interval }: Facts,
  { better }: Measure,
): [number, Interval | null] {
  if (better === "higher") return [difference, interval];
  return [-difference, interval && [-interval[1], -interval[0]]];
}

function gap(facts: Facts, measure: Measure): string {
  const [amount, interval] = lead(facts, measure);
  return formatNumber(amount) + inBrackets(interval);
}

export function pairVerdict(facts: Facts, measure: Measure): string {
  const { leader, trailer, count, outcome, episodesNeeded } = facts;
  const { label, better } = measure;
  if (outcome === "better") {
    return `${leader} beats ${trailer}: its mean ${label} is ${better} by ${gap(facts, measure)}.`;
  }
  if (outcome === "identical") {
    return `${leader} and ${trailer} had the same ${label} in every episode.`;
  }
  const needed = episodesNeeded
    ? ` If that gap is real, it would take about ${roughly(episodesNeeded)} episodes to show.`
    : "";
  return (
    `${plural(count, "episode")} cannot tell ${leader} from ${trailer}: ` +
    `the gap in mean ${label} is ${gap(facts, measure)}.${needed}`
  );
}

function nameSome(names: string[]): string {
  const shown =
    names.length > 3 ? [...names.slice(0, 2), plural(names.length - 2, "other")] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}

/** An agent's comparisons with each of `rivals`, in their order. */
export function comparisonsOf(
  agent: string,
  rivals: AgentSummary[],
  comparisons: Comparison[],
  { column }: Measure,
): { rival: string; comparison: Comparison }[] {
  const own = comparisons.filter(
    ({ measure, leader, trailer }) => measure === column && (leader === agent || trailer === agent),
  );
  return rivals.flatMap(({ agent: rival }) => {
    const comparison = own.find(({ leader, trailer }) => leader === rival || trailer === rival);
    return comparison ? [{ rival, comparison }] : [];
  });
}

export function overallVerdict(
  agents: AgentSummary[],
  comparisons: Comparison[],
  measure: Measure,
): string {
  const [top, ...rest] = ranking(agents, measure);
  const statistics = top.measures[measure.column];
  if (!statistics) return `No episode has a ${measure.label} to compare.`;
  const mean = formatNumber(statistics.mean) + inBrackets(statistics.interval);
  const meetings = comparisonsOf(top.agent, rest, comparisons, measure);
  if (meetings.length === 0) return `${top.agent} has a mean ${measure.label} of ${mean}.`;
  if (meetings.length === 1) return meetings[0].comparison.verdict;

  const [beaten, identical, undecided] = ["better", "identical", "undecided"].map((outcome) =>
    meetings.filter(({ comparison }) => comparison.outcome === outcome),
  );
  const names = (some: typeof meetings): string => nameSome(some.map(({ rival }) => rival));
  const sentences = [`${top.agent} has the best mean ${measure.label}, ${mean}.`];
  if (identical.length > 0) {
    sentences.push(`It had the same ${measure.label} in every episode as ${names(identical)}.`);
  }
  if (undecided.length > 0) {
    const needed = undecided.flatMap(({ comparison }) => comparison.episodesNeeded ?? []);
    const what = undecided.length === 1 ? "that" : "the easiest of those";
    const hint = `; settling ${what} would take about ${roughly(Math.min(...needed))} episodes`;
    sentences.push(
      `${plural(top.episodes, "episode")} cannot tell it from ${names(undecided)}` +
        `${needed.length > 0 ? hint : ""}.`,
    );
  }
  if (beaten.length > 0) {
    const [{ rival, comparison }] = beaten;
    const by = `${rival} by ${gap(comparison, measure)}`;
    const others = `the other ${beaten.length} agents, the nearest being`;
    sentences.push(beaten.length === 1 ? `It beats ${by}.` : `It beats ${others} ${by}.`);
  }
  return sentences.join(" ");
}
