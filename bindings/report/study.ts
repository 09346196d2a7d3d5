// What the report says about one run.

import type { Setup } from "../game/game.js";
import type { Block, Chart, Section } from "../game/sections.js";
import { commandFor } from "../experiment/setup.js";
import { type Findings, type Measure, ranking } from "../stats/findings.js";
import { plural } from "../stats/format.js";
import type { Summary } from "../stats/types.js";
import { comparisonsOf } from "../stats/verdict.js";
import { sweepCurves } from "./sweeps.js";
import { describeRun, pairsTable, ratesTable, standingsTable, statisticsTable } from "./tables.js";

/** Longer tables of pairs are folded away, and past the second limit left to `--json`. */
const OPEN_PAIRS = 10;
const LISTED_PAIRS = 5000;

export interface Study {
  /** The question that the page answers, if this study comes first and it is not the usual one. */
  heading?: string;
  title: string;
  description: string;
  verdict: string;
  sections: Section[];
  command: string;
  method: string;
}

const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);

function standings(summary: Summary, measure: Measure): Section {
  const ranked = ranking(summary.agents, measure);
  const meetings = comparisonsOf(ranked[0].agent, ranked.slice(1), summary.comparisons, measure);
  const beaten = meetings.filter(({ comparison }) => comparison.outcome === "better");
  const rows = ranked.flatMap(({ agent: label, measures: { [measure.column]: own } }) => {
    const highlighted = !beaten.some(({ rival }) => rival === label);
    return own ? [{ label, value: own.mean, interval: own.interval, highlighted }] : [];
  });
  const axis = `mean ${measure.label}`;
  if (rows.length === 0) return { title: "Standings", blocks: [] };
  return {
    title: "Standings",
    blocks: [
      standingsTable(summary, measure),
      "Each dot is a mean and each bar its 95% interval, which may be too narrow to see. " +
        "Blue marks the best agent and those that it does not clearly beat.",
      { kind: "estimates", title: capitalised(axis), axis, rows, logarithmic: measure.logarithmic },
    ],
  };
}

function distribution({ summary, frequencies }: Findings, measure: Measure): Section {
  const { column, label } = measure;
  const rows = summary.agents.flatMap(({ agent, measures: { [column]: own } }) =>
    own ? [{ label: agent, mean: own.mean, counts: frequencies(agent, column).counts() }] : [],
  );
  const title = `Distribution of ${label}`;
  if (rows.length === 0 || measure.passOrFail) return { title, blocks: [] };
  return {
    title,
    blocks: [
      statisticsTable(summary, measure),
      "Each histogram is scaled to its own tallest bar. The upright line is the mean.",
      { kind: "histograms", title, axis: label, rows, logarithmic: measure.logarithmic },
    ],
  };
}

function pairs({ comparisons }: Summary, measure: Measure): Block[] {
  const own = comparisons.filter((comparison) => comparison.measure === measure.column);
  if (own.length === 0) return [];
  if (own.length > LISTED_PAIRS) return [`playout run --json lists the pairs by ${measure.label}.`];
  const table = pairsTable(own, measure);
  const heading = `${plural(own.length, "pair")} by ${measure.label}`;
  return own.length > OPEN_PAIRS ? [{ ...table, folded: heading }] : [`${heading}:`, table];
}

function otherFigures({ game, agents }: Setup, summary: Summary): Section {
  const rates = game.rates.length > 0 ? [ratesTable(summary, game.rates)] : [];
  return {
    title: "Rates and other figures",
    blocks: [
      ...rates.flatMap((table) => ["Shares of episodes, with their 95% intervals.", table]),
      ...game
        .measures(agents)
        .slice(1)
        .map((measure) => ({
          ...statisticsTable(summary, measure),
          folded: capitalised(measure.label),
        })),
    ],
  };
}

/** The charts that every game has, which are quick enough to redraw while a run plays. */
export function leadingCharts({ game, agents }: Setup, findings: Findings): Chart[] {
  const [measure] = game.measures(agents);
  const blocks = [
    ...standings(findings.summary, measure).blocks,
    ...sweepCurves(agents, findings.summary, measure),
    ...distribution(findings, measure).blocks,
  ];
  const isChart = (block: Block): block is Chart =>
    typeof block !== "string" && block.kind !== "table" && block.kind !== "gallery";
  return blocks.filter(isChart);
}

/** `machines` are those that measured its times, if it has any. */
export async function study(setup: Setup, findings: Findings, machines: string[]): Promise<Study> {
  const { game, agents } = setup;
  const { summary } = findings;
  const measures = game.measures(agents);
  const [measure] = measures;
  const sections = [
    standings(summary, measure),
    ...sweepCurves(agents, summary, measure).map((curves) => ({
      title: curves.title,
      blocks: ["The band is the 95% interval of each mean.", curves],
    })),
    distribution(findings, measure),
    ...(await (await game.report()).sections(findings, setup)),
    otherFigures(setup, summary),
    { title: "Pair by pair", blocks: measures.flatMap((each) => pairs(summary, each)) },
  ];
  return {
    title: game.title,
    description: describeRun(setup),
    verdict: summary.verdict,
    sections: sections.filter(({ blocks }) => blocks.length > 0),
    command: commandFor(setup),
    method:
      "Every agent met the same episode seeds, so agents are compared by their differences, " +
      "episode by episode. Intervals of means are Student's t, and those of rates are Wilson's. " +
      "Those of differences are widened for the number of pairs (Bonferroni), so that the chance " +
      "of any false verdict on a measure is at most 5%. The trimmed mean drops 10% at each end. " +
      `Made with playout ${PLAYOUT_VERSION}, under version ${game.rules} of the game's rules.` +
      (game.clock
        ? ` Times differ from run to run; these are from ${machines.join(" and ")}.`
        : ""),
  };
}
