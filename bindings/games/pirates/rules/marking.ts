// Marks a solver's answer against the rules.

import { chebyshev, formatCell, GameState, JACK, NAMES, type PirateMap, SIDE } from "./map.js";
import type { Cell } from "../types.js";

export interface Marked {
  /** The path is legal and ends on the Chest, though perhaps by a detour. */
  won: boolean;
  /** The path, up to where it leaves the map. */
  path: number[];
  /** What the solver did wrong, to follow "it". Empty for a right answer. */
  mistake: string;
}

const isOnMap = (cell: Cell): boolean => cell.every((value) => value >= 0 && value < SIDE);

function brokenRuleOf(map: PirateMap, path: number[], shortest: number): string {
  if (path.length === 0) return shortest ? `gives up, but ${shortest - 1} moves win` : "";
  if (path[0] !== JACK) return `starts on ${formatCell(path[0])}, not on [0,0]`;
  const state = new GameState(map);
  for (const cell of path.slice(1)) {
    if (state.killedBy) break;
    if (chebyshev(state.cell, cell) !== 1)
      return `goes from ${formatCell(state.cell)} to ${formatCell(cell)} in one move`;
    state.enter(cell);
  }
  if (state.killedBy) return `dies on ${formatCell(state.cell)}, by ${NAMES[state.killedBy]}`;
  if (state.cell !== map.chest) return `ends on ${formatCell(state.cell)}, not on the Chest`;
  return "";
}

/** An empty path claims a loss. `shortest` counts the cells of a shortest path: none if the map is lost. */
export function markPath(map: PirateMap, cells: readonly Cell[], shortest: number): Marked {
  const off = cells.findIndex((cell) => !isOnMap(cell));
  const path = cells
    .slice(0, off < 0 ? undefined : off)
    .map(([row, column]) => row * SIDE + column);
  const illegal =
    off >= 0 ? `leaves the map for [${cells[off]}]` : brokenRuleOf(map, path, shortest);
  const won = path.length > 0 && !illegal;
  const detour =
    won && path.length > shortest
      ? `takes ${path.length - 1} moves, but ${shortest - 1} are enough`
      : "";
  return { won, path, mistake: illegal || detour };
}
