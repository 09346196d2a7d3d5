// The heuristic of `expectimax`: what a row or a column costs. It uses no function of `Math` that
// runtimes may round differently, so that every runtime plays the same games.

/** Found by a cross-entropy search. */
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

  // In plain loops, since a board with long lines meets new ones at every move.
  return (line) => {
    const all = line.map((tile) => sizes.get(tile)!);
    let [count, peak] = [0, 0];
    for (let i = 0; i < all.length; i++) {
      if (all[i] > 0) count++;
      if (all[i] > all[peak]) peak = i;
    }
    let cost = count * (weights.tile + (weights.crowding * (count - 1)) / 2);
    cost += weights.offEdge * (all[peak] - Math.max(all[0], all[all.length - 1]));
    for (let i = 0; i < all.length; i++) {
      // The lower of the largest tiles on either side is on the side away from the peak.
      let rim = all[i];
      for (let k = i; k >= 0 && k < all.length; k += i < peak ? -1 : 1) rim = Math.max(rim, all[k]);
      cost += all[i] + (all[i] ? weights.trapped : weights.hollow) * (rim - all[i]);
    }
    for (let i = 0, last = -1; i < all.length; i++) {
      if (line[i] === 0) continue;
      if (last >= 0) {
        const low = line[last] < line[i] ? last : i;
        const high = last + i - low;
        cost += weights.step * (all[high] - all[low]);
        if (line[high] === line[low]) cost -= weights.twin + weights.twinSize * all[low];
        if (line[high] === 2 * line[low]) cost -= weights.cousinSize * all[low];
      }
      last = i;
    }
    return -cost;
  };
}

export const BUILT_IN = { line: lineHeuristic(WEIGHTS) };
