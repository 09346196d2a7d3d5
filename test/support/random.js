// The random streams, written again from their definitions.

const GAMMA = 0x9e3779b97f4a7c15n;

function mix(input) {
  let z = BigInt.asUintN(64, input);
  z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}

/** Returns a function that gives numbers in [0, 1). Stream 0 is the game's and 1 the agent's. */
export function stream(seed, episode, which) {
  const output = (n) => mix(mix(BigInt(seed)) + GAMMA * BigInt(4 * episode + 2 * which + n));
  const halves = (word) => [Number(word & 0xffffffffn), Number(word >> 32n)];
  let [a, b, c, counter] = [...halves(output(1)), ...halves(output(2))];
  return () => {
    const result = (a + b + counter++) >>> 0;
    a = (b ^ (b >>> 9)) >>> 0;
    b = (c + (c << 3)) >>> 0;
    c = (((c << 21) | (c >>> 11)) + result) >>> 0;
    return result / 2 ** 32;
  };
}

/**
 * Code for an agent that never plays an episode the same way twice. `luck` is seeded, but keeps its
 * state on the thread, where a new instance of the module does not reset it.
 */
export const OWN_LUCK = `const luck = () => (globalThis.drawn = (48271 * (globalThis.drawn ?? 2048)) % (2 ** 31 - 1)) / 2 ** 31;`;
