// The lists of searches, movements and kinds of map.

import { html, nothing, type TemplateResult } from "lit";
import { LANDSCAPES } from "../rules/landscapes.js";
import { select } from "../../../web/base/controls.js";
import type { Members } from "./types.js";

const ALGORITHMS = {
  jps: "Jump points",
  astar: "A*",
  dijkstra: "Dijkstra",
  backtracking: "Backtracking",
};
const MOVEMENTS = {
  avoid: "8 ways",
  cut: "8, cut corners",
  squeeze: "8, squeeze by",
  four: "4 ways",
};
const KINDS = Object.fromEntries(
  LANDSCAPES.map((kind) => [kind, kind[0].toUpperCase() + kind.slice(1)]),
);

function list(
  label: string,
  names: Record<string, string>,
  value: string,
  choose: (value: never) => void,
): TemplateResult {
  const take = choose as (value: string) => void;
  return select(label, Object.keys(names), value, take, (key) => names[key] ?? key);
}

/** For a map from Tiled, which may not say what its walls are. */
export function layerChoice(
  layers: string[],
  { layer }: Members,
  choose: (values: Partial<Members>) => void,
): unknown {
  if (layers.length === 0) return nothing;
  const name = (each: string): string => (each ? `Walls: ${each}` : "Choose a layer of walls…");
  return select("Layer of walls", ["", ...layers], layer, (each) => choose({ layer: each }), name);
}

export function choices(
  element: Members,
  choose: (values: Partial<Members>) => void,
  generate: (landscape: Members["landscape"]) => void,
): TemplateResult {
  const { algorithm, neighbours, corners, map, landscape } = element;
  const move = (movement: keyof typeof MOVEMENTS): unknown =>
    choose(movement === "four" ? { neighbours: 4 } : { neighbours: 8, corners: movement });
  return html`${list("Search", ALGORITHMS, algorithm, (chosen) => choose({ algorithm: chosen }))}
  ${list("Movement", MOVEMENTS, neighbours === 4 ? "four" : corners, move)}
  ${element.readonly ? nothing : list("Kind of map", KINDS, map ? "Own map" : landscape, generate)}`;
}
