// The same agents under several values of a game's options: one run for each.

import { commandFor, writtenOptions } from "../experiment/setup.js";
import type { Chart, Section, Table } from "../core/view/sections.js";
import { formatPairs } from "../core/values.js";
import type { Value } from "../core/types.js";
import type { Measure } from "../stats/findings.js";
import { formatNumber, plural } from "../stats/format.js";
import type { AgentSummary } from "../stats/types.js";
import { balanceSweepTable, balanceSweepVerdict, type SweptRun } from "./balance-sweep.js";
import { type Growth, growth } from "./growth.js";
import { capitalised } from "./sections.js";
import type { Study } from "./study.js";
import { isPartial } from "./tables.js";

const isOfBalance = (runs: SweptRun[]): boolean =>
  runs.every(({ findings }) => findings.summary.balance);

/** One agent along the axis, with any other swept options held still. */
interface Series {
  name: string;
  at: Map<Value, AgentSummary>;
}

interface Sweep {
  /** The values of each swept option. The first option is the axis. */
  swept: [name: string, values: Value[]][];
  axis: string;
  values: Value[];
  series: Series[];
  measures: Measure[];
}

/** More than this are counted in the verdict, and not named. */
const NAMED = 4;

const isNumber = (value: Value): value is number => typeof value === "number";
const list = (items: string[]): string => new Intl.ListFormat("en-GB").format(items);
const valueIn = ({ setup }: SweptRun, name: string): Value => writtenOptions(setup)[name] ?? "";

function sweptOptions(runs: SweptRun[]): Sweep["swept"] {
  const all = Object.keys(runs[0].setup.options).map((name): [string, Value[]] => [
    name,
    [...new Set(runs.map((run) => valueIn(run, name)))],
  ]);
  const merit = (values: Value[]): number => (values.every(isNumber) ? values.length : 0);
  return all
    .filter(([, values]) => values.length > 1)
    .toSorted(([, a], [, b]) => merit(b) - merit(a));
}

/** Whether the runs are one experiment under every combination of some options' values. */
export function isSweep(runs: SweptRun[]): boolean {
  const [first] = runs;
  const rest = ({ setup }: SweptRun): string => commandFor({ ...setup, options: {} });
  if (runs.length < 2 || runs.some((run) => rest(run) !== rest(first))) return false;
  const combinations = sweptOptions(runs).reduce((count, [, values]) => count * values.length, 1);
  const distinct = new Set(runs.map(({ setup }) => formatPairs(setup.options)));
  return combinations === runs.length && distinct.size === runs.length;
}

function sweepOf(runs: SweptRun[]): Sweep {
  const swept = sweptOptions(runs);
  const [[axis, values], ...others] = swept;
  const series = new Map<string, Series>();
  for (const run of runs) {
    const held = others.map(([name]) => `${name}=${valueIn(run, name)}`).join(",");
    for (const agent of run.findings.summary.agents) {
      const name = held ? `${agent.agent} at ${held}` : agent.agent;
      if (!series.has(name)) series.set(name, { name, at: new Map() });
      series.get(name)!.at.set(valueIn(run, axis), agent);
    }
  }
  const { game, agents } = runs[0].setup;
  const all = [...series.values()];
  const hasValues = ({ column }: Measure): boolean =>
    all.some(({ at }) => [...at.values()].some((agent) => agent.measures[column]));
  return {
    swept,
    axis,
    values: values.every(isNumber) ? values.toSorted((a, b) => a - b) : values,
    series: all,
    measures: game.measures(agents).filter((measure) => measure.better && hasValues(measure)),
  };
}

const hasLogX = ({ values }: Sweep, { logarithmic }: Measure): boolean =>
  Boolean(logarithmic) && values.every((value) => Number(value) > 0);

/** A mean that leaves out lost episodes would understate the growth, so it is not fitted. */
function growthOf(sweep: Sweep, { at }: Series, measure: Measure): Growth | undefined {
  if (!sweep.values.every(isNumber)) return undefined;
  const logarithmic = Boolean(measure.logarithmic);
  const scale = hasLogX(sweep, measure) ? Math.log : Number;
  const points = [...at].flatMap(([x, agent]): Parameters<typeof growth>[0] => {
    const own = agent.measures[measure.column];
    const fits = own && !isPartial(agent, measure) && (!logarithmic || own.mean > 0);
    return fits ? [[scale(Number(x)), own]] : [];
  });
  return growth(points, logarithmic);
}

function describeGrowth(sweep: Sweep, measure: Measure, { slope, interval }: Growth): string {
  const write = (format: (value: number) => string, before: string, after = ""): string =>
    `${before}${format(slope)}${after}${interval ? ` (${interval.map(format).join(" to ")})` : ""}`;
  if (hasLogX(sweep, measure)) return write((power) => power.toFixed(2), `${sweep.axis}^`);
  if (measure.logarithmic) return write((log) => formatNumber(Math.exp(log)), "×", " a unit");
  return write(formatNumber, slope > 0 ? "+" : "", " a unit");
}

function tableOf(sweep: Sweep, measure: Measure): Table {
  const { axis, values } = sweep;
  const rows = sweep.series.map((series) => {
    const cells = values.map((value) => {
      const agent = series.at.get(value);
      const mean = formatNumber(agent?.measures[measure.column]?.mean);
      return agent && isPartial(agent, measure)
        ? `${mean} (lost ${formatNumber(agent.lost)})`
        : mean;
    });
    if (!values.every(isNumber)) return [series.name, ...cells];
    const rate = growthOf(sweep, series, measure);
    return [series.name, ...cells, rate ? describeGrowth(sweep, measure, rate) : "–"];
  });
  const head = [`mean ${measure.label}`, ...values.map((value) => `${axis}=${value}`)];
  if (values.every(isNumber)) head.push("growth (95% interval)");
  return { kind: "table", head, rows };
}

/** For each compared measure: a row an agent, a column a value, and then the growth. */
export function sweepTables(runs: SweptRun[]): Table[] {
  if (isOfBalance(runs)) return [balanceSweepTable(runs)];
  const sweep = sweepOf(runs);
  return sweep.measures.map((measure) => tableOf(sweep, measure));
}

function chartOf(sweep: Sweep, measure: Measure): Chart {
  const { axis, values, series } = sweep;
  const { logarithmic } = measure;
  const title = `${capitalised(measure.label)} against ${axis}`;
  const mean = `mean ${measure.label}`;
  const points = values.flatMap((x) =>
    series.flatMap(({ name, at }) => {
      const agent = at.get(x);
      const own = agent?.measures[measure.column];
      if (!own) return [];
      const estimate = {
        value: own.mean,
        interval: own.interval,
        partial: isPartial(agent, measure),
      };
      return [{ name, x, estimate, leads: agent.rank === 1 }];
    }),
  );
  if (!values.every(isNumber)) {
    const rows = points.map(({ name, x, estimate, leads }) => ({
      label: `${axis}=${x}: ${name}`,
      highlighted: leads,
      ...estimate,
    }));
    return { kind: "estimates", title, axis: mean, logarithmic, rows };
  }
  return {
    kind: "curves",
    title,
    xAxis: axis,
    yAxis: mean,
    logarithmic,
    logarithmicX: hasLogX(sweep, measure),
    points: points.map(({ name, x, estimate }) => ({ series: name, x: Number(x), ...estimate })),
  };
}

const settingsOf = (run: SweptRun, { swept }: Sweep): string =>
  formatPairs(Object.fromEntries(swept.map(([name]) => [name, valueIn(run, name)])));

function whoIsBest(runs: SweptRun[], sweep: Sweep): string[] {
  if (runs[0].setup.agents.length === 1) return [];
  const bestIn = ({ findings }: SweptRun): string | null => findings.summary.best;
  const winners = [...new Set(runs.map(bestIn))];
  const where = (best: string | null): string => {
    const own = runs.filter((run) => bestIn(run) === best);
    if (winners.length === 1) return `every value of ${list(sweep.swept.map(([name]) => name))}`;
    if (own.length > NAMED) return `${own.length} of the ${runs.length} settings`;
    return list(own.map((run) => settingsOf(run, sweep)));
  };
  return winners.map((best) => {
    if (best === null)
      return `No agent is shown to be best at ${where(best).replace(/^every/, "any")}.`;
    const tied = runs.some(
      (run) => bestIn(run) === best && run.findings.summary.stopped === "within",
    );
    return `${best} is best${tied ? ", or within the margin of the best," : ""} at ${where(best)}.`;
  });
}

function howItGrows(sweep: Sweep, measure: Measure): string[] {
  const rates = sweep.series.flatMap((series) => {
    const rate = growthOf(sweep, series, measure);
    return rate ? [`${describeGrowth(sweep, measure, rate)} for ${series.name}`] : [];
  });
  if (rates.length === 0 || rates.length > NAMED) return [];
  const verb = hasLogX(sweep, measure) ? "grows as" : `changes with ${sweep.axis} by`;
  return [`Mean ${measure.label} ${verb} ${list(rates)}.`];
}

function whatIsLeftOut({ series, measures }: Sweep): string[] {
  const losers = series.filter(({ at }) =>
    [...at.values()].some((agent) => measures.some((measure) => isPartial(agent, measure))),
  );
  if (losers.length === 0) return [];
  const who =
    losers.length > NAMED ? plural(losers.length, "agent") : list(losers.map(({ name }) => name));
  return [
    `Where ${who} lost episodes, the mean is of the rest: it is drawn hollow, and counts in no growth rate.`,
  ];
}

/** Heads the report of a sweep, before each run's own study. */
export function sweepStudy(runs: SweptRun[]): Study {
  const sweep = sweepOf(runs);
  const [{ setup }] = runs;
  const leading = sweep.measures.find(({ logarithmic }) => logarithmic) ?? sweep.measures.at(0);
  const sections = sweep.measures.map((measure): Section => {
    const chart = chartOf(sweep, measure);
    return {
      title: chart.title,
      blocks: [...(measure === leading ? [] : [chart]), tableOf(sweep, measure)],
    };
  });
  const swept = Object.fromEntries(sweep.swept.map(([name, values]) => [name, values.join("|")]));
  const verdict = [
    ...whoIsBest(runs, sweep),
    ...(leading ? howItGrows(sweep, leading) : []),
    ...whatIsLeftOut(sweep),
  ];
  const size = `${setup.until ? "at most " : ""}${plural(setup.episodes, "episode")} each`;
  const study: Study = {
    overview: true,
    title: `${setup.game.title}, by ${list(Object.keys(swept))}`,
    description:
      `${setup.game.title} (${formatPairs(swept).replaceAll(",", ", ")}): ` +
      `${plural(setup.agents.length, "agent")}, ${size}, seed ${setup.seed}`,
    verdict: verdict.join(" ") || "The table gives the means at each setting.",
    chart: leading && chartOf(sweep, leading),
    sections: sections.toSorted((a, b) => a.blocks.length - b.blocks.length),
    command: commandFor({ ...setup, options: { ...setup.options, ...swept } }),
    method:
      (setup.studies
        ? "The settings share one 5% chance of a false verdict. "
        : "Each setting was a run of its own, with its own 5% chance of a false verdict. ") +
      "A growth rate is the slope of the least-squares line through an agent's means, on the axes " +
      "of its plot. Its interval is made from those of the means, taken as independent, and like them is too " +
      "narrow where a few episodes make up most of the total. The rate is the " +
      "average slope over these values, and says nothing of a curve's bend or of larger values.",
  };
  if (!isOfBalance(runs)) return study;
  return {
    ...study,
    heading: "Is the game fair?",
    verdict: balanceSweepVerdict(runs),
    chart: undefined,
    sections: [{ title: "Balance", blocks: [balanceSweepTable(runs)] }],
    method: "Each setting is a run of its own, and its intervals are given below.",
  };
}
