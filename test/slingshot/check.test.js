import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { csvParse } from "d3-dsv";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { checkLevel } from "../../bindings/games/slingshot/check/check-level.ts";
import { sampleWins } from "../../bindings/games/slingshot/check/sample.ts";
import { solve } from "../../bindings/games/slingshot/check/solve.ts";
import { Level } from "../../bindings/games/slingshot/index.ts";
import { loadPhysics, World } from "../../bindings/games/slingshot/kernel/physics.ts";
import { expectRefusal, playout, scratch } from "../support/cli.js";
import { block, bundled, physics, pig, platform, simulator, stateOf, xml } from "./support.js";

function folderWith(files) {
  const cwd = scratch();
  mkdirSync(join(cwd, "levels"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, "levels", name), text);
  return cwd;
}

const EASY = xml("Red", pig(0));
const TWO_BIRDS = xml("Red Red", pig(-2), pig(6), platform(1.5, -2, 0.4, 3));
const NO_WIN = xml("Red", pig(0), pig(-16));
/** Stacked for the smaller blocks, so at classic sizes they push each other up. */
const RESEARCH = xml(
  "Red",
  ...Array.from({ length: 8 }, (_, i) => block("SquareHole", "wood", 3, -3.118 + 0.7636 * i)),
);

test("a folder is ranked and totalled, in text, CSV and a page", async () => {
  const cwd = folderWith({
    "<b>.xml": EASY,
    "lost.xml": NO_WIN,
    "small.xml": RESEARCH,
    "two.xml": TWO_BIRDS,
  });
  const words = "slingshot check levels --solve --shots 12 --sample 4 --csv a.csv --out a.html";
  const { out, status } = await playout(words, { cwd });
  expect(status).toBe(0);
  expect(out).toMatch(
    /hardest down:\n.*\nlevels.lost.xml +1 +12 +no win.*\nlevels.two.xml +2 .*\nlevels.<b>/,
  );
  expect(out).toMatch(
    /Of 4 levels, 3 stand. 1 more stands only with --sizes research. A win was found for 2 of 3 searched. 1 level had no pigs or no birds.\n$/,
  );
  expect([...csvParse(readFileSync(join(cwd, "a.csv"), "utf8"))]).toMatchObject([
    { solved: "true", difficultyRank: "3", shotsTried: "1", birdsUsed: "1", score: "5000" },
    { solved: "false", difficultyRank: "1", birdsUsed: "", allBirdsWin: "0" },
    { stable: "false", standsAtResearchSizes: "true", difficultyRank: "" },
    { birdsUsed: "2", firstShotWins: "0", shots: expect.stringMatching(/^\S+ \S+$/) },
  ]);
  const { document } = parseHTML(readFileSync(join(cwd, "a.html"), "utf8"));
  const captions = [...document.querySelectorAll("figcaption")].map((each) => each.textContent);
  expect(captions).toHaveLength(4);
  expect(captions[2]).toMatch(/<b>.xml stands. Won with 5,000: \(1\) [\d.]+° at pull/);
  await expectRefusal("slingshot check --csv levels/two.xml", /must end in .csv/, { cwd });
});

test("a pile is refused and a misspelling warned of, and the other levels keep their results", async () => {
  const cwd = folderWith({
    "a.xml": EASY,
    "b.xml": xml("Red", pig(0), block("SquareSmall", "wood", 1, -3).repeat(2000)),
    "c.xml": xml("Red", pig(0), block("RectFat", "ice", 3, -3.285).replace("rotation", "rotaton")),
  });
  const { out, err, status } = await playout("slingshot check levels --json", { cwd });
  const warning = /line 6, <block>: .*"rotaton".*did you mean "rotation"/;
  expect(JSON.parse(out)).toMatchObject([
    { stable: true },
    { error: expect.stringMatching(/2,000 objects overlap at \(1, -3\)/) },
    { stable: true, warnings: [expect.stringMatching(warning)] },
  ]);
  expect([err, status]).toEqual([expect.stringMatching(warning), 2]);

  const run = await playout("run slingshot --option levels=levels --agent naive --episodes 2", {
    cwd,
  });
  expect(run.err).toMatch(/b.xml is left out: 2,000 objects/);
  expect([run.err, run.status]).toEqual([expect.stringMatching(warning), 0]);
});

test.each([12, 14, 17, 20, 21])("the solver's win on level %i replays to its score", (number) => {
  const first = bundled(number);
  const { best } = solve(physics, first, 200);
  expect(best.shots.reduce(simulator.shoot, first)).toMatchObject({
    status: "won",
    score: best.score,
  });
});

test("the sampled share of wins agrees with a sweep of all shots", () => {
  const first = stateOf("Red", pig(-3));
  const sweep = Array.from({ length: 150 }, (_, i) => ({
    angle: 3 * (i % 30) + 1.5,
    pull: 0.55 + Math.floor(i / 30) / 10,
  }));
  const share = sweep.filter((shot) => simulator.shoot(first, shot).status === "won").length / 150;
  expect(share).toBeGreaterThan(0.1);
  expect(Math.abs(sampleWins(physics, first, 200).firstShot / 200 - share)).toBeLessThan(0.07);
});

test("a failure inside Box2D does not spoil the next level", async () => {
  const task = { level: Level.parse(EASY), sizes: "classic", tolerances: {}, budget: 1 };
  const expected = await checkLevel(task);
  const used = await loadPhysics();
  // Box2D has room for 128 worlds.
  for (let i = 0; i < 128; i++) void new World(used);
  await expect(checkLevel(task)).rejects.toThrow(/./);
  expect(await checkLevel(task)).toEqual(expected);
});
