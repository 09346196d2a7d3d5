import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { quickStream } from "../../bindings/core/random.ts";
import { fitElo } from "../../bindings/tournament/old-elo.ts";
import { expectRefusal, output } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { nim } from "./support.js";

test("the intervals hold the true ratings in about 95% of simulated tournaments", () => {
  const truth = [-300, -20, 20, 300];
  const random = quickStream(1, 0, 0);
  let held = 0;
  for (let trial = 0; trial < 1000; trial++) {
    const meetings = truth.flatMap((_, second) =>
      truth.slice(0, second).map((rating, first) => {
        const chance = 1 / (1 + 10 ** ((truth[second] - rating) / 400));
        const points = Array.from(
          { length: 100 },
          () => ((random() < chance) + (random() < chance)) / 2,
        );
        const total = (power) => points.reduce((sum, each) => sum + each ** power, 0);
        return { first, second, count: 100, sum: total(1), squares: total(2) };
      }),
    );
    const { ratings, covariance } = fitElo(4, meetings);
    held += truth.filter(
      (rating, i) => Math.abs(ratings[i] - rating) < 1.984 * Math.sqrt(covariance[i][i]),
    ).length;
  }
  expect(held / 4000).toBeGreaterThan(0.935);
  expect(held / 4000).toBeLessThan(0.975);
});

/** Each seat names a strength, and wins with the chance that Elo's formula gives. */
const duel = (seats) => `export default {
  seats: ${seats},
  start: () => ({ said: [] }),
  turn: ({ said }) => said.length,
  moves: ({ said }) => (said.length < ${seats} ? [0, 100, 200, 300] : []),
  play: ({ said }, move, random) => ({ said: [...said, move], luck: random() }),
  scores({ said, luck }) {
    const weights = said.map((elo) => 10 ** (elo / 400));
    let left = luck * weights.reduce((a, b) => a + b);
    return weights.map((weight) => +(left >= 0 && (left -= weight) < 0));
  },
  agents: { says: { parameters: { elo: 0 }, move: ({ parameters }) => parameters.elo } },
};`;

test("it finds known ratings, keeps its pairings, resumes and reports", async () => {
  const place = folderWith({ "duel.js": duel(2) });
  const words = "tournament duel.js --agent says:elo=0|300|100 --json --episodes";
  const whole = await output(`${words} 4000`, place);
  const { ratings, verdict } = JSON.parse(whole);
  expect(ratings.map(({ agent }) => agent)).toEqual(["says:elo=300", "says:elo=100", "says:elo=0"]);
  for (const [i, elo] of [300, 100, 0].entries())
    expect(Math.abs(ratings[i].elo - (elo - 400 / 3))).toBeLessThan(10);
  expect(verdict).toMatch(/^says:elo=300 has the highest rating.*more than chance/);

  await output(`${words} 100 --out all`, place);
  await expectRefusal(
    "tournament duel.js --agent says:elo=200|300|100 --out all",
    /other agents/,
    place,
  );
  expect(JSON.parse(await output("tournament all --episodes 4000 --json", place))).toEqual({
    ...JSON.parse(whole),
    warnings: [expect.stringMatching(/false winner/)],
  });
  await output("report all", place);
  expect(readFileSync(join(place.cwd, "all/report.html"), "utf8")).toContain(verdict);
  await expectRefusal("export all", /name one of its runs, such as all.0-vs-1/, place);
});

test("it takes three seats, and no game of one", async () => {
  const place = folderWith({ "duel.js": duel(3) });
  const { ratings } = JSON.parse(
    await output("tournament duel.js --agent says:elo=0|300 --episodes 500 --json", place),
  );
  expect(ratings[0]).toMatchObject({
    agent: "says:elo=300",
    low: expect.toSatisfy((low) => low > 0),
  });
  await expectRefusal("tournament 2048", /one seat/);
});

test("an agent that fails forfeits, from either side of a pairing", async () => {
  const place = folderWith({ "nim.js": nim(), "bad.js": "export const move = () => 7;" });
  const words =
    "tournament nim.js --agent random --agent bad.js --agent greedy --episodes 10 --on-error lose --json";
  const { ratings, crossTable, warnings } = JSON.parse(await output(words, place));
  expect([ratings[2].agent, crossTable[2], warnings]).toEqual([
    "bad.js",
    [0, 0, null],
    ["bad.js forfeited 20 episodes by its faults"],
  ]);
});
