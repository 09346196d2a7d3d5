import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { formatShots } from "../../bindings/games/slingshot/agents/attempt.ts";
import { CHROMIUM, DIST, dropFile, expectAccessible, openElements } from "../support/browser.js";
import { expectAttributesRefused, expectNoSidewaysScroll } from "../support/browser.js";
import { PHONE, touch } from "../support/browser.js";
import { runWithRows } from "../support/rows.js";

const COTTAGE = readFileSync(`${DIST}/../levels/02-cottage.xml`, "utf8");

async function openLevel(attributes, options) {
  const page = await openElements(`<playout-slingshot ${attributes}></playout-slingshot>`, options);
  await page.getByRole("application").waitFor();
  return page;
}

describe.skipIf(!CHROMIUM)("<playout-slingshot>", () => {
  test("every agent plays the shots that it has in a run", async () => {
    const agents = ["naive", "learner:shots=8", "planner:shots=14", "qlearner"];
    const page = await openLevel('level="2" seed="3" episode="1" speed="100"');
    const { rows } = await runWithRows({ game: "slingshot", agents, episodes: 2, seed: 3 });
    const offered = page.getByRole("combobox", { name: "Agent" }).getByRole("option");
    expect((await offered.allTextContents()).map((text) => text.trim())).toEqual(
      agents.map((agent) => agent.split(":")[0]),
    );
    for (const [i, agent] of agents.entries()) {
      await page.locator("playout-slingshot").evaluate((element, name) => {
        element.agent = name;
        element.play();
      }, agent);
      await expect.poll(() => page.events("playout-end")).toHaveLength(i + 1);
      const { score, stars, shots } = (await page.events("playout-end"))[i];
      expect(rows[agent][1]).toMatchObject({ score, stars, shots: formatShots(shots) });
    }
    expect((await page.events("playout-learn")).length).toBeGreaterThanOrEqual(2);
  });

  test("keys aim, with the first hit, the bounce and the tap shown, and then fire and tap", async () => {
    const page = await openLevel('level="7" speed="0.1"');
    const field = page.getByRole("application");
    await field.press("ArrowUp");
    expect(await page.getByRole("status").textContent()).toMatch(
      /^31\.0° at 100%: hits \w+ after [\d.]+ s, then .*\. Tap at [\d.]+ s\.$/,
    );
    expect(await page.locator(".guide :is(.first, .second, .tap), .struck").count()).toBe(4);
    await expectAccessible(page);
    await field.press("Space");
    await field.press("Space");
    await page.getByRole("slider", { name: "Speed" }).press("End");
    await expect
      .poll(() => page.events("playout-shot"))
      .toMatchObject([{ shot: { angle: 31, pull: 1, tap: expect.any(Number) } }]);
  });

  test("a finger draws the band and lets go, on a dark phone", async () => {
    const page = await openLevel('speed="100"', PHONE);
    const { x, y } = await page.getByRole("application").boundingBox();
    await touch(page, ...[0, 20, 40].map((by) => ({ x: x + 150 - by, y: y + 30 + by })));
    await expect
      .poll(() => page.events("playout-shot"))
      .toMatchObject([{ shot: { angle: 45, pull: 0.71 } }]);
    await expectNoSidewaysScroll(page);
    await expectAccessible(page);
  });

  test("a long search shows its tries, and ends with the element", async () => {
    const page = await openLevel('level="21" agent="planner:shots=100000" autoplay');
    await page.locator(".try").first().waitFor({ state: "attached" });
    expect(page.workers()).toHaveLength(1);
    await page.locator("playout-slingshot").evaluate((element) => element.remove());
    await expect.poll(() => page.workers()).toEqual([]);
  });

  test("where the CSP forbids workers, an agent searches on the page's thread", async () => {
    const page = await openLevel('agent="planner:shots=10" speed="100" autoplay', {
      workers: false,
    });
    await expect.poll(() => page.events("playout-end")).toMatchObject([{ won: true }]);
    expect(page.problems.splice(0)).toEqual([expect.stringContaining("worker-src")]);
  });

  test("a level comes by URL or is dropped, and a bad one leaves the last in place", async () => {
    const page = await openLevel('src="mine.xml"', { files: { "/mine.xml": COTTAGE } });
    const element = page.locator("playout-slingshot");
    const shown = () => page.getByRole("combobox", { name: "Level" }).inputValue();
    await dropFile(element, "notes.xml", "<html></html>");
    expect(await page.getByRole("alert").textContent()).toMatch(/^notes\.xml: /);
    expect(await shown()).toBe("mine.xml");
    await dropFile(element, "<script>.xml", Buffer.from(`\ufeff${COTTAGE}`, "utf16le"));
    await expect.poll(shown).toBe("<script>.xml");
    const [first, second] = await page.events("playout-load");
    expect(second.state).toEqual(first.state);
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  test("a bad attribute shows a message in place, until it is taken away", async () => {
    await expectAttributesRefused(await openLevel(""), "playout-slingshot", [
      ["level", "<script>", 'not "<script>"'],
      ["agent", "planer", 'did you mean "planner"'],
      ["agent", "qlearner:model=mine.json", "needs a file"],
      ["sizes", "huge", "sizes must be"],
      ["shots", "45/2", "shots: "],
      ["xml", "<Level>", "xml: "],
      ["speed", "-1", "speed must be a number above 0"],
    ]);
  });
});
