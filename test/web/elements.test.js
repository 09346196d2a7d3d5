// What all four elements owe the page that they are in.

import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CHROMIUM, DIST, dropFile, expectAccessible, openElements } from "../support/browser.js";
import { expectNoSidewaysScroll, IN_FIREFOX, PHONE, touch } from "../support/browser.js";

const GAMES = ["2048", "pirates", "grid", "slingshot"];
const tag = (game, attributes = "") => `<playout-${game} ${attributes}></playout-${game}>`;
const all = (attributes) => GAMES.map((game) => tag(game, attributes)).join("");
const LONG = `<p>${"Words. ".repeat(4000)}</p>`;
const BOARDS = "[part=board], [part=scene]";

describe.skipIf(!CHROMIUM)("every element", () => {
  test("reads a property as its attribute, and takes nothing for the default", async () => {
    const page = await openElements(all());
    const wrong = await page.locator("main > :not(h1)").evaluateAll(async (elements) => {
      const found = [];
      for (const element of elements) {
        for (const name of element.constructor.observedAttributes) {
          const usual = element[name];
          const expectOf = async (given, wanted) => {
            element[name] = given;
            await element.updateComplete;
            if (element[name] !== wanted) found.push([element.localName, name, given]);
          };
          if (typeof usual === "boolean") await expectOf("", true);
          if (typeof usual === "boolean") await expectOf("false", false);
          if (typeof usual === "number" || usual === undefined) await expectOf("4", 4);
          for (const nothing of [undefined, null, false]) await expectOf(nothing, usual);
        }
      }
      return found;
    });
    expect(wrong).toEqual([]);
    expect(await page.events("playout-error")).toEqual([]);
  });

  test("keeps its natural width in any layout, and fits a phone", async () => {
    const page = await openElements(
      GAMES.map((game) => `<div>${tag(game)}</div><table><td>${tag(game)}</table>`).join(""),
      { viewport: { width: 1280, height: 800 } },
    );
    const widths = () =>
      page.locator(".card").evaluateAll((cards) => cards.map((card) => card.offsetWidth));
    const natural = [420, 760, 860, 900].flatMap((width) => [width, width]);
    for (const style of [
      "float: left",
      "display: inline-block",
      "display: flex; justify-content: center; width: fit-content",
      "display: grid; place-content: center",
    ]) {
      const lay = (boxes, text) => boxes.forEach((box) => (box.style.cssText = text));
      await page.locator("main > div").evaluateAll(lay, style);
      await page.locator("table").evaluateAll(lay, "clear: both");
      await page.setViewportSize({ width: 1280, height: 800 });
      expect(await widths()).toEqual(natural);
      await page.setViewportSize({ width: 390, height: 800 });
      expect(Math.min(...(await widths()))).toBeGreaterThan(350);
      await expectNoSidewaysScroll(page);
    }
  });

  test.each(["width: 220px", "width: 400px; white-space: nowrap; letter-spacing: 9px"])(
    "stays inside a box with %s",
    async (style) => {
      const page = await openElements(`<div>${GAMES.map((game) => tag(game)).join("")}</div>`);
      await page.locator("main > div").evaluate((box, text) => (box.style.cssText = text), style);
      const excess = (cards) => cards.map((card) => card.scrollWidth - card.clientWidth);
      expect(await page.locator(".card").evaluateAll(excess)).toEqual([0, 0, 0, 0]);
    },
  );

  test.skipIf(IN_FIREFOX).each(["2048", "grid", "slingshot"])(
    "%s lets a finger scroll the page, until it is tapped",
    async (game) => {
      const page = await openElements(tag(game, 'seed="1"') + LONG, PHONE);
      const stroke = async () => {
        const { x, y, height } = await page.getByRole("application").boundingBox();
        const along = (by) => ({ x: x + 150 + by / 3, y: y + height - 20 - by });
        await touch(page, ...[0, 30, 60, 90].map(along));
      };
      const changes = async () => (await page.events("change")).length;
      const hint = (board) => getComputedStyle(board, "::after").content;
      expect(await page.getByRole("application").evaluate(hint)).toBe('"Tap to play"');
      await page.evaluate(() => (onscrollend = () => (window.rested = scrollY)));
      await stroke();
      await expect.poll(() => page.evaluate(() => window.rested)).toBeGreaterThan(0);
      expect(await changes()).toBe(0);
      const tapped = async () => {
        await page.evaluate(() => scrollTo(0, 0));
        await page.getByRole("application").tap();
        return page.locator(".board:focus").count();
      };
      await expect.poll(tapped).toBe(1);
      const before = await page.evaluate(() => scrollY);
      await stroke();
      await expect.poll(changes).toBeGreaterThan(0);
      expect(await page.evaluate(() => scrollY)).toBe(before);
    },
  );

  test("leaves the arrow keys to the page while its board is out of view", async () => {
    const page = await openElements(all('seed="1"') + LONG + LONG);
    await page.locator("[part=scene]").waitFor();
    for (const board of await page.locator(".board, .piece.kraken").all()) {
      await board.focus();
      const kept = await board.evaluate((target) => {
        const press = () => {
          const options = { key: "ArrowDown", bubbles: true, composed: true, cancelable: true };
          return !target.dispatchEvent(new KeyboardEvent("keydown", options));
        };
        const near = press();
        scrollTo(0, document.body.scrollHeight);
        return { near, far: press() };
      });
      expect(kept).toEqual({ near: true, far: false });
    }
  });

  test("takes no moves, edits or files when it is read-only", async () => {
    const page = await openElements(all('readonly seed="1"'));
    await page.locator("[part=scene]").waitFor();
    for (const board of await page.locator(`${BOARDS}, .piece.chest`).all()) {
      await board.scrollIntoViewIfNeeded();
      const { x, y } = await board.boundingBox();
      await page.mouse.move(x + 20, y + 20);
      await page.mouse.down();
      await page.mouse.move(x, y + 90, { steps: 2 });
      await page.mouse.up();
      await page.keyboard.press("ArrowLeft");
    }
    for (const game of GAMES) await dropFile(page.locator(`playout-${game}`), "a.txt", "..");
    expect([await page.events("change"), await page.events("playout-error")]).toEqual([[], []]);
    expect(await page.getByRole("button", { name: /Open|Undo|Clear/ }).count()).toBe(0);
    await expectAccessible(page);
  });

  test.each([
    ["pirates", "[0,0] [4,7] [3,2] [6,4] [8,7] [0,6]", (element) => element.results[0]?.moves],
    ["grid", "....\n....", (element) => element.result?.length],
    [
      "slingshot",
      readFileSync(`${DIST}/../levels/02-cottage.xml`),
      (element) => element.state?.pieces.length,
    ],
  ])(
    "%s drops a file with its src, and keeps saying that one is missing",
    async (game, file, of) => {
      const page = await openElements(tag(game, 'seed="1"'), { files: { "/mine": file } });
      const element = page.locator(`playout-${game}`);
      const set = (values) =>
        element.evaluate((el, given) => void Object.assign(el, given), values);
      const shown = () => element.evaluate(of);
      await element.locator(BOARDS).first().waitFor();
      const usual = await shown();
      for (const src of [undefined, "missing"]) {
        await set({ src: "mine" });
        await expect.poll(async () => (await shown()) ?? usual).not.toBe(usual);
        await set({ src });
        await expect.poll(shown).toBe(usual);
      }
      await set({ speed: 2, autoplay: true });
      await page.getByRole("button", { name: "Pause" }).click();
      expect(await page.getByRole("alert").textContent()).toContain("the server answered 404");
      await set({ src: null });
      expect(await page.getByRole("alert").count()).toBe(0);
      expect(page.problems.splice(0)).toEqual([expect.stringContaining("404")]);
    },
  );

  test("asks for no frames, sends no events and keeps no worker once it is removed", async () => {
    const page = await openElements(
      tag("2048", 'agent="expectimax:depth=2" loop speed="1000" autoplay') +
        tag("pirates", 'speed="1" autoplay') +
        tag("grid", 'size="300" algorithm="dijkstra" seed="1" speed="2" autoplay') +
        tag("slingshot", 'level="21" agent="planner:shots=100000" autoplay'),
    );
    await expect.poll(() => page.workers()).toHaveLength(3);
    const work = await page.evaluate(async () => {
      const wait = () => new Promise((resolve) => setTimeout(resolve, 300));
      document.querySelector("main").remove();
      await wait();
      let frames = 0;
      window.requestAnimationFrame = () => frames++;
      const before = window.heard.length;
      await wait();
      return { frames, events: window.heard.length - before };
    });
    expect(work).toEqual({ frames: 0, events: 0 });
    await expect.poll(() => page.workers()).toEqual([]);
  });
});
