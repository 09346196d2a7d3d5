// Random streams: sfc32, with its 128 bits of state taken from SplitMix64.
// Each episode has one stream for the game and one for the agent.

export const GAME_STREAM: u32 = 0;
export const AGENT_STREAM: u32 = 1;

/** The bytes of one stream: the words a, b, c and the counter. */
export const STREAM_SIZE: i32 = 16;

const GOLDEN_GAMMA: u64 = 0x9e3779b97f4a7c15;

export class Random {
  @inline private static mix(z: u64): u64 {
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  /** SplitMix64 can jump to any output, so an episode needs none of those before it. */
  @inline static seed(state: usize, seed: u64, episode: u32, stream: u32): void {
    const position = Random.mix(seed) + GOLDEN_GAMMA * (4 * u64(episode) + 2 * u64(stream));
    store<u64>(state, Random.mix(position + GOLDEN_GAMMA));
    store<u64>(state, Random.mix(position + GOLDEN_GAMMA + GOLDEN_GAMMA), 8);
  }

  @inline static next(state: usize): u32 {
    const b = load<u32>(state, 4);
    const c = load<u32>(state, 8);
    const counter = load<u32>(state, 12);
    const output = load<u32>(state) + b + counter;
    store<u32>(state, b ^ (b >> 9));
    store<u32>(state, c + (c << 3), 4);
    store<u32>(state, rotl<u32>(c, 21) + output, 8);
    store<u32>(state, counter + 1, 12);
    return output;
  }

  /** A number in [0, limit) in 32.32 fixed point: a choice, and a fraction left over for a second one. */
  @inline static scaled(state: usize, limit: u32): u64 {
    return u64(Random.next(state)) * u64(limit);
  }

  @inline static below(state: usize, limit: u32): u32 {
    return u32(Random.scaled(state, limit) >> 32);
  }
}
