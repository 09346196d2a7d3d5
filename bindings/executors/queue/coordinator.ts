// The executor that hands shards to a queue. It alone knows what is still pending, and offers that
// again every second, so it does not matter what Redis or a worker forgets or repeats.

import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import type { Executor } from "../../experiment/schedule.js";
import { InputError } from "../../core/errors.js";
import type { Played, Setup, Shard } from "../../core/game.js";
import { toListing } from "../../experiment/listing.js";
import { anotherConnection, connect, type Connection, isRefusal } from "./connection.js";
import {
  engineOf,
  type JobData,
  RECORD,
  type RunRecord,
  pause,
  type Presence,
  QUEUE,
  repliesKey,
  RUN_EXPIRES_SECONDS,
  runKey,
  TICK_MILLISECONDS,
  workersPresent,
} from "./protocol.js";
import { decodeReply, type Reply } from "./reply.js";
import { Watchdog } from "./watchdog.js";

interface Options {
  url: string;
  /** The seconds that Redis, or every worker, may be away. */
  wait: number;
  timeout?: number;
  warn: (message: string) => void;
}

interface Pending {
  job: JobData;
  since: number;
  resolve: (played: Played) => void;
  reject: (error: Error) => void;
}

export class Coordinator implements Executor {
  /** A job takes some milliseconds of this thread, whatever its length. */
  readonly shardScale = 8;
  readonly #run = crypto.randomUUID();
  readonly #pending = new Map<number, Pending>();
  readonly #refusals = new Map<string, string>();
  readonly #queue: Queue<JobData>;
  /** Waiting for a reply blocks a connection. */
  readonly #listener: Redis;
  /** So does sending large files over a slow link. */
  readonly #uploads: Redis;
  readonly #watchdog: Watchdog;
  readonly #started: Promise<void>;
  #workers: Presence[] = [];
  #redisAnswers = true;
  #tickets = 0;
  #ended?: Error;
  #uploading?: Promise<void>;
  #closing?: Promise<void>;

  static async open(setup: Setup, script: string, options: Options): Promise<Coordinator> {
    const { game, inputs } = setup;
    const { listing, contents } = toListing(inputs);
    const { timeout } = options;
    const record: RunRecord = {
      game: game.name,
      engine: engineOf(game, script),
      inputs: listing,
      timeout,
    };
    const fields = new Map<string, string | Buffer>([[RECORD, JSON.stringify(record)]]);
    for (const [hash, bytes] of contents) {
      fields.set(hash, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
    }
    const coordinator = new Coordinator(await connect(options.url), fields, options);
    // So that the run starts at the width of the workers that are there.
    await Promise.race([coordinator.#started, pause()]);
    return coordinator;
  }

  private constructor(
    private readonly connection: Connection,
    private readonly fields: Map<string, string | Buffer>,
    private readonly options: Options,
  ) {
    const { bullmq, redis, address } = connection;
    this.#queue = new bullmq.Queue<JobData>(QUEUE, {
      connection: redis,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: 100 } },
    });
    this.#listener = anotherConnection(connection);
    this.#uploads = anotherConnection(connection);
    // The watchdog reports a lost connection, once.
    this.#queue.on("error", () => {});
    const missing = (): string =>
      this.#redisAnswers
        ? `no worker is at ${address} (start one with: playout worker --queue URL)`
        : `Redis at ${address} does not answer`;
    this.#watchdog = new Watchdog(options.wait, missing, options.warn, (error) => this.#end(error));
    const firstTick = this.#orEnd(() => this.#tick());
    this.#started = firstTick.then(() => this.#uploading);
    void firstTick.then(() => this.#repeat(() => pause().then(() => this.#tick())));
    void this.#repeat(() => this.#listen());
  }

  get width(): number {
    return Math.max(
      1,
      this.#workers.reduce((sum, { threads }) => sum + threads, 0),
    );
  }

  play({ inputs: _sentOnce, targets, ...rest }: Shard): Promise<Played> {
    const shard = { ...rest, targets: targets?.map(({ label, owner }) => ({ label, owner })) };
    return new Promise((resolve, reject) => {
      if (this.#ended) return reject(this.#ended);
      const job = { run: this.#run, ticket: this.#tickets++, shard };
      this.#pending.set(job.ticket, { job, since: performance.now(), resolve, reject });
      void this.#started.then(() => this.#orEnd(() => this.#offer(job)));
    });
  }

  close(): Promise<void> {
    return (this.#closing ??= this.#disconnect());
  }

  /** BullMQ ignores a job whose id it still holds. */
  async #offer(job: JobData): Promise<void> {
    if (this.#pending.has(job.ticket)) await this.#queue.add("shard", job, { jobId: idOf(job) });
  }

  async #tick(): Promise<void> {
    if (this.#ended) return;
    const { redis } = this.connection;
    this.#redisAnswers = false;
    if (!this.#uploading && !(await redis.expire(runKey(this.#run), RUN_EXPIRES_SECONDS))) {
      this.#uploading = this.#orEnd(() => this.#upload()).then(() => (this.#uploading = undefined));
    }
    this.#workers = await workersPresent(redis);
    this.#redisAnswers = true;
    if (this.#workers.length > 0) this.#watchdog.reset();

    const refusals = this.#workers.map(({ name }) => this.#refusals.get(name));
    if (refusals.length > 0 && refusals.every(Boolean)) {
      this.#end(new Error(`no worker will play this run: ${refusals[0]}`));
    }
    if (this.#uploading) return;
    const overdue = [...this.#pending.values()].filter(
      ({ since }) => performance.now() - since > TICK_MILLISECONDS,
    );
    await Promise.all(overdue.map(({ job }) => this.#offer(job)));
  }

  async #upload(): Promise<void> {
    const key = runKey(this.#run);
    const commands = this.#uploads.multi().hset(key, this.fields).expire(key, RUN_EXPIRES_SECONDS);
    for (const [error] of (await commands.exec()) ?? []) if (error) throw error;
  }

  async #listen(): Promise<void> {
    const popped = await this.#listener.blpopBuffer(repliesKey(this.#run), 1);
    if (popped) this.#receive(decodeReply(popped[1]));
  }

  #receive(reply: Reply): void {
    if ("refusal" in reply) {
      const refusal = `worker ${reply.worker} ${reply.refusal}`;
      if (!this.#refusals.has(reply.worker) && this.#workers.length > 1) this.options.warn(refusal);
      this.#refusals.set(reply.worker, refusal);
      return;
    }
    const pending = this.#pending.get(reply.ticket);
    this.#pending.delete(reply.ticket);
    if ("played" in reply) pending?.resolve(reply.played);
    else if (reply.badInput) pending?.reject(new InputError(reply.failure));
    else pending?.reject(new Error(`on worker ${reply.worker}: ${reply.failure}`));
  }

  async #orEnd(action: () => Promise<void>): Promise<void> {
    await action().catch((error: Error) => {
      // A command that a broken connection cut off is made up for by the next tick.
      if (error.name === "AbortError") return;
      const { address } = this.connection;
      this.#end(isRefusal(error) ? new Error(`Redis at ${address} says: ${error.message}`) : error);
    });
  }

  async #repeat(action: () => Promise<void>): Promise<void> {
    while (!this.#ended) await this.#orEnd(action);
  }

  #end(error: Error): void {
    this.#ended ??= error;
    this.#watchdog.stop();
    for (const { reject } of this.#pending.values()) reject(this.#ended);
  }

  async #disconnect(): Promise<void> {
    const { redis } = this.connection;
    this.#end(new Error("The run was stopped"));
    this.#listener.disconnect();
    this.#uploads.disconnect();
    const cleanUp = Promise.allSettled([
      redis.del(runKey(this.#run), repliesKey(this.#run)),
      ...[...this.#pending.values()].map(({ job }) => this.#queue.remove(idOf(job))),
    ]);
    await Promise.race([cleanUp, pause()]);
    redis.disconnect();
  }
}

const idOf = ({ run, ticket }: JobData): string => `${run}-${ticket}`;
