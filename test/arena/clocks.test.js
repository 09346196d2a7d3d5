// `--move-time`, `--timeout` and the allowance for starting.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../../dist/node.js";
import { output, playout } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { runWithRows } from "../support/rows.js";
import { nim } from "./support.js";

const SHORT = nim("options: { stones: 2 }, range: undefined");
const wait = (milliseconds) => `await new Promise((done) => setTimeout(done, ${milliseconds}))`;

test.each([
  ["is late", `${wait("milliseconds + 20")}; return 2`, /took more than 400 ms/],
  ["hangs", "for (;;);", /gave no answer/],
])("an agent that %s loses that game alone, and the run goes on", async (_, body, reason) => {
  const bot = `export async function move({ milliseconds, seat }) { if (seat === 1) return 1; ${body} }`;
  const { rows } = await runWithRows(
    { game: "nim.js", agents: ["bot.js"], opponents: ["one.js"], episodes: 1, moveTime: "0.4s" },
    { files: { "nim.js": SHORT, "bot.js": bot, "one.js": "export const move = () => 1" } },
  );
  expect(rows["bot.js"]).toMatchObject([
    { seat0: 0, seat1: 1, agentError: expect.stringMatching(reason) },
  ]);
});

test("under a clock, any other fault still stops the run, and a time needs its unit", async () => {
  const files = { "nim.js": SHORT, "bot.js": "export const move = () => 9" };
  const experiment = { game: "nim.js", agents: ["bot.js", "random"], episodes: 1 };
  await expect(run({ ...experiment, moveTime: "5s" }, { files })).rejects.toThrow(/returned 9/);
  await expect(run({ ...experiment, moveTime: 50 }, { files })).rejects.toThrow(/with its unit/);
});

test("a program's start-up counts against neither the clock nor the timeout", async () => {
  const bot =
    'sleep 1.2; while read -r line; do case $line in *\\"milliseconds\\":900*) echo 1;; esac; done';
  const place = folderWith({ "nim.js": nim("seats: 1, scores: () => [1]"), "bot.sh": bot });
  const words = ["run", "./nim.js", "--agent", "exec:sh bot.sh", "--episodes", "1", "--json"];
  const { agents } = JSON.parse(await output([...words, "--move-time", "900ms"], place));
  expect(agents[0].measures.score.mean).toBe(1);
  expect(agents[0].measures.longestMilliseconds.mean).toBeLessThan(900);
});

test("a module that is slow, but within the timeout, is asked once for each move", async () => {
  const bot = `import { appendFileSync } from "node:fs";
    export function move() {
      appendFileSync("calls", "x");
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
      return 1;
    }`;
  const place = folderWith({
    "nim.js": nim("seats: 1, scores: () => [1], options: { stones: 8 }"),
    "bot.js": bot,
  });
  const { status } = await playout(
    "run ./nim.js --agent ./bot.js --episodes 1 --timeout 1.5",
    place,
  );
  expect([status, readFileSync(join(place.cwd, "calls"), "utf8").length]).toEqual([0, 8]);
});
