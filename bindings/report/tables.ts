// The tables that the terminal and the report share.

import type { Setup } from "../core/game.js";
import type { Table } from "../core/view/sections.js";
import { formatPairs } from "../core/values.js";
import { isLeague } from "../experiment/pairings.js";
import { writtenOptions } from "../experiment/setup.js";
import { deciding, involves, lead } from "../stats/decisions.js";
import { type Measure, ranking, type Rate, worstOf } from "../stats/findings.js";
import { formatInterval, formatNumber, formatProportion, formatRatio } from "../stats/format.js";
import { plural, roughly } from "../stats/format.js";
import type { AgentSummary, Comparison, Summary } from "../stats/types.js";

export function describeRun(setup: Setup): string {
  const { game, agents, opponents = [], episodes, seed, until } = setup;
  const settings = formatPairs(writtenOptions(setup)).replaceAll(",", ", ");
  const rivals = opponents.map(({ label }) => label).join(", ");
  const isAlone = game.seats! > 1 && agents.length === 1 && !rivals;
  const field = isAlone
    ? `${agents[0].label} in every seat`
    : (rivals && agents.length === 1 ? agents[0].label : plural(agents.length, "agent")) +
      (rivals && ` against ${rivals}`);
  const each = isLeague(setup)
    ? " for each pairing"
    : isAlone || (rivals && agents.length === 1)
      ? ""
      : " each";
  const size = `${until ? "until known, at most " : ""}${plural(episodes, "episode")}${each}`;
  return `${game.title}${settings && ` (${settings})`}: ${field}, ${size}, seed ${seed}`;
}

export interface Standing extends AgentSummary {
  /** What decides between it and the agent in the lead. */
  comparison?: Comparison;
}

/** The agents from best to worst. */
export function standingsOf({ agents, comparisons }: Summary, measure: Measure): Standing[] {
  const [top, ...rest] = ranking(agents);
  const own = deciding(
    comparisons.filter((comparison) => involves(comparison, top.agent)),
    measure,
  );
  const against = ({ agent }: AgentSummary): Comparison | undefined =>
    own.find((comparison) => involves(comparison, agent));
  return [top, ...rest.map((each) => ({ ...each, comparison: against(each) }))];
}

function undecided({ episodesNeeded }: Comparison, { stopped }: Summary): string {
  // The estimate is for a run of a fixed size.
  if (stopped || !episodesNeeded) return "can't tell";
  return `can't tell (needs ~${roughly(episodesNeeded)})`;
}

function againstBest({ agent, episodes, dropped, comparison }: Standing, summary: Summary): string {
  if (dropped)
    return summary.agents.some((other) => other.episodes > episodes) ? "worse: dropped" : "worse";
  if (comparison?.outcome === "better") return comparison.leader === agent ? "better" : "worse";
  if (!comparison) return "";
  if (comparison.outcome === "identical") return "identical";
  const tied = summary.stopped === "within" && summary.best !== null;
  return tied ? "within the margin" : undecided(comparison, summary);
}

/** An agent's time as a multiple of the other's in a comparison. */
export function timeMultiple(agent: string, { trailer, ratio }: Comparison): number | undefined {
  return ratio && (trailer === agent ? ratio.value : 1 / ratio.value);
}

function behindBy({ agent, comparison }: Standing, measure: Measure): string {
  if (!comparison) return "";
  const [own, other] = comparison.lost ?? [0, 0];
  if (other > own && comparison.trailer === agent) return "lost episodes";
  const multiple = timeMultiple(agent, comparison);
  if (multiple !== undefined) return `${formatRatio(multiple)} the time`;
  if (comparison.count === 0) return "–";
  const [gap] = lead(comparison, measure);
  return formatNumber(comparison.trailer === agent ? gap : -gap);
}

type Column<Row> = [head: string, cell: (row: Row) => string, shown?: boolean];

function tableOf<Row>(rows: Row[], columns: Column<Row>[]): Table {
  const kept = columns.filter(([, , shown = true]) => shown);
  return {
    kind: "table",
    head: kept.map(([head]) => head),
    rows: rows.map((row) => kept.map(([, cell]) => cell(row))),
  };
}

/** Its mean is over the episodes that it did not lose, which may have been the easy ones. */
export const isPartial = ({ lost }: AgentSummary, measure: Measure): boolean =>
  lost > 0 && worstOf(measure) === undefined;

/** Partial means come last. An agent of a kind that has no such value is left out. */
function inOrderOfMeans(standings: Standing[], measure: Measure): Standing[] {
  const sign = measure.better === "lower" ? 1 : -1;
  const meanOf = ({ measures }: Standing): number => measures[measure.column]!.mean;
  const whole = standings.filter(
    (each) => each.measures[measure.column] && !isPartial(each, measure),
  );
  const rest = standings.filter(
    (each) => !whole.includes(each) && (each.lost > 0 || whole.length === 0),
  );
  return [...whole.toSorted((a, b) => sign * (meanOf(a) - meanOf(b))), ...rest];
}

/** The agents from best to worst, each against the best. */
export function standingsTable(summary: Summary, measure: Measure): Table {
  const { agents, stopped } = summary;
  const { column, label } = measure;
  const time = deciding(summary.comparisons, measure).find(({ ratio }) => ratio)?.measure;
  const unequal = agents.some(({ episodes }) => episodes !== agents[0].episodes);
  return tableOf(inOrderOfMeans(standingsOf(summary, measure), measure), [
    ["agent", ({ agent }) => agent],
    ["episodes", ({ episodes }) => formatNumber(episodes), unequal || stopped !== undefined],
    ["lost", ({ lost }) => formatNumber(lost), agents.some(({ lost }) => lost > 0)],
    [`mean ${label}`, ({ measures }) => formatNumber(measures[column]?.mean)],
    ["95% interval", ({ measures }) => formatInterval(measures[column]?.interval)],
    [
      "mean time in ns",
      ({ measures }) => formatNumber(measures[time!]?.mean),
      !measure.time && time !== undefined,
    ],
    ["behind by", (standing) => behindBy(standing, measure), agents.length > 1],
    ["against the best", (standing) => againstBest(standing, summary), agents.length > 1],
  ]);
}

export function lossesTable({ agents }: Summary): Table {
  const rows = agents.flatMap(({ agent, episodes, reasons }) =>
    reasons.map(({ reason, count }) => [
      agent,
      `${formatNumber(count)} of ${formatNumber(episodes)}`,
      reason.split("\n")[0],
    ]),
  );
  return { kind: "table", head: ["agent", "episodes", "reason"], rows };
}

export function statisticsTable({ agents }: Summary, { column }: Measure): Table {
  return {
    kind: "table",
    head: ["agent", "mean", "95% interval", "median", "mode", "SD", "trimmed mean", "min", "max"],
    rows: agents.flatMap(({ agent, measures: { [column]: s } }) => {
      if (!s) return [];
      const rest = [s.median, s.mode, s.standardDeviation, s.trimmedMean, s.minimum, s.maximum];
      return [[agent, formatNumber(s.mean), formatInterval(s.interval), ...rest.map(formatNumber)]];
    }),
  };
}

export function ratesTable({ agents }: Summary, shown: Rate[]): Table {
  return {
    kind: "table",
    head: ["agent", ...shown.map(({ label }) => label)],
    rows: agents.map(({ agent, rates }) => [
      agent,
      ...shown.map(({ name }) => formatProportion(rates[name])),
    ]),
  };
}

function leadInBrief(comparison: Comparison, measure: Measure): string {
  const { ratio, count } = comparison;
  if (count === 0) return "–";
  if (ratio) {
    const bounds = ratio.interval ? `\n(${ratio.interval.map(formatRatio).join(" to ")})` : "";
    return `${formatRatio(ratio.value)} as fast${bounds}`;
  }
  const [gap, interval] = lead(comparison, measure);
  return formatNumber(gap) + (interval ? `\n(${formatInterval(interval)})` : "");
}

export function pairsTable(summary: Summary, measure: Measure, paired: boolean): Table {
  const pairs = summary.comparisons.filter((pair) => pair.measure === measure.column);
  const any = (key: "ratio" | "lost"): boolean => pairs.some((pair) => pair[key]);
  const both = (counts: number[]): string => counts.map(formatNumber).join(" : ");
  return tableOf(pairs, [
    ["leader", ({ leader }) => leader],
    ["trailer", ({ trailer }) => trailer],
    ["lead (95% interval)", (pair) => leadInBrief(pair, measure)],
    ["by total time", ({ ratio }) => (ratio ? formatRatio(ratio.ofTotals) : "–"), any("ratio")],
    ["did better", ({ wins, losses }) => both([wins, losses]), paired],
    [paired ? "alone lost" : "lost", ({ lost = [0, 0] }) => both(lost), any("lost")],
    ["verdict", (pair) => (pair.outcome === "undecided" ? undecided(pair, summary) : pair.outcome)],
  ]);
}
