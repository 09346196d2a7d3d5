// The same bundle of cases in Chromium and in Node, by turns. CHROMIUM names the browser's path.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { suites } from "./browser/cases.js";
import { rateOf } from "./browser/timer.js";
import { figure, medians, percent, show } from "./support/measure.js";

const ROUNDS = 9;

const FOR_PAGE = `import { suites } from "./cases.js";
  import { rateOf } from "./timer.js";
  const all = suites();
  globalThis.measure = (suite, name) => rateOf(all[suite].cases[name]);`;

async function compare(executablePath: string): Promise<void> {
  const stdin = { contents: FOR_PAGE, resolveDir: "bench/browser" };
  const [{ text }] = (await build({ stdin, bundle: true, write: false })).outputFiles;
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ content: text });
    const rows = [];
    for (const [i, { title, unit, cases }] of suites().entries()) {
      for (const [name, work] of Object.entries(cases)) {
        const { here, there } = await medians(ROUNDS, {
          here: () => rateOf(work),
          there: () => page.evaluate<number>(`measure(${i}, ${JSON.stringify(name)})`),
        });
        const both = [here, there].map((rate) => figure(rate / 1e6));
        rows.push([`${title}: ${name}`, `million ${unit}/s`, ...both, percent(there / here)]);
      }
    }
    const head = ["case", "unit", "Node", "Chromium", "Chromium against Node"];
    show(`Chromium ${browser.version()} beside Node, on one thread`, head, rows);
  } finally {
    await browser.close();
  }
}

const onPath = process.env.PATH!.split(delimiter).map((folder) => join(folder, "chromium"));
const path = process.env.CHROMIUM ?? onPath.find(existsSync);
if (path) await compare(path);
else console.log("SKIPPED: the browser, which needs chromium on PATH or in CHROMIUM\n");
