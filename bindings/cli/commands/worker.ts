import { once } from "node:events";
import { hostname } from "node:os";
import { checkWorkers } from "../../runner/executor.js";
import { startWorker } from "../../executors/queue/worker.js";
import { CORES } from "../../executors/platform.js";
import { loadGame, loadWorkerScript } from "../../registry/games.js";
import { packShard } from "../../store/packing.js";
import { interruptible } from "../interrupt.js";
import { note, warn } from "../../node/output.js";

interface Flags {
  queue: string;
  workers?: string;
  allowModules?: boolean;
  allowPrograms?: boolean;
}

export async function worker({
  queue,
  workers,
  allowModules = false,
  allowPrograms = false,
}: Flags): Promise<void> {
  const stop = await startWorker(queue, {
    name: `${process.pid}@${hostname()}`,
    threads: checkWorkers(workers) ?? CORES,
    allowModules,
    allowPrograms,
    loadGame,
    loadWorkerScript,
    packShard,
    note,
    warn,
  });
  await interruptible("", (signal) => once(signal, "abort"));
  await stop();
  // BullMQ's timers would keep the process waiting for a Redis that is away.
  process.exit();
}
