// Takes shards from the queue, for any run, and plays them on threads. This thread only talks to
// Redis, so BullMQ's locks are renewed however long a shard takes.

import type { Job } from "bullmq";
import { connect, type Connection, isRefusal } from "./connection.js";
import { type Abilities, engage, type Engagement } from "./engagement.js";
import {
  type JobData,
  ORDER,
  pause,
  type Presence,
  QUEUE,
  repliesKey,
  RUN_LAPSES_SECONDS,
  runKey,
  signIn,
  signOut,
  TICK_MILLISECONDS,
  WORKER_LAPSES_SECONDS,
} from "./protocol.js";
import { encodeReply } from "./reply.js";

interface Options extends Abilities, Presence {
  note: (message: string) => void;
  warn: (message: string) => void;
}

class Workshop {
  /** By run. Undefined is a run that has ended, or that Redis has lost for now. */
  readonly #engagements = new Map<string, Promise<Engagement | undefined>>();
  readonly #warned = new WeakSet<Engagement>();
  #closed = false;

  constructor(
    private readonly connection: Connection,
    private readonly options: Options,
  ) {}

  /** A job that ends with no reply is offered again, if its run still wants it. */
  async take(job: Job<JobData>, token?: string): Promise<void> {
    const { run, ticket, shard } = job.data;
    if (this.#closed) return;
    const opening = this.#engagements.get(run) ?? this.#open(run);
    this.#engagements.set(run, opening);
    const engagement = await opening;
    if (!engagement) return void this.#engagements.delete(run);
    const outcome = await engagement.play(shard);
    // Closing an engagement fails its shards, which is no fault of theirs.
    if (this.#engagements.get(run) !== opening) return;

    const { redis, bullmq } = this.connection;
    const reply = encodeReply({ ...outcome, ticket, worker: this.options.name });
    const key = repliesKey(run);
    await redis.multi().rpush(key, reply).expire(key, RUN_LAPSES_SECONDS).exec();
    if (!("refusal" in outcome)) return;

    if (!this.#warned.has(engagement))
      this.options.warn(`refused a run: this worker ${outcome.refusal}`);
    this.#warned.add(engagement);
    await job.moveToWait(token);
    // Gives the other workers time to take it.
    await pause();
    throw new bullmq.WaitingError();
  }

  async #open(run: string): Promise<Engagement | undefined> {
    const fields = await this.connection.redis.hgetallBuffer(runKey(run)).catch(() => ({}));
    return ORDER in fields ? engage(fields, this.options) : undefined;
  }

  /** Frees the threads and the files of runs that have ended. */
  async sweep(): Promise<void> {
    for (const run of this.#engagements.keys()) {
      if (!(await this.connection.redis.exists(runKey(run)))) await this.#drop(run);
    }
  }

  async #drop(run: string): Promise<void> {
    const opening = this.#engagements.get(run);
    this.#engagements.delete(run);
    await (await opening)?.close();
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#engagements.keys()].map((run) => this.#drop(run)));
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
  const complain = (error: Error): void => {
    if (isRefusal(error)) warn(`Redis at ${address} says: ${error.message}`);
  };

  const workshop = new Workshop(connection, options);
  const worker = new bullmq.Worker<JobData>(QUEUE, (job, token) => workshop.take(job, token), {
    connection: redis,
    // One more, so that no thread waits while a reply and the next job cross the network.
    concurrency: threads + 1,
    // How soon the shards of a worker that was killed go to another.
    lockDuration: WORKER_LAPSES_SECONDS * 1000,
    stalledInterval: TICK_MILLISECONDS,
    runRetryDelay: TICK_MILLISECONDS,
    drainDelay: 1,
  });
  worker.on("error", complain);
  reportOutages(connection, options);

  await signIn(redis, options);
  const timer = setInterval(() => {
    if (redis.status === "ready")
      signIn(redis, options)
        .then(() => workshop.sweep())
        .catch(complain);
  }, TICK_MILLISECONDS);
  note(
    `Worker ${name} plays for ${address} on ${threads} ${threads === 1 ? "thread" : "threads"}. Ctrl-C stops it.`,
  );

  return async () => {
    clearInterval(timer);
    const leaving = Promise.allSettled([worker.close(), workshop.close(), signOut(redis, options)]);
    await Promise.race([leaving, pause(2)]);
  };
}
