// What passes between the pool and its threads.

import type { Place } from "../agents/watch.js";
import type { Shard } from "../core/game.js";

export interface Request<Input = unknown> {
  input: Input;
  /** The seconds that one call into a user's code may take. */
  timeout: number;
  /** Whether to report every such call, and not just a heartbeat now and then. */
  tracing: boolean;
}

export interface ShardRequest {
  /** Its inputs can be large, so it carries them only after a thread has said that it lacks them. */
  shard: Shard;
  digests: string[];
}

/** The place of a call into a user's code that has begun, or else null. */
export type Heartbeat = Place | null;
