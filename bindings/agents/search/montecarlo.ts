import { bestOf, type Decision, playOut, shuffled } from "./search.js";

/** The move with the best mean score over random games from it. */
export function monteCarlo(
  { model, seat, legal, world, random }: Decision,
  playouts: number,
): number {
  const totals = new Float64Array(legal.length);
  for (let round = 0; round < playouts; round++) {
    const state = world(random);
    for (let i = 0; i < legal.length; i++) {
      totals[i] += playOut(model, model.play(state, legal[i], random), random)[seat];
    }
  }
  return bestOf(shuffled(legal.length, random), (i) => totals[i]);
}
