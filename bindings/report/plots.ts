// Charts as SVG. Ink is `currentColor` and fills are mid-tones, so they suit light and dark pages.

import * as Plot from "@observablehq/plot";
import type { Chart, Curves, Estimates, Histograms, Shares } from "../core/view/sections.js";
import { formatNumber } from "../stats/format.js";
import type { Interval } from "../stats/types.js";
import { binned } from "./layout/bins.js";
import { fitLabels } from "./layout/labels.js";

const BLUE = "#3b82d6";
const GREY = "#8b929c";
const SERIES = [BLUE, "#e0782f", "#2fa37a", "#c760b4", "#b79a1f", "#8472dd", "#d65757", GREY];
/** So few values on a logarithmic axis are its ticks. */
const MARKED_VALUES = 8;
const FONT_SIZE = 12;
const CHARACTER_WIDTH = 0.58 * FONT_SIZE;

type Options = Plot.PlotOptions;
type Estimate = Pick<Curves["points"][number], "value" | "interval" | "partial">;

/** The frame of a chart with a row for each label. */
function rowFrame(
  labels: string[],
  width: number,
  rowHeight: number,
): [Options, Plot.ScaleOptions] {
  const fitted = fitLabels(labels, Math.floor((0.45 * width) / CHARACTER_WIDTH));
  const longest = Math.max(0, ...fitted.flat().map(({ length }) => length));
  const lines = Math.max(0, ...fitted.map(({ length }) => length));
  const tickFormat = (label: string): string => fitted[labels.indexOf(label)].join("\n");
  return [
    {
      marginLeft: longest * CHARACTER_WIDTH + 12,
      marginTop: 8,
      height: labels.length * Math.max(rowHeight, lines * FONT_SIZE + 8) + 52,
    },
    { domain: labels, label: null, tickSize: 0, tickFormat },
  ];
}

/** A logarithmic axis has no place for zero or less, so such a mean makes it linear. */
const isLog = (wanted: boolean | undefined, estimates: { value: number }[]): boolean =>
  Boolean(wanted) && !estimates.some(({ value }) => value <= 0);

/** An end that a logarithmic axis cannot show is drawn as far below the value as the other is above. */
function boundsOf({ value, interval }: Estimate, logarithmic: boolean): Interval {
  const [low, high] = interval ?? [value, value];
  return [logarithmic && low <= 0 ? (value * value) / high : low, high];
}

const solidity = ({ partial }: Estimate): number => (partial ? 0 : 1);

/** `width` is the axis's own. Plot may draw half as many ticks again as it is asked for. */
function xAxis(label: string, width: number): Plot.ScaleOptions {
  return {
    label,
    labelAnchor: "center",
    labelArrow: "none",
    ticks: Math.max(3, Math.floor(width / 110)),
  };
}

function estimates({ axis, rows, ...chart }: Estimates, width: number): Options {
  const logarithmic = isLog(chart.logarithmic, rows);
  const [frame, y] = rowFrame(
    rows.map(({ label }) => label),
    width,
    22,
  );
  const colour = ({ highlighted }: Estimates["rows"][number]): string =>
    highlighted ? BLUE : GREY;
  return {
    ...frame,
    x: {
      ...xAxis(axis, width - frame.marginLeft!),
      type: logarithmic ? "log" : "linear",
      grid: true,
      nice: !logarithmic,
      inset: 8,
    },
    y: { ...y, grid: true },
    color: { type: "identity" },
    opacity: { type: "identity" },
    marks: [
      Plot.ruleY(rows, {
        y: "label",
        x1: (row) => boundsOf(row, logarithmic)[0],
        x2: (row) => boundsOf(row, logarithmic)[1],
        stroke: colour,
        strokeWidth: 2.5,
      }),
      Plot.dot(rows, {
        y: "label",
        x: "value",
        fill: colour,
        stroke: colour,
        r: 3.5,
        fillOpacity: solidity,
      }),
    ],
  };
}

function curves(chart: Curves, width: number): Options {
  const points = chart.points.toSorted((a, b) => a.x - b.x);
  const series = [...new Set(chart.points.map((point) => point.series))];
  const wholeX = points.every(({ x }) => Number.isInteger(x));
  // The key is drawn as marks, so that it is part of a saved SVG.
  const names = fitLabels(series, Math.floor((width - 120) / CHARACTER_WIDTH));
  const lineHeight = 16;
  const heightOf = (some: string[][]): number => lineHeight * some.flat().length;
  const key = series.map((name, i) =>
    Plot.text([name], {
      text: () => `${i < SERIES.length ? "●" : "┅"} ${names[i].join("\n")}`,
      fill: () => name,
      frameAnchor: "top-left",
      lineHeight: lineHeight / FONT_SIZE,
      dy: -heightOf(names.slice(i)) - 6,
    }),
  );
  const marginTop = heightOf(names) + 12;
  const logarithmic = isLog(chart.logarithmic, points);
  const xs = [...new Set(points.map(({ x }) => x))];
  const dots = points.length <= 200 ? points : points.filter(({ partial }) => partial);
  // Once the colours have run out, they come again in dashes.
  const lines = [false, true].map((dashed) =>
    Plot.line(
      points.filter((point) => series.indexOf(point.series) >= SERIES.length === dashed),
      { x: "x", y: "value", stroke: "series", strokeDasharray: dashed ? "4 3" : undefined },
    ),
  );
  // The axis's name stands to the left of its longest tick, which may be rounded up by a digit.
  const highest = points.reduce(
    (most, { value, interval }) => Math.max(most, interval?.[1] ?? value),
    0,
  );
  const tickLength = Math.max(5, formatNumber(Math.ceil(1.25 * highest)).length);
  return {
    height: marginTop + Math.max(260, 0.4 * width),
    marginTop,
    marginLeft: 36 + tickLength * CHARACTER_WIDTH,
    x: {
      ...xAxis(chart.xAxis, width),
      inset: 6,
      type: chart.logarithmicX ? "log" : "linear",
      tickFormat:
        wholeX && !chart.logarithmicX
          ? (x: number) => (Number.isInteger(x) ? `${x}` : "")
          : undefined,
      ...(chart.logarithmicX &&
        xs.length <= MARKED_VALUES && { ticks: xs, tickFormat: formatNumber }),
    },
    y: {
      type: logarithmic ? "log" : "linear",
      label: chart.yAxis,
      labelAnchor: "center",
      labelArrow: "none",
      ticks: 6,
      grid: true,
      nice: !logarithmic,
      inset: 6,
    },
    color: { domain: series, range: SERIES },
    opacity: { type: "identity" },
    r: { type: "identity" },
    marks: [
      Plot.areaY(points, {
        x: "x",
        y1: (point) => boundsOf(point, logarithmic)[0],
        y2: (point) => boundsOf(point, logarithmic)[1],
        z: "series",
        fill: "series",
        fillOpacity: 0.25,
      }),
      lines,
      Plot.dot(dots, {
        x: "x",
        y: "value",
        fill: "series",
        stroke: "series",
        fillOpacity: solidity,
        r: ({ partial }) => (partial ? 4.5 : 2),
      }),
      key,
    ],
  };
}

function histograms(chart: Histograms, width: number): Options {
  const { rows, axis } = chart;
  const logarithmic = isLog(
    chart.logarithmic,
    rows.map(({ mean }) => ({ value: mean })),
  );
  const labels = rows.map(({ label }) => label);
  const [frame, fy] = rowFrame(labels, width, rows.length > 6 ? 34 : 70);
  const bars = binned({ ...chart, logarithmic }, Math.round(width / 12));
  return {
    ...frame,
    x: {
      ...xAxis(axis, width - frame.marginLeft!),
      type: logarithmic ? "log" : "linear",
      grid: true,
    },
    y: { axis: null, domain: [0, 1] },
    fy: { ...fy, axis: "left", padding: 0.15 },
    marks: [
      Plot.rectY(bars, {
        fy: "label",
        x1: "from",
        x2: "to",
        y: "height",
        fill: BLUE,
        insetLeft: 0.5,
      }),
      Plot.ruleY([0], { strokeOpacity: 0.3 }),
      Plot.ruleX(rows, { fy: "label", x: "mean", strokeWidth: 1.5 }),
    ],
  };
}

function shares({ axis, categories, rows }: Shares, width: number): Options {
  const [frame, y] = rowFrame(
    rows.map(({ label }) => label),
    width,
    24,
  );
  const cells = rows
    .flatMap((row) => row.shares.map((share, i) => ({ y: row.label, x: categories[i], share })))
    .filter(({ share }) => share > 0);
  const cellWidth = (width - frame.marginLeft! - 20) / categories.length;
  const roomy = cellWidth >= 36;
  const percent = ({ share }: { share: number }): string => {
    const least = roomy ? 0.1 : 1;
    return 100 * share < least ? `<${least}` : (100 * share).toFixed(roomy ? 1 : 0);
  };
  const crowded = categories.some(({ length }) => length * CHARACTER_WIDTH > cellWidth - 2);
  return {
    ...frame,
    ...(crowded && { height: frame.height! + 16, marginBottom: 60 }),
    x: {
      ...xAxis(axis, width - frame.marginLeft!),
      ticks: undefined,
      domain: categories,
      tickRotate: crowded ? -50 : 0,
      type: "band",
    },
    y,
    opacity: { domain: [0, 1], range: [0.08, 0.9] },
    marks: [
      Plot.cell(cells, { x: "x", y: "y", fill: BLUE, fillOpacity: "share", rx: 2 }),
      Plot.text(cells, { x: "x", y: "y", text: percent, fontSize: roomy ? FONT_SIZE : 10 }),
    ],
  };
}

function optionsFor(chart: Chart, width: number): Options {
  switch (chart.kind) {
    case "estimates":
      return estimates(chart, width);
    case "curves":
      return curves(chart, width);
    case "histograms":
      return histograms(chart, width);
    case "shares":
      return shares(chart, width);
  }
}

/** Plot does not measure text. Keeps every nth label of the x axis, so that none touches the next. */
function thinTickLabels(svg: Element): void {
  const labels = [...svg.querySelectorAll('[aria-label="x-axis tick label"] text')]
    .filter(({ textContent }) => textContent)
    .map((node) => ({
      node,
      x: parseFloat(node.getAttribute("transform")!.replace("translate(", "")),
      reach: (node.textContent!.length * CHARACTER_WIDTH + FONT_SIZE / 2) / 2,
    }));
  const touch = (step: number): boolean =>
    labels.some(({ x, reach }, i) => {
      const next = i % step === 0 && labels[i + step];
      return next && x + reach > next.x - next.reach;
    });
  let step = 1;
  while (touch(step)) step++;
  labels.forEach(({ node }, i) => i % step > 0 && node.remove());
}

export function plot(document: Document, chart: Chart, width: number): Element {
  const svg = Plot.plot({
    document,
    width,
    marginBottom: 44,
    marginRight: 20,
    ariaLabel: chart.title,
    ...optionsFor(chart, width),
  });
  if (chart.kind !== "shares") thinTickLabels(svg);
  svg.setAttribute("role", "img");
  svg.setAttribute("font-size", String(FONT_SIZE));
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  // Plot labels its groups, which screen readers do not allow on an element with no role.
  for (const group of svg.querySelectorAll("g")) group.removeAttribute("aria-label");
  return svg;
}
