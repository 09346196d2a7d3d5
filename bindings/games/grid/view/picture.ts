// A map and a path as SVG, a unit to a cell.

import { xOf, yOf } from "../kernel/engine.js";
import { drawing, points, type Shape, shape } from "../../../core/view/shapes.js";
import { pointOf, type Query } from "../search/attempt.js";
import type { Point } from "../types.js";

const COLOURS = {
  ground: "#f6f4ee",
  wall: "#39414d",
  visited: "#a9cdf2",
  path: "#d9480f",
  start: "#14804a",
  goal: "#c2185b",
};

/** The chosen cells, as one stroke along each run of them. */
function runs(
  { width, height }: Query["terrain"],
  isChosen: (x: number, y: number) => boolean,
  stroke: string,
): Shape {
  const rows: string[] = [];
  for (let y = 0; y < height; y++) {
    const parts: string[] = [];
    for (let x = 0, pen = 0; x < width; x++) {
      if (!isChosen(x, y)) continue;
      const first = x;
      while (x < width && isChosen(x, y)) x++;
      parts.push(`m${first - pen} 0h${x - first}`);
      pen = x;
    }
    if (parts.length > 0) rows.push(`M0 ${y}.5${parts.join("")}`);
  }
  // Crisp edges hide the seams between rows, but lose thin walls once a cell is less than a pixel.
  const rendering = Math.max(width, height) <= 200 ? "crispEdges" : undefined;
  return shape("path", { d: rows.join(""), stroke, "shape-rendering": rendering });
}

export function picture(query: Query, path: Point[], visited: Iterable<number> = []): Shape {
  const { terrain, start, goal } = query;
  const { width, height } = terrain;
  const seen = new Uint8Array(width * height);
  for (const place of visited) seen[yOf(place) * width + xOf(place)] = 1;
  const pen = Math.max(0.25, Math.max(width, height) / 170);
  const centre = ([x, y]: Point): Point => [x + 0.5, y + 0.5];
  const dot = (place: number, fill: string): Shape => {
    const [cx, cy] = centre(pointOf(place));
    return shape("circle", { cx, cy, r: 2 * pen, fill, stroke: "#fff", "stroke-width": pen / 2 });
  };
  return drawing(
    [0, 0, width, height],
    [
      shape("rect", { width, height, fill: COLOURS.ground }),
      runs(terrain, (x, y) => seen[y * width + x] === 1, COLOURS.visited),
      runs(terrain, (x, y) => !terrain.isFree(x, y), COLOURS.wall),
      shape("polyline", {
        points: points(path.map(centre)),
        fill: "none",
        stroke: COLOURS.path,
        "stroke-width": pen,
        "stroke-linejoin": "round",
      }),
      dot(start, COLOURS.start),
      dot(goal, COLOURS.goal),
    ],
  );
}
