// The two promises, held against what each release offered and stored. The fixtures were made by
// the release itself, and are never written again.

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { csvParse } from "d3-dsv";
import { describe, expect, test } from "vitest";
import { CHROMIUM, openElements } from "./support/browser.js";
import { expectFullDisk, filesIn, FIXTURES, output, playout, scratch } from "./support/cli.js";

const linesOf = (...path) => readFileSync(join(...path), "utf8").match(/.+/g);

/** Released types that are written otherwise today, and take or give all that they did. */
const WIDENED = [
  [/Required<Experiment>/, "CompleteExperiment"],
  [/(?<=playout\/grid .*)Table</, "Cells<"],
  [/points\?: "cells" \| "turns"/, '$& | "straight"'],
  // A private constructor.
  [/new \(data: LevelData/, "$&, warnings: string[]"],
];
const widened = (line) => WIDENED.reduce((text, [was, is]) => text.replace(was, is), line);

function withoutTimes(csv) {
  return csvParse(csv).map((row) => ({ ...row, nanoseconds: "" }));
}

describe.each(readdirSync(join(FIXTURES, "released")))("release %s", (version) => {
  const release = join(FIXTURES, "released", version);

  // test/surface.test.js holds today's records to the code.
  test.each(["exports", "commands", "games", "json"])("its %s are all still there", (name) => {
    const today = new Set(linesOf(FIXTURES, "surface", `${name}.txt`));
    const lost = linesOf(release, "surface", `${name}.txt`).filter(
      (line) => !today.has(widened(line)),
    );
    expect(lost).toEqual([]);
  });

  test.skipIf(!CHROMIUM)("its elements' attributes are all still there", async () => {
    const released = linesOf(release, "surface/attributes.txt");
    const tags = [...new Set(released.map((line) => line.split(" ")[0]))];
    const page = await openElements(tags.map((tag) => `<${tag}></${tag}>`).join(""));
    const observed = (names) =>
      names.flatMap((tag) => customElements.get(tag).observedAttributes.map((a) => `${tag} ${a}`));
    expect(await page.evaluate(observed, tags)).toEqual(expect.arrayContaining(released));
  });

  describe.each(readdirSync(join(release, "runs")))("its run folder %s", (name) => {
    const stored = (file) => readFileSync(join(release, "runs", name, file), "utf8");
    function copy() {
      const folder = join(scratch(), "run");
      cpSync(join(release, "runs", name, "run"), folder, { recursive: true });
      return folder;
    }

    test("exports the same bytes, and gives a report", async () => {
      const folder = copy();
      expect(await playout(["export", folder])).toEqual({
        out: stored("rows.csv"),
        err: "",
        status: 0,
      });
      await output(["report", folder]);
      const page = readFileSync(join(folder, "report.html"), "utf8");
      for (const label of Object.keys(JSON.parse(stored("replays.json")))) {
        expect(page).toContain(label);
      }
    });

    test("resumes to the same rows", async () => {
      const folder = copy();
      for (const path of filesIn(folder, ".arrow")) if (/000000003\./.test(path)) rmSync(path);
      expect((await playout(["export", folder])).err).toMatch(/unfinished/);
      await output(["run", folder]);
      const rows = withoutTimes(await output(["export", folder]));
      expect(rows).toEqual(withoutTimes(stored("rows.csv")));
    });

    test("replays to the same ends", async () => {
      const folder = copy();
      for (const [agent, expected] of Object.entries(JSON.parse(stored("replays.json")))) {
        const words = ["replay", folder, "--agent", agent, "--episode", "1", "--json"];
        const { steps } = JSON.parse(await output(words));
        expect({ steps: steps.length, last: steps.at(-1) }).toMatchObject(expected);
      }
    });
  });

  test("a module that has not changed is taken for the one in its run", async () => {
    const cwd = scratch();
    cpSync(join(release, "runs/2048"), cwd, { recursive: true });
    cpSync(join(cwd, "agents"), cwd, { recursive: true });
    const agents = readdirSync(join(cwd, "agents")).map((file) => `--agent ./${file}`);
    const { err, status } = await playout(
      `run 2048 ${agents.join(" ")} --seed 7 --episodes 5 --out run`,
      { cwd },
    );
    expect(err).not.toMatch(/changed/);
    expect(status).toBe(0);
  });
});

test("the exit status is 0 for any answer, 1 for a failure and 2 for bad input", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "a.map"), ".#.\n");
  writeFileSync(join(cwd, "a.scen"), "version 1\n0 a.map 3 1 0 0 2 0 2\n");
  const statuses = {
    "--version": 0,
    "run 2048 --episodes 1": 0,
    "grid path a.map --from 0,0 --to 2,0": 0,
    "grid scen a.scen": 0,
    "run 2048 --episodes 0": 2,
    "run 2048 --no-such-flag": 2,
    "report nowhere": 2,
  };
  for (const [words, status] of Object.entries(statuses)) {
    expect([words, (await playout(words, { cwd })).status]).toEqual([words, status]);
  }
  expectFullDisk(`run 2048 --episodes 1000 --out ${join(cwd, "run")}`, 2);
});
