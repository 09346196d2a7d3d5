// One agent in every seat, under several values of a game's options.

import type { Setup } from "../core/game.js";
import { formatPairs } from "../core/values.js";
import type { Table } from "../core/view/sections.js";
import { writtenOptions } from "../experiment/setup.js";
import type { Findings } from "../stats/findings.js";
import { formatNumber, formatPercent } from "../stats/format.js";
import type { Summary } from "../stats/types.js";

export interface SweptRun {
  setup: Setup;
  findings: Findings;
}

/** The options that set each run apart, such as players=3. */
function settingsOf(runs: SweptRun[]): string[] {
  const all = runs.map(({ setup }) => writtenOptions(setup));
  const isSwept = ([name, value]: [string, unknown]): boolean =>
    all.some((each) => each[name] !== value);
  return all.map((options) =>
    formatPairs(Object.fromEntries(Object.entries(options).filter(isSwept))),
  );
}

/** A row for each seat and group, and a column for each setting. */
export function balanceSweepTable(runs: SweptRun[]): Table {
  const summaries = runs.map(({ findings }) => findings.summary);
  const all = summaries
    .flatMap(({ balance }) => balance!)
    .sort((a, b) => Number(b.by === "seat") - Number(a.by === "seat"));
  const row = (name: string, cell: (summary: Summary) => string): string[] => [
    name,
    ...summaries.map(cell),
  ];
  const scoreOf =
    (name: string) =>
    (summary: Summary): string =>
      formatNumber(summary.balance!.find(({ by, value }) => `${by} ${value}` === name)?.score);
  return {
    kind: "table",
    head: ["mean score", ...settingsOf(runs)],
    rows: [
      ...[...new Set(all.map(({ by, value }) => `${by} ${value}`))].map((name) =>
        row(name, scoreOf(name)),
      ),
      row("(draws)", ({ draws }) => formatPercent(draws!.share)),
      row("(moves)", ({ length }) => formatNumber(length!.mean)),
    ],
  };
}

/** The first sentence of each run's verdict, with the settings at which it holds. */
export function balanceSweepVerdict(runs: SweptRun[]): string {
  const settings = settingsOf(runs);
  const answers = runs.map(({ findings }) => findings.summary.verdict.split(". ")[0]);
  const where = (answer: string): string =>
    answers.every((each) => each === answer)
      ? "every setting"
      : new Intl.ListFormat("en-GB").format(settings.filter((_, i) => answers[i] === answer));
  return [...new Set(answers)].map((answer) => `${answer} at ${where(answer)}.`).join(" ");
}
