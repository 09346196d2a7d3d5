// Reaching Redis. BullMQ and ioredis are optional, so they are loaded here and nowhere else.

import type * as BullMQ from "bullmq";
import type { Redis, RedisOptions } from "ioredis";
import { InputError } from "../../core/errors.js";

export interface Connection {
  bullmq: typeof BullMQ;
  redis: Redis;
  /** For messages. The URL itself is never shown, as it may hold a password. */
  address: string;
}

const REDIS_URL = /^rediss?:\/\/(?:([^/?#:]*)(?::([^/?#]*))?@)?[^/?#@]+(?:\/(\d*))?$/;
const DEFAULT_PORT = 6379;
const ANSWER_SECONDS = 10;
const RETRY_MILLISECONDS = 250;

async function loadPeers(): Promise<[typeof BullMQ, typeof Redis]> {
  try {
    return [await import("bullmq"), (await import("ioredis")).Redis];
  } catch (error) {
    if ((error as { code?: string }).code !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new Error("a queue needs two more packages beside playout: npm install bullmq ioredis");
  }
}

/** Text that is no valid percent-encoding was never encoded, and is meant as it stands. */
function percentDecoded(text = ""): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * ioredis could take the URL itself, but it then prefers the URL's empty password to ours, throws
 * at a bare %, and sends no server name over TLS.
 */
export function optionsOf(url: string): RedisOptions {
  const parts = REDIS_URL.exec(url);
  if (!parts || !URL.canParse(url)) {
    throw new InputError(
      "the queue must be a URL such as redis://host:6379, with any / ? # or % in its password percent-encoded",
    );
  }
  const [, username, password, database] = parts;
  const { protocol, hostname, port } = new URL(url);
  const host = hostname.replace(/^\[|\]$/g, "");
  // TLS allows no IP address as a server name.
  const isAddress = /^[\d.]+$|:/.test(host);
  return {
    host,
    port: Number(port || DEFAULT_PORT),
    db: Number(database ?? 0),
    username: percentDecoded(username),
    password: percentDecoded(password) || (process.env.PLAYOUT_REDIS_PASSWORD ?? ""),
    ...(protocol === "rediss:" && { tls: isAddress ? {} : { servername: host } }),
  };
}

/** Fails at once if Redis is not there. Later on it reconnects, and commands wait for that. */
export async function connect(url: string): Promise<Connection> {
  const options = optionsOf(url);
  const [bullmq, Client] = await loadPeers();
  const redis = new Client({
    ...options,
    maxRetriesPerRequest: null,
    retryStrategy: () => RETRY_MILLISECONDS,
    disconnectTimeout: 100,
  });
  const address = `${redis.options.host}:${redis.options.port}`;
  const problem = await new Promise<string | void>((resolve) => {
    redis.once("ready", resolve).on("error", (error) => resolve(reasonFor(error)));
    setTimeout(resolve, ANSWER_SECONDS * 1000, `no answer in ${ANSWER_SECONDS} s`).unref();
  });
  if (!problem) return { bullmq, redis, address };
  redis.disconnect();
  throw new Error(`cannot use Redis at ${address}: ${problem}`);
}

/**
 * Redis answers a connection's commands in order, so what may take long needs one of its own.
 * The first connection is the one that reports an outage.
 */
export const anotherConnection = ({ redis }: Connection): Redis =>
  redis.duplicate().on("error", () => {});

function reasonFor({ message, code }: Error & { code?: string }): string {
  if (code === "ECONNREFUSED") return "nothing listens there. Is redis-server running?";
  if (message.startsWith("NOAUTH"))
    return "it wants a password, in the URL or in PLAYOUT_REDIS_PASSWORD";
  // A server that knows no such command quotes its arguments, the password among them.
  return message.split(", with args")[0];
}

/** What Redis itself refused, as when it is out of memory. Any other failure is the network's. */
export const isRefusal = (error: Error): boolean => error.name === "ReplyError";
