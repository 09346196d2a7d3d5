// A report's content as plain data, so that a game can add to it without knowing how it is drawn.

import type { Interval } from "../../stats/types.js";
import type { Shape } from "./shapes.js";

export interface Section {
  title: string;
  /** A string is a paragraph. */
  blocks: Block[];
  /** Shows only the title until it is opened, or printed. */
  folded?: boolean;
}

export type Block = string | Table | Chart | Gallery | Films;

export interface Table {
  kind: "table";
  head: string[];
  rows: string[][];
  /** Folds it away under this line. */
  folded?: string;
}

export interface Gallery {
  kind: "gallery";
  /** The least width of a drawing, in pixels: as many stand in a row as fit. */
  width: number;
  drawings: { caption: string; svg: Shape }[];
}

/** Recorded games, which the reader steps through. */
export interface Films {
  kind: "films";
  /** Each is a `Film`. */
  films: object[];
}

export type Chart = (Estimates | Curves | Histograms | Shares) & Pick<Table, "folded">;

export const isChart = (block: Block): block is Chart =>
  typeof block !== "string" && !["table", "gallery", "films"].includes(block.kind);

interface Estimate {
  /** NaN leaves its place empty. */
  value: number;
  interval: Interval | null;
  /** It leaves out lost episodes, and is drawn hollow. */
  partial?: boolean;
}

/** A dot with its interval for each label. */
export interface Estimates {
  kind: "estimates";
  title: string;
  axis: string;
  logarithmic?: boolean;
  rows: (Estimate & { label: string; highlighted: boolean })[];
}

/** A line with its band for each series. */
export interface Curves {
  kind: "curves";
  title: string;
  xAxis: string;
  yAxis: string;
  logarithmic?: boolean;
  logarithmicX?: boolean;
  points: (Estimate & { series: string; x: number })[];
}

/** A histogram for each label, over one axis. */
export interface Histograms {
  kind: "histograms";
  title: string;
  axis: string;
  logarithmic?: boolean;
  rows: { label: string; mean: number; counts: [value: number, count: number][] }[];
}

/** A shaded grid: for each label, the share of its episodes in each category. */
export interface Shares {
  kind: "shares";
  title: string;
  axis: string;
  categories: string[];
  rows: { label: string; shares: number[] }[];
}
