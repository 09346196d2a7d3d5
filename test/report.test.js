import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import { binned } from "../bindings/report/layout/bins.ts";
import { plot } from "../bindings/report/plots.ts";
import { CHROMIUM, expectAccessible, expectNoSidewaysScroll, openPage } from "./support/browser.js";
import { CLI, output, scratch } from "./support/cli.js";

async function reportOf(words, alter = () => {}) {
  const folder = scratch();
  const result = JSON.parse(await output(`run ${words} --json --out ${folder}`));
  alter(folder);
  const path = (await output(`report ${folder}`)).trim();
  const html = readFileSync(path, "utf8");
  return { result, path, html, document: parseHTML(html).document };
}

const STUDY = "examples/2048-study.json --episodes 200";

test("the report leads with the verdict, has every chart, and its command repeats the run", async () => {
  const { result, document } = await reportOf(STUDY);
  expect(document.querySelector("article > .verdict").textContent).toBe(result.verdict);
  const charts = [...document.querySelectorAll(".wide svg")].map((svg) =>
    svg.getAttribute("aria-label"),
  );
  expect(charts).toEqual([
    "Mean score (best 8 of 22)",
    "Mean score",
    "The effect of alpha",
    "Distribution of score",
    "Highest tile",
  ]);
  const command = document.querySelector("pre").textContent;
  expect(command).toContain("greedy:alpha=0..1/0.05");
  const again = execSync(`${command.replace("playout", `node ${CLI}`)} --json`);
  expect(JSON.parse(again)).toEqual(result);
});

test.each(["2048 --episodes 1", "2048 --agent random --episodes 2 --option rows=2,columns=2"])(
  "the smallest run, %s, has a report with no holes",
  async (words) => {
    expect((await reportOf(words)).html).not.toMatch(/NaN|undefined|Infinity/);
  },
);

test("a label that looks like markup stays text", async () => {
  const label = "</svg><script>alert(1)</script>";
  const { document } = await reportOf("2048 --episodes 5", (folder) => {
    const path = join(folder, "run.json");
    writeFileSync(
      path,
      readFileSync(path, "utf8").replace('"label": "greedy"', `"label": "${label}"`),
    );
  });
  expect(document.querySelectorAll("main script")).toHaveLength(0);
  expect(document.querySelector("tbody th").textContent).toBe(label);
});

test("values evenly spread on a lattice give level bars", () => {
  const counts = Array.from({ length: 60 }, (_, i) => [4 * i, 1]);
  const bars = binned({ rows: [{ label: "a", counts }] }, 25);
  expect(bars.map(({ height }) => height)).toEqual(Array(20).fill(1));
});

test("a zero does not empty a logarithmic histogram", () => {
  const counts = [0, 10, 1000].map((value) => [value, 1]);
  const bars = binned({ rows: [{ label: "a", counts }], logarithmic: true }, 2);
  expect(bars.map(({ from }) => Math.round(from))).toEqual([10, 1000]);
});

describe.skipIf(!CHROMIUM)("in a browser", () => {
  test.each([
    [1100, "light"],
    [360, "dark"],
  ])("22 agents fit %i pixels in %s mode, offline", async (width, colorScheme) => {
    const page = await openPage({ viewport: { width, height: 800 }, colorScheme, offline: true });
    await page.goto(`file://${(await reportOf(STUDY)).path}`);
    await expectNoSidewaysScroll(page);
    await expectAccessible(page);
  });

  test.each([9, 45_000, 990_000, 2e9])(
    "the name of a y axis clears ticks up to %d",
    async (top) => {
      const points = [0, top].map((value, x) => ({ series: "a", x, value, interval: null }));
      const chart = { kind: "curves", title: "t", xAxis: "x", yAxis: "total score", points };
      const page = await openPage();
      await page.setContent(plot(parseHTML("<html></html>").document, chart, 360).outerHTML);
      const name = await page.getByText("total score").boundingBox();
      const lefts = (ticks) => ticks.map((tick) => tick.getBoundingClientRect().left);
      const ticks = await page.locator("[text-anchor=end] text").evaluateAll(lefts);
      expect(ticks.length).toBeGreaterThan(3);
      expect(Math.min(...ticks)).toBeGreaterThan(name.x + name.width);
    },
  );

  test("a plot is saved as an SVG that opens by itself", async () => {
    const page = await openPage();
    await page.goto(`file://${(await reportOf(STUDY)).path}`);
    const save = page.getByRole("button", { name: "Save as SVG" }).nth(1);
    const [download] = await Promise.all([page.waitForEvent("download"), save.click()]);
    const path = join(scratch(), download.suggestedFilename());
    await download.saveAs(path);
    await page.goto(`file://${path}`);
    expect(await page.locator("svg circle").count()).toBe(21);
    expect(await page.locator("parsererror").count()).toBe(0);
  });
});
