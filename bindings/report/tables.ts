// The tables that the terminal and the report share.

import type { Setup } from "../game/game.js";
import type { Table } from "../game/sections.js";
import { formatPairs } from "../game/settings.js";
import { writtenOptions } from "../experiment/setup.js";
import { type Measure, ranking, type Rate } from "../stats/findings.js";
import { formatInterval, formatNumber, formatProportion, plural } from "../stats/format.js";
import { roughly } from "../stats/format.js";
import type { Comparison, Summary } from "../stats/types.js";
import { comparisonsOf, lead } from "../stats/verdict.js";

export function describeRun(setup: Setup): string {
  const { game, agents, episodes, seed } = setup;
  const settings = formatPairs(writtenOptions(setup)).replaceAll(",", ", ");
  const size = `${plural(agents.length, "agent")}, ${plural(episodes, "episode")} each`;
  return `${game.title}${settings && ` (${settings})`}: ${size}, seed ${seed}`;
}

function outcomeInBrief({ outcome, episodesNeeded }: Comparison, decided: string): string {
  if (outcome !== "undecided") return outcome === "better" ? decided : outcome;
  return episodesNeeded ? `can't tell (needs ~${roughly(episodesNeeded)})` : "can't tell";
}

/** The agents from best to worst, each against the best. */
export function standingsTable({ agents, comparisons }: Summary, measure: Measure): Table {
  const ranked = ranking(agents, measure);
  const meetings = comparisonsOf(ranked[0].agent, ranked.slice(1), comparisons, measure);
  const rows = ranked.map(({ agent, measures }) => {
    const own = measures[measure.column];
    const row = [agent, formatNumber(own?.mean), formatInterval(own?.interval)];
    const { comparison } = meetings.find(({ rival }) => rival === agent) ?? {};
    if (!comparison) return [...row, "", ""];
    const [gap] = lead(comparison, measure);
    return [...row, formatNumber(gap), outcomeInBrief(comparison, "worse")];
  });
  const head = ["agent", `mean ${measure.label}`, "95% interval"];
  if (agents.length > 1) head.push("behind by", "against the best");
  return { kind: "table", head, rows: rows.map((row) => row.slice(0, head.length)) };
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

export function pairsTable(comparisons: Comparison[], measure: Measure): Table {
  return {
    kind: "table",
    head: ["leader", "trailer", "lead", "95% interval", "won", "lost", "verdict"],
    rows: comparisons.map((comparison) => {
      const { leader, trailer, wins, losses } = comparison;
      const [gap, interval] = lead(comparison, measure);
      const figures = [
        formatNumber(gap),
        formatInterval(interval),
        ...[wins, losses].map(formatNumber),
      ];
      return [leader, trailer, ...figures, outcomeInBrief(comparison, "better")];
    }),
  };
}
