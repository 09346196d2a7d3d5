import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import { compareResults } from "../bindings/compare/compare.ts";
import { randomStream } from "../bindings/core/random.ts";
import { expectRefusal, output, scratch } from "./support/cli.js";

// Student's sleep data (1908), for which R's t.test gives the figures below.
const OLD = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2];
const NEW = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];

const csv = (rows, separator = ",") => rows.map((row) => `${row.join(separator)}\n`).join("");
const LONG = [
  ["agent", "seed", "score"],
  ...OLD.flatMap((value, i) => [
    ["old", 11 + i, value],
    ["new", 11 + i, NEW[i]],
  ]),
];
const WIDE = [["seed", "old", "new"], ...OLD.map((value, i) => [11 + i, value, NEW[i]])];

const summaryOf = (text, options = {}) => compareResults(text, options).findings.summary;
const withCommas = (rows) => rows.map((row) => row.map((cell) => `${cell}`.replace(".", ",")));

test("episodes with seeds are paired, and others get Welch's test", () => {
  const [paired] = summaryOf(csv(LONG)).comparisons;
  expect(paired).toMatchObject({ leader: "new", outcome: "better", count: 10 });
  expect(paired.pValue).toBeCloseTo(0.002833, 6);
  const unseeded = WIDE.map((row) => row.slice(1));
  for (const { comparisons } of [
    summaryOf(csv(unseeded)),
    summaryOf(csv(LONG), { unpaired: true }),
  ]) {
    expect(comparisons[0].outcome).toBe("undecided");
    expect(comparisons[0].pValue).toBeCloseTo(0.07939, 5);
  }
});

describe.each([
  ["long", LONG],
  ["wide", WIDE],
])("the %s form", (_, rows) => {
  const [head, ...body] = rows;
  test.each(
    Object.entries({
      "as it is": csv(rows),
      "semicolons and decimal commas": csv(withCommas(rows), ";"),
      "a sep= line": `sep=;\r\n${csv(withCommas(rows), ";")}`,
      "quoted decimal commas": csv(withCommas(rows).map((row) => row.map((cell) => `"${cell}"`))),
      "tabs and CRLF": csv(rows, "\t").replaceAll("\n", "\r\n"),
      "spaces and true minus signs": csv(rows, " , ").replaceAll("-", "−"),
      "a title and empty rows": `Sleep, second try,\nYear:,1908,\n,,\n${csv(rows)},,\n\n`,
      "an empty first column": csv(rows.map((row) => ["", ...row, ""])),
      "row numbers from pandas": csv(rows.map((row, i) => [i ? i - 1 : "", ...row])),
      "totals and a note": `${csv(rows)}\nAverage,1,2\nTotal,3,4\nMeasured on Monday\n`,
      "two files joined": csv([head, ...body.slice(0, 4), head, ...body.slice(4)]),
      "a column of notes": csv(rows.map((row, i) => [...row, ["notes", "", "again"][i] ?? ""])),
    }),
  )("gives the same verdict with %s", (_name, text) => {
    expect(summaryOf(text)).toEqual(summaryOf(csv(LONG)));
  });
});

test("rows are paired by their seeds, not by their order", () => {
  const [head, ...body] = LONG;
  const sorted = body.toSorted((a, b) => a[2] - b[2]);
  expect(summaryOf(csv([head, ...sorted])).comparisons[0].pValue).toBeCloseTo(0.002833, 6);
});

test("a seed that an agent lacks is not held against it", () => {
  const { findings, warnings } = compareResults(csv(LONG.slice(0, -1)), {});
  expect(findings.summary).toMatchObject({
    best: "new",
    agents: [{ episodes: 10 }, { episodes: 9, lost: 0 }],
    comparisons: [{ count: 9 }],
  });
  expect(warnings).toEqual([expect.stringContaining("not every agent has every seed")]);
});

test("agents with seeds of their own are not paired", () => {
  const { pairedBy, warnings } = compareResults(
    csv(LONG.map((row, i) => row.with(1, i || "seed"))),
    {},
  );
  expect([pairedBy, warnings]).toEqual([undefined, [expect.stringContaining("not paired")]]);
});

test("an agent that gives up on the hard episodes is not crowned", () => {
  const table = (gap) => [
    ["agent", "seed", "time_ms"],
    ...Array.from({ length: 40 }, (_, i) => [
      ["steady", i, 10 + i],
      ["quitter", i, i < 10 ? 1 + i / 7 : gap],
    ]).flat(),
  ];
  for (const gap of ["", "NA", "timeout"]) {
    expect(summaryOf(csv(table(gap)))).toMatchObject({
      best: "steady",
      agents: [{ lost: 0 }, { lost: 30 }],
    });
  }
  const skipped = summaryOf(csv(table("")), { missing: "skip" });
  expect(skipped.verdict).toMatch(/^quitter beats steady: it is [\d.]+× as fast/);
});

test("the direction follows the measure's name, aloud, unless a flag gives it", () => {
  const text = csv(LONG.with(0, ["Bot", "Episode", "Cost"]));
  expect(compareResults(text, {}).warnings).toEqual([
    expect.stringContaining("--higher-is-better"),
  ]);
  expect(summaryOf(text).best).toBe("old");
  expect(summaryOf(text, { better: "higher" }).best).toBe("new");
});

test("wins and losses are a rate, with an interval inside 0 to 1", () => {
  const { agents } = summaryOf(csv([["a", "b"], ...Array(8).fill(["win", "LOSS"])]));
  expect(agents[0].measures.score.interval).toEqual([expect.closeTo(0.676, 3), 1]);
});

test.each([
  ['a\n"1,234"\n987\n', 1110.5],
  ["a;b\n1.234;1.000\n987;200\n", 1110.5],
  ["a;b\n1,234;1,000\n1,236;2,000\n", 1.235],
  ["a;b\n1 234,5;1\n(0,5);2\n", 617],
  ["a,b\n45%,1\n55 %,2\n", 0.5],
  ["a,b\n$1e3,1\n€2000,2\n", 1500],
])("the numbers of %j have the mean %d", (text, mean) => {
  expect(summaryOf(text).agents[0].measures.score.mean).toBeCloseTo(mean, 9);
});

test.each([
  ["", "it is empty"],
  ["agent,score\n", "no rows"],
  ["1,2\n3,4\n", "row 1 must name the columns"],
  ["a,1\nb,2\na,3\nb,4\n", "must name the columns"],
  ["a,b\n1,2\n3,l2\n5,6\n", 'row 3 has "l2" under "b"'],
  ["agent,score\na,1,5\nb,2,5\n", 'row 2 has "5" in a column with no name'],
  ['agent,score\na,1\n"b,2\na,3\n', "row 3 has a quote that is not closed"],
  ["a;b\n1,5;2.5\n", "has a decimal point, but"],
  ["a;b\n1,234;12\n", "may be a fraction or thousands"],
  ["a,A\n1,2\n", 'two columns are named "A"'],
  ["agent,seed,score\na,1,5\nb,1,6\na,1,7\n", 'the seed "1" in both row 2 and row 4'],
  ["size,x,y\nbig,1,2\nbig,3,4\nsmall,5,6\nsmall,7,8\n", "--agent-column"],
  ["agent,score\na,\nb,\n", "there is no value"],
  ["agent,score\na,abc\nb,2\na,3\n", 'row 2 has "abc"'],
  [csv([Array.from({ length: 501 }, (_, i) => `a${i}`), Array(501).fill(2)]), "limit is 500"],
])("bad file %# is refused by its cause", (text, message) => {
  expect(() => summaryOf(text)).toThrow(message);
});

test.each([true, false])("equal agents get few false verdicts (paired: %s)", (paired) => {
  const random = randomStream(1, 0, 0);
  const value = () => (-Math.log(random())).toFixed(4);
  let found = 0;
  for (let trial = 0; trial < 400; trial++) {
    const rows = Array.from({ length: 40 }, (_, i) => [i, value(), i < 30 ? value() : ""]);
    found += Number(
      summaryOf(csv([["seed", "a", "b"], ...rows]), { unpaired: !paired }).best !== null,
    );
  }
  expect(found).toBeGreaterThan(5);
  expect(found).toBeLessThan(33);
});

test("a run's own rows give its verdict again, in the same shape, and a report", async () => {
  const cwd = scratch();
  const run = JSON.parse(
    await output("run 2048 --agent random --agent greedy --episodes 60 --json --out run", { cwd }),
  );
  writeFileSync(join(cwd, "<b>.csv"), `\uFEFF${await output("export run", { cwd })}`, "utf16le");
  const compared = JSON.parse(await output("compare <b>.csv --json --out r.html", { cwd }));
  expect(Object.keys(compared).toSorted()).toEqual(Object.keys(run).toSorted());
  expect(compared.verdict).toBe(run.verdict);
  expect(compared.comparisons).toEqual(
    run.comparisons.filter(({ measure }) => measure === "score"),
  );
  const html = readFileSync(join(cwd, "r.html"), "utf8");
  expect(html).not.toContain("<b>");
  expect(parseHTML(html).document.querySelector(".verdict").textContent).toBe(run.verdict);
  await expectRefusal("compare <b>.csv --out ./<b>.csv", /would overwrite/, { cwd });
  await expectRefusal("compare <b>.csv --measure scor", /did you mean "score"/, { cwd });
});
