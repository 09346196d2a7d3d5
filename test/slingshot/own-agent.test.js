import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { csvParse } from "d3-dsv";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { aim } from "../../bindings/games/slingshot/index.ts";
import { expectRefusal, output, scratch } from "../support/cli.js";
import { pig, stateOf, xml } from "./support.js";

const EXAMPLE = resolve(import.meta.dirname, "../../examples/agents/slingshot-sniper.ts");

function folderWith(body) {
  const cwd = scratch();
  writeFileSync(join(cwd, "mine.js"), `export const shoot = ${body};`);
  return cwd;
}

async function rowsOf(agent, episodes, cwd = scratch()) {
  await output(
    ["run", "slingshot", "--agent", agent, "--episodes", `${episodes}`, "--out", "run"],
    { cwd },
  );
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

test("a module with parameters, an async one and a program play alike", async () => {
  const shot = "({ angle: parameters.angle + state.birds.length, pull: 1 })";
  const rowsWith = async (agent, code) => {
    const cwd = scratch();
    writeFileSync(join(cwd, "mine.mjs"), code);
    return (await rowsOf(agent, 2, cwd)).map((row) => ({ ...row, agent: "" }));
  };
  const module = (kind) => `export const parameters = { angle: { default: 5, min: 0, max: 90 } };
    export const shoot = ${kind} ({ state, parameters }) => ${shot};`;
  const program = `import { createInterface } from "node:readline";
    for await (const line of createInterface(process.stdin)) {
      const { state, parameters } = JSON.parse(line);
      console.log(JSON.stringify(${shot}));
    }`;
  const rows = await rowsWith("./mine.mjs:angle=20", module(""));
  expect(rows[0].shots).toMatch(/^23\/1\//);
  expect(await rowsWith("./mine.mjs:angle=20", module("async"))).toEqual(rows);
  expect(await rowsWith("exec:node mine.mjs:angle=20", program)).toEqual(rows);
});

test("a forfeited episode counts as lost in the report's tables", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "a.xml"), xml("Red", pig(0)));
  writeFileSync(join(cwd, "b.xml"), xml("Red", pig(3)));
  writeFileSync(
    join(cwd, "mine.js"),
    `export function shoot({ state, random }) {
    if (state.pieces[0].x > 1 || random() < 0.5) throw new Error("no");
    return ${JSON.stringify(aim(stateOf("Red", pig(0)), { x: 0, y: -3.275 }).low)};
  }`,
  );
  await output(
    "run slingshot --option levels=a.xml|b.xml --agent ./mine.js --episodes 10 --on-error lose --out run",
    { cwd },
  );
  const wins = csvParse(await output("export run", { cwd })).filter(
    ({ won }) => won === "true",
  ).length;
  expect([1, 2, 3, 4]).toContain(wins);
  await output("report run", { cwd });
  const { document } = parseHTML(readFileSync(join(cwd, "run/report.html"), "utf8"));
  const textOf = (title) =>
    [...document.querySelectorAll("section, details")].findLast((each) =>
      each.textContent.startsWith(title),
    ).textContent;
  expect(textOf("Pass rates")).toContain(`mine.js${10 * wins}.0%`);
  expect(textOf("Level by level")).toMatch(new RegExp(`a.xml${wins},000 [^]*b.xml0 `));
});

test.each([
  ["() => {}", /episode 0 \(01-first-flight\), bird 1: it returned undefined, not a shot/],
  ["async () => { throw new Error('late'); }", /bird 1: it threw Error: late/],
  ["() => ({ angle: 1, pull: 7 })", /a shot whose pull must be a number from 0 to 1, not 7/],
  ["({ simulate, state }) => simulate({ ...state }, {})", /takes the state of a turn/],
  ["({ simulate, state }) => { for (;;) simulate(state, { angle: 1, pull: 0 }); }", /all 2 tries/],
])("the module %s is refused", async (body, message) => {
  const words = "run slingshot --agent module:file=mine.js,shots=2 --workers 1";
  await expectRefusal(words, message, { cwd: folderWith(body) });
});
