// A replay is the game that was played, even if the agent would not play it again.

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { decodeShard } from "../../bindings/store/arrow.ts";
import { nim } from "../arena/support.js";
import { filesIn, output, playout } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { OWN_LUCK } from "../support/random.js";

const ANSWERS = {
  "./nim.js": "turn.legal.at(-1)",
  2048: "turn.legal.at(-1)",
  pirates: "[turn.jack, [1, 1]]",
  grid: "[turn.start, [3, 0]]",
  slingshot: "({ angle: 80, pull: 1 })",
};

async function replayed(place, agent, episode) {
  const words = ["replay", "run", "--agent", agent, "--episode", `${episode}`, "--json"];
  const { out, err } = await playout(words, place);
  expect(err).toBe("");
  return JSON.parse(out);
}

test.each(Object.entries(ANSWERS))("in %s, a replay starts no program", async (game, answer) => {
  const bot = `
    require("readline").createInterface(process.stdin).on("line", (line) => {
      const turn = JSON.parse(line);
      console.log(JSON.stringify(${answer}));
    });`;
  const place = folderWith({ "nim.js": nim(), "bot.cjs": bot });
  const agent = "exec:node bot.cjs";
  const rival = game === "./nim.js" ? ["--opponent", "random"] : [];
  await playout(
    ["run", game, "--agent", agent, ...rival, "--episodes", "2", "--workers", "1", "--out", "run"],
    place,
  );
  rmSync(join(place.cwd, "bot.cjs"));
  const first = await replayed(place, agent, 1);
  expect(first.steps.length).toBeGreaterThan(1);
  expect(await replayed(place, agent, 1)).toEqual(first);
  expect(await output("export run", place)).not.toMatch(/record/);
});

test.each([
  ["move = ({ legal }) => legal[Math.floor(luck() * legal.length)]", true],
  ["heuristic = luck", true],
  ["move = ({ legal }) => legal[0]", false],
])("a module with %s is recorded to the end: %s", async (code, isRecorded) => {
  const place = folderWith({ "bot.js": `${OWN_LUCK} export const ${code};` });
  const words = "run 2048 --option rows=2,columns=3 --agent ./bot.js --episodes 3000 --workers 1";
  await playout(`${words} --out run`, place);
  const last = filesIn(join(place.cwd, "run"), ".arrow").at(-1);
  expect("$record" in decodeShard(readFileSync(last))).toBe(isRecorded);
  const { score, steps } = await replayed(place, "./bot.js", 2999);
  expect(steps.at(-1).score).toBe(score);
});
