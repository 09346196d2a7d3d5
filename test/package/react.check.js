// The elements inside real React, from the packed file.

import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { expect, inject, test } from "vitest";
import { CHROMIUM, host, openPage } from "../support/browser.js";
import { scratch } from "../support/cli.js";

const ROOT = resolve(import.meta.dirname, "../..");

const APP = `
import { StrictMode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import "playout/elements/2048";
import "playout/elements/grid";
import "playout/elements/pirates";
import "playout/elements/slingshot";

const root = createRoot(document.querySelector("main"));
window.ends = [];
window.show = (games) => {
  const elements = Object.entries(games).map(([game, props]) => {
    const Tag = "playout-" + game;
    return <Tag key={game} onplayout-end={() => ends.push(game)} {...props} />;
  });
  flushSync(() => root.render(<StrictMode>{elements}</StrictMode>));
};`;

async function openApp() {
  const project = scratch();
  const installed = join(project, "node_modules/playout");
  mkdirSync(installed, { recursive: true });
  execFileSync("tar", ["-xzf", inject("packed"), "--strip-components=1"], { cwd: installed });
  await build({
    stdin: { contents: APP, loader: "jsx", resolveDir: project },
    nodePaths: [join(ROOT, "node_modules")],
    jsx: "automatic",
    bundle: true,
    outfile: join(project, "app.js"),
  });
  const index =
    '<!doctype html><link rel="icon" href="data:,"><main></main><script src="app.js"></script>';
  const page = await openPage();
  await page.goto(await host(project, { "/index.html": index }));
  return page;
}

test.skipIf(!CHROMIUM)(
  "React gives, changes and removes props, hears events and unmounts",
  async () => {
    const page = await openApp();
    const show = (games) => page.evaluate((given) => window.show(given), games);
    const read = (game, get) => page.locator(`playout-${game}`).evaluate(get);
    const shapes = () =>
      Promise.all([
        read("2048", ({ board }) => board.length),
        read("grid", (element) => element.toMap().split("\n")[1]),
        read("pirates", ({ results }) => results.length),
        read("slingshot", (element) =>
          element.shadowRoot.querySelector("select").value.slice(0, 2),
        ),
      ]);
    const given = {
      2048: { rows: "5", seed: "1", speed: "10000" },
      grid: { size: 12, neighbours: "4", speed: "1000" },
      pirates: { agent: "astar", speed: "1000" },
      slingshot: { level: "2", agent: "naive", speed: "100" },
    };
    const each = (change) =>
      Object.fromEntries(Object.entries(given).map(([game, props]) => [game, change(props)]));
    const blank = (value) => (props) =>
      Object.fromEntries(Object.keys(props).map((name) => [name, value]));

    for (const without of [blank(undefined), blank(null), () => ({})]) {
      await show(given);
      await expect.poll(shapes).toEqual([5, "height 12", 1, "02"]);
      await show(each(without));
      await expect.poll(shapes).toEqual([4, "height 26", 2, "01"]);
    }
    await show(each((props) => ({ ...props, autoplay: true })));
    await expect
      .poll(() => page.evaluate(() => window.ends.toSorted()))
      .toEqual(Object.keys(given));
    expect(await page.getByRole("alert").allTextContents()).toEqual([]);

    await show({ slingshot: { level: 21, agent: "planner:shots=100000", autoplay: true } });
    await page.locator(".try").first().waitFor({ state: "attached" });
    await show({});
    await expect.poll(() => page.workers()).toEqual([]);
  },
);
