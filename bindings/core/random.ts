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

/** The generator sfc32. Starting one anew makes no garbage, which a game of a microsecond would notice. */
export class Stream {
  #a = 0;
  #b = 0;
  #c = 0;
  #counter = 0;
  /** The rounds to run before the next draw, so that a stream which is never used costs nothing. */
  #idleRounds = 0;

  readonly random: Random = () => {
    let a = this.#a;
    let b = this.#b;
    let c = this.#c;
    let counter = this.#counter;
    let idleRounds = this.#idleRounds;
    let output;
    do {
      output = (a + b + counter) | 0;
      counter = (counter + 1) | 0;
      a = b ^ (b >>> 9);
      b = (c + (c << 3)) | 0;
      c = (((c << 21) | (c >>> 11)) + output) | 0;
    } while (idleRounds-- > 0);
    this.setState(a, b, c, counter);
    return (output >>> 0) / 2 ** 32;
  };

  setState(a: number, b: number, c: number, counter: number, idleRounds = 0): this {
    this.#a = a | 0;
    this.#b = b | 0;
    this.#c = c | 0;
    this.#counter = counter | 0;
    this.#idleRounds = idleRounds;
    return this;
  }

  /** The three numbers are the state, mixed by its author's 15 idle rounds. `stream` is below 2048. */
  startQuickly(seed: number, episode: number, stream: number): this {
    return this.setState(episode, seed, (seed / 2 ** 32) | (stream << 21), 1, 15);
  }

  /** Whether a number has been drawn since `startQuickly`. */
  get isUsed(): boolean {
    return this.#idleRounds === 0;
  }
}

export const below = (count: number, random: Random): number => Math.floor(random() * count);

/** Seeds a stream as a kernel does, through SplitMix64. */
export function startLikeKernel(
  stream: Stream,
  seed: number,
  episode: number,
  index: number,
): Stream {
  const position = mix(BigInt(seed)) + GOLDEN_GAMMA * BigInt(4 * episode + 2 * index);
  const halves = (word: bigint): number[] => [Number(word & 0xffffffffn), Number(word >> 32n)];
  const [a, b, c, counter] = [1n, 2n].flatMap((n) => halves(mix(position + n * GOLDEN_GAMMA)));
  return stream.setState(a, b, c, counter);
}

export function randomStream(seed: number, episode: number, stream: number): Random {
  return startLikeKernel(new Stream(), seed, episode, stream).random;
}

/** A stream that starts in nanoseconds, for games that can be over in a microsecond. */
export function quickStream(seed: number, episode: number, stream: number): Random {
  return new Stream().startQuickly(seed, episode, stream).random;
}
