// What runs inside a thread. The build bundles it once for each game, and once for users' games.

import { dropAllInstances, dropOldInstances } from "../agents/instances.js";
import { faultAt, type Place, setWatcher } from "../agents/watch.js";
import {
  playTimed,
  type Played,
  type Playable,
  type Range,
  type ShardTarget,
} from "../core/game.js";
import type { Inputs } from "../core/inputs.js";
import { describeThrown, Fault } from "../core/thrown.js";
import type { Columns } from "../core/types.js";
import type { Heartbeat, Request, ShardRequest } from "./messages.js";
import { replayTask } from "./replay.js";
import { emit, handOver, serveTasks, type Task } from "./tasks.js";
import { watcherFor } from "./watchers.js";

declare global {
  /** store/thread.ts sets it, on the threads of a stored run. */
  var playoutWriteShard:
    ((target: ShardTarget, range: Range, columns: Columns) => void) | undefined;
}

/** Fails the task under way, for an error that users' code throws outside any call into it. */
let failTask: (thrown: unknown) => void = () => {};

/** Keeps users' code from standard output, which is for results, and from ending the thread. */
function confine(): void {
  const { writeSync } = process.getBuiltinModule("fs");
  const { Console } = process.getBuiltinModule("console");
  const { Writable } = process.getBuiltinModule("stream");
  // A thread's own stderr waits for its event loop, and loses what a hung module printed.
  const stderr = new Writable({
    write(chunk, _, done) {
      try {
        writeSync(2, chunk);
      } catch {
        // A full or closed pipe is no reason to fail an episode.
      }
      done();
    },
  });
  for (const name of ["stdout", "stderr"]) Object.defineProperty(process, name, { value: stderr });
  globalThis.console = Object.assign(new Console(stderr), { Console });
  process.exit = (status) => {
    throw new Fault(`called process.exit(${status ?? ""})`);
  };
  // Node warns of the way in which modules get their `import()`, which is no business of users'.
  const { emitWarning } = process;
  process.emitWarning = (warning, ...rest) =>
    String(warning).includes("USE_MAIN_CONTEXT") ||
    Reflect.apply(emitWarning, process, [warning, ...rest]);
  process.on("uncaughtException", (thrown) => failTask(thrown));
  process.on("unhandledRejection", (thrown) => failTask(thrown));
}

function watched(task: (input: never, request: Request) => unknown): Task<Request<never>> {
  return (request) =>
    new Promise((resolve, reject) => {
      const watcher = watcherFor(request, emit);
      let place = (): Place => ({ text: "a module" });
      setWatcher({
        ...watcher,
        enter: (entered, isSlow) => watcher.enter((place = entered), isSlow),
      });
      failTask = (thrown) => reject(faultAt(place(), describeThrown(thrown)));
      dropOldInstances();
      Promise.resolve(task(request.input, request)).then(resolve, reject);
    });
}

export function serve(game: Playable): void {
  if (globalThis.process) confine();

  let held: Inputs = {};
  /** Null asks for the shard again, with its inputs. */
  async function play(
    { shard, digests }: ShardRequest,
    { blaming }: Request,
  ): Promise<Played | null> {
    const known = { ...held, ...shard.inputs };
    if (!digests.every((digest) => digest in known)) return null;
    held = Object.fromEntries(digests.map((digest) => [digest, known[digest]]));
    const emitRows = (rows: Heartbeat["rows"]): void => emit({ rows } satisfies Heartbeat);
    const played = await playTimed(
      game,
      { ...shard, inputs: held },
      blaming ? emitRows : undefined,
    );
    const write = globalThis.playoutWriteShard;
    if (!shard.targets || !write) return played;
    shard.targets.forEach((target, i) => write(target, shard, played.columns[i]));
    handOver(played.columns.flatMap((columns) => Object.values(columns)));
    return { ...played, isStored: true };
  }

  const tasks = Object.entries({ ...game.tasks, play, replay: replayTask(game) });
  serveTasks({
    ...Object.fromEntries(tasks.map(([name, task]) => [name, watched(task)])),
    stopPrograms: () => dropAllInstances().then(() => "stopPrograms"),
  });
}
