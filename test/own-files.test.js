// No command replaces a user's work.

import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { checkOwn } from "../bindings/node/own-files.ts";
import { expectRefusal, FIXTURES, output, playout, scratch, snapshot } from "./support/cli.js";

function folder(files = {}) {
  const cwd = scratch();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  return { cwd };
}

const read = ({ cwd }, name) => readFileSync(join(cwd, name), "utf8");

async function expectKept(words, message, here) {
  const before = snapshot(here.cwd);
  await expectRefusal(words, message, here);
  expect(snapshot(here.cwd)).toEqual(before);
}

const RUN = "run 2048 --agent random --episodes 4 --workers 1 --out a";

test.each([
  ["outputBacktracking.txt", "pirates solve --seed 1", "pirates solve --seed 2"],
  ["pirates-grades/grades.csv", ...[1, 2].map((n) => `pirates grade a --command true --maps ${n}`)],
])("%s is replaced only if playout wrote it, and it is unchanged", async (file, first, second) => {
  await expectKept(first, "no record of writing it", folder({ "a/x": "", [file]: "Lose\n" }));
  const here = folder({ "a/x": "" });
  await output(first, here);
  const written = read(here, file);
  await output(second, here);
  expect(read(here, file)).not.toBe(written);
  appendFileSync(join(here.cwd, file), "a note\n");
  await expectKept(first, `${file} was edited`, here);
});

test("a report goes beside a page that must be kept, unless that page is named", async () => {
  const here = folder({ "a/report.html": "mine" });
  await output(RUN, here);
  for (let i = 0; i < 2; i++) {
    const { out, err } = await playout("report a", here);
    expect([out, read(here, "a/report.html")]).toEqual(["a/report-2.html\n", "mine"]);
    expect(err).toMatch("warning: a/report.html exists");
  }
  await output("report a --out ./a/report.html", here);
  expect(await output("report a", here)).toBe("a/report.html\n");
});

test("a tuning keeps an unrelated journal", async () => {
  const tune =
    "tune 2048 --agent montecarlo --parameter playouts=1..2 --option rows=2,columns=2 --out t";
  await expectKept(tune, "has a generations.jsonl", folder({ "t/generations.jsonl": "{}\n" }));
});

test("a trained model is replaced by another only if it is named", async () => {
  const here = folder();
  const train = "slingshot train --levels 1 --workers 1";
  const model = join(
    import.meta.dirname,
    "../bindings/games/slingshot/agents/qlearner/shipped.json",
  );
  cpSync(model, join(here.cwd, "model.json"));
  await expectKept(train, "holds another trained model", here);
  await expectKept("slingshot train --seed 2", "holds another trained model", here);
});

test("weights are not replaced from another training's checkpoint", async () => {
  const here = folder();
  const train = "2048 train --network small --coherence --workers 1";
  await output(`${train} --games 2 --seed 1 --out a`, here);
  await output(`${train} --games 2 --seed 2 --out b`, here);
  cpSync(join(here.cwd, "b"), join(here.cwd, "a"));
  await expectKept(`${train} --games 4 --out a`, "are from different trainings", here);
});

test("a resume removes the drafts of a killed process, and no other file", async () => {
  const here = folder();
  await output(RUN, here);
  const dead = spawnSync("true").pid;
  const drafts = ["run.json", "shards/000-random/x.arrow"].map((n) => `${n}.playout-draft-${dead}`);
  const others = [`run.json.${dead}`, `report.html.playout-draft-${process.pid}`];
  for (const name of [...drafts, ...others]) writeFileSync(join(here.cwd, "a", name), "x");
  await output("run a --workers 1", here);
  const left = readdirSync(join(here.cwd, "a"), { recursive: true });
  expect([...drafts, ...others].filter((name) => left.includes(name))).toEqual(others);
});

test("a record of format 1 is read, and a damaged one protects every file", () => {
  const { cwd } = folder();
  cpSync(join(FIXTURES, "written"), cwd, { recursive: true });
  const check = () => checkOwn([join(cwd, "outputAStar.txt")]);
  expect(check).not.toThrow();
  writeFileSync(join(cwd, ".playout-written.json"), "[");
  expect(check).toThrow("no record");
});
