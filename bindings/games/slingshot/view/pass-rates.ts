// The report's pass rates. Episodes on one level are not independent, so the level is the unit of
// these intervals.

import type { Section } from "../../../core/view/sections.js";
import type { Findings } from "../../../stats/findings.js";
import { formatProportion, plural } from "../../../stats/format.js";
import { clamp, meanInterval, proportion } from "../../../stats/intervals.js";
import type { NamedLevel } from "../rules/levels.js";
import type { LevelMeans } from "./by-level.js";

const MAX_NAMED = 8;
/** What a learned agent has to beat. */
const BASELINE = "heuristic";

/** An agent's label on two lines, so that a table fits a narrow page. */
export const folded = (agent: string): string => agent.replace(":", ":\n");

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

/** How far `own` is from `least` to `most`: a ratio of paired means, by the delta method. */
export function gapClosed(least: number[], own: number[], most: number[]): string {
  const [gains, gaps] = [own, most].map((shares) => shares.map((share, i) => share - least[i]));
  const [ratio, count] = [sum(gains) / sum(gaps), gaps.length];
  const squares = gains.map((gain, i) => (gain - ratio * gaps[i]) ** 2);
  const deviation = (Math.sqrt(sum(squares) / (count - 1)) * count) / sum(gaps);
  const [share, low, high] = [ratio, ...meanInterval(ratio, deviation, count)].map(
    (value) => `${Math.round(100 * value)}%`,
  );
  return deviation > 0 ? `${share}\n(${low} to ${high})` : share;
}

/** In percentage points. Levels that all differ alike tell nothing of the spread, so give no interval. */
export function pointsAhead(own: number[], other: number[]): string {
  const leads = own.map((share, i) => 100 * (share - other[i]));
  const mean = sum(leads) / leads.length;
  const deviation = Math.sqrt(sum(leads.map((lead) => (lead - mean) ** 2)) / (leads.length - 1));
  if (!(deviation > 0)) return mean.toFixed(1);
  const ends = meanInterval(mean, deviation, leads.length).map((end) => clamp(end, [-100, 100]));
  return `${mean.toFixed(1)}\n(${ends[0].toFixed(1)} to ${ends[1].toFixed(1)})`;
}

export function passRates(
  { summary }: Findings,
  levels: NamedLevel[],
  means: LevelMeans[][],
): Section {
  const shares = means.map((own) => own.map(({ won }) => won));
  const ranked = shares.toSorted((a, b) => sum(a) - sum(b));
  const [least, most] = [ranked[0], ranked.at(-1)!];
  const hasGap = shares.length > 2 && levels.length > 1 && sum(most) > sum(least);
  const baseline =
    shares.length > 1 && shares[summary.agents.findIndex(({ agent }) => agent === BASELINE)];
  const rows = summary.agents.map(({ agent }, i) => {
    const own = shares[i];
    const lost = levels.filter((_, level) => own[level] === 0).map(({ name }) => name);
    const named = lost.length > MAX_NAMED ? plural(lost.length, "level") : lost.join("\n");
    const gap = hasGap ? [own === least || own === most ? "–" : gapClosed(least, own, most)] : [];
    return [
      folded(agent),
      formatProportion(proportion(sum(own), levels.length)),
      ...(baseline ? [own === baseline ? "–" : pointsAhead(own, baseline)] : []),
      ...gap,
      named || "none",
    ];
  });
  const note = `The intervals are for other levels like these ${levels.length}, so they do not narrow with more episodes on them.`;
  return {
    title: "Pass rates",
    blocks: [
      hasGap ? `${note} The gap is from the lowest pass rate to the highest.` : note,
      {
        kind: "table",
        head: [
          "agent",
          "won",
          ...(baseline ? [`points ahead of ${BASELINE}`] : []),
          ...(hasGap ? ["gap closed"] : []),
          "never won",
        ],
        rows,
      },
    ],
  };
}
