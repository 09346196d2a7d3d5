// What runs inside a worker. The build bundles it once for each game.

import { add as register, emit } from "workerpool/src/worker.js";
import type { Errand } from "./executors/errand.js";
import { type Game, type Played, playTimed } from "./experiment/game.js";
import type { Inputs } from "./experiment/inputs.js";
import { type Watcher, watchModules } from "./experiment/modules.js";

const SIGN_MILLISECONDS = 50;

const TRACER: Watcher = { enter: (place) => emit(place()), leave: () => emit(null) };

function signsOfLife(): Watcher {
  let due = 0;
  const sign = (): void => {
    const now = Date.now();
    if (now < due) return;
    due = now + SIGN_MILLISECONDS;
    emit(null);
  };
  return { enter: () => due === 0 && sign(), leave: sign };
}

export function serve(game: Game): void {
  // Standard output is for results, whatever a user's agent prints.
  if (globalThis.process) console.log = console.info = console.debug = console.error;

  let held: Inputs = {};
  /** Null asks for the errand again, with its inputs. */
  const errand = ({ shard, digests, tracing }: Errand): Promise<Played> | null => {
    const known = { ...held, ...shard.inputs };
    if (!digests.every((digest) => digest in known)) return null;
    held = Object.fromEntries(digests.map((digest) => [digest, known[digest]]));
    watchModules(tracing ? TRACER : signsOfLife());
    return playTimed(game, { ...shard, inputs: held });
  };
  register({ ...game.tasks, errand });
}
