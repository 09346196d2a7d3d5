import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { expectRefusal, start } from "../support/cli.js";

async function serve(words) {
  const { child } = start(words);
  onTestFinished(() => child.kill());
  const [line] = await once(child.stdout, "data");
  return new URL(String(line));
}

test("serve prints a loopback address that has the playground and nothing else", async () => {
  const url = await serve("serve --port 0");
  expect(url.hostname).toBe("127.0.0.1");
  const page = await fetch(`${url}?from=a-link`);
  expect(await page.text()).toBe(readFileSync("dist/playground/index.html", "utf8"));
  expect((await fetch(`${url}playground.js`)).headers.get("content-type")).toMatch(/javascript/);
  for (const path of ["/../cli.js", "/%2e%2e/cli.js", "/package.json", "/%"]) {
    const [response] = await once(get({ host: url.hostname, port: url.port, path }), "response");
    expect([path, response.resume().statusCode]).toEqual([path, 404]);
  }
  expect((await fetch(url, { method: "POST" })).status).toBe(405);
});

test("a second serve finds a port of its own, unless it is told which", async () => {
  const [first, second] = [await serve("serve"), await serve("serve")];
  expect(second.port).not.toBe(first.port);
  await expectRefusal(`serve --port ${first.port}`, /it is in use/);
  await expectRefusal("serve --port http", /the port must be a whole number/);
});
