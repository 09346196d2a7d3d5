import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { expectRefusal, FIXTURES, output, scratch, start } from "../support/cli.js";
import { pig, xml } from "./support.js";

const FIXTURE = join(FIXTURES, "knowledge-format-1.json");
const json = async (words, cwd) => JSON.parse(await output(`slingshot ${words} --json`, { cwd }));
const knowledgeIn = (cwd) => readFileSync(join(cwd, "knowledge.json"), "utf8");
const appears = (path) => vi.waitUntil(() => existsSync(path), { timeout: 60_000, interval: 5 });

test.each(["learner", "planner"])(
  "a killed %s ends with the file of an unbroken one",
  async (agent) => {
    const [whole, broken] = [scratch(), scratch()];
    const learn = (shots) => `slingshot learn 1 14 17 --agent ${agent} --shots ${shots}`;
    await output(`${learn(170)} --workers 2`, { cwd: whole });

    const { child, ended } = start(`${learn(170)} --workers 1`, { cwd: broken });
    await appears(join(broken, "knowledge.json"));
    child.kill("SIGKILL");
    await ended;
    expect(knowledgeIn(broken)).not.toBe(knowledgeIn(whole));
    await output(`${learn(150)} --workers 1`, { cwd: broken });
    await output(`${learn(170)} --workers 1`, { cwd: broken });
    expect(knowledgeIn(broken)).toBe(knowledgeIn(whole));
    expect(readdirSync(broken).filter((name) => name.includes("lock"))).toEqual([]);
  },
);

test("a second command on the same file is refused, and Ctrl-C saves the first one's work", async () => {
  const cwd = scratch();
  const { child, ended } = start("slingshot learn 1 --agent planner --shots 9999999", { cwd });
  try {
    await appears(join(cwd, "knowledge.json"));
    await expectRefusal("slingshot learn 2", /knowledge.json is in use by process/, { cwd });
  } finally {
    child.kill("SIGINT");
  }
  expect((await ended).err).toMatch(/stopped. Run the same command to resume/);
  expect(await json("play 1", cwd)).toMatchObject({ won: true, stars: 3 });
});

test.each([
  ["cut short", (text) => text.slice(0, -40), /broken or cut short/],
  ["empty", () => "", /broken or cut short/],
  ["altered", (text) => text.replace(/"score": /, '"score": 9'), /checksum does not match/],
  ["something else", () => '{"name": "mine"}', /format is missing or wrong/],
  ["from the future", (text) => text.replace('"format": 1', '"format": 2'), /newer playout/],
])("a file that is %s is reported and left alone", async (_, spoil, message) => {
  const cwd = scratch();
  const text = spoil(readFileSync(FIXTURE, "utf8"));
  writeFileSync(join(cwd, "knowledge.json"), text);
  await expectRefusal("slingshot learn 1", message, { cwd });
  expect(knowledgeIn(cwd)).toBe(text);
  expect(readdirSync(cwd)).toEqual(["knowledge.json"]);
});

test("a file of format 1 is played with its stored scores, and both searches go on from it", async () => {
  const cwd = scratch();
  copyFileSync(FIXTURE, join(cwd, "knowledge.json"));
  const { entries } = JSON.parse(knowledgeIn(cwd));
  expect(entries.map(({ agent }) => agent)).toEqual(["learner", "planner"]);
  for (const { agent, lesson } of entries) {
    expect((await json(`play 14 --agent ${agent}`, cwd)).score).toBe(lesson.best.score);
    const learn = `learn 14 --agent ${agent} --shots 25 --workers 1`;
    expect(await json(learn, cwd)).toEqual(await json(learn, scratch()));
  }
});

test("a level is known by its content: renamed it is remembered, edited it is learned again", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "a.xml"), xml("Red Red", pig(0)));
  await json("learn a.xml --workers 1", cwd);
  writeFileSync(join(cwd, "<b>.xml"), xml("Red Red", "<!-- the same -->", pig("0.0")));
  expect(await json("play <b>.xml --out play.html", cwd)).toMatchObject({ score: 15_000 });
  expect(readFileSync(join(cwd, "play.html"), "utf8")).toContain("<h1>&lt;b&gt;.xml: won");

  await expectRefusal("slingshot play a.xml --out knowledge.json", /end in .html/, { cwd });

  writeFileSync(join(cwd, "a.xml"), xml("Red Red", pig(5)));
  await expectRefusal("slingshot play a.xml", /no entry for this version of a.xml/, { cwd });
  expect(await json("learn a.xml --workers 1", cwd)).toMatchObject([{ won: true }]);
  expect(JSON.parse(knowledgeIn(cwd)).entries).toHaveLength(2);
});
