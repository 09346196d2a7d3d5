// A real Redis on loopback, and real workers, all gone when the test ends.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { Redis } from "ioredis";
import { onTestFinished } from "vitest";
import { CLI, launch } from "./cli.js";
import { program } from "./needs.js";

export const REDIS = program("REDIS_SERVER", "redis-server");

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function startRedis({ password, flags = [] } = {}) {
  const port = await freePort();
  const words = ["--bind", "127.0.0.1", "--port", `${port}`, "--save", "", ...flags];
  if (password) words.push("--requirepass", password);
  const boot = () => launch(REDIS, words, /Ready to accept connections/);
  let server = await boot();
  const client = new Redis({ host: "127.0.0.1", port, password }).on("error", () => {});
  onTestFinished(() => client.disconnect());
  return {
    url: `redis://${password ? `:${encodeURIComponent(password)}@` : ""}127.0.0.1:${port}`,
    port,
    client,
    signal: (name) => server.child.kill(name),
    kill: () => server.kill(),
    restartEmpty: async () => {
      await server.kill();
      server = await boot();
    },
  };
}

/** It starts in an empty folder of its own, so it has none of the run's files. */
export function startWorker(url, { flags = [], cli = CLI, ...options } = {}) {
  const words = [cli, "worker", "--queue", url, "--workers", "1", ...flags];
  return launch(process.execPath, words, /plays for/, options);
}

/** A link to a port. Each chunk passes, either way, once `pass(chunk, bytesSoFar)` resolves true. */
export async function startProxy(port, pass) {
  async function forward(from, to) {
    let bytes = 0;
    for await (const chunk of from) {
      if (!(await pass(chunk, bytes))) break;
      bytes += chunk.length;
      to.write(chunk);
    }
  }
  const server = createServer((client) => {
    const redis = connect(port, "127.0.0.1");
    const close = () => [client, redis].forEach((socket) => socket.destroy());
    forward(client, redis).then(close, close);
    forward(redis, client).then(close, close);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return server.address().port;
}
