// Takes shards from the queue, for any run, and plays them on threads. This thread only talks to
// Redis, so BullMQ's locks are renewed however long a shard takes.

import type { Job } from "bullmq";
import type { Redis } from "ioredis";
import { anotherConnection, connect, type Connection, isRefusal } from "./connection.js";
import { type WorkerSettings, joinRun, type JoinedRun } from "./joined-run.js";
import {
  type JobData,
  RECORD,
  pause,
  type Presence,
  QUEUE,
  repliesKey,
  RUN_EXPIRES_SECONDS,
  runKey,
  register,
  unregister,
  TICK_MILLISECONDS,
  WORKER_EXPIRES_SECONDS,
} from "./protocol.js";
import { encodeReply } from "./reply.js";

interface Options extends WorkerSettings, Presence {
  note: (message: string) => void;
  warn: (message: string) => void;
}

class JoinedRuns {
  /** By run. Undefined is a run that has ended, or that Redis has lost for now. */
  readonly #runs = new Map<string, Promise<JoinedRun | undefined>>();
  readonly #warned = new WeakSet<JoinedRun>();
  /** For files and rows, which on a slow link would hold up the heartbeat and the locks. */
  readonly #transfers: Redis;
  #closed = false;

  constructor(
    private readonly connection: Connection,
    private readonly options: Options,
  ) {
    this.#transfers = anotherConnection(connection);
  }

  /** A job that ends with no reply is offered again, if its run still wants it. */
  async take(job: Job<JobData>, token?: string): Promise<void> {
    const { run, ticket, shard } = job.data;
    if (this.#closed) return;
    const opening = this.#runs.get(run) ?? this.#open(run);
    this.#runs.set(run, opening);
    const joined = await opening;
    if (!joined) return void this.#runs.delete(run);
    const outcome = await joined.play(shard);
    // Closing a run fails its shards, which is no fault of theirs.
    if (this.#runs.get(run) !== opening) return;

    const reply = encodeReply({ ...outcome, ticket, worker: this.options.name });
    const key = repliesKey(run);
    await this.#transfers.multi().rpush(key, reply).expire(key, RUN_EXPIRES_SECONDS).exec();
    if (!("refusal" in outcome)) return;

    if (!this.#warned.has(joined))
      this.options.warn(`refused a run: this worker ${outcome.refusal}`);
    this.#warned.add(joined);
    await job.moveToWait(token);
    // Gives the other workers time to take it.
    await pause();
    throw new this.connection.bullmq.WaitingError();
  }

  async #open(run: string): Promise<JoinedRun | undefined> {
    const fields = await this.#transfers.hgetallBuffer(runKey(run)).catch(() => ({}));
    return RECORD in fields ? joinRun(fields, this.options) : undefined;
  }

  /** Frees the threads and the files of runs that have ended. */
  async dropEnded(): Promise<void> {
    for (const run of this.#runs.keys()) {
      if (!(await this.connection.redis.exists(runKey(run)))) await this.#drop(run);
    }
  }

  async #drop(run: string): Promise<void> {
    const opening = this.#runs.get(run);
    this.#runs.delete(run);
    await (await opening)?.close();
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#runs.keys()].map((run) => this.#drop(run)));
    this.#transfers.disconnect();
  }
}

function reportOutages({ redis, address }: Connection, { note, warn }: Options): void {
  let away = false;
  redis.on("reconnecting", () => {
    if (!away) warn(`lost Redis at ${address}; trying again until it is back`);
    away = true;
  });
  redis.on("ready", () => {
    note(`Redis at ${address} is back.`);
    away = false;
  });
}

/** Returns how to stop it. Stopping drops the shards under way, which others then play. */
export async function startWorker(url: string, options: Options): Promise<() => Promise<void>> {
  const connection = await connect(url);
  const { bullmq, redis, address } = connection;
  const { name, threads, note, warn } = options;
  const warnIfRefused = (error: Error): void => {
    if (isRefusal(error)) warn(`Redis at ${address} says: ${error.message}`);
  };

  const runs = new JoinedRuns(connection, options);
  const worker = new bullmq.Worker<JobData>(QUEUE, (job, token) => runs.take(job, token), {
    connection: redis,
    // One more, so that no thread waits while a reply and the next job cross the network.
    concurrency: threads + 1,
    // How soon the shards of a worker that was killed go to another.
    lockDuration: WORKER_EXPIRES_SECONDS * 1000,
    stalledInterval: TICK_MILLISECONDS,
    runRetryDelay: TICK_MILLISECONDS,
    drainDelay: 1,
  });
  worker.on("error", warnIfRefused);
  reportOutages(connection, options);

  await register(redis, options);
  const heartbeat = setInterval(() => {
    if (redis.status === "ready")
      register(redis, options)
        .then(() => runs.dropEnded())
        .catch(warnIfRefused);
  }, TICK_MILLISECONDS);
  note(
    `Worker ${name} plays for ${address} on ${threads} ${threads === 1 ? "thread" : "threads"}. Ctrl-C stops it.`,
  );

  return async () => {
    clearInterval(heartbeat);
    const leaving = Promise.allSettled([worker.close(), runs.close(), unregister(redis, options)]);
    await Promise.race([leaving, pause(2)]);
  };
}
