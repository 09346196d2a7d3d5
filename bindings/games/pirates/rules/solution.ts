import type { Answer } from "../kernel/engine.js";
import { columnOf, dangerAt, JACK, type PirateMap, rowOf } from "./map.js";
import type { Solution } from "../types.js";

export function solutionOf(map: PirateMap, { path, expanded, seen }: Answer): Solution {
  const won = path.length > 0;
  return {
    won,
    moves: won ? path.length - 1 : null,
    path: path.map((cell) => [rowOf(cell), columnOf(cell)]),
    expanded,
    seen,
    loss: won ? null : dangerAt(map, JACK) ? "startsInZone" : "blocked",
  };
}
