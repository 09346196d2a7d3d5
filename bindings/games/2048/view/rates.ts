import type { Frequencies } from "../../../stats/counting/frequencies.js";
import type { Rate } from "../../../stats/findings.js";

const MAX_RATES = 6;

export function tileRate(tile: number): Rate {
  return { name: `reached${tile}`, label: `reached ${tile}`, column: "highestTile", atLeast: tile };
}

/** The tiles on which games ended. Of too many, those that say most about some agent. */
export function chooseTileRates(agents: Frequencies[]): Rate[] {
  const tiles = new Set(agents.flatMap((agent) => agent.counts().map(([tile]) => tile)));
  // A lost episode has no tile, and every other game reaches the lowest.
  tiles.delete(0);
  if (tiles.size > 1) tiles.delete(Math.min(...tiles));
  const spreadAt = (tile: number): number => {
    const shares = agents.map((agent) => agent.countAtLeast(tile) / agent.countAtLeast(0) || 0);
    return Math.max(...shares.map((share) => share * (1 - share)));
  };
  return [...tiles]
    .map((tile) => ({ tile, spread: spreadAt(tile) }))
    .toSorted((a, b) => b.spread - a.spread || b.tile - a.tile)
    .slice(0, MAX_RATES)
    .toSorted((a, b) => a.tile - b.tile)
    .map(({ tile }) => tileRate(tile));
}
