// The package as users get it: installed outside the checkout, from its packed file and from git.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from "vitest";
import { CHROMIUM, expectAccessible, host, openPage } from "../support/browser.js";
import { EXPERIMENTS } from "../support/experiments.js";

const ROOT = resolve(import.meta.dirname, "../..");
const scratch = mkdtempSync(join(tmpdir(), "playout-package-"));
const tool = (name) => join(ROOT, "node_modules/.bin", name);
afterAll(() => rmSync(scratch, { recursive: true }));

async function run(cwd, command, ...words) {
  const { stdout } = await promisify(execFile)(command, words, { cwd }).catch((error) => {
    throw Object.assign(error, { message: `${error.message}${error.stdout}` });
  });
  return stdout.trim();
}

const playout = (project, words) => run(project, "npx", "--no", "playout", ...words.split(" "));

async function install(name, source) {
  const project = join(scratch, name);
  cpSync(join(ROOT, "test/fixtures/consumer"), project, { recursive: true });
  for (const path of ["agents", "bundler/index.html", "bundler/main.js"]) {
    cpSync(join(ROOT, "examples", path), join(project, path), { recursive: true });
  }
  await run(project, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", source);
  return project;
}

async function expectToWork(project) {
  const isInstalled = (name) => existsSync(join(project, "node_modules", name));
  expect(["assemblyscript", "typescript", "bullmq", "ioredis"].filter(isInstalled)).toEqual([]);
  expect(await playout(project, "run 2048 --out run")).toMatch("greedy beats random");
  expect(existsSync(join(project, await playout(project, "report run")))).toBe(true);
  await run(project, tool("tsc"));
  expect(await run(project, "node", "compiled/use.js")).toMatch("greedy beats random");
}

describe("the packed file", () => {
  const packed = inject("packed");
  let project;

  beforeAll(async () => {
    project = await install("packed", packed);
  });

  test("passes publint and attw", async () => {
    expect(await run(ROOT, tool("publint"), "--strict", packed)).toMatch("All good");
    await run(ROOT, tool("attw"), "--profile", "esm-only", packed);
  });

  test("works with its types, and no compiler", () => expectToWork(project));

  test("plays an agent written in TypeScript", async () => {
    const words = "run grid --agent agents/grid-solver.ts --option size=16 --episodes 4";
    expect(await playout(project, words)).toMatch("share of shortest paths");
  });

  test("says what to install for a game in AssemblyScript", async () => {
    const words = "check node_modules/playout/examples/games/connect4.as.ts";
    await expect(playout(project, words)).rejects.toMatchObject({
      stderr: expect.stringMatching(/^error: .*npm install --save-dev assemblyscript\n$/),
    });
  });

  test("says what to install for a queue", async () => {
    await expect(playout(project, "run 2048 --queue redis://127.0.0.1:1")).rejects.toMatchObject({
      stderr: expect.stringMatching(/^error: .*npm install bullmq ioredis.*\n$/),
    });
  });

  test.skipIf(!CHROMIUM).each([
    ["vite", "build --outDir built"],
    [
      "esbuild",
      "main.js index.html --bundle --splitting --format=esm --loader:.html=copy --outdir=built",
    ],
  ])("is built by %s into a page where every element plays", async (bundler, words) => {
    const folder = join(project, "bundler");
    rmSync(join(folder, "built"), { recursive: true, force: true });
    await run(folder, tool(bundler), ...words.split(" "));
    const page = await openPage();
    const workers = [];
    page.on("worker", (worker) => workers.push(worker));
    await page.goto(await host(join(folder, "built")));
    await expect.poll(() => page.locator("#verdict").textContent()).toMatch("greedy beats random");
    expect(workers).not.toEqual([]);

    await page.locator("playout-grid").getByRole("button", { name: "Clear the walls" }).click();
    expect(await page.locator("#path").textContent()).toMatch(/^The path has \d+ turns/);
    await page.getByRole("button", { name: "Load the slingshot" }).click();
    const playToTheEnd = (element) =>
      new Promise((done) => {
        element.addEventListener("playout-end", ({ detail }) => done(detail));
        Object.assign(element, { speed: 1000 }, element.shoot && { agent: "planner:shots=10" });
        element.play();
      });
    const ending = (game) => page.locator(`playout-${game}`).evaluate(playToTheEnd);
    expect((await ending("2048")).score).toBeGreaterThan(0);
    expect((await ending("pirates")).results).toMatchObject([{ won: true }, { won: true }]);
    expect((await ending("grid")).length).toBeGreaterThan(0);
    expect((await ending("slingshot")).won).toBe(true);
    await expectAccessible(page);
  });

  test.skipIf(!CHROMIUM)("serves a playground that runs every game", async () => {
    const server = spawn(join(project, "node_modules/.bin/playout"), ["serve", "--port", "0"]);
    onTestFinished(() => void server.kill());
    const url = String(await once(server.stdout, "data")).trim();
    const page = await openPage();
    for (const [game, { agents }] of Object.entries(EXPERIMENTS)) {
      await page.goto(
        `${url}#${new URLSearchParams({ tab: game, agent: agents[0], episodes: 2 })}`,
      );
      await page.locator(`playout-${game}`).waitFor();
      await page.getByRole("button", { name: "Run", exact: true }).click();
      expect(await page.locator(".verdict").textContent()).toContain(agents[0]);
    }
  });
});

test("an install from git builds itself, and works alike", async () => {
  await expectToWork(await install("git", `git+file://${ROOT}`));
});
