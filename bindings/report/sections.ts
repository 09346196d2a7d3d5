// The sections that any results have, whatever game they come from.

import type { Block, Estimates, Section } from "../core/view/sections.js";
import { type Findings, type Measure, ranking, type Rate } from "../stats/findings.js";
import { formatNumber, plural } from "../stats/format.js";
import type { Interval, Summary } from "../stats/types.js";
import { lossesTable, pairsTable, ratesTable, type Standing, standingsOf } from "./tables.js";
import { isPartial, standingsTable, statisticsTable, timeMultiple } from "./tables.js";

/** The agents in the chart beside the verdict, and those that the sections go into. */
export const LEADING_AGENTS = 8;
export const DETAILED_AGENTS = 24;

export const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);

type Estimate = { value: number; interval: Interval | null } | undefined;

function timeEstimate({ agent, rank, comparison }: Standing): Estimate {
  if (rank === 1) return { value: 1, interval: null };
  const value = comparison && timeMultiple(agent, comparison);
  if (value === undefined) return undefined;
  const { interval } = comparison!.ratio!;
  const inverse = interval && ([1 / interval[1], 1 / interval[0]] satisfies Interval);
  return { value, interval: comparison!.trailer === agent ? interval : inverse };
}

/** The best agents, on the scale that decides: their means, or their times against the first's. */
export function standingsChart(summary: Summary, measure: Measure, most: number): Estimates[] {
  const all = standingsOf(summary, measure);
  const shown = all.slice(0, most);
  const byTime = shown.some(({ comparison }) => comparison?.ratio) && Boolean(measure.time);
  const rows = shown.flatMap((standing) => {
    const { agent, lost, dropped, comparison, measures } = standing;
    const own = measures[measure.column];
    const estimate = byTime
      ? timeEstimate(standing)
      : own && { value: own.mean, interval: own.interval };
    if (!estimate && lost === 0) return [];
    const beaten = dropped || (comparison?.outcome === "better" && comparison.trailer === agent);
    const partial = isPartial(standing, measure);
    const label = partial ? `${agent} (lost ${formatNumber(lost)})` : agent;
    return [{ label, value: NaN, interval: null, ...estimate, highlighted: !beaten, partial }];
  });
  if (rows.every(({ value }) => Number.isNaN(value))) return [];
  const scale = byTime ? "time, relative to the first" : `mean ${measure.label}`;
  const axis = all.length > most ? `${scale} (best ${most} of ${all.length})` : scale;
  const logarithmic = byTime || measure.logarithmic;
  return [{ kind: "estimates", title: capitalised(axis), axis, rows, logarithmic }];
}

export function standings(summary: Summary, measure: Measure): Section {
  const { agents, stopped } = summary;
  const notes = [
    "In the plots, each bar is a 95% interval, which may be too narrow to see. " +
      "Blue marks the agent in the lead and those that are not shown to be worse.",
    agents.some((agent) => isPartial(agent, measure)) &&
      "A hollow dot, like the figures in its row, leaves out the episodes that the agent lost.",
    stopped &&
      agents.some(({ episodes }) => episodes !== agents[0].episodes) &&
      "An agent was dropped once another was shown to be better, so it has fewer episodes.",
  ];
  const charts =
    agents.length > LEADING_AGENTS ? standingsChart(summary, measure, DETAILED_AGENTS) : [];
  const table = standingsTable(summary, measure);
  const tables =
    agents.length > DETAILED_AGENTS
      ? [
          { ...table, rows: table.rows.slice(0, LEADING_AGENTS) },
          { ...table, folded: `All ${plural(agents.length, "agent")}` },
        ]
      : [table];
  const others = charts.map((chart) => ({ ...chart, folded: "A plot of more agents" }));
  return { title: "Standings", blocks: [...tables, notes.filter(Boolean).join(" "), ...others] };
}

export function losses(summary: Summary): Section {
  const table = lossesTable(summary);
  const text =
    "A missing or wrong answer counts against the agent. " +
    "Of reasons that differ only in their numbers, the first is shown.";
  return { title: "Lost episodes", blocks: table.rows.length > 0 ? [text, table] : [] };
}

/** The findings on the best agents alone, in their own order, and a note if that leaves any out. */
export function inDetail(findings: Findings): [Findings, Section] {
  const { agents, comparisons } = findings.summary;
  const title = "The other agents";
  if (agents.length <= DETAILED_AGENTS) return [findings, { title, blocks: [] }];
  const kept = new Set(
    ranking(agents)
      .slice(0, DETAILED_AGENTS)
      .map(({ agent }) => agent),
  );
  const summary = {
    ...findings.summary,
    agents: agents.filter(({ agent }) => kept.has(agent)),
    comparisons: comparisons.filter(({ leader, trailer }) => kept.has(leader) && kept.has(trailer)),
  };
  const text =
    `The sections below cover the best ${DETAILED_AGENTS} of ${plural(agents.length, "agent")}. ` +
    "The command's --json has every agent and every pair.";
  return [
    { ...findings, summary },
    { title, blocks: [text] },
  ];
}

export function distribution({ summary, frequencies }: Findings, measure: Measure): Section {
  const { column, label } = measure;
  const rows = summary.agents.flatMap(({ agent, measures: { [column]: own } }) =>
    own ? [{ label: agent, mean: own.mean, counts: frequencies(agent, column).counts() }] : [],
  );
  const title = `Distribution of ${label}`;
  if (rows.length === 0 || measure.passOrFail) return { title, blocks: [] };
  return {
    title,
    folded: rows.length > LEADING_AGENTS,
    blocks: [
      statisticsTable(summary, measure),
      "Each histogram is scaled to its own tallest bar. The upright line is the mean.",
      { kind: "histograms", title, axis: label, rows, logarithmic: measure.logarithmic },
    ],
  };
}

export function otherFigures(summary: Summary, measures: Measure[], rates: Rate[]): Section {
  const shares =
    rates.length > 0
      ? ["Shares of episodes, with their 95% intervals.", ratesTable(summary, rates)]
      : [];
  const others = measures.slice(1).flatMap((measure): Block[] => {
    const table = statisticsTable(summary, measure);
    return table.rows.length > 0 ? [`${capitalised(measure.label)}:`, table] : [];
  });
  return { title: "Rates and other figures", folded: true, blocks: [...shares, ...others] };
}

export function pairs(summary: Summary, measures: Measure[], paired = true): Section {
  const blocks = measures.flatMap((measure): Block[] => {
    const table = pairsTable(summary, measure, paired);
    const heading = `${plural(table.rows.length, "pair")} by ${measure.label}:`;
    return table.rows.length > 0 ? [heading, table] : [];
  });
  const key = "Two counts, as in 7 : 3, are the leader's episodes and the trailer's.";
  return { title: "Pair by pair", folded: true, blocks: blocks.length > 0 ? [key, ...blocks] : [] };
}
