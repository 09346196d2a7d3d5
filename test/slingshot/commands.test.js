import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { csvParse } from "d3-dsv";
import { expect, test } from "vitest";
import shipped from "../../bindings/games/slingshot/agents/qlearner/shipped.json" with { type: "json" };
import { Level } from "../../bindings/games/slingshot/index.ts";
import { expectRefusal, filesIn, output, playout, scratch } from "../support/cli.js";
import { block, pig, simulator, xml } from "./support.js";

function folderWith(files) {
  const cwd = scratch();
  mkdirSync(join(cwd, "levels"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, "levels", name), text);
  return cwd;
}
const contents = (folder) => filesIn(folder).map((path) => readFileSync(path, "utf8"));

test("check reports on every file, whatever is wrong with some", async () => {
  const good = xml("Red", pig(0), block("RectFat", "wood", 3, -3.285));
  const cwd = folderWith({
    "a.xml": good.slice(0, -30),
    "b.xml": good,
    "c.xml": xml("Red", block("RectFat", "wood", 3, 0)),
    "d.xml": xml("Red", pig(0), pig(-16)),
  });
  const { out, status } = await playout(
    "slingshot check levels none.xml --solve --shots 20 --json",
    { cwd },
  );
  const results = JSON.parse(out);
  expect(results).toMatchObject([
    { file: "levels/a.xml", error: expect.stringMatching(/cut short/) },
    { file: "levels/b.xml", stable: true, pigs: 1, blocks: 1, solved: true },
    { stable: false, pigs: 0, blocks: 1, solved: false, unsteady: [{ type: "RectFat", x: 3 }] },
    { stable: true, pigs: 2, blocks: 0, solved: false },
    { file: "none.xml", error: expect.stringMatching(/no such file/) },
  ]);
  expect(status).toBe(2);
  const { shots, score } = results[1].solution;
  expect(shots.reduce(simulator.shoot, simulator.start(Level.parse(good)))).toMatchObject({
    status: "won",
    score,
  });
});

test("a run holds its levels by content", async () => {
  const cwd = folderWith({ "a.xml": xml("Red", pig(0)), "b.xml": xml("Red", pig(3)) });
  const run =
    "run slingshot --option levels=levels --agent naive --agent planner:shots=3 --agent qlearner --episodes 2 --out run";
  await output(run, { cwd });
  const replay = await output("replay run --agent qlearner --episode 1", { cwd });
  expect(replay).toMatch(/won with 3 stars, score 5,000/);

  writeFileSync(join(cwd, "levels/b.xml"), xml("Red", pig(5)));
  await expectRefusal(run, /levels/, { cwd });
  rmSync(join(cwd, "levels"), { recursive: true });
  expect(await output("replay run --agent qlearner --episode 1", { cwd })).toBe(replay);
  await output("report run", { cwd });
  const page = readFileSync(join(cwd, "run/report.html"), "utf8");
  for (const text of ["Pass rates", "against shots tried", "Q-learner was trained", "b.xml: ★★★"]) {
    expect(page).toContain(text);
  }
});

test("one run plays some levels at research sizes, and from both agents' knowledge", async () => {
  const cwd = folderWith({ "a.xml": xml("Red", pig(0)), "b.xml": xml("Red", pig(3)) });
  const learn = (words) => output(`slingshot learn ${words} --shots 3 --workers 1`, { cwd });
  const run = (agent) =>
    `run slingshot --option levels=levels,researchLevels=levels/b.xml --agent ${agent}:knowledge=knowledge.json --episodes 2 --out ${agent}`;
  await learn("levels --agent planner");
  await expectRefusal(run("planner"), /nothing by the planner on b.xml at research sizes/, { cwd });
  await learn("levels/b.xml --agent planner --sizes research");
  await expectRefusal(run("learner"), /nothing by the learner on a.xml/, { cwd });
  await output(run("planner"), { cwd });
  expect([...csvParse(await output("export planner", { cwd }))]).toMatchObject([
    { level: "a.xml", score: "5000", simulatedShots: "0" },
    { level: "b.xml", score: "5000", simulatedShots: "0" },
  ]);
});

test("generate writes levels that stand, the same for the same seed, and overwrites nothing", async () => {
  const cwd = scratch();
  const generate = (words) => `slingshot generate --difficulty hard ${words}`;
  const [{ file }] = JSON.parse(await output(generate("--count 8 --out a --json"), { cwd }));
  await output(generate("--count 3 --out b --workers 2"), { cwd });
  await output(generate("--count 3 --out c --seed 2"), { cwd });
  const [a, b, c] = ["a", "b", "c"].map((name) => contents(join(cwd, name)));
  expect(b).toEqual(a.slice(0, 3));
  expect(new Set([...a, ...c]).size).toBe(11);
  for (const level of a.map((text) => Level.parse(text))) {
    expect([simulator.check(level).stable, simulator.start(level).status]).toEqual([
      true,
      "playing",
    ]);
  }

  writeFileSync(join(cwd, file), "my edit");
  await expectRefusal(generate("--count 1 --out a"), /00001.xml holds something else/, { cwd });
  expect(contents(join(cwd, "a"))).toEqual(a.with(0, "my edit"));
  await expectRefusal("slingshot generate --difficulty 7", /easy, medium, hard or varied/, { cwd });
});

test("train gives the same model on any number of workers, and the qlearner plays it", async () => {
  const cwd = scratch();
  const curve = await output("slingshot train --levels 4 --workers 1 --json", { cwd });
  expect(JSON.parse(curve)).toMatchObject([{ levels: 4, of: 4 }]);
  await output("slingshot train --levels 4 --workers 2 --out again.json", { cwd });
  expect(new Set(contents(cwd)).size).toBe(1);

  const agents = "--agent qlearner --agent qlearner:model=model.json";
  await output(`run slingshot ${agents} --episodes 1 --out run`, { cwd });
  const [usual, own] = csvParse(await output("export run", { cwd }));
  expect(own.shots).not.toBe(usual.shots);

  writeFileSync(join(cwd, "model.json"), "{}");
  await expectRefusal(`run slingshot ${agents}`, /model.json: it is not a model of format 1/, {
    cwd,
  });
  await expectRefusal("slingshot train --levels 1", /other than a model/, { cwd });
});

test("train gives the same predictor on any number of workers, and keeps it from the qlearner", async () => {
  const cwd = scratch();
  const train = "slingshot train --agent predictor --levels 2";
  const curve = JSON.parse(await output(`${train} --workers 1 --json`, { cwd }));
  expect(curve).toMatchObject([1, 2].map((levels) => ({ levels, of: 2 })));
  await output(`${train} --workers 2 --out again.json`, { cwd });
  expect(new Set(contents(cwd)).size).toBe(1);

  const agents = "--agent predictor --agent predictor:model=model.json";
  await output(`run slingshot ${agents} --episodes 1 --out run`, { cwd });
  const [usual, own] = csvParse(await output("export run", { cwd }));
  expect(own.shots).not.toBe(usual.shots);
  await expectRefusal("slingshot train --levels 1", /other than a model for the qlearner/, { cwd });
});

test("training begins as the shipped model's did", async () => {
  const [first] = shipped.curve;
  const curve = await output(`slingshot train --levels ${first.levels} --json`, { cwd: scratch() });
  expect(JSON.parse(curve)).toEqual([first]);
});

test("a newcomer's first mistakes get advice", async () => {
  const cwd = scratch();
  await expectRefusal("slingshot play 3", /make it with playout slingshot learn/, { cwd });
  await expectRefusal("slingshot learn 22", /the bundled levels are 1 to 21/, { cwd });
});
