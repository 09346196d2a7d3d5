import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { csvParse } from "d3-dsv";
import { expect, test } from "vitest";
import { expectRefusal, output, scratch } from "../support/cli.js";

const EXAMPLE = resolve(import.meta.dirname, "../../examples/agents/slingshot-sniper.ts");

function folderWith(body) {
  const cwd = scratch();
  writeFileSync(join(cwd, "mine.js"), `export const shoot = ${body};`);
  return cwd;
}

async function rowsOf(agent, episodes, cwd = scratch()) {
  await output(`run slingshot --agent ${agent} --episodes ${episodes} --out run`, { cwd });
  return [...csvParse(await output("export run", { cwd }))];
}

test("the example wins the first levels, and its tries are counted", async () => {
  const rows = await rowsOf(EXAMPLE, 3);
  expect(rows.map(({ won }) => won)).toEqual(["true", "true", "true"]);
  expect(rows.every(({ simulatedShots }) => simulatedShots > 0)).toBe(true);
});

test("a module cannot change the game through its state, and may give up", async () => {
  const cwd = folderWith(`({ state, simulate }) => {
    const miss = { angle: 170, pull: 1 };
    state.pieces.length = 0;
    if (simulate(state, miss).status === "won") throw new Error("it saw the change");
    return state.birds.length > 2 ? miss : null;
  }`);
  expect(await rowsOf("./mine.js", 1, cwd)).toMatchObject([
    { won: "false", score: "0", birdsUsed: "1", simulatedShots: "2" },
  ]);
});

test.each([
  ["() => {}", /episode 0 \(01-first-flight\), bird 1: it returned undefined, not a shot/],
  ["async () => null", /returned a promise/],
  ["() => ({ angle: 1, pull: 7 })", /a shot whose pull must be a number from 0 to 1, not 7/],
  ["({ simulate, state }) => simulate({ ...state }, {})", /takes the state of a turn/],
  ["({ simulate, state }) => { for (;;) simulate(state, { angle: 1, pull: 0 }); }", /all 2 tries/],
])("the module %s is refused", async (body, message) => {
  const words = "run slingshot --agent module:file=mine.js,shots=2 --workers 1";
  await expectRefusal(words, message, { cwd: folderWith(body) });
});
