import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { randomStream } from "../bindings/core/random.ts";
import { isSweep, sweepStudy, sweepTables } from "../bindings/report/option-sweep.ts";
import { growth } from "../bindings/report/growth.ts";
import { reportPage } from "../bindings/report/page.ts";
import { Tally } from "../bindings/stats/tally.ts";

const WORK = { column: "work", label: "work", better: "lower", logarithmic: true };
const random = randomStream(1, 0, 0);
const noise = () => -Math.log(random());

/** A run in which each agent's value in an episode is `laws[agent](options)`. */
function runOf(options, laws, measure = WORK, episodes = 100) {
  const labels = Object.keys(laws);
  const tally = new Tally(labels, [measure], []);
  for (const label of labels) {
    tally.add(label, { work: Float64Array.from({ length: episodes }, () => laws[label](options)) });
  }
  const game = {
    name: "sorting",
    title: "Sorting",
    options: {},
    agents: {},
    measures: () => [measure],
  };
  const agents = labels.map((label) => ({ label, name: label, parameters: {} }));
  return {
    setup: { game, options, agents, episodes, seed: 1, inputs: {} },
    findings: tally.findings(),
  };
}

const SIZES = [8, 16, 32, 64];
const EXACT = { linear: ({ size }) => 20 * size, square: ({ size }) => size ** 2 };

test("the growth rates are the laws' powers, and the verdict follows the crossing", () => {
  const runs = [32, 8, 64, 16].map((size) => runOf({ size, keys: "random" }, EXACT));
  expect(sweepTables(runs)[0].rows).toEqual([
    ["linear", "160", "320", "640", "1,280", "size^1.00"],
    ["square", "64", "256", "1,024", "4,096", "size^2.00"],
  ]);
  const { verdict, chart, command } = sweepStudy(runs);
  expect(verdict).toContain(
    "linear is best at size=32 and size=64. square is best at size=8 and size=16.",
  );
  expect(chart).toMatchObject({ kind: "curves", logarithmic: true, logarithmicX: true });
  expect(command).toContain("size=32|8|64|16,keys=random");
});

test.each([20, 200])(
  "the interval holds the true power 19 times in 20, with %i episodes",
  (episodes) => {
    let held = 0;
    for (let trial = 0; trial < 500; trial++) {
      const points = SIZES.map((size) => {
        const { findings } = runOf({}, { a: () => size ** 1.5 * noise() }, WORK, episodes);
        return [Math.log(size), findings.summary.agents[0].measures.work];
      });
      const [low, high] = growth(points, true).interval;
      held += Number(low <= 1.5 && 1.5 <= high);
    }
    expect(held / 500).toBeGreaterThan(0.92);
    expect(held / 500).toBeLessThan(0.99);
  },
);

test("a size at which an agent gave up is marked, and left out of its rate", () => {
  const quitter = ({ size }) => (size < 64 ? size ** 3 : random() < 0.5 ? NaN : 1);
  const runs = SIZES.map((size) => runOf({ size }, { ...EXACT, quitter }));
  expect(sweepTables(runs)[0].rows[2].slice(-2)).toEqual([
    expect.stringMatching(/^1 \(lost \d+\)$/),
    "size^3.00",
  ]);
  expect(sweepStudy(runs).verdict).toContain("Where quitter lost episodes");
});

test("a measure that is not logarithmic has a plain slope", () => {
  const runs = SIZES.map((size) => runOf({ size }, EXACT, { ...WORK, logarithmic: false }));
  expect(sweepTables(runs)[0].rows[0].at(-1)).toMatch(/^\+20(\.0)? a unit$/);
});

test("words have no growth, and beside a number they give a curve each", () => {
  const grid = ["sorted", "random"].flatMap((keys) =>
    SIZES.map((size) => runOf({ keys, size }, EXACT)),
  );
  expect(sweepTables(grid)[0].rows.map((row) => `${row[0]} ${row.at(-1)}`)).toEqual([
    "linear at keys=sorted size^1.00",
    "square at keys=sorted size^2.00",
    "linear at keys=random size^1.00",
    "square at keys=random size^2.00",
  ]);
  const words = [grid[0], grid[4]];
  expect(sweepTables(words)[0].head).toEqual(["mean work", "keys=sorted", "keys=random"]);
  expect([grid, words, grid.slice(1), [grid[0], grid[0]]].map(isSweep)).toEqual([
    true,
    true,
    false,
    false,
  ]);
  for (const runs of [grid, words]) {
    const html = reportPage(parseHTML("<html></html>").document, [sweepStudy(runs)]);
    expect(html).not.toMatch(/NaN|undefined|Infinity/);
  }
});
