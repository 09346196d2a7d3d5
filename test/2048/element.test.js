import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MOVES } from "../../bindings/games/2048/rules/board.ts";
import { GameState } from "../../bindings/games/2048/rules/state.ts";
import { slidTiles, stillTiles } from "../../bindings/games/2048/element/tiles.ts";
import { hint } from "../../dist/2048.js";
import { CHROMIUM, expectAccessible, expectNoSidewaysScroll } from "../support/browser.js";
import { openElements, IN_FIREFOX, PHONE, touch } from "../support/browser.js";
import { runWithRows } from "../support/rows.js";

const START = 'start="2 2 . . / . . . . / . . . . / . . . 4" seed="1"';

test("importing an element where there is no DOM does nothing", async () => {
  expect(Object.keys(await import("../../dist/elements/2048.js"))).toEqual([]);
});

test("tiles slide only along the move, and add up to the engine's board", () => {
  const side = fc.integer({ min: 2, max: 6 });
  const moves = fc.array(fc.constantFrom(...MOVES), { minLength: 40, maxLength: 80 });
  const holds = (rows, columns, seed, played) => {
    const state = new GameState({ rows, columns }, seed, 0);
    let tiles = stillTiles(state.board);
    for (const move of played) {
      if (!state.play(move)) continue;
      const before = tiles.filter(({ state }) => state !== "spent");
      tiles = slidTiles(tiles, move, state.board);
      const shown = state.board.map((row) => row.map(() => 0));
      for (const { row, column, value, state } of tiles) {
        if (state !== "merged") shown[row][column] += value;
      }
      expect(shown).toEqual(state.board);
      expect(tiles.filter(({ state }) => state === "new")).toHaveLength(1);
      const fixed = move === "up" || move === "down" ? "column" : "row";
      for (const tile of before)
        expect(tiles.find(({ id }) => id === tile.id)[fixed]).toBe(tile[fixed]);
    }
  };
  fc.assert(fc.property(side, side, fc.nat(), moves, holds), { numRuns: 20 });
});

describe.skipIf(!CHROMIUM)("<playout-2048>", () => {
  test("one script tag gives a playing board, which rests while it is off the page", async () => {
    const page = await openElements('<playout-2048 agent="greedy" autoplay></playout-2048>');
    await expect.poll(() => page.read("moves")).toBeGreaterThan(1);
    const [removed, later] = await page.locator("playout-2048").evaluate(async (element) => {
      element.remove();
      const { moves } = element;
      await new Promise((resolve) => setTimeout(resolve, 500));
      document.querySelector("main").append(element);
      return [moves, element.moves];
    });
    expect(later).toBe(removed);
    await expect.poll(() => page.read("moves")).toBeGreaterThan(later);
  });

  test("boards side by side each play their own episode of a run", async () => {
    const agents = ["random", "greedy:ties=random", "expectimax:depth=1", "montecarlo:playouts=3"];
    const tag = (agent) =>
      `<playout-2048 agent="${agent}" rows="3" seed="7" episode="2" speed="10000" autoplay></playout-2048>`;
    const page = await openElements(agents.map(tag).join(""));
    const options = { rows: 3 };
    const { rows } = await runWithRows({ game: "2048", options, agents, episodes: 3, seed: 7 });
    await expect.poll(() => page.events("playout-end")).toHaveLength(agents.length);
    const scores = (boards) => boards.map(({ score, moves }) => ({ score, moves }));
    expect(await page.locator("playout-2048").evaluateAll(scores)).toEqual(
      scores(agents.map((agent) => rows[agent][2])),
    );
  });

  test("keys slide the tiles, and a hint names a move without making it", async () => {
    const page = await openElements(`<playout-2048 ${START}></playout-2048>`);
    await page.getByRole("application").press("ArrowLeft");
    const [{ move, score, board }] = await page.events("playout-move");
    expect([move, score, board[0][0], board[3][0]]).toEqual(["left", 4, 4, 4]);
    await page.getByRole("button", { name: "Hint" }).press("Enter");
    await expect
      .poll(() => page.getByRole("status").textContent())
      .toBe(`Hint: ${hint(board).move}.`);
    expect(await page.read("moves")).toBe(1);
    await expectAccessible(page);
  });

  test("a search that would take hours leaves the page free, and ends with the element", async () => {
    const agent = "expectimax:depth=10,cutoff=0";
    const page = await openElements(
      `<playout-2048 agent="${agent}" rows="8" autoplay></playout-2048>`,
    );
    const searching = () => page.workers();
    await page.waitForTimeout(1000);
    await expect.poll(searching).toHaveLength(1);
    expect([await page.read("playing"), await page.read("moves")]).toEqual([true, 0]);
    await page.locator("playout-2048").evaluate((element) => element.remove());
    await expect.poll(searching).toEqual([]);
  });

  test("where the CSP forbids workers, a hint is found on the page's thread", async () => {
    const page = await openElements(`<playout-2048 ${START}></playout-2048>`, { workers: false });
    const move = await page.locator("playout-2048").evaluate((element) => element.hint());
    expect(move).toBe(hint(await page.read("board")).move);
    expect(page.problems.splice(0)).toEqual([expect.stringContaining("worker-src")]);
  });

  test("a function can be the agent, and is told off for an illegal move", async () => {
    const page = await openElements(`<playout-2048 ${START} speed="100"></playout-2048>`);
    await page.locator("playout-2048").evaluate((element) => {
      element.agent = async ({ legal, moves }) => (moves < 5 ? legal[0] : "sideways");
      element.play();
    });
    expect(await page.getByRole("alert").textContent()).toContain('the agent chose "sideways"');
    expect([await page.read("playing"), await page.read("moves")]).toEqual([false, 5]);
  });

  test.skipIf(IN_FIREFOX)(
    "a swipe moves on a dark phone, with no motion if that is asked for",
    async () => {
      const page = await openElements(`<playout-2048 ${START}></playout-2048>`, PHONE);
      const { x, y } = await page.getByRole("application").boundingBox();
      await touch(page, ...[50, 100, 200].map((down) => ({ x: x + 50, y: y + down })));
      await expect.poll(() => page.events("playout-move")).toMatchObject([{ move: "down" }]);
      const motion = (tile) => getComputedStyle(tile).transitionDuration;
      expect(await page.locator(".tile").first().evaluate(motion)).toBe("0s");
      await expectNoSidewaysScroll(page);
      await expectAccessible(page);
    },
  );

  test("a bad attribute shows a message in place, until it is taken away", async () => {
    const page = await openElements("<playout-2048 autoplay></playout-2048>");
    const element = page.locator("playout-2048");
    for (const [name, value, message] of [
      ["agent", "gredy", 'did you mean "greedy"'],
      ["agent", "greedy:alpha=0|1", "names 2 agents"],
      ["agent", "mine.js", "needs a file"],
      ["agent", "gredy", "(choose from random, greedy, expectimax, montecarlo)"],
      ["rows", "9", "rows must be a whole number from 2 to 8, not 9"],
      ["speed", "<b>fast</b>", 'not "<b>fast</b>"'],
      ["start", "2 3 / . .", "start: row 1, column 2"],
    ]) {
      await element.evaluate((el, pair) => el.setAttribute(...pair), [name, value]);
      expect(await page.getByRole("alert").textContent()).toContain(message);
      expect((await page.events("playout-error")).at(-1).message).toContain(message);
      expect(await page.read("playing")).toBe(false);
      await element.evaluate((el, key) => el.removeAttribute(key), name);
      expect(await page.getByRole("alert").count()).toBe(0);
      expect(await page.read("playing")).toBe(true);
    }
  });
});
