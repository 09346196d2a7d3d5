import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { formatShots } from "../../bindings/games/slingshot/formats/shots.ts";
import { CHROMIUM, DIST, dropFile, expectAccessible, openElements } from "../support/browser.js";
import { expectAttributesRefused, expectNoSidewaysScroll } from "../support/browser.js";
import { IN_FIREFOX, PHONE, touch } from "../support/browser.js";
import { shared } from "../support/needs.js";
import { runWithRows } from "../support/rows.js";

const COTTAGE = readFileSync(`${DIST}/../levels/02-cottage.xml`, "utf8");
const PHY_Q = shared("slingshot/levels/phy-q/3_2_2_1.xml");

async function openLevel(attributes, options) {
  const page = await openElements(`<playout-slingshot ${attributes}></playout-slingshot>`, options);
  await page.getByRole("application").waitFor();
  return page;
}

describe.skipIf(!CHROMIUM)("<playout-slingshot>", () => {
  test("every agent plays the shots that it has in a run", async () => {
    const agents = ["naive", "learner:shots=8", "planner:shots=14", "qlearner", "predictor"];
    const page = await openLevel('level="2" seed="3" episode="1" speed="100"');
    const { rows } = await runWithRows({ game: "slingshot", agents, episodes: 2, seed: 3 });
    const offered = page.getByRole("combobox", { name: "Agent" }).getByRole("option");
    const names = (await offered.allTextContents()).map((text) => text.trim());
    expect(names).toEqual(expect.arrayContaining(agents.map((agent) => agent.split(":")[0])));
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

  test.skipIf(IN_FIREFOX)("a finger draws the band and lets go, on a dark phone", async () => {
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
    expect(await page.getByRole("alert").textContent()).toMatch(/^"notes.xml" is not a level/);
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

  test("shots that stop with birds left come to an end, and so do none at all", async () => {
    const page = await openLevel('level="20" shots="80/0.5/" speed="100" autoplay');
    await page.getByText("Gave up", { exact: true }).waitFor();
    await page.locator("playout-slingshot").evaluate((element) => void (element.shots = "none"));
    await page.getByText("No shot was fired", { exact: true }).waitFor();
    await page.getByRole("button", { name: "Play", exact: true }).click();
    await expect
      .poll(() => page.events("playout-end"))
      .toMatchObject([{ won: false, shots: [{ angle: 80 }] }, { shots: [] }, { shots: [] }]);
  });

  test("a search goes on after a pause, and after a time off the page, to a run's shots", async () => {
    const agent = "learner:shots=40";
    const page = await openLevel(`level="2" episode="1" agent="${agent}" autoplay`);
    await page.locator("playout-slingshot").evaluate(async (element) => {
      await new Promise((resolve) => element.addEventListener("playout-learn", resolve));
      element.pause();
      element.remove();
      await new Promise((resolve) => setTimeout(resolve, 200));
      document.querySelector("main").append(element);
      element.speed = 100;
      element.play();
    });
    const { rows } = await runWithRows({ game: "slingshot", agents: [agent], episodes: 2 });
    await expect.poll(() => page.events("playout-end")).toHaveLength(1);
    expect(formatShots((await page.events("playout-end"))[0].shots)).toBe(rows[agent][1].shots);
    const learnt = (await page.events("playout-learn")).map(
      ({ tried, score }) => `${tried}:${score}`,
    );
    expect(learnt.join(" ")).toBe(rows[agent][1].history);
  });

  test("the guide shows an agent's own tap, and advises a person on one that hits", async () => {
    const page = await openLevel('level="10" shots="35/1/2.62" speed="0.1" autoplay');
    await page.getByText("Tap at 2.6 s.").waitFor();
    await page.getByRole("button", { name: "Start again" }).click();
    for (let i = 0; i < 5; i++) await page.getByRole("application").press("ArrowUp");
    const [, tap] = /^35\.0°.* Tap at ([\d.]+) s/.exec(
      await page.getByRole("status").textContent(),
    );
    await page.locator("playout-slingshot").evaluate((element, seconds) => {
      element.speed = 100;
      return element.shoot({ angle: 35, pull: 1, tap: seconds });
    }, Number(tap));
    await expect.poll(() => page.events("playout-end")).toMatchObject([{ won: true }]);
  });

  test("the prompt to tap goes once the bird has hit", async () => {
    const xml = COTTAGE.replaceAll("BirdRed", "BirdYellow");
    const page = await openLevel('src="mine.xml" speed="2"', { files: { "/mine.xml": xml } });
    const prompts = await page.locator("playout-slingshot").evaluate(async (element) => {
      const seen = new Set();
      await element.shoot({ angle: 10, pull: 1 });
      for (const { state } = element; state === element.state;) {
        seen.add(element.shadowRoot.querySelector(".advice").textContent);
        await new Promise(requestAnimationFrame);
      }
      return [...seen].slice(-2);
    });
    expect(prompts).toEqual(["Tap or press Space to dash.", ""]);
  });

  test("a level that is dropped on a replay opens fresh, with its clouds behind the ground", async () => {
    const page = await openLevel('level="3" shots="45/1/" sizes="research" autoplay');
    await dropFile(
      page.locator("playout-slingshot"),
      "mine.xml",
      COTTAGE.replace("rotation", "rotaton"),
    );
    await expect.poll(() => page.events("playout-load")).toHaveLength(2);
    expect(await page.locator(".warning").textContent()).toContain("rotaton");
    const fresh = await Promise.all(["shots", "sizes", "playing"].map(page.read));
    expect(fresh).toEqual(["", "classic", false]);
    expect(await page.locator(".scenery > *").count()).toBe(2);
    expect(await page.locator(".cloud ~ rect").count()).toBeGreaterThan(0);
    await dropFile(
      page.locator("playout-slingshot"),
      "a.png",
      Buffer.from("89504e470d0a1a0a00", "hex"),
    );
    expect(await page.getByRole("alert").textContent()).toContain('"a.png" is not a level');
  });

  test.skipIf(!PHY_Q)("a level that stands only at research sizes says so", async () => {
    const page = await openLevel("");
    await dropFile(page.locator("playout-slingshot"), "a.xml", readFileSync(PHY_Q));
    const notice = page.getByText("This level stands only at research sizes.");
    await notice.waitFor();
    await page.getByRole("combobox", { name: "Sizes" }).selectOption("research");
    await notice.waitFor({ state: "detached" });
    expect((await page.read("state")).sizes).toBe("research");
  });
});
