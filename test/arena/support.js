import { resolve } from "node:path";
import { run } from "../../dist/node.js";

export const example = (name) => resolve(import.meta.dirname, `../../examples/games/${name}.ts`);

/** Nim from 21 stones, with `changes` as more fields of its definition. */
export const nim = (changes = "") => `export default {
  seats: 2, range: [0, 1], options: { stones: 21 },
  start: ({ options }) => ({ stones: options.stones, seat: 0 }),
  turn: (state) => state.seat,
  moves: (state) => [1, 2, 3].filter((n) => n <= state.stones),
  play: (state, move) => ({ stones: state.stones - move, seat: 1 - state.seat }),
  scores: (state) => (state.seat === 0 ? [0, 1] : [1, 0]),
  show: (state) => "|".repeat(state.stones),
  ...{ ${changes} },
};`;

/** Each agent's mean score in the game that this code exports. */
export async function meansOf(code, experiment, files = {}) {
  const result = await run(
    { game: "game.js", ...experiment },
    { files: { "game.js": code, ...files }, workers: 1 },
  );
  return result.agents.map(({ measures }) => measures.score.mean);
}
