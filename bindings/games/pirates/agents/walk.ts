// A real walk over a map, in which the explorer is shown only what the spyglass shows.

import { Explorer, type Sight } from "./explorer.js";
import { CELLS, dangerAt, OBJECTS, type PirateMap, shows, GameState } from "../rules/map.js";

export interface Walk {
  won: boolean;
  /** The cells that Jack walked. */
  path: number[];
  expanded: number;
  seen: number;
  /** What a user's solver did wrong, if anything. */
  mistake?: string;
}

const VIEWS = [1, 2].map((spyglass) =>
  CELLS.map((from) => CELLS.filter((cell) => shows(spyglass, from, cell))),
);

export function walk(map: PirateMap, spyglass: number): Walk {
  const state = new GameState(map);
  const explorer = new Explorer(map.chest, map.tortuga);
  const look = (cell: number): Sight => ({
    cell,
    lethal: dangerAt(map, cell, state.krakenDead) !== undefined,
    pieces: OBJECTS.filter((piece) => map[piece] === cell),
  });
  while (!state.killedBy && state.cell !== map.chest) {
    const { cell, rum, krakenDead } = state;
    const sights = VIEWS[spyglass - 1][cell].map(look);
    const next = explorer.step({ cell, rum, krakenDead, sights });
    if (next === undefined) break;
    state.enter(next);
  }
  const { path, cell } = state;
  return { won: cell === map.chest, path, expanded: explorer.expanded, seen: explorer.seen.size };
}
