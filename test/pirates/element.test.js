import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sharedEngine } from "../../bindings/games/pirates/kernel/engine.ts";
import { game } from "../../bindings/games/pirates/game.ts";
import { agentsOf } from "../../bindings/web/base/agents.ts";
import { playbackOf } from "../../bindings/games/pirates/element/playback.ts";
import { solve } from "../../dist/pirates.js";
import { CHROMIUM, dropFile, expectAccessible, openElements } from "../support/browser.js";
import { expectNoSidewaysScroll, IN_FIREFOX, PHONE, touch } from "../support/browser.js";

const MAP = "[0,0] [4,7] [3,2] [6,4] [8,7] [0,6]";
const OTHER = "[0,0] [6,6] [4,8] [7,8] [6,8] [8,8]";
const solved = (map) =>
  ["astar", "backtracking"].map((agent) => ({ agent, ...solve(map, { algorithm: agent }) }));

test("a board ends on the expansions and the sights that its agent counted", () => {
  const agents = agentsOf(game.agents, "astar backtracking: bound = true explorer:spyglass=1|2", 4);
  const holds = (episode) => {
    for (const agent of agents) {
      const { scene, steps, result } = playbackOf(
        sharedEngine().generate(1, episode, false),
        agent,
      );
      const { expansions, fog, caption } = scene(steps);
      if (fog) expect(81 - fog.size).toBe(result.seen);
      else expect(expansions.reduce((sum, count) => sum + count)).toBe(result.expanded);
      expect(caption).toMatch(result.won ? `Won in ${result.moves} move` : "Lost");
    }
  };
  fc.assert(fc.property(fc.nat(1e6), holds), { numRuns: 300 });
});

describe.skipIf(!CHROMIUM)("<playout-pirates>", () => {
  test("both searches go step by step, and play on to what solve() gives", async () => {
    const page = await openElements(
      `<playout-pirates map="${MAP}" speed="1000"></playout-pirates>`,
    );
    for (let i = 0; i < 3; i++) await page.getByRole("button", { name: "One step" }).click();
    expect(await page.getByText("3 expanded", { exact: true }).count()).toBe(2);
    expect(await page.locator(".current").count()).toBe(2);
    await expectAccessible(page);
    await page.getByRole("button", { name: "Play" }).click();
    await expect.poll(() => page.events("playout-end")).toEqual([{ results: solved(MAP) }]);
  });

  test.skipIf(IN_FIREFOX)(
    "objects move by finger and by key, but never against the rules",
    async () => {
      const page = await openElements(`<playout-pirates map="${MAP}"></playout-pirates>`, PHONE);
      const { x, y, width } = await page.locator(".sea").first().boundingBox();
      const at = (row, column) => ({
        x: x + ((column + 0.5) * width) / 9,
        y: y + ((row + 0.5) * width) / 9,
      });
      await touch(page, at(0, 6), at(1, 4), at(1, 2), at(2, 2));
      await expect
        .poll(() => page.getByRole("status").textContent())
        .toMatch(/may not be on a lethal/);
      expect(await page.read("map")).toBe(MAP.replace("[0,6]", "[1,2]"));
      // The key takes it across the Kraken's zone.
      await page.getByRole("button", { name: "Tortuga on" }).first().press("ArrowDown");
      const map = MAP.replace("[0,6]", "[5,2]");
      expect((await page.events("playout-change")).at(-1)).toEqual({ map, results: solved(map) });
      await expectNoSidewaysScroll(page);
      await expectAccessible(page);
    },
  );

  test("the explorer lifts the fog", async () => {
    const page = await openElements(
      `<playout-pirates map="${MAP}" agent="explorer"></playout-pirates>`,
    );
    await page.getByRole("slider", { name: "Timeline" }).fill("0");
    expect(await page.locator(".fog").count()).toBe(81 - 4);
    await page.getByRole("button", { name: "One step" }).click();
    expect(await page.locator(".fog").count()).toBe(81 - 9);
  });

  test("an input comes by URL, typed or dropped, and a bad one leaves the last in place", async () => {
    const files = { "/input.txt": `${OTHER}\r\n2\r\n` };
    const page = await openElements('<playout-pirates src="input.txt"></playout-pirates>', {
      files,
    });
    const element = page.locator("playout-pirates");
    await expect.poll(() => page.read("map")).toBe(`${OTHER} 2`);
    expect((await page.read("results"))[0].seen).toBe(solve(OTHER, { spyglass: 2 }).seen);

    await page.getByRole("textbox").selectText();
    await page.keyboard.type("[0,0] [9,9]");
    await page.getByRole("textbox").press("Enter");
    expect(await page.getByRole("alert").textContent()).toMatch(/a map has 6 cells/);
    await dropFile(element, "big.txt", " ".repeat(100_001));
    await expect
      .poll(() => page.getByRole("alert").textContent())
      .toMatch(/"big.txt" is too large/);
    expect(await page.locator(".sea").count()).toBe(2);

    await dropFile(element, "input.txt", Buffer.from(`\ufeffMy map\r\n${MAP}\r\n`, "utf16le"));
    await expect.poll(() => page.read("map")).toBe(MAP);
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  test("a pasted map replaces the last, a broken rule stays in view, and edits are undone", async () => {
    const page = await openElements(`<playout-pirates map="${MAP}"></playout-pirates>`, {
      ...PHONE,
      permissions: ["clipboard-read", "clipboard-write"],
    });
    const paste = async (text) => {
      await page.getByRole("textbox").click();
      await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
      await page.keyboard.press("ControlOrMeta+v");
    };
    await paste("[0,0] [4,7] [3,2] [6,4] [4,6] [0,6]");
    await page.getByRole("textbox").blur();
    await page
      .getByRole("slider", { name: "Speed" })
      .evaluate((slider) => slider.getRootNode().host.speed++);
    expect(await page.getByRole("alert").textContent()).toMatch(/Chest may not be/);
    expect(await page.evaluate(() => scrollY)).toBeGreaterThan(100);
    expect((await page.getByRole("alert").boundingBox()).y).toBeGreaterThan(0);

    await paste(`${OTHER}\n`);
    expect([await page.read("map"), await page.getByRole("alert").count()]).toEqual([OTHER, 0]);
    await page.getByRole("button", { name: "Random map" }).click();
    for (const map of [OTHER, MAP]) {
      await page.getByRole("button", { name: "Undo" }).click();
      expect((await page.events("playout-change")).at(-1)).toEqual({ map, results: solved(map) });
    }
  });
});
