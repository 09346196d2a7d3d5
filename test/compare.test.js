import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import { compareResults } from "../bindings/compare/compare.ts";
import { inPieces } from "../bindings/node/files.ts";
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

const compared = (text, options = {}) => compareResults(inPieces(Buffer.from(text)), options);
/** The wide form's headings do not say what is measured. */
const summaryOf = (text, options) => compared(text, { measure: "score", ...options }).summary;
const range = (length) => [...Array(length).keys()];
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
      "a row of units": csv([head, ["", "(h)", "(h)"], ...body]),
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

test("missing rows are in the verdict, and an agent that lacks many is not named the winner", () => {
  expect(summaryOf(csv(LONG.slice(0, -1)))).toMatchObject({
    best: "new",
    agents: [{ episodes: 10 }, { episodes: 9, lost: 0 }],
    verdict: expect.stringContaining("no row are left out for new (1 of 10)"),
  });
  const crashed = (lead) =>
    csv([
      LONG[0],
      ...range(100).flatMap((i) => [
        ["solid", i, i],
        ...(i < 30 ? [["crashy", i, i + lead + (i % 2)]] : []),
      ]),
    ]);
  const { best, comparisons } = summaryOf(crashed(2));
  expect([best, comparisons[0].outcome]).toEqual([null, "undecided"]);
  expect(summaryOf(crashed(2), { missing: "skip" }).best).toBe("crashy");
  expect(summaryOf(crashed(2), { missing: "lost" }).best).toBe("solid");
  expect(summaryOf(crashed(-3)).best).toBe("solid");
});

test("agents with seeds of their own are not paired", () => {
  const { paired, warnings } = compared(csv(LONG.map((row, i) => row.with(1, i || "seed"))));
  expect([paired, warnings]).toEqual([false, [expect.stringContaining("not paired")]]);
});

test("an agent that gives up on the hard episodes is not crowned", () => {
  const table = (gap) => [
    ["agent", "seed", "time_ms"],
    ...Array.from({ length: 40 }, (_, i) => [
      ["steady", i, 10 + i],
      ["quitter", i, i < 10 ? 1 + i / 7 : gap],
    ]).flat(),
  ];
  for (const gap of ["", "NA", "timeout", "failed", "no", "killed by signal 9"]) {
    expect(compared(csv(table(gap))).summary).toMatchObject({
      best: "steady",
      agents: [{ lost: 0 }, { lost: 30 }],
    });
  }
  const skipped = compared(csv(table("")), { missing: "skip" }).summary;
  expect(skipped.verdict).toMatch(/^quitter beats steady: it is [\d.]+× as fast/);
});

test.each([
  ["new", "reward", "Test Accuracy", "win"],
  ["old", "Cost", "rank", "runtime_ms", "time (s)", "val_loss"],
  [null, "times", "nodes_per_sec", "survival_time", "error_score", "value", "result", "steps"],
])("only a certain direction names a winner: %s", (best, ...names) => {
  for (const name of names) {
    const text = csv(LONG.with(0, ["Bot", "Episode", name]));
    expect([name, compared(text).summary.best]).toEqual([name, best]);
    expect(compared(text, { better: "higher" }).summary.best).toBe("new");
  }
});

test("the wide form has a direction only if its headings share one", () => {
  const { summary, description } = compared(csv(WIDE));
  expect(description).toMatch("direction unknown");
  expect(summary.verdict).toMatch(
    /^No winner.*--lower-is-better.*new is above that of old by 1.58/,
  );
  expect(compared(csv(WIDE.with(0, ["seed", "a_ms", "b_ms"]))).summary.best).toBe("a_ms");
});

test("a timestamp is not the measure, and a size pairs the rows", () => {
  const rows = LONG.slice(1).map((row, i) => [1e9 + i, ...row]);
  const { description } = compared(csv([["timestamp", "algorithm", "size", "accuracy"], ...rows]));
  expect(description).toMatch("paired by size, by accuracy (higher is better)");
});

test("hyperfine's runs are times, and one that failed is lost", () => {
  const times = range(10).map((i) => 1 + i / 100);
  const results = [
    { command: "grep -i", times: times.map((time) => 2 * time), exit_codes: times.map(() => 0) },
    { command: "grep -I", times, exit_codes: times.map(() => 0) },
  ];
  expect(summaryOf(JSON.stringify({ results })).verdict).toMatch(
    "grep -I beats grep -i: it is 2× as fast",
  );
  results[1].exit_codes.fill(2, 2);
  expect(summaryOf(JSON.stringify({ results })).best).toBe("grep -i");
});

test("a quoted cell and a line end may lie across two pieces of the file", () => {
  const rows = LONG.map((row, i) => [...row, i ? '"5"" disk,\r\né"' : "notes"]);
  const bytes = Buffer.from(csv(rows).replaceAll('"\n', '"\r\n'));
  for (const at of range(60)) {
    const source = () => [bytes.subarray(0, 200 + at), bytes.subarray(200 + at)];
    expect(compareResults(source, {}).summary).toEqual(summaryOf(csv(LONG)));
  }
});

test.each([
  ["white,black,result", "a,b,1-0", "b,a,0-1", "b,a,1/2-1/2", "b,a,1-0", "a,b,*"],
  ["p1,p2,score1,score2", "a,b,3,1", "b,a,crash,0", "b,a,2,2", "b,a,9,8"],
  ["Home Team,Away Team,Home Goals,Away Goals", "a,b,3,1", "b,a,0,1", "b,a,2,2", "b,a,1,0"],
  ["player_a,player_b,winner", "a,b,a", "b,a,A", "b,a,draw", "b,a,player_a"],
  [
    "agent,opponent,result",
    "a,b,win",
    "a,b,win",
    "a,b,draw",
    "a,b,loss",
    "b,a,W",
    "b,a,D",
    "b,a,L",
    "b,a,L",
  ],
  ["agent,opponent,score", "a,b,3", "b,a,1", "b,a,0", "a,b,7", "a,b,2", "b,a,2", "a,b,8", "b,a,9"],
  [
    "game,bot,opponent,points",
    "1,a,b,3",
    "2,a,b,7",
    "3,a,b,2",
    "4,a,b,8",
    "4,b,a,9",
    "3,b,a,2",
    "2,b,a,0",
    "1,b,a,1",
  ],
])("a log of games is read from %s", (...lines) => {
  const { pairings, ratings } = compared(lines.join("\n")).summary;
  expect(pairings).toMatchObject([{ agent: "a", wins: 2, draws: 1, losses: 1 }]);
  expect(ratings.map(({ agent }) => agent)).toEqual(["a", "b"]);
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
  ["seed,a,b,c\n1,5,12 ms,7\n2,6,14 ms,8\n", '"b" may not be an agent'],
  ["a;b\n1,5;2.5\n", "has a decimal point, but"],
  ["a;b\n1,234;12\n", "may be a fraction or thousands"],
  ["a,A\n1,2\n", 'two columns are named "A"'],
  ["agent,seed,score\na,1,5\nb,,6\n", 'row 3 has nothing under "seed"'],
  ["size,a,b\n100,1,2\n200,3,4\n", '"size" may not be an agent'],
  ["workers,a,b\n8,1,2\n2,3,4\n", '"workers" may not be an agent'],
  [
    csv([["bot", "seat", "score"], ...range(80).map((i) => ["ab"[i % 2], i < 70 ? i % 2 : 0, i])]),
    '"a" has the seat "0" in 100%',
  ],
  ["load,a,b\n2,1,2\n4,3,4\n8,1,2\n16,3,4\n32,1,1\n", '"load" may not be an agent'],
  ["agent,seed,time,accuracy\na,1,5,6\nb,1,6,7\n", "name the measure with --measure"],
  ["command,mean,stddev\na,1,0.1\nb,2,0.1\n", "summaries, not runs"],
  [",a,b\ncount,9,9\nmean,1,2\nstd,1,1\n25%,0,1\nmax,4,5\n", "summaries, not runs"],
  ["agent,opponent,score\na,x,1\na,x,2\nb,y,3\nb,y,4\n", "no opponent in common"],
  ["agent,opponent,result\na,b,win\nb,a,loss\na,b,win\n", "do not mirror"],
  ["lr,seed,score\n1,1,5\n2,1,6\n", '"score" looks like a measure'],
  ["agent,episode,score\na,1,5\na,2,5\na,1,6\n", "the same episode in several rows"],
  ["name,mean,min,max\na,1,0,2\nb,3,2,5\n", "summaries, not runs"],
  ["p1,p2,winner\na,b,1\n", "not one of its players"],
  ["p1,p2,result\na,b,1-0\nc,d,1-0\n", "no chain of games"],
  ['{"a": 1}', "hyperfine"],
  ["size,x,y\nbig,1,2\nbig,3,4\nsmall,5,6\nsmall,7,8\n", "--agent-column"],
  ["agent,score\na,NA\nb,NA\n", "there is no value"],
  ["agent,score\na,win\nb,2\na,3\n", 'row 2 has "win"'],
  [csv([Array.from({ length: 501 }, (_, i) => `a${i}`), Array(501).fill(2)]), "limit is 500"],
])("bad file %# is refused by its cause", (text, message) => {
  expect(() => compared(text)).toThrow(message);
});

describe("with equal agents, about 1 file in 20 names a winner", () => {
  const random = randomStream(1, 0, 0);
  const noise = () => random() + random() + random();
  const both = (rowsOf) => ["a", "b"].flatMap(rowsOf);
  const flip = () => Number(random() < 0.5);
  const twoRows = (row) =>
    range(60).flatMap(() =>
      [flip()].flatMap((won) => [row("a", "b", won), row("b", "a", 1 - won)]),
    );
  const repeated = (count, rowOf) =>
    [noise()].flatMap((luck) => range(count).map((i) => rowOf(luck, i)));
  const skewed = () => -Math.log(random());

  // prettier-ignore
  test.each([
    ["seed,a,b", () => range(40).map((i) => [i, skewed(), i < 39 ? skewed() : ""])],
    ["a,b", () => range(40).map((i) => [skewed(), i < 30 ? skewed() : ""])],
    ["agent,seed,episode,score", () => both((agent) => range(5).flatMap((seed) => repeated(12, (luck, i) => [agent, seed, i, luck + noise()])))],
    ["agent,run,score", () => both((agent) => range(5).flatMap((run) => repeated(12, (luck) => [agent, agent + run, luck + noise()])))],
    ["agent,seed,instance,score", () => both((agent) => range(8).flatMap((instance) => repeated(6, (luck, seed) => [agent, seed, instance, luck + noise() / 4])))],
    ["agent,opponent,score", () => twoRows((...row) => row)],
    ["bot,score", () => twoRows((agent, _, won) => [agent, won])],
    ["model,opponent,score", () => both((agent, i) => range(60).map((n) => (n < 10 + 40 * i ? [agent, "weak", 1 + noise()] : [agent, "strong", noise()])))],
    ["seed,white,black,result", () => range(30).flatMap((seed) => repeated(4, (luck, i) => [seed, ..."ab".slice(i % 2), ..."a".repeat(i % 2), Number(luck + random() > 2) ^ (i % 2)]))],
    ["white,black,result", () => range(100).map((i) => [...(i < 80 ? "ab" : "ba"), Number(random() < 0.75)])],
    ["home,away,result", () => range(180).map((i) => [...["ab", "bc", "ac"][i % 3], Number(random() < 0.7)])],
  ])("%s", (header, rowsOf) => {
    const measure = header.endsWith("b") ? "score" : undefined;
    const isWon = () => compared(`${header}\n${csv(rowsOf())}`, { measure }).summary.best !== null;
    const found = range(200).filter(isWon).length;
    expect(found).toBeGreaterThan(0);
    expect(found).toBeLessThan(19);
  });
});

test("a lead in a log with uneven sides must be more than that of moving first", () => {
  const games = (pair, count, wins) => range(count).map((i) => [...pair, Number(i < wins)]);
  const log = (...rows) => csv([["white", "black", "result"], ...rows.flat()]);
  const oneSided = log(games("ab", 100, 90));
  expect(compared(oneSided).summary).toMatchObject({
    best: null,
    comparisons: [{ outcome: "undecided" }],
    verdict: expect.stringContaining("who was white"),
  });
  expect(compared(oneSided, { fairSides: true }).summary.best).toBe("a");
  for (const [best, ...rows] of [
    ["a", games("ab", 80, 68), games("ba", 30, 9)],
    ["a", games("ab", 20, 20), games("ba", 10, 0)],
    [null, games("ab", 80, 64), games("ba", 20, 16)],
    ["a", games("ab", 200, 150), games("ac", 200, 180), games("bc", 200, 150)],
    [null, games("ab", 200, 150), games("ac", 200, 150), games("bc", 200, 150)],
  ])
    expect(compared(log(...rows)).summary.best).toBe(best);
});

test("lost seeds are called seeds", () => {
  const rows = range(24).map((i) => ["ab"[i % 2], i >> 2, i === 0 || i === 2 ? "crash" : i]);
  expect(summaryOf(csv([["agent", "seed", "score"], ...rows])).verdict).toMatch("1 of 6 seeds");
});

test("a league's rows that share a game's ID are one game", () => {
  const text = "bot,game,rank\na,1,1\nb,1,2\nc,2,2\nb,2,1\na,3,1\nc,3,2\n";
  const { episodes, summary } = compared(text);
  expect([episodes, summary.ratings.map(({ agent }) => agent)]).toEqual([3, ["a", "b", "c"]]);
});

test("an agent that did better against each opponent wins, whatever its schedule", () => {
  const games = (agent, opponent, count, share) =>
    range(count).map((i) => [agent, opponent, (i * 7) % 10 < 10 * share ? "win" : "loss"]);
  const rows = [
    games("strong", "champion", 160, 0.4),
    games("strong", "novice", 40, 0.9),
    games("weak", "champion", 40, 0.1),
    games("weak", "novice", 160, 0.7),
  ];
  const { best, comparisons } = compared(
    csv([["agent", "opponent", "result"], ...rows.flat()]),
  ).summary;
  expect([best, comparisons[0].difference]).toEqual(["strong", expect.closeTo(0.25, 9)]);
});

test.each([
  ["pirates --agent astar --agent backtracking", "nanoseconds"],
  ["pirates --agent astar --agent explorer", "extraMoves"],
  ["grid --option size=16 --agent astar --agent backtracking:budget=20", "nanoseconds"],
  [
    "slingshot --agent naive --agent heuristic --option levels=levels/01-first-flight.xml|levels/02-cottage.xml",
    "score",
  ],
  ["examples/games/newsvendor.ts", "profit"],
  [
    "examples/games/tic-tac-toe.ts --agent random --agent minimax:depth=1 --agent minimax:depth=4",
    "score",
  ],
])("the export of %s gives the run's order", async (words, column) => {
  const out = scratch();
  const run = JSON.parse(await output(`run ${words} --episodes 8 --workers 1 --json --out ${out}`));
  const { summary, measure } = compared(await output(`export ${out}`));
  const results = ({ agents }) => agents.map(({ agent, rank, lost }) => ({ agent, rank, lost }));
  expect([measure.column, results(summary)]).toEqual([column.toLowerCase(), results(run)]);
});

test("a run's own rows give its verdict again, in the same shape, and a report", async () => {
  const cwd = scratch();
  const run = JSON.parse(
    await output("run 2048 --agent random --agent greedy --episodes 60 --json --out run", { cwd }),
  );
  writeFileSync(join(cwd, "<b>.csv"), `\uFEFF${await output("export run", { cwd })}`, "utf16le");
  const again = JSON.parse(await output("compare <b>.csv --json --out r.html", { cwd }));
  expect(Object.keys(again).toSorted()).toEqual([...Object.keys(run), "measure"].toSorted());
  expect(again.verdict).toBe(run.verdict);
  expect(again.comparisons).toEqual(run.comparisons.filter(({ measure }) => measure === "score"));
  const html = readFileSync(join(cwd, "r.html"), "utf8");
  expect(html).not.toContain("<b>");
  expect(parseHTML(html).document.querySelector(".verdict").textContent).toBe(run.verdict);
  await expectRefusal("compare <b>.csv --out ./<b>.csv", /would overwrite/, { cwd });
  await expectRefusal("compare <b>.csv --measure scor", /did you mean "score"/, { cwd });
});
