// Playing a game in the terminal, and looking into an episode: replay, review and the report.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { CHROMIUM, expectAccessible, openPage } from "../support/browser.js";
import { expectRefusal, FIXTURES, output, scratch } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { OWN_LUCK } from "../support/random.js";
import { example, nim } from "./support.js";

const jsonOf = async (words, place) => JSON.parse(await output(`${words} --json`, place));

test("a person plays in the terminal, with a hint and an undo, and the rules' text stays text", async () => {
  const place = folderWith({ "nim.js": nim('name: "\\x1b[2JNim"') });
  const input = ["7", "3", ""].join("\r\n");
  const text = await output("play nim.js --option stones=5 --agent minimax:depth=9", {
    ...place,
    input,
  });
  expect(text).toMatch(/^\\x1b\[2JNim, seed/);
  expect(text).toContain('"7" is not one of your moves');
  expect(text).toContain("minimax:depth=9 wins.");

  const moves = ["hint", "1", "undo", "1", "hint", "quit"].join("\n");
  const more = await output("play nim.js --option stones=9 --seed 1", { ...place, input: moves });
  // Leaving a multiple of four wins.
  expect(more).toMatch(/would play 1\.\nYou played 1\.[^]*\|{9}\n[^]*You played 1\./);
});

test("the terminal shows a person nothing of another seat's cards until the end", async () => {
  const words = `play ${example("kuhn-poker")} --seed 3 --agent equilibrium`;
  const [during, after] = (await output(words, { input: "b\n" })).split("You played b.");
  expect(during).toMatch(/Their card: \[\?\]\nYour card: \[[JQK]\]\np: Check, b: Bet/);
  expect(during).not.toContain("against");
  expect(after).toMatch(/[JQK] against [JQK]: b/);
});

test("play says what it cannot play or write", async () => {
  const place = folderWith({ "nim.js": nim(), "notes.txt": "mine" });
  await expectRefusal(`play ${example("newsvendor")}`, /is a simulator/);
  await expectRefusal("play nim.js --seat 2", /--seat must be/, place);
  await expectRefusal("play nim.js --out notes.txt", /would overwrite/, place);
  await expectRefusal("play nim.js --agent exec:cat --out a.html", /a page cannot run/, place);
});

test.each([
  ["{ grid: [[{ piece: stones % 2 }, stones]] }", /Move 1: .*\nX 0\nScores/],
  ["{ shapes: [], size: [1, 1] }", /Move 1: .*\n{"stones":0,"seat":1}\nScores/],
])("without show, a replay draws %s as text if it can", async (picture, text) => {
  const place = folderWith({
    "nim.js": nim(`show: undefined, render: ({ stones }) => (${picture})`),
  });
  await output("run ./nim.js --option stones=1 --agent random --episodes 1 --out run", place);
  expect(await output("replay run --episode 0", place)).toMatch(text);
});

test("best and worst are the extremes of the exported rows", async () => {
  const place = { cwd: scratch() };
  await output("run 2048 --agent random --episodes 300 --out run", place);
  const [head, ...rows] = (await output("export run", place))
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const scores = rows.map((row) => Number(row[head.indexOf("score")]));
  for (const [end, score] of Object.entries({
    best: Math.max(...scores),
    WORST: Math.min(...scores),
  })) {
    const replayed = await jsonOf(`replay run --episode ${end}`, place);
    expect(replayed).toMatchObject({ score, episode: scores.indexOf(score) });
  }
  await expectRefusal("replay run --agent random --episode last", /a number, best or worst/, place);
  await expectRefusal("replay run --agent random --episode 0 --review mcts", /has rules/, place);
});

test("a review of Nim marks exactly the moves that throw away a win, with the winning move", async () => {
  const place = folderWith({ "nim.js": nim(), "first.js": "export const move = () => 1;" });
  await output(
    "run nim.js --option stones=10 --agent random --opponent random --episodes 4 --out run",
    place,
  );
  let marks = 0;
  for (const episode of [0, 1, 2, 3]) {
    const words = `replay run --agent random --episode ${episode} --review minimax:depth=10`;
    const { review, steps } = await jsonOf(words, place);
    for (const { game, number, move, best, loss, marked } of review.moves) {
      const { stones } = steps.filter((step) => step.game === game)[number - 1].state;
      const throwsAway = stones % 4 !== 0 && move !== stones % 4;
      expect({ loss, marked }).toEqual({ loss: +throwsAway, marked: throwsAway });
      if (marked) expect(best).toBe(stones % 4);
      marks += marked;
    }
  }
  expect(marks).toBeGreaterThan(4);
  const words = "replay run --agent random --episode worst --review";
  expect(await output(`${words} minimax:depth=10`, place)).toMatch(
    /\?\? \d is worth 0, and \d is worth 1\.[^]*lost the most/,
  );
  await expectRefusal(`${words} ./first.js`, /does not value moves/, place);
});

test.skipIf(!CHROMIUM)(
  "the report steps through the games that were played, also of a bot that never repeats",
  async () => {
    const place = folderWith({
      "nim.js": nim('show: ({ stones }) => "</script><img src=x>" + stones'),
      "bot.js": `${OWN_LUCK} export const move = ({ legal }) => legal[Math.floor(luck() * legal.length)];`,
    });
    await output(
      "run nim.js --agent ./bot.js --agent random --agent greedy --episodes 5 --out run",
      place,
    );
    const path = join(place.cwd, "run/worst-games.json");
    const stored = JSON.parse(readFileSync(path, "utf8"));
    for (const films of Object.values(stored.films)) {
      const [, agent] = /^(.*): episode/.exec(films[0].title);
      const { score, episode } = await jsonOf(`replay run --agent ${agent} --episode worst`, place);
      expect(films[0].title).toContain(`episode ${episode},`);
      const own = films.map(({ scores, names }) => scores[names.indexOf(agent)]);
      expect((own[0] + own[1]) / 2).toBe(score);
    }

    const released = JSON.parse(readFileSync(join(FIXTURES, "worst-games-format-1.json"), "utf8"));
    stored.films[Object.keys(stored.films)[2]] = Object.values(released.films)[0];
    writeFileSync(path, JSON.stringify({ ...released, films: stored.films }));
    const page = await openPage();
    await page.goto(
      `${pathToFileURL(join(place.cwd, (await output("report run", place)).trim()))}`,
    );
    await page.getByText("</script><img src=x>0", { exact: true }).waitFor();
    await page.getByRole("slider", { name: "Timeline" }).press("Home");
    await page.getByText("</script><img src=x>21", { exact: true }).waitFor();
    await page.getByRole("combobox", { name: "Game" }).selectOption("4");
    await page.getByRole("button", { name: "Previous move" }).click();
    expect(await page.getByRole("table", { name: "Board" }).getByRole("cell").count()).toBe(9);
    await expectAccessible(page);
  },
);
