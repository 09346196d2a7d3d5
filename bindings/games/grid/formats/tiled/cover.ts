// The cells that an outline covers. Coordinates are in cells.

import { refuse } from "../../search/plan.js";
import type { Point } from "../../types.js";

export interface Outline {
  points: Point[];
  /** A line or a point, which has no inside. */
  open?: boolean;
}

/** Cells of one row, from `left` up to but not including `right`. */
export type Span = [y: number, left: number, right: number];

/** Shapes drawn by hand overshoot a cell's border slightly, which must not close a corridor. */
const SNAP = 0.1;
const TINY = 1e-6;

const { abs, ceil, floor, max, min, round, sign } = Math;

function snapped(points: Point[]): Point[] {
  const [xs, ys] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    if (!values.every((value) => abs(value) < 1e6)) refuse("a shape", "near the map", points);
    // A thin shape stays in the cell where it is drawn.
    const isThin = values.every((value) => abs(value - values[0]) <= 2 * SNAP);
    return values.map((value) =>
      !isThin && abs(value - round(value)) < SNAP ? round(value) : value,
    );
  });
  return xs.map((x, i) => [x, ys[i]]);
}

/** The cells that an edge passes through, and those whose centre is inside, in rows `top` to `bottom`. */
export function cover({ points, open }: Outline, top: number, bottom: number): Span[] {
  const edgesOf = (corners: Point[]): number[][] =>
    corners.map((corner, i) => [...corner, ...(corners[i + 1] ?? (open ? corner : corners[0]))]);
  const area = edgesOf(points).reduce((sum, [ax, ay, bx, by]) => sum + ax * by - bx * ay, 0);
  const turn = open || abs(area) < TINY ? 0 : sign(area);
  const spans: Span[] = [];
  const crossings: Record<number, number[]> = {};
  for (const [ax, ay, bx, by] of edgesOf(snapped(points))) {
    if (ax === bx && ay === by && points.length > 1) continue;
    // An edge on a border belongs to the cell on its inner side; a line, to the right or below.
    const range = (a: number, b: number, side: number): number[] => {
      const [low, high] = [floor(min(a, b) + TINY), ceil(max(a, b) - TINY)];
      return low < high ? [low, high] : side < 0 ? [low - 1, low] : [low, low + 1];
    };
    const [first, end] = range(ay, by, turn * (bx - ax));
    const xAt = (y: number, level: number): number =>
      ay === by ? level : ax + (bx - ax) * max(0, min(1, (y - ay) / (by - ay)));
    for (let y = max(first, top); y < min(end, bottom); y++) {
      spans.push([y, ...range(xAt(y, ax), xAt(y + 1, bx), turn * (ay - by))] as Span);
      if (!open && ay > y + 0.5 !== by > y + 0.5) (crossings[y] ??= []).push(xAt(y + 0.5, 0));
    }
  }
  for (const [y, xs] of Object.entries(crossings)) {
    xs.sort((a, b) => a - b);
    for (let i = 0; i < xs.length; i += 2) spans.push([+y, round(xs[i]), round(xs[i + 1])]);
  }
  return spans;
}
