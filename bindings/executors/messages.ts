// What passes between the pool and its threads.

import type { Place } from "../agents/watch.js";
import type { Shard } from "../core/game.js";
import type { Columns } from "../core/types.js";

export interface Request<Input = unknown> {
  input: Input;
  /** The seconds that one call into a user's code may take. */
  timeout: number;
  /** Whether to report every such call, and not just a heartbeat now and then. */
  tracing: boolean;
  /** Whether to report each change of the agent that would forfeit by a hang. */
  blaming: boolean;
}

export interface ShardRequest {
  /** Its inputs can be large, so it carries them only after a thread has said that it lacks them. */
  shard: Shard;
  digests: string[];
}

/** What a thread reports while it works. Each is also a sign of life. */
export interface Heartbeat {
  /** A call into a user's code has begun here. */
  inside?: Place;
  /** From now on, this agent is to blame for a hang. Null is nobody. */
  suspect?: Place | null;
  /** One more episode has ended, with this row for each agent. */
  rows?: Columns[];
}
