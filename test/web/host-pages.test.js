// The elements inside pages as people really style them, and after a visitor's mistakes.

import { describe, expect, test } from "vitest";
import { CHROMIUM, dropFile, IN_FIREFOX, openElements, PHONE, touch } from "../support/browser.js";

const tag = (game, attributes = "") => `<playout-${game} seed="1" ${attributes}></playout-${game}>`;
const LONG = `<p>${"Words. ".repeat(1500)}</p>`;
const PNG = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");

const RESETS = [
  "html, body { height: 100% } body { overflow-x: hidden }",
  "body { height: 100vh; overflow-y: scroll }",
  "html, body { height: 100%; overflow-x: hidden }",
  "html, body { height: 100%; margin: 0; overflow: hidden } main { height: 100%; overflow: auto }",
  "main { height: 60px; overflow: auto } section { position: fixed; inset: 100px 0 0; overflow: auto }",
];

describe.skipIf(!CHROMIUM)("in a host page", () => {
  test("keys reach a board below the first screen, under each common reset", async () => {
    const boards = ["2048", "pirates", "grid", "slingshot"].map((game) => tag(game)).join("");
    const page = await openElements(`${LONG}<section>${boards}</section>${LONG}`);
    await page.locator("[part=scene]").waitFor();
    const deaf = await page.locator(".board, .piece.kraken").evaluateAll((targets, resets) => {
      const options = { key: "ArrowDown", bubbles: true, composed: true, cancelable: true };
      return resets.flatMap((css) => {
        document.adoptedStyleSheets = [new CSSStyleSheet()];
        document.adoptedStyleSheets[0].replaceSync(css);
        return targets.flatMap((target) => {
          target.scrollIntoView({ block: "center" });
          return target.dispatchEvent(new KeyboardEvent("keydown", options)) ? [css] : [];
        });
      });
    }, RESETS);
    expect(deaf).toEqual([]);
  });

  test.each([
    ["grid", 'map="......\n......" from="0,0" to="5,0"', ".board"],
    ["pirates", "", ".piece.chest"],
  ])("a message on %s goes without moving the board under a drag", async (game, more, grip) => {
    const css = "main { display: grid; place-content: center; height: 100vh }";
    const page = await openElements(tag(game, more), { css });
    await dropFile(page.locator(`playout-${game}`), "a.png", PNG);
    expect(await page.getByRole("alert").textContent()).toBe(
      '"a.png" is not a map: it is not a text file',
    );
    const place = () => page.locator("[part=board]").first().boundingBox();
    const [before, { x, y, width, height }] = [
      await place(),
      await page.locator(grip).first().boundingBox(),
    ];
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2, y + height / 2 + 45);
    await expect.poll(() => page.getByRole("alert").count()).toBe(0);
    expect(await place()).toEqual(before);
  });

  test("a refused map keeps its message until the map is replaced", async () => {
    const page = await openElements(tag("pirates"));
    const field = page.getByRole("textbox");
    await field.fill("[0,0] [9,9]");
    await field.press("Enter");
    await page.getByRole("combobox").selectOption({ index: 1 });
    expect(await page.getByRole("alert").count()).toBe(1);
    await page.getByRole("button", { name: "Random map" }).click();
    expect(await page.getByRole("alert").count()).toBe(0);
    expect(await field.inputValue()).toBe(await page.read("map"));
  });

  test("the grid says what is no map, and gives a length before the search has been shown", async () => {
    const files = { "/walls": "##\n##", "/wide": `${".".repeat(60)}\n`.repeat(60) };
    const attributes = 'src="index.html" algorithm="dijkstra" speed="2" autoplay';
    const page = await openElements(tag("grid", attributes), { files });
    const element = page.locator("playout-grid");
    const length = () => page.locator("dd").first().textContent();
    expect(await page.getByRole("alert").textContent()).toContain("not a map: it is a web page");
    await dropFile(element, "a.png", PNG);
    await expect.poll(() => page.getByRole("alert").count()).toBe(2);
    await element.evaluate((grid) => (grid.src = "walls"));
    await expect.poll(length).toBe("no path");
    expect(await page.getByRole("alert").count()).toBe(0);
    expect(await element.evaluate((grid) => grid.toMap())).toContain("@@\n@@");
    await element.evaluate((grid) => Object.assign(grid, { src: "wide", from: "0,0", to: "59,0" }));
    await expect.poll(length).toBe("59");
  });

  test("a Tiled map that marks no walls gets a choice of its layers", async () => {
    const page = await openElements(tag("grid"));
    const layer = (name, data) => ({ type: "tilelayer", name, data });
    const layers = [layer("Sand", [1, 1, 1]), layer("Rocks", [0, 1, 0])];
    const element = page.locator("playout-grid");
    await dropFile(element, "a.tmj", JSON.stringify({ width: 3, height: 1, layers }));
    await page.getByRole("combobox", { name: "Layer of walls" }).selectOption("Rocks");
    expect(await element.evaluate((grid) => grid.toMap())).toContain(".@.");
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  test("2048 plays a new game after the last has ended, with an agent passed anew at each render", async () => {
    const page = await openElements(tag("2048", 'rows="2" columns="2" speed="1000" autoplay'));
    await expect.poll(() => page.events("playout-end")).toHaveLength(1);
    await page.locator("playout-2048").evaluate((game) => {
      const render = () => {
        game.agent = async ({ legal }) => {
          await Promise.resolve().then(render);
          await game.updateComplete;
          return legal[0];
        };
      };
      render();
      game.seed = 2;
    });
    await expect.poll(() => page.events("playout-end")).toHaveLength(2);
  });

  test.skipIf(IN_FIREFOX)("a tap on the element's own button leaves the board active", async () => {
    const start = 'start="2 . . / . . . / . . ."';
    const page = await openElements(tag("2048", start) + LONG, PHONE);
    await page.getByRole("button", { name: "Hint" }).tap();
    const { x, y } = await page.getByRole("application").boundingBox();
    await touch(page, ...[0, 30, 60].map((by) => ({ x: x + 100, y: y + 100 + by })));
    await expect.poll(() => page.read("moves")).toBe(1);
  });
});
