// Cuts a block down to what a page can show, and says what was cut.

import type { Block, Curves, Table } from "../../core/view/sections.js";
import { formatNumber } from "../../stats/format.js";

const MAX_CHART_ROWS = 40;
const MAX_SERIES = 16;
const MAX_CELLS = 12_000;

/** In characters: what fits across a sheet of paper, and where a long cell starts to wrap. */
const PAGE_WIDTH = 108;
const WRAPPED_WIDTH = 28;
const CELL_PADDING = 2;
/** In characters: what fits across the narrowest screen of each kind. */
const SCREENS = { phone: 36, tablet: 70 };

const cutNote = (shown: number, all: number, what: string): string[] =>
  all > shown
    ? [`These are the first ${formatNumber(shown)} of ${formatNumber(all)} ${what}.`]
    : [];

function withFewSeries(chart: Curves): Block[] {
  const series = [...new Set(chart.points.map((point) => point.series))];
  const kept = new Set(series.slice(0, MAX_SERIES));
  const points = chart.points.filter((point) => kept.has(point.series));
  return [{ ...chart, points }, ...cutNote(kept.size, series.length, "curves")];
}

export function abridged(block: Block): Block[] {
  if (typeof block === "string" || block.kind === "gallery" || block.kind === "films")
    return [block];
  if (block.kind === "curves") return withFewSeries(block);
  const most = block.kind === "table" ? Math.ceil(MAX_CELLS / block.head.length) : MAX_CHART_ROWS;
  const cut = { ...block, rows: block.rows.slice(0, most) } as Block;
  return [cut, ...cutNote(most, block.rows.length, "rows")];
}

const widthsOf = (table: Table): number[] =>
  table.head.map((name, i) => {
    const lines = [...name.split(/\s/), ...table.rows.flatMap((row) => row[i]?.split("\n") ?? [])];
    const longest = lines.reduce((most, { length }) => Math.max(most, length), 0);
    return Math.min(longest, WRAPPED_WIDTH) + CELL_PADDING;
  });

/** The widest screen that a table would not fit, where each of its rows is shown as a card. */
export function tooWideFor(table: Table): keyof typeof SCREENS | undefined {
  const width = widthsOf(table).reduce((sum, each) => sum + each, 0);
  if (width > SCREENS.tablet) return "tablet";
  return width > SCREENS.phone ? "phone" : undefined;
}

/** A table too wide for paper becomes several, each with the first column. */
export function splitByWidth(table: Table): Table[] {
  const widths = widthsOf(table);
  const groups: number[][] = [[0]];
  for (let column = 1, used = widths[0]; column < widths.length; used += widths[column++]) {
    if (used + widths[column] > PAGE_WIDTH) {
      groups.push([0]);
      used = widths[0];
    }
    groups.at(-1)!.push(column);
  }
  return groups.map((columns) => {
    const pick = (row: string[]): string[] => columns.map((column) => row[column] ?? "");
    return { kind: "table", head: pick(table.head), rows: table.rows.map(pick) };
  });
}
