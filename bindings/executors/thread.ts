// What runs inside a thread. The build bundles it once for each game, and once for users' games.

import { describeThrown, ExitCall } from "../agents/import.js";
import { Program } from "../agents/program.js";
import { faultAt, type Place, setWatcher } from "../agents/watch.js";
import { playTimed, type Played, type Playable } from "../core/game.js";
import type { Inputs } from "../core/inputs.js";
import type { Request, ShardRequest } from "./messages.js";
import { replayTask } from "./replay.js";
import { emit, serveTasks, type Task } from "./tasks.js";
import { watcherFor } from "./watchers.js";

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
    throw new ExitCall(`process.exit(${status ?? ""})`);
  };
  process.on("uncaughtException", (thrown) => failTask(thrown));
  process.on("unhandledRejection", (thrown) => failTask(thrown));
}

function watched(task: (input: never) => unknown): Task<Request<never>> {
  return (request) =>
    new Promise((resolve, reject) => {
      const watcher = watcherFor(request, emit);
      let place = (): Place => ({ text: "a module" });
      setWatcher({ ...watcher, enter: (entered) => watcher.enter((place = entered)) });
      failTask = (thrown) => reject(faultAt(place(), `it ${describeThrown(thrown)}`));
      Promise.resolve(task(request.input)).then(resolve, reject);
    });
}

export function serve(game: Playable): void {
  if (globalThis.process) confine();

  let held: Inputs = {};
  /** Null asks for the shard again, with its inputs. */
  function play({ shard, digests }: ShardRequest): Promise<Played> | null {
    const known = { ...held, ...shard.inputs };
    if (!digests.every((digest) => digest in known)) return null;
    held = Object.fromEntries(digests.map((digest) => [digest, known[digest]]));
    return playTimed(game, { ...shard, inputs: held });
  }

  const tasks = Object.entries({ ...game.tasks, play, replay: replayTask(game) });
  serveTasks({
    ...Object.fromEntries(tasks.map(([name, task]) => [name, watched(task)])),
    stopPrograms: () => Program.stopAll().then(() => "stopPrograms"),
  });
}
