import { bestOf, type Decision, type Found, playOut, shuffled } from "./search.js";

/** The move with the best mean score over random games from it. */
export function monteCarlo(
  { rules, seat, legal, world, random }: Decision,
  playouts: number,
): Found {
  const totals = new Float64Array(legal.length);
  for (let round = 0; round < playouts; round++) {
    const state = world(random);
    for (let i = 0; i < legal.length; i++) {
      totals[i] += playOut(rules, rules.play(state, legal[i], random), random)[seat];
    }
  }
  const best = bestOf(shuffled(legal.length, random), (i) => totals[i]);
  return { best, values: totals.map((total) => total / playouts) };
}
