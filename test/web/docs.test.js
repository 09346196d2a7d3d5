// The markup in the docs and in examples/, as a reader would paste or open it.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { transformSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { CHROMIUM, expectAccessible, host, openPage } from "../support/browser.js";

const ROOT = resolve(import.meta.dirname, "../..");
const PAGES = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)];

const blocks = PAGES.filter((name) => name.endsWith(".md") && existsSync(join(ROOT, name))).flatMap(
  (name) =>
    [...readFileSync(join(ROOT, name), "utf8").matchAll(/^```html\n([^]*?)^```/gm)].map(
      ([, markup], i) => [`${name}, block ${i + 1}`, markup],
    ),
);

const CONNECT_FOUR = transformSync(readFileSync(join(ROOT, "examples/games/connect4.ts"), "utf8"), {
  loader: "ts",
}).code;

/** Each element shows its board and no problem, and each `<output>` has been filled in. */
async function expectWorking(page, markup) {
  const tags = markup.match(/<playout-\w+/g) ?? [];
  const outputs = await page.locator("output").all();
  expect(tags.length + outputs.length).toBeGreaterThan(0);
  const drawn = page.getByRole("group").filter({ has: page.locator("[part=board], [part=scene]") });
  await expect.poll(() => drawn.and(page.locator(".card")).count()).toBe(tags.length);
  for (const output of outputs) await expect.poll(() => output.textContent()).not.toBe("");
  expect(await page.getByRole("alert").allTextContents()).toEqual([]);
}

describe.skipIf(!CHROMIUM)("in Chromium", () => {
  test.each(blocks)("%s works", async (_, markup) => {
    const page = await openPage();
    const index = `<!doctype html><link rel="icon" href="data:,">${markup}`;
    await page.goto(
      await host(ROOT, {
        "/index.html": index.replaceAll("node_modules/playout/", ""),
        "/connect4.js": CONNECT_FOUR,
      }),
    );
    await expectWorking(page, markup);
  });

  test("examples/page.html works straight from the disk", async () => {
    const file = join(ROOT, "examples/page.html");
    const page = await openPage();
    await page.goto(pathToFileURL(file).href);
    await expectWorking(page, readFileSync(file, "utf8"));
    await page.locator("playout-2048").getByRole("slider", { name: "Speed" }).press("End");
    await page.getByText(/The last game scored \d+/).waitFor();
    await expectAccessible(page);
  });
});
