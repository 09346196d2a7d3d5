// The statistics in plain words.

import { deciding, involves, lead } from "./decisions.js";
import {
  type Measure,
  ranking,
  type Requirement,
  type Within,
  widthOf,
  worstOf,
} from "./findings.js";
import { formatInterval, formatNumber, formatRatio, plural, roughly } from "./format.js";
import type { Facts } from "./inference/comparison.js";
import { againstUnseen, RARE_EPISODES } from "./inference/gaps.js";
import { ERROR_RATE, negated } from "./intervals.js";
import type { AgentSummary, Comparison, Interval, Ratio, Summary } from "./types.js";

/** More agents than this are counted and not named. */
const NAMED = 3;
const LONGEST_REASON = 160;

const sentences = (...parts: (string | false)[]): string => parts.filter(Boolean).join(" ");

function inBrackets(interval: Interval | null): string {
  return interval ? ` (95% interval ${formatInterval(interval)})` : "";
}

function asFast({ value, interval, ofTotals }: Ratio): string {
  const bounds = interval ? `${interval.map(formatRatio).join(" to ")}; ` : "";
  const figures = `(${bounds}${formatRatio(ofTotals)} by total time)`;
  const caveat = value > 1 && ofTotals < 1 ? " in a typical episode, but slower in total" : "";
  return `${formatRatio(value)} as fast${caveat} ${figures}`;
}

function gap(facts: Facts, measure: Measure): string {
  const [amount, interval] = lead(facts, measure);
  return formatNumber(amount) + inBrackets(interval);
}

/** Whichever of the two did better where both have a value, and by how much. */
function onValues(facts: Facts, measure: Measure): string {
  const { leader, trailer, difference, interval, ratio } = facts;
  if (ratio) {
    if (ratio.value >= 1) return `${leader} is ${asFast(ratio)}`;
    const bounds =
      ratio.interval && (ratio.interval.map((end) => 1 / end).toReversed() as Interval);
    const inverse = { value: 1 / ratio.value, interval: bounds, ofTotals: 1 / ratio.ofTotals };
    return `${trailer} is ${asFast(inverse)}`;
  }
  const ahead = lead(facts, measure)[0] >= 0;
  const flipped = { difference: -difference, interval: interval && negated(interval) };
  const amount = gap(ahead ? facts : { ...facts, ...flipped }, measure);
  return `the mean ${measure.label} of ${ahead ? leader : trailer} is ${measure.better} by ${amount}`;
}

function lossVerdict(facts: Facts, measure: Measure, paired: boolean): string {
  const { leader, trailer, count, outcome, lost = [0, 0] } = facts;
  const opening =
    outcome === "better"
      ? `${leader} beats ${trailer}`
      : `${leader} cannot be told from ${trailer}`;
  const losses = paired
    ? `${trailer} lost ${plural(lost[1], "episode")} that ${leader} did not` +
      (lost[0] > 0 ? `, against ${formatNumber(lost[0])} the other way` : "")
    : `${trailer} lost ${plural(lost[1], "episode")} and ${leader} ${formatNumber(lost[0])}`;
  const shared = paired ? `On the ${plural(count, "episode")} that both finished` : "On the rest";
  return sentences(
    paired && lost[0] === lost[1]
      ? `${opening}: each lost ${plural(lost[0], "episode")} that the other did not.`
      : `${opening}: ${losses}${outcome === "better" ? "" : ", which could be luck"}.`,
    count > 0 && `${shared}, ${onValues(facts, measure)}.`,
  );
}

/** Says when a gap that the test accepts could still be undone by episodes that never came up. */
function describeRareOutcomes({ count, difference, interval }: Facts, measure: Measure): string {
  if (count >= RARE_EPISODES) return "";
  if (!interval) return "The gap never varied, so an outcome too rare to have shown could undo it.";
  const width = widthOf(measure);
  const safe =
    width === Infinity || againstUnseen({ count, mean: difference }, width).pValue < ERROR_RATE;
  return safe
    ? ""
    : `The range of the ${measure.label} is so wide that an outcome too rare to have shown could undo that.`;
}

export function pairVerdict(facts: Facts, measure: Measure, paired = true): string {
  const { leader, trailer, count, outcome, episodesNeeded, ratio, lost } = facts;
  const { label, better } = measure;
  if (lost) return lossVerdict(facts, measure, paired);
  if (outcome === "identical") {
    return `${leader} and ${trailer} had the same ${label} in every episode.`;
  }
  if (outcome === "better") {
    if (ratio) return `${leader} beats ${trailer}: it is ${asFast(ratio)}.`;
    return sentences(
      `${leader} beats ${trailer}: its mean ${label} is ${better} by ${gap(facts, measure)}.`,
      describeRareOutcomes(facts, measure),
    );
  }
  const size = ratio
    ? onValues(facts, measure)
    : `the gap in mean ${label} is ${gap(facts, measure)}`;
  return sentences(
    `${plural(count, "episode")} cannot tell ${leader} from ${trailer}: ${size}.`,
    count > 1 &&
      !ratio &&
      !facts.interval &&
      "The differences are too few, too alike or too skewed for an interval.",
    episodesNeeded !== null &&
      `If that gap is real, it would take about ${roughly(episodesNeeded)} episodes to show.`,
  );
}

function nameSome(names: string[]): string {
  const shown =
    names.length > NAMED ? [...names.slice(0, 2), plural(names.length - 2, "other")] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}

interface Meeting {
  rival: string;
  comparison: Comparison;
}

function meetingsOf(agent: string, rivals: AgentSummary[], comparisons: Comparison[]): Meeting[] {
  const own = comparisons.filter((comparison) => involves(comparison, agent));
  return rivals.flatMap(({ agent: rival }) => {
    const comparison = own.find((each) => involves(each, rival));
    return comparison ? [{ rival, comparison }] : [];
  });
}

/** What a run until known was to settle. */
export interface Question {
  within?: Within;
  requirement?: Requirement;
}

function describeLosses(agents: AgentSummary[], measure: Measure): string {
  const losers = agents.filter(({ lost }) => lost > 0).toSorted((a, b) => b.lost - a.lost);
  if (losers.length === 0) return "";
  const describe = ({ agent, episodes, lost, reasons }: AgentSummary): string => {
    const why = reasons.slice(0, 2).map(({ reason, count }) => {
      const [line] = reason.split("\n");
      const text = line.length > LONGEST_REASON ? `${line.slice(0, LONGEST_REASON)}…` : line;
      const sample = count > 1 && /\d/.test(text) ? `such as "${text}"` : text;
      return reasons.length > 1 ? `${formatNumber(count)} ${sample}` : sample;
    });
    if (reasons.length > 2) why.push("and others");
    return `${agent} lost ${formatNumber(lost)} of ${plural(episodes, "episode")} (${why.join("; ")}).`;
  };
  const worst = worstOf(measure);
  return sentences(
    ...losers.slice(0, NAMED).map(describe),
    losers.length > NAMED && `${plural(losers.length - NAMED, "other agent")} lost some too.`,
    worst !== undefined &&
      !measure.passOrFail &&
      `A lost episode counts as ${formatNumber(worst)}.`,
  );
}

function describeStop(
  { stopped, best, agents }: Omit<Summary, "verdict">,
  question: Question,
): string {
  const { within, requirement } = question;
  const after = plural(Math.max(...agents.map(({ episodes }) => episodes)), "episode");
  if (stopped === "limit") return `The run reached its limit of ${after}.`;
  if (stopped === "known" && requirement && !best) {
    return `After ${after}, ${agents[0].agent} is shown to be behind, so the run stopped.`;
  }
  if (stopped === "known") return `That was known after ${after}.`;
  if (!stopped) return "";
  const margin = within && formatWithin(within);
  if (agents.length === 1) return `After ${after}, that is known to within ${margin}.`;
  if (requirement !== "no-worse") return "";
  const by = within?.amount ? ` by more than ${margin}` : "";
  return `After ${after}, ${agents[0].agent} is shown to be behind no agent${by}.`;
}

/** The leader against the others, when there are several. */
function describeField(
  top: AgentSummary,
  meetings: Meeting[],
  dropped: Set<string>,
  measure: Measure,
  tie: string,
): string {
  const names = (some: Meeting[]): string => nameSome(some.map(({ rival }) => rival));
  const isBeaten = ({ rival, comparison }: Meeting): boolean =>
    comparison.outcome === "better" && comparison.trailer === rival;
  const beaten = meetings.filter(isBeaten);
  const others = meetings.filter((meeting) => !isBeaten(meeting));
  const out = others.filter(({ rival }) => dropped.has(rival));
  const [identical, undecided] = [true, false].map((same) =>
    others.filter(
      ({ rival, comparison }) =>
        !dropped.has(rival) && (comparison.outcome === "identical") === same,
    ),
  );
  const needed = undecided.flatMap(({ comparison }) => comparison.episodesNeeded ?? []);
  const what = undecided.length === 1 ? "that" : "the easiest of those";
  const hint = `; settling ${what} would take about ${roughly(Math.min(...needed))} episodes`;
  const nearest = ({ rival, comparison }: Meeting): string => {
    const { ratio, lost } = comparison;
    if (lost?.[0] !== lost?.[1]) return `${rival}, which lost more episodes`;
    return ratio ? `${rival}: it is ${asFast(ratio)}` : `${rival} by ${gap(comparison, measure)}`;
  };
  const count =
    others.length > 0 ? `${beaten.length} other agents` : `the other ${beaten.length} agents`;
  return sentences(
    identical.length > 0 &&
      `It had the same ${measure.label} in every episode as ${names(identical)}.`,
    undecided.length > 0 &&
      (tie
        ? `After ${plural(top.episodes, "episode")}, it is within ${tie} of ${names(undecided)}.`
        : `${plural(top.episodes, "episode")} cannot tell it from ${names(undecided)}${needed.length > 0 ? hint : ""}.`),
    beaten.length === 1 && `It beats ${nearest(beaten[0])}.`,
    beaten.length > 1 && `It beats ${count}, the nearest being ${nearest(beaten[0])}.`,
    out.length > 0 && `Another agent beats ${names(out)}.`,
  );
}

function describeLead(
  summary: Omit<Summary, "verdict">,
  measure: Measure,
  question: Question,
): string {
  const { column, label } = measure;
  const [top, ...rest] = ranking(summary.agents);
  const own = top.measures[column];
  const meetings = meetingsOf(top.agent, rest, deciding(summary.comparisons, measure));
  if (!own && meetings.length === 0) return `No episode has a ${label} to compare.`;
  const mean = own ? formatNumber(own.mean) + inBrackets(own.interval) : "";
  const met = new Set(meetings.map(({ rival }) => rival));
  const unmet = rest.filter(({ agent, measures: all }) => !met.has(agent) && !all[column]);
  const aside =
    unmet.length > 0 && `There is no ${label} for ${nameSome(unmet.map(({ agent }) => agent))}.`;
  if (meetings.length === 0)
    return sentences(`${top.agent} has a mean ${label} of ${mean}.`, aside);

  const { within, requirement } = question;
  const tied = summary.stopped === "within" && requirement !== "no-worse" && within;
  const tie = tied ? formatWithin(within) : "";
  const asRight = meetings.filter(({ comparison }) => comparison.measure !== column);
  if (meetings.length === 1) {
    const [{ rival, comparison }] = meetings;
    const { verdict, outcome } = comparison;
    const after = plural(top.episodes, "episode");
    const close = `After ${after}, ${top.agent} and ${rival} are within ${tie} of each other`;
    return sentences(
      asRight.length > 0 && `${top.agent} and ${rival} had the same ${label} in every episode.`,
      tie && outcome === "undecided" ? `${close}: ${onValues(comparison, measure)}.` : verdict,
      aside,
    );
  }
  const sign = measure.better === "higher" ? 1 : -1;
  const bestMean =
    own && rest.every((other) => !(sign * (other.measures[column]?.mean ?? NaN) > sign * own.mean));
  const dropped = new Set(rest.filter((other) => other.dropped).map(({ agent }) => agent));
  const standing = summary.best && !tie ? "is best" : "leads";
  return sentences(
    bestMean
      ? `${top.agent} has the best mean ${label}, ${mean}.`
      : `${top.agent} ${standing}${own ? `, with a mean ${label} of ${mean}` : ""}.`,
    asRight.length > 0 &&
      `Time decides between it and ${nameSome(asRight.map(({ rival }) => rival))}, with the same ${label}.`,
    describeField(top, meetings, dropped, measure, tie),
    aside,
  );
}

export function overallVerdict(
  summary: Omit<Summary, "verdict">,
  measure: Measure,
  question: Question,
): string {
  return sentences(
    describeLead(summary, measure, question),
    describeStop(summary, question),
    describeLosses(summary.agents, measure),
  );
}

function formatWithin({ amount, relative }: Within): string {
  return relative ? `${formatNumber(100 * amount)}%` : formatNumber(amount);
}
