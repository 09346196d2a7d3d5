// Charts as SVG. Ink is `currentColor` and fills are mid-tones, so they suit light and dark pages.

import * as Plot from "@observablehq/plot";
import type { Chart, Curves, Estimates, Histograms, Shares } from "../game/sections.js";
import { formatNumber } from "../stats/format.js";
import { binned } from "./bins.js";

const BLUE = "#3b82d6";
const GREY = "#8b929c";
const SERIES = [BLUE, "#e0782f", "#2fa37a", "#c760b4", "#b79a1f", "#8472dd", "#d65757", GREY];
const FONT_SIZE = 12;
const CHARACTER_WIDTH = 0.58 * FONT_SIZE;

type Options = Plot.PlotOptions;

/** The frame of a chart with a row for each label. Long labels lose their middle, not their end. */
function rowFrame(
  labels: string[],
  width: number,
  rowHeight: number,
): [Options, Plot.ScaleOptions] {
  const room = Math.min(
    Math.max(0, ...labels.map(({ length }) => length)),
    (0.4 * width) / CHARACTER_WIDTH,
  );
  const fit = Math.floor(room);
  const tickFormat = (label: string): string =>
    label.length <= fit ? label : `${label.slice(0, 3)}…${label.slice(4 - fit)}`;
  return [
    {
      marginLeft: fit * CHARACTER_WIDTH + 12,
      marginTop: 8,
      height: labels.length * rowHeight + 52,
    },
    { domain: labels, label: null, tickSize: 0, tickFormat },
  ];
}

function xAxis(label: string, width: number): Plot.ScaleOptions {
  return { label, labelAnchor: "center", labelArrow: "none", ticks: Math.floor(width / 110) };
}

function estimates({ axis, rows, logarithmic }: Estimates, width: number): Options {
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
      ...xAxis(axis, width),
      type: logarithmic ? "log" : "linear",
      grid: true,
      nice: !logarithmic,
      inset: 8,
    },
    y: { ...y, grid: true },
    color: { type: "identity" },
    marks: [
      Plot.ruleY(rows, {
        y: "label",
        x1: ({ interval }) => interval?.[0],
        x2: ({ interval }) => interval?.[1],
        stroke: colour,
        strokeWidth: 2.5,
      }),
      Plot.dot(rows, { y: "label", x: "value", fill: colour, r: 4 }),
    ],
  };
}

function curves(chart: Curves, width: number): Options {
  const points = chart.points.toSorted((a, b) => a.x - b.x);
  const series = [...new Set(chart.points.map((point) => point.series))];
  const wholeX = points.every(({ x }) => Number.isInteger(x));
  // The key is drawn as marks, so that it is part of a saved SVG.
  const key = series.map((name, i) =>
    Plot.text([name], {
      text: () => `● ${name}`,
      fill: () => name,
      frameAnchor: "top-left",
      dy: 16 * (i - series.length) - 6,
    }),
  );
  const marginTop = 16 * series.length + 12;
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
    },
    y: {
      type: chart.logarithmic ? "log" : "linear",
      label: chart.yAxis,
      labelAnchor: "center",
      labelArrow: "none",
      ticks: 6,
      grid: true,
      nice: !chart.logarithmic,
      inset: 6,
    },
    color: { domain: series, range: SERIES },
    marks: [
      Plot.areaY(points, {
        x: "x",
        y1: ({ interval, value }) => interval?.[0] ?? value,
        y2: ({ interval, value }) => interval?.[1] ?? value,
        z: "series",
        fill: "series",
        fillOpacity: 0.25,
      }),
      Plot.line(points, { x: "x", y: "value", stroke: "series" }),
      Plot.dot(points.length <= 200 ? points : [], { x: "x", y: "value", fill: "series", r: 2.5 }),
      key,
    ],
  };
}

function histograms(chart: Histograms, width: number): Options {
  const { rows, axis, logarithmic } = chart;
  const labels = rows.map(({ label }) => label);
  const [frame, fy] = rowFrame(labels, width, rows.length > 6 ? 34 : 70);
  const bars = binned(chart, Math.round(width / 12));
  return {
    ...frame,
    x: { ...xAxis(axis, width), type: logarithmic ? "log" : "linear", grid: true },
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
      ...xAxis(axis, width),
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

export function plot(document: Document, chart: Chart, width: number): Element {
  const svg = Plot.plot({
    document,
    width,
    marginBottom: 44,
    marginRight: 20,
    ariaLabel: chart.title,
    ...optionsFor(chart, width),
  });
  svg.setAttribute("role", "img");
  svg.setAttribute("font-size", String(FONT_SIZE));
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  // Plot labels its groups, which screen readers do not allow on an element with no role.
  for (const group of svg.querySelectorAll("g")) group.removeAttribute("aria-label");
  return svg;
}
