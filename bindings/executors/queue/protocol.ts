// What a coordinator and its workers keep in Redis. All of it can be lost at any time, and what
// belongs to a run lapses by itself once its coordinator is gone.

import type { Redis } from "ioredis";
import * as z from "zod/mini";
import type { Game } from "../../core/game.js";
import { hashOf } from "../../core/inputs.js";
import { conditionsShape } from "../../experiment/conditions.js";
import { listingSchema, settingsSchema } from "../../experiment/listing.js";
import { seedSchema } from "../../experiment/setup.js";

/** BullMQ's queue, which all runs share. */
export const QUEUE = "playout";
/** A hash: the run's record under `RECORD`, and each file that it reads under the file's hash. */
export const runKey = (run: string): string => `playout:run:${run}`;
export const RECORD = "order";
/** A list, which workers push to. */
export const repliesKey = (run: string): string => `playout:replies:${run}`;
/** A sorted set of workers, by the time that each was last heard from. */
const WORKERS_KEY = "playout:workers";

/** How often each side renews what it keeps in Redis. */
export const TICK_MILLISECONDS = 1000;
export const RUN_EXPIRES_SECONDS = 15;
export const WORKER_EXPIRES_SECONDS = 5;

export const pause = (ticks = 1): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, ticks * TICK_MILLISECONDS).unref());

/** Says in words what must be the same on two machines for them to play the same rows. */
export function engineOf({ name, source, rules }: Game, script: string): string {
  return `playout ${PLAYOUT_VERSION} (${source ? "a user's game," : name} rules ${rules}, build ${hashOf(script).slice(0, 12)})`;
}

/** Every release must be able to read this much of a record, to refuse it in plain words. */
export const originSchema = z.object({ game: z.string(), engine: z.string() });
export const recordSchema = z.extend(originSchema, {
  inputs: listingSchema,
  timeout: z.optional(z.number()),
});

const agentsSchema = z.array(
  z.object({ name: z.string(), parameters: settingsSchema, label: z.optional(z.string()) }),
);

export const shardSchema = z.object({
  options: settingsSchema,
  seed: seedSchema,
  agents: agentsSchema,
  opponents: z.optional(agentsSchema),
  mutual: z.optional(z.boolean()),
  ...conditionsShape,
  recording: z.optional(z.boolean()),
  targets: z.optional(z.array(z.object({ label: z.string(), owner: z.string() }))),
  start: z.uint32(),
  end: z.uint32(),
});

export type RunRecord = z.infer<typeof recordSchema>;

export interface JobData {
  run: string;
  /** Numbers the run's shards, so that a second reply to one is known as such. */
  ticket: number;
  shard: z.infer<typeof shardSchema>;
}

export interface Presence {
  name: string;
  threads: number;
}

/** By Redis's clock, since the machines' own may differ. */
const now = async (redis: Redis): Promise<number> => Number((await redis.time())[0]);
const entryOf = ({ name, threads }: Presence): string => JSON.stringify({ name, threads });

export async function register(redis: Redis, worker: Presence): Promise<void> {
  await redis.zadd(WORKERS_KEY, await now(redis), entryOf(worker));
}

export async function unregister(redis: Redis, worker: Presence): Promise<void> {
  await redis.zrem(WORKERS_KEY, entryOf(worker));
}

export async function workersPresent(redis: Redis): Promise<Presence[]> {
  await redis.zremrangebyscore(WORKERS_KEY, "-inf", (await now(redis)) - WORKER_EXPIRES_SECONDS);
  return (await redis.zrange(WORKERS_KEY, "0", "-1")).map((entry) => JSON.parse(entry));
}
