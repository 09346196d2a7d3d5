// The heuristic of `expectimax`: what a row or a column costs. It uses no function of `Math` that
// runtimes may round differently, so that every runtime plays the same games.

/** Found by scripts/tune-2048.js. */
export const WEIGHTS = {
  /** A tile of 2ᵉ has the size e²·(1 + growth)ᵉ, and costs that. */
  growth: 0.0849,
  /** For each tile, and for each pair of tiles: room matters most when little is left. */
  tile: 8.83,
  crowding: 6.91,
  /** For the depth of a tile, or of an empty cell, between larger tiles on both sides. */
  trapped: 0.992,
  hollow: 0.931,
  /** For how much the largest tile exceeds the larger end. */
  offEdge: 3.88,
  /** For the difference between neighbours. */
  step: 0.0845,
  /** Earned by equal neighbours, each and by their size, and by those that are one merge apart. */
  twin: 19.9,
  twinSize: 0.142,
  cousinSize: 0.145,
};

export function lineHeuristic(weights: typeof WEIGHTS): (tiles: readonly number[]) => number {
  const sizes = new Map([[0, 0]]);
  for (let exponent = 1, scale = 1; exponent < 64; exponent++) {
    sizes.set(2 ** exponent, exponent * exponent * (scale *= 1 + weights.growth));
  }
  const sizeOf = (tile: number): number => sizes.get(tile)!;

  return (line) => {
    const all = line.map(sizeOf);
    const tiles = line.filter((tile) => tile > 0);
    let cost = tiles.length * (weights.tile + (weights.crowding * (tiles.length - 1)) / 2);
    cost += weights.offEdge * (Math.max(...all) - Math.max(all[0], all.at(-1)!));
    for (const [i, size] of all.entries()) {
      const rim = Math.min(Math.max(...all.slice(0, i + 1)), Math.max(...all.slice(i)));
      cost += size + (size ? weights.trapped : weights.hollow) * (rim - size);
    }
    for (let i = 1; i < tiles.length; i++) {
      const [low, high] = [Math.min(tiles[i - 1], tiles[i]), Math.max(tiles[i - 1], tiles[i])];
      cost += weights.step * (sizeOf(high) - sizeOf(low));
      if (high === low) cost -= weights.twin + weights.twinSize * sizeOf(low);
      if (high === 2 * low) cost -= weights.cousinSize * sizeOf(low);
    }
    return -cost;
  };
}
