import { execFileSync, execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import { binned } from "../bindings/report/layout/bins.ts";
import { fitLabels } from "../bindings/report/layout/labels.ts";
import { reportPage } from "../bindings/report/page.ts";
import { plot } from "../bindings/report/plots.ts";
import { rateGames } from "../bindings/tournament/standings.ts";
import { ratingsChart } from "../bindings/tournament/study.ts";
import { CHROMIUM, expectAccessible, expectNoSidewaysScroll, openPage } from "./support/browser.js";
import { CLI, output, scratch } from "./support/cli.js";
import { program } from "./support/needs.js";

const PDFTOTEXT = program("PDFTOTEXT", "pdftotext");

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

test("long labels leave the ticks room", () => {
  const rows = [20_200, 22_600].map((value) => ({
    label: `${value}`.repeat(10),
    value,
    interval: null,
  }));
  const svg = plot(
    parseHTML("<html></html>").document,
    { kind: "estimates", title: "t", axis: "a", rows },
    880,
  );
  const ticks = [...svg.querySelectorAll("text")].filter((text) =>
    /^\d\d,\d{3}$/.test(text.textContent),
  );
  expect(ticks.length).toBeGreaterThan(2);
  expect(ticks.length).toBeLessThan(9);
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
    await page.evaluate(() => onbeforeprint());
    const cut = (boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).length;
    expect(await page.locator(".scroller").evaluateAll(cut)).toBe(0);
    const touching = (labels) =>
      labels.filter((label) => {
        const [own, next] = [label, label.nextSibling].map((each) => each?.getBoundingClientRect());
        return next?.width > 0 && own.top === next.top && own.right > next.left;
      }).length;
    expect(await page.locator("svg text").evaluateAll(touching)).toBe(0);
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

const page = (studies) => reportPage(parseHTML("<html></html>").document, studies);
const plainStudy = (sections) => ({
  title: "t",
  description: "d",
  verdict: "v",
  sections,
  command: "c",
  method: "m",
});
const tableIn = (document, title) => {
  const section = [...document.querySelectorAll("section")].find(
    (each) => each.querySelector("h3").textContent === title,
  );
  return [...section.querySelector("table").querySelectorAll("tr")].map((row) =>
    [...row.children].map((cell) => cell.textContent),
  );
};
const methodIn = (document) => document.querySelector("section:last-child p").textContent;

test("lost episodes and ratios of times show in the tables, the plot and the method", async () => {
  const { result, document } = await reportOf(
    "grid --agent backtracking:budget=30 --agent astar --episodes 40 --option size=32",
  );
  const { lost } = result.agents[0];
  expect(lost).toBeGreaterThan(10);
  const [head, , last] = tableIn(document, "Standings");
  expect([last[0], last[head.indexOf("lost")], last.at(-1)]).toEqual([
    "backtracking:budget=30",
    `${lost}`,
    "worse",
  ]);
  expect(tableIn(document, "Lost episodes")[1][1]).toBe(`${lost} of 40`);
  expect(document.querySelector(".wide svg").textContent).toContain(`(lost ${lost})`);
  expect(tableIn(document, "Pair by pair")[1][2]).toMatch(/× as fast/);
  expect(methodIn(document)).toMatch(/chosen beforehand.*geometric mean.*lost fewer/);
});

test("a run until known shows each agent's own episodes, and says how it was tested", async () => {
  const { result, document } = await reportOf(
    "2048 --agent random --agent greedy:alpha=0.5|0.55 --until known --episodes 400",
  );
  const rows = tableIn(document, "Standings").slice(1);
  expect(rows.map((row) => row[1])).toEqual(["400", "400", `${result.agents[0].episodes}`]);
  expect(rows.map((row) => row.at(-1))).toEqual(["", "can't tell", "worse: dropped"]);
  expect(document.querySelector(".description").textContent).toContain("at most 400");
  expect(methodIn(document)).toContain("sequential");
  expect(methodIn(document)).not.toMatch(/beforehand|geometric|lost/);
});

test("500 agents are all in the standings of a small report", async () => {
  const { html, document } = await reportOf(
    "2048 --agent greedy:alpha=0..0.998/0.002 --episodes 3",
  );
  expect(document.querySelectorAll("details")[0].querySelectorAll("tbody tr")).toHaveLength(500);
  expect(html.length).toBeLessThan(1e6);
});

test("no sections make a report larger than 10 MB, and it says what it left out", () => {
  const rows = Array.from({ length: 20_000 }, (_, i) => [`${i}`, "é".repeat(300)]);
  const section = { title: "s", blocks: [{ kind: "table", head: ["a", "b"], rows }] };
  const html = page([plainStudy(Array(50).fill(section))]);
  expect(Buffer.byteLength(html)).toBeLessThan(1e7);
  expect(html).toMatch(/first 6,000 of 20,000 rows[^]*left out/);
});

test.each([
  [
    [
      "expectimax:depth=1,cutoff=0.001,ties=random,corner=8",
      "expectimax:depth=2,cutoff=0.001,ties=random,corner=8",
    ],
    ["depth=1", "depth=2"],
  ],
  [
    ["./class/group-a/week-2/alice/solver/main.ts", "./class/group-a/week-2/bob/solver/main.ts"],
    ["alice", "bob"],
  ],
  [
    [`${"x".repeat(30)}1${"x".repeat(30)}`, `${"x".repeat(30)}2${"x".repeat(30)}`],
    ["1", "2"],
  ],
])("narrow labels keep what tells %j apart", (labels, parts) => {
  const fitted = fitLabels(labels, 23);
  expect(fitted.map((lines) => lines.join("\n"))).toEqual(
    parts.map((part) => expect.stringContaining(part)),
  );
  expect(Math.max(...fitted.flat().map(({ length }) => length))).toBeLessThanOrEqual(23);
});

describe.skipIf(!CHROMIUM)("the first screen and the printed page", () => {
  test("three studies give their verdicts and a plot each without scrolling", async () => {
    const cwd = scratch();
    const runs = [
      `${resolve("examples/2048-study.json")} --episodes 50`,
      "pirates --episodes 20",
      "grid --episodes 4 --option size=16",
    ];
    for (const [i, words] of runs.entries()) await output(`run ${words} --out ${i}`, { cwd });
    await output("report 0 1 2 --out all.html", { cwd });
    const tab = await openPage({ viewport: { width: 1280, height: 720 } });
    await tab.goto(`file://${cwd}/all.html`);
    const inView = (all) =>
      all.filter((each) => each.checkVisibility() && each.getBoundingClientRect().bottom <= 720)
        .length;
    expect(await tab.locator(".verdict").evaluateAll(inView)).toBe(3);
    expect(await tab.locator("svg").evaluateAll(inView)).toBe(3);
    await expectAccessible(tab);
  });

  test.skipIf(!PDFTOTEXT)("a folded table of 40 columns is printed whole", async () => {
    const head = Array.from({ length: 40 }, (_, i) => `greedy:alpha=0.${100 + i}`);
    const row = head.map((_, i) => `1,234,${100 + i}.5`);
    const table = { kind: "table", head, rows: [row], folded: "More" };
    const tab = await openPage();
    await tab.setContent(page([plainStudy([{ title: "s", folded: true, blocks: [table] }])]));
    const text = `${execFileSync(PDFTOTEXT, ["-", "-"], { input: await tab.pdf({ format: "A4" }) })}`;
    expect([...head, ...row].filter((cell) => !text.includes(cell))).toEqual([]);
    expect(await tab.locator("details[open]").count()).toBe(0);
  });
});

test.each([
  [50, ["a", "b"]],
  [90, ["a"]],
])("when a takes %i of 100 games from b, the plot of ratings marks %j", (wins, marked) => {
  const games = Object.entries({ ab: wins, ac: 95, bc: 90 }).flatMap(([[first, second], won]) =>
    Array.from({ length: 100 }, (_, i) => ({ first, second, points: Number(i < won) })),
  );
  const standings = rateGames(games);
  const { rows } = ratingsChart(standings, standings.ratings);
  expect(rows.flatMap(({ label, highlighted }) => (highlighted ? label : []))).toEqual(marked);
});
