// How each thing looks. Shapes are in world units about the thing's centre, with y up.

import type { Outline } from "../kernel/physics.js";
import { points, type Shape, shape } from "../../../core/view/shapes.js";
import { BIRDS, isPig, kindOf } from "../rules/catalogue.js";
import type { Bird, Piece, Sizes } from "../types.js";

const INK = "#23262d";
const COLOURS = {
  wood: ["#d9a15b", "#8f5f28"],
  stone: ["#9aa1aa", "#5b626b"],
  ice: ["#c4ecfb", "#58aed3"],
};
export const PLUMAGE: Record<Bird, string> = {
  BirdRed: "#d9423b",
  BirdBlue: "#3a8ee0",
  BirdYellow: "#eab308",
  BirdBlack: "#33363f",
  BirdWhite: "#f6f3ea",
};

const EDGE = 0.035;

const oval = (
  cx: number,
  cy: number,
  rx: number,
  ry: number,
  fill: string,
  stroke?: string,
): Shape => shape("ellipse", { cx, cy, rx, ry, fill, stroke, "stroke-width": stroke && 0.09 });

export function solid({ corners, radius }: Outline, fill: string, stroke: string): Shape[] {
  const layer = (colour: string, width: number): Shape =>
    shape("polygon", {
      points: points(corners),
      fill,
      stroke: colour,
      "stroke-width": width,
      "stroke-linejoin": "round",
    });
  if (radius < 2 * EDGE) return [layer(stroke, EDGE)];
  return [layer(stroke, 2 * radius), layer(fill, 2 * (radius - EDGE))];
}

const scaled = (size: number, parts: Shape[]): Shape =>
  shape("g", { transform: `scale(${size.toFixed(3)})` }, parts);

function pig(size: number): Shape {
  return scaled(size, [
    ...[-0.55, 0.55].map((x) =>
      shape("polygon", {
        points: points([
          [x * 0.4, 0.85],
          [x * 1.45, 1.15],
          [x * 1.55, 0.4],
        ]),
        fill: "#d9708f",
      }),
    ),
    oval(0, 0, 1, 0.96, "#f5a9bd", "#b85574"),
    oval(-0.1, -0.25, 0.42, 0.3, "#e27f9c"),
    ...[-0.25, 0.05].map((x) => oval(x, -0.25, 0.07, 0.12, "#8c3752")),
    ...[-0.45, 0.3].map((x) => oval(x, 0.3, 0.11, 0.14, INK)),
  ]);
}

export function birdArt(type: Bird | "Egg"): Shape {
  if (type === "Egg") return scaled(0.25, [oval(0, 0, 0.9, 1.15, "#fff8e1", "#a89968")]);
  const triangle = (corners: number[][], fill: string): Shape =>
    shape("polygon", { points: points(corners), fill });
  return scaled(BIRDS[type].outline.radius * 1.15, [
    triangle(
      [
        [-0.7, 0],
        [-1.6, 0.7],
        [-1.5, -0.1],
      ],
      INK,
    ),
    triangle(
      [
        [0.8, 0.25],
        [1.6, -0.05],
        [0.8, -0.35],
      ],
      "#f28c28",
    ),
    oval(0, 0, 1, 1, PLUMAGE[type], INK),
    oval(-0.3, -0.25, 0.5, 0.28, "#00000030"),
    oval(0.42, 0.32, 0.27, 0.27, "#fff"),
    oval(0.5, 0.32, 0.13, 0.13, INK),
  ]);
}

export function pieceArt(piece: Piece, sizes: Sizes): Shape[] {
  const { outline } = kindOf(piece, sizes);
  if (isPig(piece)) return [pig(outline.corners[1][0] + outline.radius)];
  if (!piece.material) {
    const label = {
      "font-size": 0.26,
      "font-weight": 800,
      "text-anchor": "middle",
      y: 0.09,
      fill: "#fff",
    };
    return [
      ...solid(outline, "#c9372c", "#7d1d16"),
      shape("text", { ...label, transform: "scale(1 -1)" }, ["TNT"]),
    ];
  }
  const [fill, edge] = COLOURS[piece.material];
  const hole = {
    points: points(
      outline.corners.map(([x, y]) => [
        0.45 * x,
        0.45 * y - (piece.type === "TriangleHole" ? 0.07 : 0),
      ]),
    ),
    fill: edge,
    opacity: 0.45,
  };
  return [
    ...solid(outline, fill, edge),
    ...(piece.type.endsWith("Hole") ? [shape("polygon", hole)] : []),
  ];
}
