// Stored runs of a user's game still report and export.

import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FIXTURES, output, scratch } from "../support/cli.js";

function copyOf(name) {
  const folder = join(scratch(), name);
  cpSync(join(FIXTURES, name), folder, { recursive: true });
  return folder;
}

test("a run folder of format 2, with each general agent, forfeits and a stopping rule", async () => {
  const [folder, rows] = [
    copyOf("run-format-2"),
    readFileSync(join(FIXTURES, "run-format-2.csv"), "utf8"),
  ];
  expect(await output(["export", folder])).toBe(rows);
  await output(["report", folder]);
});

test("a folder of runs of format 1", async () => {
  const { ratings } = JSON.parse(await output(["tournament", copyOf("runs-format-1"), "--json"]));
  expect(ratings.map(({ agent }) => agent).toSorted()).toEqual(["greedy", "random"]);
});

test("a league of format 4", async () => {
  const folder = copyOf("run-format-4");
  expect(await output(["export", folder])).toBe(
    readFileSync(join(FIXTURES, "run-format-4.csv"), "utf8"),
  );
  await output(["report", folder]);
});
