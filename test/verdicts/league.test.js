// A league from the command line: it grows, resumes, and gives the same answers as a run.

import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { csvParse } from "d3-dsv";
import { expect, test } from "vitest";
import { nim } from "../arena/support.js";
import { expectRefusal, filesIn, output, playout, snapshot } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { gameCode } from "./support.js";

const place = (files = {}) => folderWith({ "ladder.js": gameCode("ladder"), ...files });
const json = async (words, where) => JSON.parse(await output(`${words} --workers 1 --json`, where));
const results = ({ ratings, crossTable, pairings, verdict }) => ({
  ratings,
  crossTable,
  pairings,
  verdict,
});

test("an agent that joins plays only its own pairings, to the ratings of a fresh league", async () => {
  const where = place();
  const folder = join(where.cwd, "all");
  await json("tournament ladder.js --agent bot:elo=300|0 --out all", where);
  const before = snapshot(folder, ".arrow");
  const grown = await json("tournament all --agent bot:elo=600", where);
  expect(snapshot(folder, ".arrow")).toMatchObject(before);
  expect(
    filesIn(folder, ".arrow").filter((path) => !(path in before) && !path.includes("002")),
  ).toEqual([]);

  const fresh = await json("run ladder.js --agent bot:elo=600|0|300 --episodes 100", where);
  expect(results(grown)).toEqual(results(fresh));
  expect(grown.best).toBe("bot:elo=600");
  for (const [i, { low, high }] of grown.ratings.entries()) {
    expect([low < 300 - 300 * i, 300 - 300 * i < high]).toEqual([true, true]);
  }

  rmSync(filesIn(folder, ".arrow").at(-1));
  expect(results(await json("tournament all", where))).toEqual(results(grown));
  const page = readFileSync(join(where.cwd, (await output("report all", where)).trim()), "utf8");
  expect(page).toContain(grown.verdict);
  expect(page).toMatch(/order of joining[^]*bot:elo=300[^]*bot:elo=0[^]*bot:elo=600/);
  expect(
    (await playout("tournament all --agent bot:elo=1200 --require better", where)).status,
  ).toBe(0);
  expect((await playout("tournament all --agent bot:elo=100 --require better", where)).status).toBe(
    3,
  );
});

test("each game counts for both sides, in the CSV and in a replay", async () => {
  const where = place();
  await json("run ladder.js --agent bot:elo=100|0 --episodes 30 --out run", where);
  const rows = csvParse(await output("export run", where));
  const [own, other] = [rows.slice(0, 30), rows.slice(30)];
  expect([own[0].opponent, other[0].opponent]).toEqual(["bot:elo=0", "bot:elo=100"]);
  expect(other.map(({ seat0 }) => 1 - seat0)).toEqual(own.map(({ seat1 }) => Number(seat1)));
  for (const row of [own[29], other[29]]) {
    const { steps } = JSON.parse(
      await output(`replay run --agent ${row.agent} --episode 29 --json`, where),
    );
    const scores = steps.flatMap((step) => step.scores?.reduce((a, b) => a + 2 * b) ?? []);
    expect(scores.toSorted()).toEqual([2 - row.seat0, 1 + Number(row.seat1)].toSorted());
  }
});

test("with three seats, a league grows by the new tables, whose games replay", async () => {
  const where = place({ "table.js": gameCode("table") });
  const words = "table.js --episodes 10 --agent bid:of=2|4 --agent sly";
  await json(`tournament ${words} --out all`, where);
  const before = snapshot(join(where.cwd, "all"), ".arrow");
  const grown = await json("tournament all --agent bid:of=5", where);
  expect(snapshot(join(where.cwd, "all"), ".arrow")).toMatchObject(before);
  expect(results(grown)).toEqual(results(await json(`run ${words} --agent bid:of=5`, where)));
  const replay = await output("replay all --agent sly --opponent bid:of=5 --episode 3", where);
  expect(replay).toMatch("of 6, with the agent in seat 2: bid:of=5, bid:of=2, sly");
  await expectRefusal(`run ${words} --agent bid:of=1..30/1`, /too many ways/, where);
});

test("a renamed module is the agent that the league already has", async () => {
  const where = place({ "nim.js": nim(), "a.js": "export const move = ({ legal }) => legal[0];" });
  const words = "tournament nim.js --episodes 20 --out all --agent random --agent";
  const first = await json(`${words} a.js`, where);
  cpSync(join(where.cwd, "a.js"), join(where.cwd, "b.js"));
  const before = snapshot(join(where.cwd, "all"), ".arrow");
  expect(results(await json(`${words} b.js`, where))).toEqual(results(first));
  expect(results(await json("tournament all --agent b.js", where))).toEqual(results(first));
  expect(snapshot(join(where.cwd, "all"), ".arrow")).toEqual(before);
});

test("a league goes on without the files of two equal modules", async () => {
  const code = "export const move = ({ legal }) => legal[0];";
  const where = place({ "a.js": code, "b.js": code });
  await json("tournament ladder.js --episodes 2 --out all --agent a.js --agent b.js", where);
  for (const name of ["a.js", "b.js"]) rmSync(join(where.cwd, name));
  expect((await json("tournament all --agent bot", where)).ratings).toHaveLength(3);
});

test("until known, a tournament spends its games on the close pair, and a run stops at the best", async () => {
  const words = "ladder.js --agent bot:elo=0|100|1000 --until known";
  const episodes = ({ pairings }) =>
    Object.fromEntries(pairings.map((each) => [`${each.agent} ${each.opponent}`, each.episodes]));
  const whole = episodes(await json(`tournament ${words}`, place()));
  expect(whole["bot:elo=1000 bot:elo=0"]).toBe(25);
  expect(whole["bot:elo=100 bot:elo=0"]).toBeGreaterThan(25);
  expect(Object.values(episodes(await json(`run ${words}`, place())))).toEqual([25, 25, 25]);
});

test.each([
  ["bot:elo=0", 0, /^bot:elo=300 beats bot:elo=0: 8\d.\d% \(\+\d+ Elo, 95% interval/m],
  ["bot:elo=0|100", 0, /bot:elo=300 beats both opponents/],
  ["bot:elo=0|600", 3, /beats bot:elo=0; it loses to bot:elo=600/],
])(
  "one agent against %s passes a gate only if it beats each",
  async (opponents, status, verdict) => {
    const words = `run ladder.js --agent bot:elo=300 --opponent ${opponents} --require better --workers 1`;
    expect(await playout(words, place())).toMatchObject({
      status,
      out: expect.stringMatching(verdict),
    });
  },
);

test("a margin in Elo ends a tie, and a bare number of that size is refused", async () => {
  const words = "run ladder.js --agent bot --agent bot --until known --within";
  expect(await json(`${words} 100elo`, place())).toMatchObject({
    stopped: "within",
    verdict: expect.stringMatching(/^bot is best, to within 100elo\. /),
  });
  await expectRefusal(`${words} 100`, /write 100elo/, place());
});

test("an agent that fails forfeits from either side, even with no range", async () => {
  const where = place({
    "nim.js": nim("range: undefined"),
    "bad.js": "export const move = () => 7;",
  });
  const words =
    "tournament nim.js --agent random --agent bad.js --agent greedy --episodes 10 --on-error lose";
  const { ratings, crossTable, verdict } = await json(words, where);
  expect([ratings[2].agent, ratings[2].low, crossTable[2]]).toEqual(["bad.js", null, [0, 0, null]]);
  expect(verdict).toMatch("bad.js forfeited a game in 20 of 20 episodes");
});

test("a tuning in a game with seats is read back whole", async () => {
  const where = place();
  await json("tune ladder.js --agent bot --parameter elo=0|400 --episodes 400 --out tuned", where);
  expect(await playout("report tuned", where)).toMatchObject({ status: 0, err: "" });
});

test("a tournament needs seats and two agents", async () => {
  await expectRefusal("tournament 2048", /one seat/);
  await expectRefusal("tournament ladder.js --agent bot", /from 2 to 64 agents/, place());
});
