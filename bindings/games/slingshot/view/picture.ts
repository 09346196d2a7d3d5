// A level as SVG.

import { drawing, points, type Shape, shape } from "../../../core/view/shapes.js";
import { restPoint } from "../rules/aim.js";
import { birdArt, pieceArt, PLUMAGE, solid } from "./art.js";
import { allBounds, BIRDS, type Bounds, GROUND, platformOutline } from "../rules/catalogue.js";
import type { Recording } from "../rules/simulation.js";
import type { Bird, Pose, State } from "../types.js";

export function placement({ x, y, rotation }: Pose): string {
  return `translate(${x.toFixed(3)} ${y.toFixed(3)}) rotate(${rotation.toFixed(1)})`;
}

const placed = (pose: Pose, parts: Shape[]): Shape =>
  shape("g", { transform: placement(pose) }, parts);

/** Takes in the slingshot and every piece, at least twice as wide as high. */
export function viewOf(state: State): Bounds {
  const { slingshot } = state;
  const all = allBounds(state);
  const left = Math.min(slingshot.x - 2.8, ...all.map((bounds) => bounds.left - 0.5));
  const bottom = GROUND - 0.6;
  const top = Math.max(slingshot.y + 2, ...all.map((bounds) => bounds.top + 1));
  const right = Math.max(
    left + 15,
    left + 2 * (top - bottom),
    ...all.map((bounds) => bounds.right + 1.5),
  );
  return { left, right, bottom, top: Math.max(top, bottom + 0.45 * (right - left)) };
}

/** What never moves. */
export function scenery(state: State, { left, right, bottom, top }: Bounds): Shape[] {
  const width = right - left;
  const band = (from: number, to: number, fill: string): Shape =>
    shape("rect", { x: left, y: from, width, height: to - from, fill });
  const hills = `M${left} ${GROUND}v1${`q${width / 8} 2.2 ${width / 4} 0t${width / 4} 0`.repeat(2)}v-1z`;
  const { x, y } = restPoint(state);
  const fork = `M${x + 0.1} ${GROUND}V${y - 0.7}l-.25 .3v.45m.25-.75l.25 .3v.45`;
  const timber = {
    fill: "none",
    stroke: "#7a4a22",
    "stroke-width": 0.13,
    "stroke-linecap": "round",
  };
  return [
    band(bottom, top, "#dcecf7"),
    shape("path", { d: hills, fill: "#c9e0dc" }),
    ...state.platforms.map((platform) =>
      placed(platform, solid(platformOutline(platform), "#6f5b48", "#6f5b48")),
    ),
    band(bottom - 1, GROUND, "#6f5b48"),
    band(GROUND - 0.14, GROUND, "#6aa84f"),
    shape("path", { d: fork, ...timber }),
  ];
}

/** The birds that wait their turn, on the ground behind the slingshot. */
export function queue({ slingshot }: State, birds: Bird[]): Shape[] {
  const spacing = Math.min(0.55, 1.9 / (birds.length - 1 || 1));
  return birds.map((bird, i) => {
    const pose = {
      x: slingshot.x - 0.6 - spacing * i,
      y: GROUND + BIRDS[bird].outline.radius,
      rotation: 0,
    };
    return placed(pose, [birdArt(bird)]);
  });
}

/** SVG has y down, so the world is drawn flipped. */
export const viewBox = ({ left, right, bottom, top }: Bounds): number[] => [
  left,
  -top,
  right - left,
  top - bottom,
];
export const upright = (parts: Shape[]): Shape => shape("g", { transform: "scale(1 -1)" }, parts);

function trajectories({ states, frames }: Recording): Shape[] {
  return frames.flatMap((shot, i) => {
    const trails = new Map<number, number[][]>();
    for (const { id, x, y } of shot
      .filter((_, step) => step % 3 === 0)
      .flatMap((frame) => frame.projectiles)) {
      const trail = trails.get(id) ?? [];
      const [lastX, lastY] = trail.at(-1) ?? [Infinity, Infinity];
      if (Math.hypot(x - lastX, y - lastY) > 0.15) trail.push([x, y]);
      trails.set(id, trail);
    }
    const [bird] = states[i].birds;
    const stroke = bird === "BirdWhite" ? "#8f8a7a" : PLUMAGE[bird];
    const pen = { fill: "none", stroke, "stroke-width": 0.06, "stroke-linejoin": "round" };
    const lines = [...trails.values()].map((trail) =>
      shape("polyline", { ...pen, points: points(trail) }),
    );
    const bursts = shot
      .flatMap(({ blasts }) => blasts)
      .map(({ x, y }) => shape("circle", { cx: x, cy: y, r: 0.6, fill: "#f28c28", opacity: 0.35 }));
    return [...lines, ...bursts];
  });
}

/** The level as it starts, with the way that each bird went. */
export function picture(recording: Recording): Shape {
  const [first] = recording.states;
  const view = viewOf(first);
  const pieces = first.pieces.map((piece) => placed(piece, pieceArt(piece, first.sizes)));
  const parts = [
    ...scenery(first, view),
    ...queue(first, first.birds),
    ...pieces,
    ...trajectories(recording),
  ];
  return drawing(viewBox(view), [upright(parts)]);
}
