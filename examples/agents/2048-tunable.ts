// The heuristic of the built-in expectimax, with its weights as parameters. Its defaults are the
// built-in weights, which suit a deep search; a shallow one gains from its own.
//   playout tune 2048 --agent ./2048-tunable.ts
//   playout tune 2048 --agent expectimax:heuristic=./2048-tunable.ts,depth=2 --episodes 5000

/** Every weight is positive and their scales differ, so each is searched on a log scale. */
const weight = (start: number, min: number, max: number) => ({
  default: start,
  min,
  max,
  log: true,
});

export const parameters = {
  growth: weight(0.0849, 0.005, 1),
  tile: weight(8.83, 0.1, 300),
  crowding: weight(6.91, 0.1, 300),
  trapped: weight(0.992, 0.01, 30),
  hollow: weight(0.931, 0.01, 30),
  offEdge: weight(3.88, 0.01, 30),
  step: weight(0.0845, 0.001, 3),
  twin: weight(19.9, 0.1, 300),
  twinSize: weight(0.142, 0.001, 3),
  cousinSize: weight(0.145, 0.001, 3),
};

type Weights = Record<keyof typeof parameters, number>;

/** A tile of 2ᵉ has the size e²·(1 + growth)ᵉ. */
function sizeOf(tile: number, { growth }: Weights): number {
  let [exponent, scale] = [0, 1];
  for (; tile > 1; tile /= 2, exponent++) scale *= 1 + growth;
  return exponent * exponent * scale;
}

export function line(cells: readonly number[], weights: Weights): number {
  const sizes = cells.map((tile) => sizeOf(tile, weights));
  const tiles = cells.filter((tile) => tile > 0);
  // Room matters most when little is left, and the largest tile belongs at an end.
  let cost = tiles.length * (weights.tile + (weights.crowding * (tiles.length - 1)) / 2);
  cost += weights.offEdge * (Math.max(...sizes) - Math.max(sizes[0], sizes.at(-1)!));
  // A cell between larger tiles is hard to use.
  for (const [i, size] of sizes.entries()) {
    const rim = Math.min(Math.max(...sizes.slice(0, i + 1)), Math.max(...sizes.slice(i)));
    cost += size + (size ? weights.trapped : weights.hollow) * (rim - size);
  }
  // Neighbours should be alike.
  for (let i = 1; i < tiles.length; i++) {
    const [low, high] = [Math.min(tiles[i - 1], tiles[i]), Math.max(tiles[i - 1], tiles[i])];
    const size = sizeOf(low, weights);
    cost += weights.step * (sizeOf(high, weights) - size);
    if (high === low) cost -= weights.twin + weights.twinSize * size;
    if (high === 2 * low) cost -= weights.cousinSize * size;
  }
  return -cost;
}
