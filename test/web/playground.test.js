import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { rateOf } from "../../bench/browser/timer.ts";
import { run, tune } from "../../dist/index.js";
import { CHROMIUM, DIST, expectAccessible, expectNoSidewaysScroll } from "../support/browser.js";
import { downloaded, host, IN_FIREFOX, openPage, PHONE } from "../support/browser.js";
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

const download = async (page, name) => (await downloaded(page, () => page.press(name))).text;
const field = (page, name) => page.getByRole("textbox", { name });
/** With Firefox's driver, `fill` leaves a line break in the editor. */
async function pasteCode(page, name, code) {
  await field(page, name).press("ControlOrMeta+a");
  await field(page, name).evaluate((box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
  }, code);
}
const codeIn = (page, name) =>
  field(page, name).evaluate((box) => box.closest("playground-editor").code);
const markedLine = (page) => page.locator(".cm-lintRange-error:visible").allTextContents();
const tab = async (page, name) => {
  await page.getByRole("link", { name, exact: true }).click();
  await page.locator("[aria-current=page]", { hasText: name }).waitFor();
};
const xml = (name, level) => ({
  name,
  mimeType: "text/xml",
  buffer: readFileSync(join(DIST, `../levels/${level}.xml`)),
});

async function expectInView(page, locator) {
  const bottom = async () => {
    const { y, height } = await locator.boundingBox();
    return y >= 0 && y + height <= page.viewportSize().height;
  };
  await expect.poll(bottom).toBe(true);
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
    expect(loaded.filter((text) => /b2World|cm-editor|disableESTransforms/.test(text))).toEqual([]);
  });

  test("a long run fills in its plots and outlasts other tabs, and stopping keeps a paired result", async () => {
    const page = await openPlayground("#tab=2048&agent=random&agent=greedy&episodes=1000000000");
    // Firefox's driver sends a double click as two single ones.
    const clicks = { clickCount: IN_FIREFOX ? 1 : 2, delay: 50 };
    await page.getByRole("button", { name: "Run", exact: true }).click(clicks);
    await page.getByRole("img", { name: "Distribution of score" }).waitFor();
    await page.getByText(/^[\d,]+ of 1,000,000,000 episodes each, about/).waitFor();
    await tab(page, "Benchmarks");
    await page.getByRole("button", { name: "Run the benchmarks" }).waitFor();
    await tab(page, "2048");
    await field(page, "Seed").press("Enter");
    await page.press("Stop");
    const verdict = await page.verdict();
    const progress = await page
      .getByText(/^Stopped after/)
      .first()
      .textContent();
    const episodes = Number(progress.replace(/\D/g, ""));
    const kept = await run({ game: "2048", agents: ["random", "greedy"], episodes });
    expect(verdict).toBe(kept.verdict);
    const best = await page.getByRole("button", { name: "best episode of random" }).textContent();
    expect(Number(best.replace(/\D/g, ""))).toBe(kept.agents[0].measures.score.maximum);
    await page.press("Copy link");
    await expect.poll(() => page.evaluate(() => location.hash)).toContain(`episodes=${episodes}&`);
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

  test("a heuristic from a link runs only once it is allowed, and its episodes replay", async () => {
    const code = 'console.log("ran"); export const line = (tiles) => tiles[0];';
    const experiment = { game: "2048", agents: ["random", "mine.js"], episodes: 20 };
    const link = new URLSearchParams({ tab: "2048", episodes: 20, agent: "random", code });
    const page = await openPlayground(`#${link}&agent=mine.js`);
    const logged = [];
    page.on("console", (message) => logged.push(message.text()));
    await page.press("Run");
    expect(await page.getByRole("alert").textContent()).toContain("came with the link");
    expect([logged, page.workers()]).toEqual([[], []]);

    await page.press("Allow this code");
    await page.press("Run");
    const files = { "mine.js": code.replace('console.log("ran");', "") };
    const { verdict, agents } = await run(experiment, { files });
    expect(await page.verdict()).toBe(verdict);
    expect(logged).toContain("ran");
    await page.getByRole("button", { name: "Replay the worst episode of mine.js" }).click();
    await page.getByRole("slider", { name: "Speed" }).press("End");
    const ended = () => page.locator("playout-2048").evaluate(({ over, score }) => over && score);
    await expect.poll(ended).toBe(agents[1].measures.score.minimum);

    await pasteCode(page, "The code", "export const heuristic = () => Math.random();");
    await page.press("Run");
    await page.getByText("does not repeat").waitFor();
    const best = page.getByRole("button", { name: "Replay the best episode of mine.js" });
    const score = Number((await best.textContent()).replace(/\D/g, ""));
    await best.click();
    await page.getByRole("slider", { name: "Speed" }).press("End");
    await expect.poll(ended).toBe(score);

    await pasteCode(page, "The code", "export const line = () => oops;");
    await page.press("Run");
    expect(await page.getByRole("alert").textContent()).toMatch(/oops is not defined.*line 1/);
    await expectInView(page, page.getByRole("alert"));
    await pasteCode(page, "The code", "// A typo\n\nexport const line = (tiles) => ;");
    await page.press("Run");
    await page.getByText("mine.js, line 3: Unexpected token").waitFor();
    expect((await markedLine(page)).join("")).toBe("export const line = (tiles) => ;");
    await expectInView(page, page.getByRole("alert"));
  });

  test("a bad link or field gets a message, in which markup stays text", async () => {
    const page = await openPlayground("#tab=pirate");
    expect(await page.getByRole("alert").textContent()).toContain('did you mean "pirates"');
    await page.getByRole("link", { name: "Pirates" }).click();
    await page.getByRole("textbox", { name: "Agent 1" }).fill("<img>");
    await page.press("Run");
    expect(await page.getByRole("alert").textContent()).toContain('unknown agent "<img>"');
  });

  test("what is typed outlasts other tabs, a reload, Back and a link", async () => {
    const page = await openPlayground();
    const typed = () => Promise.all([codeIn(page, "The code"), field(page, "Seed").inputValue()]);
    const away = async () => {
      await tab(page, "Pirates");
      await page.locator("playout-pirates").waitFor();
      await tab(page, "2048");
      await page.locator("playout-2048").waitFor();
    };
    await page.getByText("Your own heuristic").click();
    await pasteCode(page, "The code", "// older");
    await field(page, "Seed").fill("42");
    await away();
    await page.reload();
    expect(await typed()).toEqual(["// older", "42"]);
    await away();
    await pasteCode(page, "The code", "// newer");
    for (const game of ["pirates", "2048"]) {
      await page.evaluate(() => history.back());
      await page.locator(`playout-${game}`).waitFor();
    }
    expect(await typed()).toEqual(["// newer", "42"]);
    expect(await page.getByText("came with the link").count()).toBe(0);

    await page.evaluate(() => void (location.hash = "tab=2048&seed=7&code=theirs"));
    await page.getByText("came with the link").first().waitFor();
    await page.reload();
    await page.getByText("came with the link").first().waitFor();
    await pasteCode(page, "The code", "// theirs, edited");
    await page.evaluate(() => void (location.hash = "tab=2048&seed=8&code=others"));
    await expect.poll(typed).toEqual(["others", "8"]);
    await page.press("Sample");
    for (const earlier of [
      ["others", "8"],
      ["// theirs, edited", "7"],
      ["// newer", "42"],
    ]) {
      await page.press("Back to the earlier set-up");
      expect(await typed()).toEqual(earlier);
    }
  });

  test("the typed number of episodes is played or refused, and a new run closes a replay", async () => {
    const page = await openPlayground("#tab=2048&agent=random&option.rows=2&option.columns=2");
    await field(page, "Episodes").fill("100.000");
    await page.press("Run");
    expect(await page.getByRole("alert").textContent()).toContain("Write 100000");
    await field(page, "Episodes").fill("6,000");
    await page.press("Add mine.js");
    await page.press("Run");
    await page.getByText("12,000 episodes in").first().waitFor();
    await page.getByRole("button", { name: "Replay the best" }).first().click();
    await page.getByRole("region", { name: "Replay" }).waitFor();
    await page.press("Run");
    await page.getByRole("region", { name: "The game" }).waitFor();
    await page.verdict();
    for (let i = 0; i < 2; i++) await page.press("Remove agent 1");
    await page.getByText("The set-up has changed since this run.").waitFor();
    await page.press("Run");
    expect(await page.getByRole("alert").textContent()).toBe("Add at least one agent.");
  });

  test("files are read anew, kept apart whatever their names, and asked for after a reload", async () => {
    const page = await openPlayground("#tab=slingshot&agent=naive&episodes=2");
    const choose = (...files) => page.getByLabel(/^Levels/).setInputFiles(files);
    const played = async () => {
      await page.press("Run");
      await page.getByText("The set-up has changed").waitFor({ state: "detached" });
      await page.verdict();
      return (await download(page, "CSV")).trim().split("\n").slice(1);
    };
    await choose(xml("a.xml", "02-cottage"));
    await page.getByText("a.xml", { exact: true }).waitFor();
    const [before] = await played();
    await choose(xml("a.xml", "06-hilltop"));
    await page.getByText("The set-up has changed").waitFor();
    expect((await played())[0]).not.toBe(before);
    await choose(xml("a.xml", "02-cottage"), xml("a.xml", "06-hilltop"));
    await page.getByText("2 files").waitFor();
    expect(await played()).toEqual([before, expect.stringContaining("a-2.xml")]);

    await page.getByRole("button", { name: "Replay the best" }).click();
    const level = page.getByRole("combobox", { name: "Level" });
    await expect.poll(() => level.inputValue()).toMatch(/^a(-2)?\.xml$/);
    await level.selectOption("02-cottage");
    await page.getByRole("region", { name: "The game" }).waitFor();
    expect(await page.locator("playout-slingshot").evaluate(({ shots }) => shots)).toBe("");

    await page.reload();
    await page.getByText("Choose 2 files again").waitFor();
    await page.press("Run");
    expect(await page.getByRole("alert").textContent()).toContain("choose it again");
  });

  test("one's own game is compared until known, replayed, downloaded and tuned", async () => {
    const page = await openPlayground("#tab=own");
    const rules = await codeIn(page, "game.js");
    await page.press("Roll");
    await page.getByText("You played roll.").first().waitFor();
    const onWorker = 'if (globalThis.document) throw new Error("on the page");\n';
    await pasteCode(page, "game.js", onWorker + rules.replace("goal: 50", "goal: 20"));
    await page.press("Run");
    const verdict = await page.verdict();
    const [folder, files] = [scratch(), {}];
    for (const name of ["game.js", "mine.js"]) {
      writeFileSync(join(folder, name), (files[name] = await download(page, name)));
    }
    const words = (await page.locator("playground-results pre").textContent()).replace(
      "playout ",
      "",
    );
    expect(words).toContain("--until known");
    expect(JSON.parse(await output(`${words} --json`, { cwd: folder })).verdict).toBe(verdict);

    await page.getByRole("button", { name: "Replay the best" }).first().click();
    await page.getByRole("combobox", { name: "Game" }).selectOption("1");
    await page.getByRole("slider", { name: "Timeline" }).press("End");
    await page.locator("playground-replay .status", { hasText: "wins." }).waitFor();
    await expectAccessible(page);

    await field(page, "Opponents").fill("random");
    await field(page, "Episodes").fill("1500");
    await page.press("Tune");
    const tuning = { game: "game.js", agent: "mine.js", opponents: ["random"], episodes: 1500 };
    const { agent } = await tune(tuning, { files });
    await page.getByRole("button", { name: "Add it to the agents" }).click({ timeout: 100_000 });
    expect(await field(page, "Agent 1").inputValue()).toBe(agent);
    expect(await page.locator("playground-results pre").textContent()).toMatch(
      /^playout tune game.js .*--opponent random --episodes 1500/,
    );
    expect(await download(page, "Report")).toContain("Learning curve");

    await field(page, "Episodes").fill("1,000,000");
    await page.press("Tune");
    await page.getByText("of 1,000,000 episodes").waitFor();
    await page.getByRole("img", { name: "Learning curve" }).waitFor();
    await page.press("Stop");
    expect(await page.verdict()).toContain("best values so far");
    await page.getByRole("row", { name: /^hold/ }).waitFor();
  });

  test("pasted TypeScript runs, and a mistake in the rules marks its function", async () => {
    const page = await openPlayground("#tab=own&agent=mine.js&agent=random&episodes=4");
    const rules = readFileSync(join(DIST, "../examples/games/connect4.ts"), "utf8");
    const tried = async (code) => {
      await pasteCode(page, "game.js", code);
      await page.press("Run");
    };
    await tried("export const start = () => 0;");
    await page.getByText("game.js has no default export").first().waitFor();
    await tried(rules.replace("const next =", "board.push([]);\nconst next ="));
    await page.getByText("changes its argument").first().waitFor();
    expect((await markedLine(page)).join("")).toContain("play({ board, seat }, x)");
    await tried(rules.replace("column[y]] ??", "oops] ??"));
    await page.getByText("oops is not defined").first().waitFor();
    expect((await markedLine(page)).join("")).toContain("oops");
    await page.verdict();
    await tried(rules);
    await page.getByRole("grid").waitFor();
    await page.getByText("The set-up has changed").waitFor({ state: "detached" });
    expect(await page.verdict()).toContain("mine.js");
    expect(await download(page, "game.ts")).toBe(rules);
  });

  test("the form follows new rules, and a start that was given up shows no error", async () => {
    const page = await openPlayground("#tab=own&agent=random&option.goal=30&episodes=10");
    const rules =
      "export default { agents: { a: {} }, episode: ({ episode }) => ({ s: episode }) };";
    const slow =
      'console.log("loading"); for (const end = Date.now() + 2000; Date.now() < end; );\nthrow new Error("old");\nexport default {};';
    await pasteCode(page, "game.js", slow);
    await Promise.all([page.waitForEvent("console"), page.press("Run")]);
    await pasteCode(page, "game.js", rules);
    await page.press("Run");
    await page.getByText("These rules have no option goal").waitFor();
    await page.getByText('unknown agent "random"').waitFor();
    await page.press("Remove agent 1");
    await page.press("Add a");
    await page.press("Run");
    await page.getByRole("button", { name: "Replay the best" }).click();
    await page.locator("playground-replay p", { hasText: "s=9" }).waitFor();
    await expect.poll(() => page.workers(), { timeout: 20_000 }).toEqual([]);
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  test("a map outlasts a replay, which only a search that can be drawn has", async () => {
    const page = await openPlayground("#tab=grid&agent=jps&agent=prepared&episodes=2");
    const map = () => page.locator("playout-grid").evaluate((element) => element.toMap());
    const before = await map();
    await page.press("Run");
    await page.getByRole("button", { name: "Replay the best" }).click();
    await page.press("Close the replay");
    await page.getByRole("region", { name: "The game" }).waitFor();
    expect(await map()).toBe(before);
  });

  test("a game from a link runs only once it is allowed", async () => {
    const rules = 'console.log("ran");\nexport default { episode: () => oops, agents: { a: {} } };';
    const page = await openPlayground(`#${new URLSearchParams({ tab: "own", agent: "a", rules })}`);
    const logged = [];
    page.on("console", (message) => logged.push(message.text()));
    await page.press("Run");
    expect(await page.getByRole("alert").textContent()).toContain("came with the link");
    expect(logged).toEqual([]);
    await page.press("Allow this code");
    await page.press("Run");
    await page.getByText(/oops is not defined.*line 2/).waitFor();
    expect(logged).toContain("ran");
  });

  test.skipIf(IN_FIREFOX)("the benchmark tab times 2048 and both searches", async () => {
    const page = await openPlayground("#tab=benchmarks");
    await page.press("Run the benchmarks");
    await expect.poll(() => page.getByRole("status").textContent()).toMatch(/done/);
    const rows = await page.locator("tbody tr").allInnerTexts();
    expect(rows.join("\n")).toMatch(/SIMD[^]*A\*[^]*backtracking/);
    for (const row of rows) expect(row).toMatch(/\s[1-9][\d.]*[KMB]?\s+[\d.,]+×$/);
    const lines = (await download(page, "CSV")).trim().split("\n");
    expect(lines).toHaveLength(rows.length + 1);
    await expectAccessible(page);
  });
});
