// A Redis on loopback, with two workers of one thread each.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { Redis } from "ioredis";

export interface Queue {
  url: string;
  /** A number from a section of Redis's INFO. */
  info(section: string, name: string): Promise<number>;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export async function withQueue(work: (queue: Queue) => Promise<void>): Promise<void> {
  const children: ChildProcess[] = [];
  async function launch(command: string, words: string, ready: "stdout" | "stderr"): Promise<void> {
    const child = spawn(command, words.split(" "));
    children.push(child);
    await Promise.all([once(child, "spawn"), once(child[ready], "data")]);
  }

  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  const redis = new Redis(url, { lazyConnect: true }).on("error", () => {});
  try {
    await launch("redis-server", `--bind 127.0.0.1 --port ${port} --save `, "stdout");
    await redis.ping();
    for (const _ of [1, 2]) {
      await launch(process.execPath, `dist/cli.js worker --queue ${url} --workers 1`, "stderr");
    }
    const info: Queue["info"] = async (section, name) =>
      Number(new RegExp(`^${name}:(.*)`, "m").exec(await redis.info(section))![1]);
    await work({ url, info });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    console.log("Leaving out the queue: it needs redis-server.\n");
  } finally {
    redis.disconnect();
    for (const child of children) child.kill();
  }
}
