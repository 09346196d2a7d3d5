import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { rateOf } from "../../bench/browser/timer.ts";
import { run } from "../../dist/index.js";
import { CHROMIUM, DIST, expectAccessible, expectNoSidewaysScroll } from "../support/browser.js";
import { host, openPage, PHONE } from "../support/browser.js";
import { output, scratch } from "../support/cli.js";
import { EXPERIMENTS } from "../support/experiments.js";

/** From a plain static host, and not at its root. */
async function openPlayground(link = "", options = {}) {
  const page = await openPage(options);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(`${await host(DIST)}playground/${link}`);
  const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
  const verdict = () => page.locator(".verdict").textContent({ timeout: 100_000 });
  return Object.assign(page, { press, verdict, requested: requests });
}

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.press(name)]);
  return readFileSync(await file.path(), "utf8");
}

test("the benchmarks' timer is right on a clock that ticks ten times a second", () => {
  let time = 37;
  const clock = () => 100 * Math.floor((time += 0.001) / 100);
  const work = () => ((time += 3), 30);
  expect(rateOf(work, clock)).toBeGreaterThan(10_000 * 0.97);
  expect(rateOf(work, clock)).toBeLessThan(10_000 * 1.03);
});

describe.skipIf(!CHROMIUM)("the playground", () => {
  test("a set-up made in the form gives the command's CSV, a report, a replay and a link", async () => {
    const page = await openPlayground("", { permissions: ["clipboard-read", "clipboard-write"] });
    await page.press("Remove agent 3");
    await page.getByRole("textbox", { name: "Agent 2" }).fill("greedy:alpha=0.2|1");
    await page.getByRole("textbox", { name: "Episodes" }).fill("1,500");
    await page.getByRole("textbox", { name: "Rows" }).fill("3");
    await page.press("Run");
    const folder = join(scratch(), "run");
    const words = "2048 --agent random --agent greedy:alpha=0.2|1 --option rows=3 --episodes 1500";
    const result = JSON.parse(await output(`run ${words} --json --out ${folder}`));
    expect(await page.verdict()).toBe(result.verdict);
    expect(await download(page, "CSV")).toBe(await output(`export ${folder}`));
    expect(await download(page, "Report")).toContain(result.verdict);

    await page.getByRole("button", { name: "Replay the worst episode of random" }).click();
    await page.getByRole("slider", { name: "Speed" }).press("End");
    const ended = () => page.locator("playout-2048").evaluate(({ over, score }) => over && score);
    await expect.poll(ended).toBe(result.agents[0].measures.score.minimum);
    await expectAccessible(page);

    await page.press("Copy link");
    const link = new URL(await page.evaluate(() => navigator.clipboard.readText())).hash;
    const second = await openPlayground(link);
    await second.press("Run");
    expect(await second.verdict()).toBe(result.verdict);
    const scripts = second.requested.filter((url) => url.endsWith(".js"));
    const loaded = scripts.map((url) => readFileSync(join(DIST, new URL(url).pathname), "utf8"));
    expect(loaded.filter((text) => text.includes("b2World"))).toEqual([]);
  });

  test("plots fill in as a long run plays, and stopping keeps a paired result", async () => {
    const page = await openPlayground("#tab=2048&agent=random&agent=greedy&episodes=1000000000");
    await page.press("Run");
    await page.getByRole("img", { name: "Distribution of score" }).waitFor();
    await page.press("Stop");
    const verdict = await page.verdict();
    const progress = await page
      .getByText(/^Stopped after/)
      .first()
      .textContent();
    const episodes = Number(progress.replace(/\D/g, ""));
    expect(verdict).toBe(
      (await run({ game: "2048", agents: ["random", "greedy"], episodes })).verdict,
    );
    await expect.poll(() => page.workers()).toEqual([]);
  });

  test.each(Object.keys(EXPERIMENTS))("%s runs and replays on a dark phone", async (game) => {
    const agents = EXPERIMENTS[game].agents.slice(0, 2).map((agent) => ["agent", agent]);
    const link = new URLSearchParams([["tab", game], ["episodes", 3], ...agents]);
    const page = await openPlayground(`#${link}`, PHONE);
    await page.press("Run");
    expect(await page.verdict()).toContain(agents[0][1]);
    await page.getByRole("button", { name: "Replay the best" }).first().click();
    await page.getByRole("region", { name: "Replay" }).locator(`playout-${game}`).waitFor();
    await expectNoSidewaysScroll(page);
    await expectAccessible(page);
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  test.each([
    ["grid", "Scenario", { "a.scen": "0 =1+1<img>.map 2 2 0 0 1 1 2", "=1+1<img>.map": ".#\n.." }],
    [
      "slingshot",
      "Levels",
      { "=1+1<img>.xml": readFileSync(join(DIST, "../levels/02-cottage.xml")) },
    ],
  ])("%s plays the user's files, whose names stay text", async (game, field, files) => {
    const page = await openPlayground(
      `#tab=${game}&agent=${EXPERIMENTS[game].agents[0]}&episodes=1`,
    );
    const chosen = Object.entries(files).map(([name, text]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(text),
    }));
    await page.getByLabel(new RegExp(`^${field}`)).setInputFiles(chosen);
    await page.getByText(/2 files|=1\+1/).waitFor();
    await page.press("Run");
    await page.getByRole("button", { name: "Replay the best" }).click();
    await page.getByRole("region", { name: "Replay" }).getByRole("application").waitFor();
    expect(await page.locator("img, [role=alert]").count()).toBe(0);
    expect(await download(page, "CSV")).toContain("'=1+1<img>");
    expect(await download(page, "Report")).not.toContain("<img>");
  });

  test("a heuristic from a link runs only on Compare, and its episodes replay", async () => {
    const code = 'console.log("ran"); export const line = (tiles) => tiles[0];';
    const experiment = { game: "2048", agents: ["random", "mine.js"], episodes: 20 };
    const link = new URLSearchParams({ tab: "2048", episodes: 20, agent: "random", code });
    const page = await openPlayground(`#${link}&agent=mine.js`);
    const logged = [];
    page.on("console", (message) => logged.push(message.text()));
    await page.press("Run");
    expect(await page.getByRole("alert").textContent()).toContain("came with the link");
    expect([logged, page.workers()]).toEqual([[], []]);

    await page.press("Compare");
    const files = { "mine.js": code.replace('console.log("ran");', "") };
    const { verdict, agents } = await run(experiment, { files });
    expect(await page.verdict()).toBe(verdict);
    expect(logged).toContain("ran");
    await page.getByRole("button", { name: "Replay the worst episode of mine.js" }).click();
    await page.getByRole("slider", { name: "Speed" }).press("End");
    const ended = () => page.locator("playout-2048").evaluate(({ over, score }) => over && score);
    await expect.poll(ended).toBe(agents[1].measures.score.minimum);

    await page.getByRole("textbox", { name: "The code" }).fill("export const line = () => oops;");
    await page.press("Compare");
    expect(await page.getByRole("alert").textContent()).toContain("oops is not defined");
  });

  test("a bad link or field gets a message, in which markup stays text", async () => {
    const page = await openPlayground("#tab=pirate");
    expect(await page.getByRole("alert").textContent()).toContain('did you mean "pirates"');
    await page.getByRole("link", { name: "Pirates" }).click();
    await page.getByRole("textbox", { name: "Agent 1" }).fill("<img>");
    await page.press("Run");
    expect(await page.getByRole("alert").textContent()).toContain('unknown agent "<img>"');
  });

  test("the benchmark tab times 2048 and both searches", async () => {
    const page = await openPlayground("#tab=benchmarks");
    await page.press("Run the benchmarks");
    await expect.poll(() => page.getByRole("status").textContent()).toMatch(/done/);
    const rows = await page.locator("tbody tr").allInnerTexts();
    expect(rows.join("\n")).toMatch(/SIMD[^]*A\*[^]*backtracking/);
    for (const row of rows) expect(row).toMatch(/\s[1-9][\d.]*[KMB]?\s+[\d.,]+×$/);
    await expectAccessible(page);
  });
});
