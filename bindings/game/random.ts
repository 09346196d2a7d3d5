// The streams of assembly/random.ts, for agents and games written in TypeScript.

const GOLDEN_GAMMA = 0x9e3779b97f4a7c15n;

export const GAME_STREAM = 0;
export const AGENT_STREAM = 1;

/** Gives numbers from 0 up to, and not including, 1. */
export type Random = () => number;

function mix(input: bigint): bigint {
  let z = BigInt.asUintN(64, input);
  z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}

function sfc32(a: number, b: number, c: number, counter: number): Random {
  return () => {
    const output = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + output) | 0;
    return (output >>> 0) / 2 ** 32;
  };
}

export function randomStream(seed: number, episode: number, stream: number): Random {
  const position = mix(BigInt(seed)) + GOLDEN_GAMMA * BigInt(4 * episode + 2 * stream);
  const halves = (word: bigint): number[] => [Number(word & 0xffffffffn), Number(word >> 32n)];
  const [a, b, c, counter] = [1n, 2n].flatMap((n) => halves(mix(position + n * GOLDEN_GAMMA)));
  return sfc32(a, b, c, counter);
}

/**
 * Streams that start in nanoseconds, for games that can be over in a microsecond. The three numbers
 * are sfc32's state, mixed by its author's 15 idle rounds. `stream` is below 2048.
 */
export function quickStream(seed: number, episode: number, stream: number): Random {
  const random = sfc32(episode | 0, seed | 0, (seed / 2 ** 32) | (stream << 21), 1);
  for (let round = 0; round < 15; round++) random();
  return random;
}
