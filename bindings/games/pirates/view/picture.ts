// The map as SVG, a unit to a cell.

import { drawing, points, type Shape, shape } from "../../../core/view/shapes.js";
import {
  CELLS,
  columnOf,
  dangerAt,
  JACK,
  type MapObject,
  OBJECTS,
  type PirateMap,
} from "../rules/map.js";
import { rowOf, SIDE } from "../rules/map.js";

const INK = "#22262e";
const BONE = "#fbf7ee";

const filled = (d: string, fill: string): Shape => shape("path", { d, fill });
const stroked = (d: string, stroke: string, width: number): Shape =>
  shape("path", { d, stroke, fill: "none", "stroke-width": width, "stroke-linecap": "round" });
const dot = (cx: number, cy: number, r: number, fill: string): Shape =>
  shape("circle", { cx, cy, r, fill });

/** Each is drawn in a box from −10 to 10. */
const ICONS: Record<MapObject | "jack", Shape[]> = {
  jack: [
    filled("M-8 3h16l-3 5h-10z", "#6b4226"),
    filled("M-.6-9h1.2v12h-1.2z", INK),
    filled("M1-8q7 4 6 9.5h-6zM-1-6q-5 3-5 7.5h5z", INK),
    dot(3.4, -1.6, 1.2, BONE),
  ],
  davy: [
    filled("M-7-1a7 7 0 1 1 14 0q0 3-3 4v4.5h-8v-4.5q-3-1-3-4z", BONE),
    dot(-2.9, -1.2, 2, INK),
    dot(2.9, -1.2, 2, INK),
    stroked("M0 2v.4M-1.5 5v2M1.5 5v2", INK, 1),
  ],
  kraken: [
    stroked("M-4 1q-1 6-4.5 4M-1.5 2q0 6-3 6M1.5 2q0 6 3 6M4 1q1 6 4.5 4", "#63308f", 2.2),
    filled("M-5.5 2q-2-10.5 5.5-10.5t5.5 10.5z", "#63308f"),
    dot(-2.2, -1.6, 1.4, BONE),
    dot(2.2, -1.6, 1.4, BONE),
  ],
  rock: [
    filled("M-8.5 7l2-8 5-6 6 2 4 12z", "#5d646e"),
    filled("M-6.5-1l5-6 1.5 7-3 7h-5.5z", "#858d98"),
  ],
  chest: [
    filled("M-7.5 7v-9q0-4.5 4-4.5h7q4 0 4 4.5v9z", "#8a5224"),
    stroked("M-7-.5h14M-4.5-6v12.5M4.5-6v12.5", "#f4c542", 1.3),
    dot(0, 0.5, 1.9, "#f4c542"),
  ],
  tortuga: [
    filled("M-9 8q9-9 18 0z", "#e0b85a"),
    stroked("M0 4q1.5-4 .5-8", "#6b4226", 1.6),
    stroked(
      "M.5-4q-4-2-6.5 1.5M.5-4q4-2 6.5 1.5M.5-4q-1.5-4-4.5-3.5M.5-4q2-4 4.5-3.5",
      "#1f7a45",
      2,
    ),
  ],
};

export function icon(object: MapObject | "jack", cell: number, opacity?: number): Shape {
  const transform = `translate(${columnOf(cell) + 0.5} ${rowOf(cell) + 0.5}) scale(0.045)`;
  return shape("g", { transform, opacity }, ICONS[object]);
}

export function tile(cell: number, fill: string, opacity?: number): Shape {
  const [x, y] = [columnOf(cell) + 0.02, rowOf(cell) + 0.02];
  return shape("rect", { x, y, width: 0.96, height: 0.96, rx: 0.08, fill, opacity });
}

export function background(map: PirateMap, krakenDead = false): Shape[] {
  const lethal = CELLS.filter((cell) => dangerAt(map, cell, krakenDead));
  const lines = CELLS.slice(1, SIDE).map((i) => `M${i} 0v${SIDE}M0 ${i}h${SIDE}`);
  return [
    shape("rect", { width: SIDE, height: SIDE, fill: "#cfe6f5" }),
    stroked(lines.join(""), "#eaf5fc", 0.04),
    ...lethal.map((cell) => tile(cell, "#e8877f")),
  ];
}

/** The line of a path, with a ring on each cell that it visits twice. */
export function pathLine(path: readonly number[]): Shape[] {
  const centre = (cell: number): number[] => [columnOf(cell) + 0.5, rowOf(cell) + 0.5];
  const pen = {
    fill: "none",
    stroke: "#14509b",
    "stroke-linejoin": "round",
    "stroke-linecap": "round",
  };
  const rings = path
    .filter((cell, i) => path.indexOf(cell) !== i)
    .map(centre)
    .map(([cx, cy]) => shape("circle", { ...pen, cx, cy, r: 0.27, "stroke-width": 0.07 }));
  return [
    shape("polyline", { ...pen, points: points(path.map(centre)), "stroke-width": 0.11 }),
    ...rings,
  ];
}

export function picture(map: PirateMap, path: readonly number[]): Shape {
  const objects = OBJECTS.toReversed().map((object) => icon(object, map[object]));
  return drawing(
    [0, 0, SIDE, SIDE],
    [...background(map), ...pathLine(path), ...objects, icon("jack", JACK)],
  );
}
