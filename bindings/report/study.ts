// What the report says about one run.

import type { Setup } from "../core/game.js";
import { type Chart, isChart, type Section } from "../core/view/sections.js";
import { commandFor, writtenOptions } from "../experiment/setup.js";
import type { Findings } from "../stats/findings.js";
import { isRated } from "../tournament/study.js";
import { method } from "./method.js";
import { parameterCurves } from "./parameter-sweep.js";
import { resultChart, resultSections } from "./results.js";
import { DETAILED_AGENTS, distribution, inDetail, LEADING_AGENTS, losses } from "./sections.js";
import { otherFigures, pairs } from "./sections.js";
import { describeRun } from "./tables.js";
import { type WorstEpisodes, worstSection } from "./worst.js";

export interface Study {
  /** The question that the page answers, if this study comes first and it is not the usual one. */
  heading?: string;
  /** It sums up the studies after it, so it is shown whole before their verdicts. */
  overview?: boolean;
  title: string;
  /** As `size=16`. Those that tell it from other studies of the same title are added to that. */
  settings?: string[];
  description: string;
  verdict: string;
  /** Stands under the verdict, on the first screen. */
  chart?: Chart;
  /** Those with no blocks are left out. */
  sections: Section[];
  command: string;
  method: string;
}

/** The charts that every game has, which are quick enough to redraw while a run plays. */
export function leadingCharts(setup: Setup, findings: Findings): Chart[] {
  const [measure] = setup.game.measures(setup.agents);
  return [
    ...resultChart(findings.summary, measure, DETAILED_AGENTS),
    ...parameterCurves(setup, findings.summary, measure),
    ...distribution(inDetail(findings)[0], measure).blocks.filter(isChart),
  ];
}

/** `machines` are those that measured its times, if it has any. */
export async function study(
  setup: Setup,
  findings: Findings,
  machines: string[],
  worst?: WorstEpisodes,
): Promise<Study> {
  const { game, agents } = setup;
  const { summary } = findings;
  const measures = game.measures(agents);
  const [measure] = measures;
  const [detail, omitted] = inDetail(findings);
  const detailed = new Set(detail.summary.agents.map(({ agent }) => agent));
  const shown = { ...setup, agents: agents.filter(({ label }) => detailed.has(label)) };
  const provenance = [
    isRated(summary)
      ? `Each pairing had its own episode seeds, under version ${game.rules} of the game's rules.`
      : `Every agent met the same episode seeds, under version ${game.rules} of the game's rules.`,
    ...(game.clock
      ? [`Times differ from run to run; these are from ${machines.join(" and ")}.`]
      : []),
  ];
  return {
    title: game.title,
    settings: Object.entries(writtenOptions(setup)).map(([name, value]) => `${name}=${value}`),
    description: describeRun(setup),
    heading: summary.balance && "Is the game fair?",
    verdict: summary.verdict,
    chart: resultChart(summary, measure, LEADING_AGENTS).at(0),
    sections: [
      ...resultSections(setup, summary),
      losses(summary),
      ...(worst ? [worstSection(setup, worst)] : []),
      ...parameterCurves(setup, summary, measure).map((curves) => ({
        title: curves.title,
        blocks: ["The band is the 95% interval of each mean.", curves],
      })),
      omitted,
      distribution(detail, measure),
      ...(await (await game.report()).sections(detail, shown)),
      otherFigures(detail.summary, measures, findings.rates),
      pairs(detail.summary, measures),
    ].filter(({ blocks }) => blocks.length > 0),
    command: commandFor(setup),
    method: [...provenance, method(summary, measures)].join(" "),
  };
}
