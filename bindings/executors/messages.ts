// What passes between the pool and its workers when a shard is played.

import type { Shard } from "../game/game.js";

export interface ShardRequest {
  /** Its inputs can be large, so it carries them only after a worker has said that it lacks them. */
  shard: Shard;
  digests: string[];
  /** Whether to report every call into a user's code, and not just a heartbeat now and then. */
  tracing: boolean;
}

/** When tracing: the place of a call that has begun, or null when it has returned. */
export type Heartbeat = string | null;
