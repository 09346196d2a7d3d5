// <playout-game>, and the page that `playout play --out` writes.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { transformSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { Viewer } from "../../bindings/rules/display/viewer.ts";
import { Match } from "../../dist/play.js";
import { CHROMIUM, DIST, expectAccessible, expectNoSidewaysScroll } from "../support/browser.js";
import {
  expectAttributesRefused,
  IN_FIREFOX,
  openElements,
  openPage,
  PHONE,
} from "../support/browser.js";
import { output, scratch } from "../support/cli.js";

const EXAMPLES = join(DIST, "../examples/games");
const example = (name) =>
  transformSync(readFileSync(join(EXAMPLES, `${name}.ts`), "utf8"), { loader: "ts" }).code;

async function openGame(rules, attributes = "", { files, ...options } = {}) {
  const markup = `<playout-game src="game.js" seed="1" speed="1000" ${attributes}></playout-game>`;
  const page = await openElements(markup, { files: { "/game.js": rules, ...files }, ...options });
  const game = page.locator("playout-game");
  const status = (text) => game.locator(".status", { hasText: text }).waitFor();
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  await game.locator(".status, .problem").first().waitFor();
  return Object.assign(page, { game, status, press });
}

/** The state is a secret number for each seat, and all moves so far. */
const SECRETS = `export default {
  seats: 2,
  start: () => ({ secrets: [4711, 9203], made: [] }),
  turn: ({ made }) => made.length % 2,
  moves: ({ made }, seat) => (made.length < 3 ? [seat ? "whisper" : "nod"] : []),
  play: (state, move) => ({ ...state, made: [...state.made, move] }),
  scores: () => [1, 0],
  view: ({ secrets }, seat) => ({ secret: secrets[seat] }),
  show: ({ secrets }) => secrets.join(" and "),
};`;

test.each(readdirSync(EXAMPLES).filter((name) => /(?<!\.as|newsvendor)\.[jt]s$/.test(name)))(
  "the picture of %s offers every legal move, all through a game",
  async (name) => {
    const viewer = new Viewer((await import(join(EXAMPLES, name))).default, { maxMoves: 30 });
    for (let step = 0; !viewer.match.over; step++) {
      const { legal, scene } = viewer.frame({ seat: viewer.turn });
      expect(new Set(scene.paths.map(({ move }) => move))).toEqual(new Set(legal.keys()));
      viewer.choose((step * 7) % legal.length);
    }
    expect(viewer.frame({ seat: 0 }).scene.paths).toEqual([]);
  },
);

describe.skipIf(!CHROMIUM)("<playout-game>", () => {
  test("a visitor plays by mouse and keys, takes a hint and an undo, and the agent thinks on a worker", async () => {
    const onWorker = 'if (globalThis.document) throw new Error("on the page");\n';
    const page = await openGame(
      onWorker + example("tic-tac-toe"),
      'agent="minimax:depth=9" hints="minimax:depth=9"',
    );
    const square = (x, y) => page.getByRole("gridcell", { name: `Column ${x}, row ${y}` });
    await square(1, 1).click();
    await expect.poll(() => page.read("moves")).toEqual([0, 4]);
    expect(await page.getByRole("status").textContent()).toContain(
      "Column 2, row 2: ◯. Your move.",
    );
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    await expect.poll(() => page.read("moves")).toEqual([0, 4, 1, 2]);
    await page.press("Hint");
    // Only the block at the bottom left saves the game.
    await page.getByRole("gridcell", { name: "Column 1, row 3: value 0.5" }).waitFor();
    expect((await page.locator(".badge").allTextContents()).toSorted()).toEqual([
      "0",
      "0",
      "0",
      "0",
      "0.5",
    ]);
    await expectAccessible(page);
    expect(await page.game.evaluate((game) => game.move(4))).toBe(false);
    await square(3, 3).click();
    await page.status("minimax:depth=9 wins.");
    expect(await page.events("playout-end")).toEqual([
      { scores: [0, 1], moves: [0, 4, 1, 2, 8, 6] },
    ]);
    await page.press("Undo");
    await expect.poll(() => page.read("moves")).toEqual([0, 4, 1, 2]);
    await page.press("New game");
    await expect.poll(() => page.read("moves")).toEqual([]);
  });

  test("an undo stops an agent that never answers, and a module plays with its parameters", async () => {
    const bot = `export const parameters = { column: 0 };
      export function move({ parameters: { column } }) { while (column < 0); return column; }`;
    const page = await openGame(example("connect4"), 'agent="./bot.js:column=-1"', {
      ...PHONE,
      files: { "/bot.js": bot },
    });
    await page.getByRole("gridcell").nth(3)[IN_FIREFOX ? "click" : "tap"]();
    await page.status("is thinking");
    await page.press("Undo");
    await page.status("Your move.");
    await page.game.evaluate((game) => ((game.agent = "./bot.js:column=6"), game.move(2)));
    await expect.poll(() => page.read("moves")).toEqual([2, 6]);
    await expectNoSidewaysScroll(page);
  });

  test("a person sees only their own view and moves, until the end", async () => {
    const page = await openGame(SECRETS);
    const all = () => page.game.evaluate((game) => game.shadowRoot.innerHTML);
    await page.getByRole("button", { name: "nod" }).press("Enter");
    await page.status("random moved. Your move.");
    expect(await all()).toContain("4711");
    expect(await all()).not.toMatch(/9203|whisper/);
    // The focus has come back to the buttons.
    await page.keyboard.press("Enter");
    await page.getByText("4711 and 9203").waitFor();

    await page.game.evaluate((game) =>
      Object.assign(game, { players: "person person", episode: 1 }),
    );
    await page.press("Show Player 1's view");
    await page.press("nod");
    await page.status("Player 2 to move.");
    expect(await all()).not.toMatch(/9203|4711|nod/);
    await page.press("Show Player 2's view");
    await page.getByText("9203").waitFor();
  });

  test("a move of several clicks, moves at once, and a picture that can run no script", async () => {
    const evil = JSON.stringify('<img src="x" onerror="console.error(1)">');
    const rules = `export default {
      name: ${evil}, seats: 2, start: () => [], turn: () => [0, 1],
      moves: (made) => (made.length ? [] : [{ to: 1, as: "queen" }, { to: 1, as: "rook" }, { to: 2 }, ${evil}]),
      play: (_, moves) => moves, scores: () => [0, 0],
      render: () => [
        ${evil},
        { grid: [[{ text: ${evil}, fill: "url(/missing)" }, null, null]], path: ({ to }) => to && [[0, 0], [to, 0]] },
        { size: [9, 9], shapes: [
          { tag: "script", text: "console.error(2)" }, { tag: "image", href: "/missing" },
          { tag: "rect", width: 9, height: 9, onclick: "console.error(3)", style: "fill:url(/missing)" },
        ] },
      ],
    };`;
    const page = await openGame(rules, 'players="random person"');
    await page.status("Your move.");
    expect(await page.locator(".status span").textContent()).toBe("");
    expect(
      await page.locator(".card :is(img, script, image, [onclick], [style*=url])").count(),
    ).toBe(0);
    for (const x of [1, 0, 1]) await page.getByRole("gridcell").nth(x).click();
    await page.press('{as: "rook", to: 1}');
    await expect.poll(() => page.events("playout-end")).toHaveLength(1);
    expect((await page.read("moves"))[1]).toEqual({ to: 1, as: "rook" });
  });

  test("a replay has the chances of its episode, with or without workers", async () => {
    const replay = ["roll", "roll", "hold", "roll"];
    const { default: pig } = await import(join(EXAMPLES, "pig.ts"));
    const match = new Match(pig, { seed: 1, episode: 7, options: { turns: 3 } });
    for (const move of replay) match.play(move);
    const attributes = `readonly autoplay episode="7" options="turns=3" replay='${JSON.stringify(replay)}'`;
    const page = await openGame(example("pig"), attributes, { workers: false });
    await expect.poll(() => page.read("moves")).toEqual(replay);
    expect((await page.read("position")).view).toEqual(match.state);
    page.problems.length = 0;
  });

  test("it fits common layouts, and plays on under a framework's renders and after a move in the page", async () => {
    const page = await openGame(example("connect4"), 'agent="random"');
    const sizes = (css) =>
      page.game.evaluate((game, text) => {
        document.adoptedStyleSheets = [new CSSStyleSheet()];
        document.adoptedStyleSheets[0].replaceSync(text);
        const [card, grid] = [".card", ".grid"].map((part) => game.shadowRoot.querySelector(part));
        return [
          card.offsetWidth,
          card.scrollWidth - card.clientWidth,
          card.offsetWidth - grid.offsetWidth < 40,
        ];
      }, css);
    for (const [css, width] of [
      ["main { float: left }", 460],
      ["main { display: grid; place-content: center }", 460],
      ["main { display: table-cell } * { margin: 0; line-height: 3; direction: rtl }", 460],
      ["main { width: 220px; white-space: nowrap; letter-spacing: 9px }", 220],
    ]) {
      expect([css, ...(await sizes(css))]).toEqual([css, width, 0, true]);
    }
    await page.game.evaluate(async (game) => {
      game.options = {};
      await game.move(3);
      game.remove();
      Object.assign(game, { options: {}, files: undefined });
      document.body.append(game);
    });
    await expect.poll(() => page.read("moves")).toEqual([3, expect.any(Number)]);
  });

  test("bad attributes and rules are named in place", async () => {
    const files = {
      "/typo.js": example("pig").replace("{ figures", "{ figurs"),
      "/throws.js": "export default {\nstart: () => oops, moves() {}, play() {}, scores() {} };",
      "/types.ts": "export const a: number = 1;",
    };
    const page = await openGame(example("pig"), "", { files });
    await expectAttributesRefused(page, "playout-game", [
      ["agent", "mtcs", 'did you mean "mcts"'],
      ["players", "person mcts mcts", "the game has 2"],
      ["options", "turns=0", "turns must be"],
      ["replay", '["fly"]', 'move 1, "fly", is not a legal move'],
      ["src", "index.html", "it is a web page"],
      ["src", "types.ts", "TypeScript"],
      ["src", "throws.js", "oops is not defined (line 2)"],
    ]);
  });

  test("compiled rules play with a view from another module", async () => {
    const path = join(scratch(), "game.html");
    await output(`play othello.as.ts --view views/othello.js --agent greedy --out ${path}`, {
      cwd: EXAMPLES,
    });
    const page = await openPage();
    await page.goto(`${pathToFileURL(path)}`);
    await page.getByRole("gridcell", { name: "Column 4, row 3: ·, playable" }).click();
    await page.locator(".status", { hasText: "greedy moved. Your move." }).waitFor();
    expect(await page.locator(".piece").count()).toBe(6);
  });

  test("`play --out` writes a small page that plays from the disk", async () => {
    const folder = scratch();
    writeFileSync(
      join(folder, "bot.ts"),
      'export const move = (): number => "</script>".length - 4;',
    );
    await output(`play ${EXAMPLES}/connect4.ts --agent ./bot.ts --seat 1 --out game.html`, {
      cwd: folder,
    });
    const path = join(folder, "game.html");
    expect(gzipSync(readFileSync(path)).length).toBeLessThan(100_000);
    expect(readFileSync(path, "utf8")).not.toContain(folder);
    const page = await openPage();
    await page.goto(`${pathToFileURL(path)}`);
    await page.getByRole("gridcell", { name: "Column 6, row 6: bot.js" }).waitFor();
    await page.getByRole("button", { name: "Hint" }).click();
    await expect.poll(() => page.locator(".badge").count()).toBe(7);
  });
});
