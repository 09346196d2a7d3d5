// What runs inside a worker. The build bundles it once for each game.

import { add as register, emit } from "workerpool/src/worker.js";
import type { ShardRequest } from "./messages.js";
import { type Game, type Played, playTimed } from "../game/game.js";
import type { Inputs } from "../game/inputs.js";
import { type Watcher, watchModules } from "../agents/modules.js";

const HEARTBEAT_MILLISECONDS = 50;

const TRACER: Watcher = { enter: (place) => emit(place()), leave: () => emit(null) };

function heartbeats(): Watcher {
  let due = 0;
  const beat = (): void => {
    const now = Date.now();
    if (now < due) return;
    due = now + HEARTBEAT_MILLISECONDS;
    emit(null);
  };
  return { enter: () => due === 0 && beat(), leave: beat };
}

export function serve(game: Game): void {
  // Standard output is for results, whatever a user's agent prints.
  if (globalThis.process) console.log = console.info = console.debug = console.error;

  let held: Inputs = {};
  /** Null asks for the request again, with its inputs. */
  const request = ({ shard, digests, tracing }: ShardRequest): Promise<Played> | null => {
    const known = { ...held, ...shard.inputs };
    if (!digests.every((digest) => digest in known)) return null;
    held = Object.fromEntries(digests.map((digest) => [digest, known[digest]]));
    watchModules(tracing ? TRACER : heartbeats());
    return playTimed(game, { ...shard, inputs: held });
  };
  register({ ...game.tasks, request });
}
