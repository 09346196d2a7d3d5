// The statistics in plain words.

import type { Levels } from "./counting/levels.js";
import { deciding, involves, lead } from "./decisions.js";
import { isUnbounded, type Measure, ranking, type Requirement, type Within } from "./findings.js";
import { widthOf, worstOf } from "./findings.js";
import { formatInterval, formatNumber, formatRatio, plural, roughly } from "./format.js";
import type { Facts } from "./inference/comparison.js";
import { signTest } from "./inference/distributions.js";
import { againstUnseen, UNCOMMON_EPISODES } from "./inference/gaps.js";
import { RARE_EPISODES } from "./inference/means.js";
import { ERROR_RATE, negated } from "./intervals.js";
import type { AgentSummary, Comparison, Interval, Ratio, Summary } from "./types.js";

/** More agents than this are counted and not named. */
const NAMED = 3;
const LONGEST_REASON = 160;

export const sentences = (...parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join(" ");

const unitOf = ({ unit = "episode" }: Measure): string => unit;

const everywhere = ({ unit }: Measure): string => (unit ? `on every ${unit}` : "in every episode");

export function inBrackets(interval: Interval | null): string {
  return interval ? ` (95% interval ${formatInterval(interval)})` : "";
}

function asFast({ value, interval, ofTotals }: Ratio): string {
  const bounds = interval ? `${interval.map(formatRatio).join(" to ")}; ` : "";
  return `${formatRatio(value)} as fast (${bounds}${formatRatio(ofTotals)} by total time)`;
}

/** The leader takes less time in total, and the trailer in a typical episode. */
const isSplit = ({ ratio }: Facts): boolean =>
  ratio !== undefined && ratio.value < 1 && ratio.ofTotals > 1;

/** The typical episode favours the trailer by more than chance. */
const isClearlySplit = (facts: Facts): boolean =>
  isSplit(facts) && (facts.ratio!.interval?.[1] ?? 1) < 1;

function bothTimes({ leader, trailer, ratio }: Facts): string {
  const typical = `${trailer} is ${formatRatio(1 / ratio!.value)} as fast in a typical episode`;
  return `${typical}, but ${leader} is ${formatRatio(ratio!.ofTotals)} as fast in total`;
}

function gap(facts: Facts, measure: Measure): string {
  const [amount, interval] = lead(facts, measure);
  return formatNumber(amount) + inBrackets(interval);
}

/** Whichever of the two did better where both have a value, and by how much. */
function onValues(facts: Facts, measure: Measure): string {
  const { leader, trailer, difference, interval, ratio } = facts;
  if (ratio) {
    if (isSplit(facts)) return bothTimes(facts);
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
  const unit = unitOf(measure);
  const losses = paired
    ? `${trailer} lost ${plural(lost[1], unit)} that ${leader} did not` +
      (lost[0] > 0 ? `, against ${formatNumber(lost[0])} the other way` : "")
    : `${trailer} lost ${plural(lost[1], unit)} and ${leader} ${formatNumber(lost[0])}`;
  const shared = paired ? `On the ${plural(count, unit)} that both finished` : "On the rest";
  return sentences(
    paired && lost[0] === lost[1]
      ? `${opening}: each lost ${plural(lost[0], unit)} that the other did not.`
      : `${opening}: ${losses}${outcome === "better" ? "" : ", which could be luck"}.`,
    count > 0 && `${shared}, ${onValues(facts, measure)}.`,
  );
}

/** Limits a claim that rests on few episodes, where nothing bounds the rest. */
function describeUnseen({ count, exact }: Facts, measure: Measure): string {
  if (exact || !isUnbounded(measure) || count >= UNCOMMON_EPISODES) return "";
  const rarity = roughly(Math.max(2, count / 3));
  return `That holds for the usual episodes only: ${formatNumber(count)} can miss an outcome that comes once in ${rarity} or less often.`;
}

/** Why a gap that looks clear is not accepted. */
function describeDoubt(facts: Facts, measure: Measure): string {
  const { count, difference, interval, ratio, wins, losses } = facts;
  if (count < 2 || ratio) return "";
  if (!interval) return "The differences are too few, too alike or too skewed for an interval.";
  const width = widthOf(measure);
  const couldUndo =
    width < Infinity &&
    count < RARE_EPISODES &&
    againstUnseen({ count, mean: difference }, width).pValue >= ERROR_RATE;
  return couldUndo && signTest(wins, losses) < ERROR_RATE
    ? `The range of the ${measure.label} is so wide that one rare outcome could undo that gap.`
    : "";
}

export function pairVerdict(facts: Facts, measure: Measure, paired = true): string {
  const { leader, trailer, count, outcome, episodesNeeded, ratio, lost } = facts;
  const { label, better } = measure;
  if (lost) return lossVerdict(facts, measure, paired);
  if (outcome === "identical") {
    return `${leader} and ${trailer} had the same ${label} ${everywhere(measure)}.`;
  }
  if (outcome === "better") {
    if (ratio) return `${leader} beats ${trailer}: it is ${asFast(ratio)}.`;
    return `${leader} beats ${trailer}: its mean ${label} is ${better} by ${gap(facts, measure)}.`;
  }
  if (isClearlySplit(facts)) return `Neither is faster throughout: ${bothTimes(facts)}.`;
  const size = ratio
    ? onValues(facts, measure)
    : `the gap in mean ${label} is ${gap(facts, measure)}`;
  return sentences(
    `${plural(count, unitOf(measure))} cannot tell ${leader} from ${trailer}: ${size}.`,
    describeDoubt(facts, measure),
    episodesNeeded !== null &&
      `If that gap is real, it would take about ${roughly(episodesNeeded)} ${unitOf(measure)}s to show.`,
  );
}

export function nameSome(names: string[]): string {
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

/** What a run was to settle, and on what. */
export interface Question {
  within?: Within;
  requirement?: Requirement;
  levels?: Levels;
  studies?: number;
  opponents?: string[];
  forfeitsAreScored?: boolean;
}

type Loser = Pick<AgentSummary, "agent" | "episodes" | "lost" | "reasons">;

/** With `asForfeits`, a fault cost one game of an episode. */
export function describeLosses(agents: Loser[], measure: Measure, asForfeits = false): string {
  const losers = agents.filter(({ lost }) => lost > 0).toSorted((a, b) => b.lost - a.lost);
  if (losers.length === 0) return "";
  const describe = ({ agent, episodes, lost, reasons }: Loser): string => {
    const why = reasons.slice(0, 2).map(({ reason, count }) => {
      const [line] = reason.split("\n");
      const text = line.length > LONGEST_REASON ? `${line.slice(0, LONGEST_REASON)}…` : line;
      const sample = count > 1 && /\d/.test(text) ? `such as "${text}"` : text;
      return reasons.length > 1 ? `${formatNumber(count)} ${sample}` : sample;
    });
    if (reasons.length > 2) why.push("and others");
    return `${agent} ${asForfeits ? "forfeited a game in" : "lost"} ${formatNumber(lost)} of ${plural(episodes, unitOf(measure))} (${why.join("; ")}).`;
  };
  const worst = worstOf(measure);
  return sentences(
    ...losers.slice(0, NAMED).map(describe),
    losers.length > NAMED && `${plural(losers.length - NAMED, "other agent")} lost some too.`,
    worst !== undefined &&
      !asForfeits &&
      !measure.passOrFail &&
      `A lost ${unitOf(measure)} counts as ${formatNumber(worst)}.`,
  );
}

function describeStop(
  { stopped, best, agents, comparisons }: Omit<Summary, "verdict">,
  question: Question,
): string {
  if (comparisons.some(({ exact }) => exact)) return "";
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

/** The leader against the others, when there are several. `tie` is the margin that ended the run. */
function describeField(
  top: AgentSummary,
  meetings: Meeting[],
  dropped: Set<string>,
  measure: Measure,
  tie: string,
): string {
  const { label } = measure;
  const rivals = (some: Meeting[]): string[] => some.map(({ rival }) => rival);
  const isBeaten = ({ rival, comparison }: Meeting): boolean =>
    comparison.outcome === "better" && comparison.trailer === rival;
  const close = meetings.filter((meeting) => !isBeaten(meeting) && !dropped.has(meeting.rival));
  const undecided = close.filter(({ comparison }) => comparison.outcome !== "identical");
  const split = undecided.find(({ comparison }) => isClearlySplit(comparison));
  const nearest = meetings.find(isBeaten);
  const worse = meetings.length - close.length;
  const leaders = nameSome([top.agent, ...rivals(close)]);

  function answer(): string {
    if (close.length === 0) return `${top.agent} is best.`;
    if (tie) return `${top.agent} is best, to within ${tie}.`;
    if (undecided.length === 0) return `${leaders} tie for first place.`;
    return `It is too close to call between ${leaders}.`;
  }
  function behind({ rival, comparison }: Meeting): string {
    const { ratio, lost } = comparison;
    if (lost?.[0] !== lost?.[1]) return `${rival} lost more episodes`;
    return ratio
      ? `${top.agent} is ${asFast(ratio).replace(" as fast", () => ` as fast as ${rival}`)}`
      : `${rival} is behind by ${gap(comparison, measure)}`;
  }

  const own = top.measures[measure.column];
  const isLevel = close.length > 0 && undecided.length === 0 && !tie;
  const whose =
    close.length === 0 || tie
      ? "Its mean"
      : isLevel
        ? "Their mean"
        : `${top.agent} leads, and its mean`;
  const needed = undecided.flatMap(({ comparison }) => comparison.episodesNeeded ?? []);
  const others = close.length === 0 ? "other" : "remaining";
  return sentences(
    answer(),
    Boolean(own) && `${whose} ${label} is ${formatNumber(own!.mean)}${inBrackets(own!.interval)}.`,
    !isLevel &&
      undecided.length < close.length &&
      `It had the same ${label} ${everywhere(measure)} as ${nameSome(rivals(close.filter((each) => !undecided.includes(each))))}.`,
    Boolean(tie) &&
      undecided.length > 0 &&
      `Within that margin of it: ${nameSome(rivals(undecided))}.`,
    split && `${bothTimes(split.comparison)}.`,
    !tie &&
      needed.length > 0 &&
      `Telling it from ${undecided.length === 1 ? undecided[0].rival : "any of them"} would take about ${roughly(Math.min(...needed))} ${unitOf(measure)}s.`,
    nearest &&
      (worse === 1
        ? `${behind(nearest)}.`
        : `The ${others} ${worse} agents are worse: ${behind(nearest)}.`),
    !nearest && worse > 0 && `${plural(worse, "other agent")} dropped out as worse.`,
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
      tie && outcome === "undecided" ? `${close}: ${onValues(comparison, measure)}.` : verdict,
      asRight.length > 0 &&
        `Time decides, since they had the same ${label} ${everywhere(measure)}.`,
      aside,
    );
  }
  const dropped = new Set(rest.filter((other) => other.dropped).map(({ agent }) => agent));
  return sentences(
    describeField(top, meetings, dropped, measure, tie),
    asRight.length > 0 && `Time decides between agents with the same ${label}.`,
    aside,
  );
}

export function overallVerdict(
  summary: Omit<Summary, "verdict">,
  measure: Measure,
  question: Question,
): string {
  const { levels, studies = 1, opponents } = question;
  const shown = summary.comparisons.find(
    (each) => each.measure === measure.column && each.leader === summary.best,
  );
  return sentences(
    describeLead(summary, measure, question),
    opponents &&
      `${summary.agents.length > 1 ? "They" : "It"} played against ${nameSome(opponents)}.`,
    shown && describeUnseen(shown, measure),
    describeStop(summary, question),
    levels &&
      `The episodes repeat ${plural(levels.count, levels.noun)}, and each of those counts as one sample.`,
    studies > 1 && summary.comparisons.length > 0 && describeSweep(studies),
    describeLosses(summary.agents, measure, question.forfeitsAreScored),
  );
}

export const describeSweep = (studies: number): string =>
  `The tests allow for all ${studies} studies of the sweep.`;

export function formatWithin({ amount, relative }: Within): string {
  return relative ? `${formatNumber(100 * amount)}%` : formatNumber(amount);
}
