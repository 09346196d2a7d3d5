import type { SearchLimits, Size } from "../kernel/engine.js";
import type { Agent } from "../../../game/game.js";
import { isFourByFour } from "../rules/size.js";

/** Rough, but good enough to size shards. */
export function secondsPerEpisode(size: Size, { name, parameters }: Agent): number {
  const extraCells = size.rows * size.columns - 16;
  if (name === "random" || name === "greedy") {
    // Each further cell makes a game about a fifth longer.
    const moves = (name === "random" ? 120 : 260) * 1.21 ** extraCells;
    return moves * (isFourByFour(size) ? 8e-9 : 2e-7);
  }
  // An agent that plays well gets one tile further for each cell, which takes twice as long.
  const { depth = 1, positions = 0 } = parameters as Partial<SearchLimits>;
  const searched = depth === "auto" ? positions / 3 : 4 * 25 ** (depth - 1);
  const moves = (depth === 1 && name !== "ntuple" ? 1000 : 5000) * 2 ** extraCells;
  return moves * (searched + 4) * (!isFourByFour(size) ? 2e-6 : name === "ntuple" ? 1e-7 : 1e-8);
}
