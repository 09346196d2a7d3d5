// Small games whose best values are known.

/** Noise that differs from one candidate to the next, since shared noise would cancel. */
const NOISE = `const noise = (random, key) => Math.abs(1e5 * Math.sin(1e6 * key + 1e3 * random())) % 1;`;

/** `result` is the episode's result, as an expression of `x`, `y` and `u`, which is uniform noise. */
export const episodeGame = (result, more = "") => `${NOISE}
  export default {
    agents: { own: { parameters: { x: { default: 2, min: 0, max: 10 }, y: { default: 2, min: 0, max: 10 } } } },
    episode({ parameters: { x, y }, random, episode }) {
      const u = noise(random, x + Math.SQRT2 * y);
      return ${result};
    },
    ${more}
  };`;

export const NIM = `export default {
  seats: 2,
  start: ({ random }) => ({ stones: 10 + Math.floor(8 * random()), seat: 0 }),
  turn: ({ seat }) => seat,
  moves: ({ stones }) => [1, 2, 3].filter((n) => n <= stones),
  play: ({ stones, seat }, move) => ({ stones: stones - move, seat: 1 - seat }),
  scores: ({ seat }) => (seat === 0 ? [0, 1] : [1, 0]),
  range: [0, 1],
};`;

/** Leaving a multiple of 4 wins. */
export const NIM_AGENT = `
  export const parameters = { multiple: { default: 7, min: 2, max: 8, integer: true } };
  export const move = ({ state, legal, parameters }) =>
    legal.find((n) => (state.stones - n) % parameters.multiple === 0) ?? 1;`;

export const LINE = `
  export const parameters = {
    empty: { default: 1, min: 0, max: 100 },
    step: { default: 0, min: 0, max: 10 },
    corner: 1,
    mode: "safe",
  };
  export const line = (tiles, { empty, step }) =>
    tiles.reduce((sum, tile, i) => sum + (tile ? 0 : empty) - step * Math.abs(tile - (tiles[i + 1] ?? tile)), 0);`;
