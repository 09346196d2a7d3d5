import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { optionsOf } from "../../bindings/executors/queue/connection.ts";
import { output, playout, scratch } from "../support/cli.js";
import { program } from "../support/needs.js";
import { freePort, REDIS, startProxy, startRedis, startWorker } from "../support/redis.js";

const OPENSSL = program("OPENSSL", "openssl");
const withEnv = (values) => ({ env: { ...process.env, ...values } });

test.each([
  ["redis://host", { host: "host", port: 6379, db: 0, username: "", password: "" }],
  ["redis://me:a%2Fb@host:1/2", { port: 1, db: 2, username: "me", password: "a/b" }],
  ["redis://:p@ss:w0rd@host", { host: "host", username: "", password: "p@ss:w0rd" }],
  ["redis://:100% é%41@host", { password: "100% é%41" }],
  ["redis://[::1]:7/", { host: "::1", port: 7, db: 0 }],
  ["rediss://my.host", { tls: { servername: "my.host" } }],
])("%s is understood", (url, expected) => {
  expect(optionsOf(url)).toMatchObject(expected);
});

test.each(["rediss://127.0.0.1", "rediss://[::1]"])("%s has TLS but no server name", (url) => {
  expect(optionsOf(url).tls).toEqual({});
});

describe.skipIf(!REDIS)("Redis is reached", () => {
  const runOn = (url, options) => output(`run 2048 --episodes 9 --queue ${url}`, options);

  test("as a user, with a bare % in the URL or the password in the environment", async () => {
    const { port, client } = await startRedis({ password: "another" });
    await client.acl("SETUSER", "me", "on", ">100%sure", "~*", "&*", "+@all");
    await startWorker(
      `redis://me@127.0.0.1:${port}`,
      withEnv({ PLAYOUT_REDIS_PASSWORD: "100%sure" }),
    );
    const wrong = withEnv({ PLAYOUT_REDIS_PASSWORD: "the URL's comes first" });
    expect(await runOn(`redis://me:100%sure@127.0.0.1:${port}`, wrong)).toMatch("greedy");
  });

  test.skipIf(!OPENSSL)("over TLS, through a router that goes by the server name", async () => {
    const [key, certificate] = ["key.pem", "certificate.pem"].map((name) => join(scratch(), name));
    const request =
      "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost";
    execFileSync(OPENSSL, [...request.split(" "), "-keyout", key, "-out", certificate], {
      stdio: "ignore",
    });
    const tlsPort = await freePort();
    const files = ["--tls-key-file", key, "--tls-cert-file", certificate];
    await startRedis({ flags: ["--tls-port", `${tlsPort}`, "--tls-auth-clients", "no", ...files] });
    const isClientHello = (chunk, bytes) => bytes === 0 && chunk[5] === 1;
    const port = await startProxy(
      tlsPort,
      (chunk, bytes) => !isClientHello(chunk, bytes) || chunk.includes("localhost"),
    );

    const [url, trusting] = [
      `rediss://localhost:${port}`,
      withEnv({ NODE_EXTRA_CA_CERTS: certificate }),
    ];
    await startWorker(url, trusting);
    expect(await runOn(url, trusting)).toMatch("greedy");
    expect((await playout(`run 2048 --queue ${url}`)).err).toMatch(/self-signed certificate/);
  });
});

describe.skipIf(!REDIS)("a file that is slow to cross the network", () => {
  /** Holds a connection that has carried 200 kB, for longer than the run waits for a heartbeat. */
  async function slowLink(port, seconds) {
    let held;
    const pass = async (_, bytes) =>
      bytes < 200_000 || (await (held ??= sleep(1000 * seconds, true)));
    return `redis://127.0.0.1:${await startProxy(port, pass)}`;
  }

  async function expectToFinish(url) {
    const path = join(scratch(), "large.xml");
    writeFileSync(path, readFileSync("levels/01-first-flight.xml", "utf8") + " ".repeat(1e6));
    const words = `run slingshot --option levels=${path} --agent naive --episodes 1 --wait 3`;
    expect(await playout(`${words} --queue ${url}`)).toMatchObject({
      status: 0,
      err: expect.not.stringMatching(/waiting/),
    });
  }

  test("does not stop the heartbeat of the worker that downloads it", async () => {
    const { url, port } = await startRedis();
    await startWorker(await slowLink(port, 10));
    await expectToFinish(url);
  });

  test("does not make the coordinator that uploads it give Redis up", async () => {
    const { url, port } = await startRedis();
    await startWorker(url);
    await expectToFinish(await slowLink(port, 5));
  });
});
