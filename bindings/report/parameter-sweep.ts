import { MODULE_AGENT } from "../agents/kinds.js";
import type { Setup } from "../core/game.js";
import type { Curves } from "../core/view/sections.js";
import { withSources } from "../core/inputs.js";
import { formatPairs, type Settings } from "../core/values.js";
import type { Measure } from "../stats/findings.js";
import type { Summary } from "../stats/types.js";
import { isPartial } from "./tables.js";

const MIN_POINTS = 3;

function seriesOf(name: string, written: Settings): string {
  const { file, ...own } = written;
  const [title, rest] = name === MODULE_AGENT ? [file, own] : [name, written];
  return `${title} ${formatPairs(rest)}`.trim();
}

/** A curve for each number in which otherwise equal agents differ, however they were written. */
export function parameterCurves(
  { agents, inputs }: Setup,
  summary: Summary,
  measure: Measure,
): Curves[] {
  const names = new Set(agents.flatMap(({ parameters }) => Object.keys(parameters)));
  return [...names].flatMap((swept): Curves[] => {
    const points = agents.flatMap(({ name, parameters: { [swept]: x, ...others } }, i) => {
      const statistics = summary.agents[i].measures[measure.column];
      if (typeof x !== "number" || !statistics) return [];
      const series = seriesOf(name, withSources(others, inputs));
      const partial = isPartial(summary.agents[i], measure);
      return [{ series, x, value: statistics.mean, interval: statistics.interval, partial }];
    });
    const distinct = (series: string): number =>
      new Set(points.filter((point) => point.series === series).map(({ x }) => x)).size;
    const onCurves = points.filter(({ series }) => distinct(series) >= MIN_POINTS);
    if (onCurves.length === 0) return [];
    const yAxis = `mean ${measure.label}`;
    const title = `The effect of ${swept}`;
    return [
      {
        kind: "curves",
        title,
        xAxis: swept,
        yAxis,
        logarithmic: measure.logarithmic,
        points: onCurves,
      },
    ];
  });
}
