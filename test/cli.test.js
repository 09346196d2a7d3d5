import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { run } from "../dist/index.js";
import { expectRefusal, output, scratch } from "./support/cli.js";

test("run prints a table and a verdict, or the library's result as JSON", async () => {
  expect(await output("run 2048 --episodes 300")).toMatch(
    /random +1,106.3 .*worse\n\ngreedy beats random/,
  );
  const printed = await output(
    "run 2048 --episodes 40 --seed 7 --option rows=3 --agent greedy --json",
  );
  const experiment = {
    game: "2048",
    options: { rows: 3 },
    agents: ["greedy"],
    episodes: 40,
    seed: 7,
  };
  expect(JSON.parse(printed)).toEqual(await run(experiment));
});

test.each([
  ["2049", /unknown game "2049": did you mean "2048"/],
  ["2048 --agent gredy", /did you mean "greedy"/],
  ["2048 --agent greedy:alpah=1", /did you mean "alpha"/],
  ["2048 --agent greedy:alpha=1.1", /alpha must be a number from 0 to 1/],
  ["2048 --agent greedy:alpha=0.1234", /at most three decimals/],
  ["2048 --agent greedy:alpha=0,5", /write a decimal as 0.5/],
  ["2048 --agent greedy:ties=uudl", /ties must be/],
  ["2048 --option row=3", /did you mean "rows"/],
  ...["0", "-5", "2.5", "1e15", "many"].map((n) => [
    `2048 --episodes ${n}`,
    /episodes must be a whole/,
  ]),
  ["2048 --workers 0", /workers must be/],
  ["2048 --episode 5", /unknown option.*--episodes/],
  ["missing.json", /cannot read missing.json: no such file/],
])("run %s is refused, and writes nothing", async (words, message) => {
  const cwd = scratch();
  await expectRefusal(`run ${words} --out folder`, message, { cwd });
  expect(readdirSync(cwd)).toEqual([]);
});

test("a page or a drawing replaces only a file of its own kind", async () => {
  const here = { cwd: scratch() };
  writeFileSync(join(here.cwd, "mine.js"), "// mine");
  writeFileSync(join(here.cwd, "a.map"), "..");
  await output("run 2048 --agent random --episodes 10 --out run", here);
  const train = "2048 train --network small --games 1 --out w --curve";
  for (const command of ["report run --out", "grid path a.map --from 0,0 --to 1,0 --svg", train]) {
    await expectRefusal(`${command} mine.js`, "would overwrite mine.js", here);
    const own = `${command.length}.out`;
    for (let again = 0; again < 2; again++) await output(`${command} ${own}`, here);
  }
  await expectRefusal(`${train} ./w`, "would overwrite the weights", here);
  expect(readFileSync(join(here.cwd, "mine.js"), "utf8")).toBe("// mine");
});

test("a folder that cannot be made is refused", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "file"), "mine");
  await expectRefusal("run 2048 --out file/run", /cannot make the folder file\/run/, { cwd });
  await expectRefusal("run 2048 --out file", /cannot make the folder file/, { cwd });
  expect(readFileSync(join(cwd, "file"), "utf8")).toBe("mine");
});

test
  .skipIf(process.platform !== "linux")
  .each([
    "run 2048 --out /proc/playout/run",
    "2048 train --out /proc/playout/weights",
    "pirates solve --random --out /proc/playout",
    "slingshot learn --knowledge /proc/playout/knowledge.json",
    "slingshot train --out /proc/playout/model.json",
  ])("%s is refused, even for root", (words) =>
  expectRefusal(words, /cannot make the folder .proc/),
);

describe("an experiment file", () => {
  const clean = '{\n"game": "2048",\n"episodes": 20\n}';
  const fileWith = (content) => {
    const path = join(scratch(), "experiment.json");
    writeFileSync(path, content);
    return path;
  };

  test.each([
    ["a BOM and CRLF", `\uFEFF${clean.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\uFEFF${clean}`, "utf16le")],
    ["comments, case and a last comma", '// mine\n{ "Game": 2048, "EPISODES": "20", }'],
  ])("with %s reads like a clean one", async (_, content) => {
    expect(await output(["run", fileWith(content)])).toBe(await output(["run", fileWith(clean)]));
  });

  test.each([
    ['{\n"game": "2048"\n"episodes": 20}', /line 3, column 1: broken JSON \(comma expected\)/],
    ['{"game": "2048", "seed": 1, "seed": 2}', /"seed" is given twice/],
    ["", /broken JSON/],
    ["[".repeat(50_000), /nested too deeply/],
  ])("that is broken says where (%#)", (content, message) =>
    expectRefusal(["run", fileWith(content)], message),
  );

  test("gives way to flags", async () => {
    const { experiment } = JSON.parse(
      await output(["run", fileWith(clean), "--episodes", "3", "--json"]),
    );
    expect(experiment.episodes).toBe(3);
  });

  test("can be checked by an editor with the schema", () => {
    const read = (path) => JSON.parse(readFileSync(path, "utf8"));
    const accepts = new Ajv({ strict: false }).compile(read("dist/experiment.schema.json"));
    expect(accepts(read("examples/2048-study.json"))).toBe(true);
    expect(
      accepts({ game: "2048", options: { rows: 5 }, agents: [{ name: "greedy", alpha: [0, 1] }] }),
    ).toBe(true);
    expect(accepts({ game: "2048", agents: [{ name: "greedy", alpha: 2 }] })).toBe(false);
    expect(accepts({ game: "2048", agents: ["gredy"] })).toBe(false);
    expect(accepts({ game: "2048", episodes: 0 })).toBe(false);
  });
});
