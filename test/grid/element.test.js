import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { Grid } from "../../dist/grid.js";
import { CHROMIUM, dropFile, expectAccessible, openElements } from "../support/browser.js";
import { expectAttributesRefused, expectNoSidewaysScroll } from "../support/browser.js";
import { downloaded, IN_FIREFOX, PHONE, touch } from "../support/browser.js";
import { FIXTURES, output, scratch } from "../support/cli.js";
import { runWithRows } from "../support/rows.js";

const MAP = "......\n..#...\n..#...\n......";
const YARD = `map="${MAP}" from="0,1" to="5,1"`;

const toMap = (page) => page.locator("playout-grid").evaluate((element) => element.toMap());
const rowsOf = async (page) => (await toMap(page)).split("\n").slice(4, -1);

describe.skipIf(!CHROMIUM)("<playout-grid>", () => {
  test("boards side by side each play a search of a run's episode", async () => {
    const agents = ["jps", "astar", "dijkstra", "backtracking"];
    const tag = (agent) =>
      `<playout-grid algorithm="${agent}" landscape="mixed" size="24" seed="7" episode="2" speed="1000" autoplay></playout-grid>`;
    const page = await openElements(agents.map(tag).join(""));
    const experiment = { game: "grid", options: { size: 24 }, agents, episodes: 3, seed: 7 };
    const { rows } = await runWithRows(experiment);
    await expect.poll(() => page.events("playout-end")).toHaveLength(agents.length);
    const results = (boards) => boards.map(({ result }) => [result.length, result.expanded]);
    expect(await page.locator("playout-grid").evaluateAll(results)).toEqual(
      agents.map((agent) => [rows[agent][2].length, rows[agent][2].expanded]),
    );
  });

  test("keys build a wall and move the goal, and the path follows", async () => {
    const page = await openElements(`<playout-grid ${YARD}></playout-grid>`);
    const press = async (keys) => {
      for (const key of keys.split(" ")) await page.getByRole("application").press(key);
    };
    await press("ArrowRight ArrowUp Space Shift+ArrowDown");
    expect(await rowsOf(page)).toEqual([".@....", ".@@...", "..@...", "......"]);
    const { length } = Grid.parse(await toMap(page)).findPath([0, 1], [5, 1]);
    expect((await page.events("playout-change")).at(-1).length).toBe(length);
    await press("Shift+ArrowDown Shift+ArrowDown");
    expect(await page.getByRole("status").textContent()).toMatch("1,3: wall. Found no path");
    await press("ArrowLeft g");
    expect(await page.read("result")).toMatchObject({ goal: [0, 3], length: 2 });
    await expectAccessible(page);
  });

  test.skipIf(IN_FIREFOX)(
    "a finger paints with no gaps and drags the start, on a dark phone",
    async () => {
      const page = await openElements(`<playout-grid ${YARD}></playout-grid>`, PHONE);
      const box = await page.getByRole("application").boundingBox();
      const side = box.width / 6;
      const at = (x, y) => ({ x: box.x + (x + 0.5) * side, y: box.y + (y + 0.5) * side });
      await touch(page, at(4, 0), at(4, 3));
      await expect.poll(() => rowsOf(page)).toEqual(["....@.", "..@.@.", "..@.@.", "....@."]);
      expect((await page.read("result")).length).toBeNull();
      await touch(page, at(0, 1), at(5, 3));
      await expect.poll(() => page.read("result")).toMatchObject({ start: [5, 3], length: 2 });
      await expectNoSidewaysScroll(page);
      await expectAccessible(page);
    },
  );

  test("a search is drawn cell by cell, and rests while it is off the page", async () => {
    const page = await openElements(`<playout-grid ${YARD} algorithm="dijkstra"></playout-grid>`);
    const painted = (canvas) =>
      new Uint32Array(canvas.getContext("2d").getImageData(0, 0, 6, 4).data.buffer).filter(Boolean)
        .length;
    for (let i = 0; i < 3; i++) await page.getByRole("button", { name: "One step" }).click();
    expect(await page.locator("canvas").evaluate(painted)).toBe(2 + 3);
    await page.locator("playout-grid").evaluate(async (element) => {
      element.play();
      element.remove();
      await new Promise((resolve) => setTimeout(resolve, 600));
      window.removed = element;
    });
    expect(await page.events("playout-end")).toEqual([]);
    await page.evaluate(() => document.querySelector("main").append(window.removed));
    await expect.poll(() => page.events("playout-end")).toHaveLength(1);
  });

  test("a map comes by URL or is dropped, and a bad one leaves the last in place", async () => {
    const page = await openElements(
      '<playout-grid src="a.map" from="0,1" to="5,1"></playout-grid>',
      {
        files: { "/a.map": MAP },
      },
    );
    const element = page.locator("playout-grid");
    await expect.poll(() => page.read("result")).toMatchObject({ start: [0, 1], goal: [5, 1] });
    await dropFile(element, "<script>.map", "..\n.");
    expect(await page.getByRole("alert").textContent()).toBe(
      "<script>.map: line 2: the row has 1 cells, not 2",
    );
    expect(await rowsOf(page)).toHaveLength(4);
    await dropFile(element, "b.map", Buffer.from("\ufeff.#\r\n..\r\n", "utf16le"));
    await expect.poll(() => rowsOf(page)).toEqual([".@", ".."]);
    expect(await page.getByRole("alert").count()).toBe(0);
    await page.getByRole("combobox", { name: "Kind of map" }).selectOption("maze");
    expect(await rowsOf(page)).toHaveLength(26);
  });

  test("a bad attribute shows a message in place, until it is taken away", async () => {
    const page = await openElements('<playout-grid seed="1"></playout-grid>');
    await expectAttributesRefused(page, "playout-grid", [
      ["algorithm", "a-star", 'did you mean "astar"'],
      ["neighbours", "6", "neighbours must be 4 or 8"],
      ["size", "<script>", 'not "<script>"'],
      ["size", "4096", "up to 2,097,152 cells"],
      ["map", ".x", 'map: line 1, column 2: "x" is not a cell'],
      ["to", "99,0", "to [99, 0] is off the grid"],
      ["speed", "0", "speed must be a number above 0"],
      ["src", "none.map", "the server answered 404"],
    ]);
    expect(page.problems.splice(0)).toEqual([expect.stringContaining("404")]);
    expect((await page.read("result")).length).toBeGreaterThan(0);
  });

  test("a search that gives up says so, and a long one runs on a worker", async () => {
    const page = await openElements(
      '<playout-grid landscape="caves" size="400" seed="2" algorithm="backtracking" budget="30000"></playout-grid>',
    );
    const figures = () => page.locator("dd").allTextContents();
    await expect.poll(figures).toEqual(["gave up", "30,000"]);
    expect(page.workers()).toHaveLength(1);
    expect(await page.read("result")).toMatchObject({ length: null, turns: [], outOfBudget: true });
    expect(await page.locator("polyline").getAttribute("points")).toBe("");

    // A program that asks at once still gets its answer.
    const ask = (element) => Object.assign(element, { algorithm: "dijkstra" }).result;
    const { start, goal, length } = await page.locator("playout-grid").evaluate(ask);
    expect(length).toBeCloseTo(Grid.parse(await toMap(page)).findPath(start, goal).length, 9);
  });

  test("a stroke, a clearing and a new map are each undone", async () => {
    const page = await openElements(`<playout-grid ${YARD}></playout-grid>`);
    const state = async () => [await rowsOf(page), await page.read("result")];
    const states = [];
    const { x, y, width } = await page.getByRole("application").boundingBox();
    const drag = async (...cells) => {
      for (const [i, [column, row]] of cells.entries()) {
        await page.mouse.move(x + ((column + 0.5) * width) / 6, y + ((row + 0.5) * width) / 6);
        if (i === 0) await page.mouse.down();
      }
      await page.mouse.up();
    };
    const click = (name) => page.getByRole("button", { name }).click();
    for (const edit of [
      () => drag([4, 0], [4, 2]),
      () => drag([0, 1], [1, 2], [0, 3]),
      () => click("Clear the walls"),
      () => click("New map"),
    ]) {
      states.push(await state());
      await edit();
      expect(await state()).not.toEqual(states.at(-1));
    }
    for (const before of states.toReversed()) {
      await page.keyboard.press("ControlOrMeta+z");
      expect(await state()).toEqual(before);
    }
  });

  test("the saved map and the command shown give the same path", async () => {
    const page = await openElements('<playout-grid seed="3" corners="cut"></playout-grid>');
    await page.getByRole("application").click();
    const save = () => page.getByRole("button", { name: "Save the map" }).click();
    const { name, text } = await downloaded(page, save);
    const saved = join(scratch(), name);
    writeFileSync(saved, text);
    const words = (await page.locator("code").textContent()).replace("playout ", "");
    const route = JSON.parse(await output(`${words.replace(name, saved)} --json`));
    expect(await page.read("result")).toMatchObject({
      length: route.length,
      expanded: route.expanded,
    });
  });

  test("a map from Tiled has the walls of the layer that is named", async () => {
    const layer = (name, data) => ({ type: "tilelayer", name, width: 3, height: 2, data });
    const layers = [layer("Floor", [1, 1, 1, 1, 1, 1]), layer("Walls", [0, 2, 0, 0, 0, 0])];
    const tiled = { orientation: "orthogonal", width: 3, height: 2, layers, tilesets: [] };
    const page = await openElements('<playout-grid src="a.tmj" layer="Walls"></playout-grid>', {
      files: { "/a.tmj": JSON.stringify(tiled) },
    });
    await page.getByRole("application").waitFor();
    expect(await rowsOf(page)).toEqual([".@.", "..."]);
    await dropFile(page.locator("playout-grid"), "b.map", "..\n.#");
    await expect.poll(() => rowsOf(page)).toEqual(["..", ".@"]);
  });

  test("a map from Tiled gets its other files from beside its URL, or from the same drop", async () => {
    const names = ["yard.tmx", "yard.tiled-project", "parts/tiles.tsx", "parts/crate.tx"];
    const read = (name) => readFileSync(join(FIXTURES, "grid/yard", name), "utf8");
    const page = await openElements(
      '<playout-grid src="/maps/yard.tmx?v=1" project="/maps/yard.tiled-project"></playout-grid>',
      { files: Object.fromEntries(names.map((name) => [`/maps/${name}`, read(name)])) },
    );
    const [element, walls] = [
      page.locator("playout-grid"),
      [".@...@", ".@.@..", "...@.@", "@@...."],
    ];
    await page.getByRole("application").waitFor();
    expect(await rowsOf(page)).toEqual(walls);

    await dropFile(element, "yard.tmx", read("yard.tmx"));
    expect(await page.getByRole("alert").innerText()).toMatch(
      'needs the tileset "parts/tiles.tsx"',
    );
    await page.getByLabel("Layer of walls").selectOption("Collision");
    await expect.poll(() => rowsOf(page)).toEqual(["......", "......", ".....@", "@@...."]);
    await page.getByLabel("Layer of walls").selectOption("");
    const [first, ...rest] = names.toReversed().map((name) => [basename(name), read(name)]);
    await dropFile(element, ...first, Object.fromEntries(rest));
    await expect.poll(() => rowsOf(page)).toEqual(walls);
  });
});
