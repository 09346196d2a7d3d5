import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { csvParse } from "d3-dsv";
import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import { parseOutput } from "../../bindings/games/pirates/formats/output.ts";
import { formatMap } from "../../bindings/games/pirates/rules/map.ts";
import { testMaps } from "../../bindings/games/pirates/rules/test-maps.ts";
import { expectRefusal, output, scratch, snapshot, start } from "../support/cli.js";
import { isRunning } from "../support/processes.js";
import { isLegal, isValid, parse, shortest } from "./plain.js";

const apart = (a, b) => [Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])];
const [square, cross] = [
  (a, b) => Math.max(...apart(a, b)),
  (a, b) => apart(a, b)[0] + apart(a, b)[1],
];

/** The fewest moves for a student with one fault, or with none. */
function movesWith(fault, [jack, davy, kraken, rock, chest, tortuga]) {
  const lethal = (cell, dead) => {
    const inZone = (fault === "a square Kraken" ? square : cross)(cell, kraken) <= 1;
    if (dead && inZone && fault === "a kill clears the Rock") return square(cell, davy) <= 1;
    if (dead && inZone && fault === "a kill clears Davy's zone") return cross(cell, rock) === 0;
    if (fault === "the Kraken's body stays" && cross(cell, kraken) === 0) return true;
    if (fault !== "no Rock" && cross(cell, rock) === 0) return true;
    return (fault === "a cross for Davy" ? cross : square)(cell, davy) <= 1 || (inZone && !dead);
  };
  if (lethal(jack) && fault !== "a safe start") return null;
  const queue = [];
  const known = new Set();
  const enter = (cell, from) => {
    const picks = cross(cell, tortuga) === 0 && (from || fault !== "no rum at the start");
    const rum = Boolean(from?.rum || picks || fault === "born with rum");
    const kills = fault === "rum kills at once" || `${apart(cell, kraken)}` === "1,1";
    const dead = Boolean(from?.dead || (rum && kills && fault !== "never kills"));
    const key = fault === "no cell twice" ? `${cell}` : `${cell} ${rum} ${dead}`;
    if (!known.has(key)) queue.push({ cell, rum, dead, moves: from ? from.moves + 1 : 0 });
    known.add(key);
  };
  enter(jack);
  for (const state of queue) {
    const { cell, dead, moves } = state;
    if (cross(cell, chest) === 0) return moves;
    if (fault === "a depth limit" && moves === 15) continue;
    for (let i = 0; i < 9; i++) {
      const next = [cell[0] + Math.floor(i / 3) - 1, cell[1] + (i % 3) - 1];
      const squeezed = lethal([cell[0], next[1]], dead) && lethal([next[0], cell[1]], dead);
      if (next.some((x) => x < 0 || x > 8) || lethal(next, dead)) continue;
      if (!squeezed || fault !== "no corners") enter(next, state);
    }
  }
  return null;
}

describe("the maps", () => {
  const sets = [1, 2, 3].map((seed) => testMaps(48, seed));
  const cellsOf = ({ map }) => parse(formatMap(map));

  test("are valid and different, have the right answers, and only grow with their count", () => {
    for (const each of sets.flat()) {
      const moves = each.path.length > 0 ? each.path.length - 1 : null;
      const map = cellsOf(each);
      expect([isValid(map), shortest(map), movesWith("", map)]).toEqual([true, moves, moves]);
    }
    expect(new Set(sets[0].map(({ map }) => formatMap(map))).size).toBe(48);
    expect(testMaps(5, 1)).toEqual(sets[0].slice(0, 5));
  });

  test.each([
    "never kills",
    "rum kills at once",
    "born with rum",
    "no rum at the start",
    "a kill clears the Rock",
    "a kill clears Davy's zone",
    "the Kraken's body stays",
    "a square Kraken",
    "a cross for Davy",
    "no Rock",
    "no corners",
    "no cell twice",
    "a safe start",
    "a depth limit",
  ])("catch a solver with this fault: %s", (fault) => {
    for (const maps of sets) {
      expect(maps.map(cellsOf).some((map) => movesWith(fault, map) !== shortest(map))).toBe(true);
    }
  });
});

describe("an output file", () => {
  const DRAWING =
    "-------------------\n  0 1 2 3 4 5 6 7 8\n0 * - - - - - - - -\n1 - * * - - - - - -";
  test.each([
    `Win\n2\n[0,0] [1,1] [1,2]\n${DRAWING}\n0.002 ms\n`,
    `WIN\r\n\r\n 2 \r\n[0, 0]\t[1, 1]\u00a0[1, 2] \r\n${DRAWING}\r\n0,5 ms`,
    "win\r2\r[0,0][1,1][1,2]",
    "Win\n2.0\n[(0, 0), (1, 1), (1, 2)]\n3ms",
    "Win\n2\n[[0, 0], [1, 1], [1, 2]]",
    "Win\n2\n[0 0]\n\n[1 1]\n[1 2]\n",
    `Win\n2\n0,0 -> 1,1 -> 1,2\n${DRAWING}\n0,5 ms`,
    "Win 2 {0;0} {1;1} {1;2}",
    "Map: [0,0] [4,7] [3,2] [6,4] [1,2] [0,6]\n1\nResult: You won!\nShortest path length: 2\nPath: (0,0) (1,1) (1,2)",
    "Win with spyglass 1 in 15 ms\n2\n[0,0] [1,1] [1,2]\nVisited:\n[5,5]",
    "Win\nPath: [0,0] [1,1] [1,2]\nSteps: 2",
  ])("is read in the form %j", (text) => {
    expect(parseOutput(text)).toEqual({ moves: 2, cells: parse("0,0 1,1 1,2") });
  });

  test.each([
    "Lose",
    " lose\r\n",
    "Loose\n0.1 ms",
    "You lost.",
    "Result (Win/Lose): Lose",
    "Lose\n-1\n[]",
  ])("%j is a loss", (text) => expect(parseOutput(text)).toEqual({ cells: [] }));

  test.each([
    [" \n", "is empty"],
    ["2\n[0,0] [1,1]", "says neither Win nor Lose"],
    ["Lose\nWin\n1\n[0,0] [1,1]", "says both Win and Lose"],
    ["Win\n2\n0,5 ms", "has no path"],
    ["Win\n[0,0] [1,1]\n4 ms", "has no number of moves"],
  ])("%j is not guessed at", (text, message) => {
    expect(() => parseOutput(text)).toThrow(message);
  });
});

const PLAIN = pathToFileURL(resolve(import.meta.dirname, "plain.js"));

/** Each student is a right solver, with some code of their own before and after its work. */
function classOf(students) {
  const cwd = scratch();
  for (const [name, [before = "", after = ""]] of Object.entries(students)) {
    mkdirSync(join(cwd, name));
    writeFileSync(
      join(cwd, name, "main.mjs"),
      `import fs from "node:fs";
      import { spawn } from "node:child_process";
      import { format, parse, solve } from "${PLAIN}";
      const map = parse(fs.readFileSync("input.txt", "utf8"));
      let { path } = solve(map, { algorithm: "astar", spyglass: 1 });
      let [moves, files] = [path.length - 1, ["outputAStar.txt", "outputBacktracking.txt"]];
      ${before};
      const text = path.length ? ["Win", moves, format(path)].join("\\n") : "Lose";
      for (const file of files) fs.appendFileSync(file, text);
      ${after};`,
    );
  }
  return cwd;
}

const grade = (...words) => ["pirates", "grade", "--command", "node 'main.mjs'", ...words];

/** Starts a grandchild that would live for a minute, and notes both processes. */
const lingering = (log) =>
  `const child = spawn(process.execPath, ["-e", "setTimeout(() => {}, 60000)"], { stdio: "inherit" });
  child.unref();
  fs.appendFileSync(${JSON.stringify(log)}, process.pid + " " + child.pid + " ")`;
const processesIn = (log) => (existsSync(log) ? readFileSync(log, "utf8").match(/\d+/g) : []) ?? [];

test("a class is graded, and each failure costs only its own map", async () => {
  const log = join(scratch(), "processes");
  const students = {
    right: [],
    "=habits": [
      "files = files.map((file) => file.toLowerCase()); console.log('x'.repeat(1e6))",
      `fs.rmSync("main.mjs"); ${lingering(log)}; throw new Error("no key was pressed")`,
    ],
    crashes: ["if (!path.length) throw new TypeError('no path')"],
    hangs: ["if (!path.length) for (;;);"],
    "<b>miscounts": ["moves++"],
    "handed-in": ["files.pop()"],
    "gives-up": ["path = []"],
  };
  const cwd = classOf(students);
  writeFileSync(join(cwd, "handed-in/outputBacktracking.txt"), "Lose\n");
  const before = snapshot(cwd);
  const [out, temporary] = [scratch(), scratch()];
  const words = grade(
    ...Object.keys(students),
    ..."--maps 3 --timeout 4 --json --out".split(" "),
    out,
  );
  const grades = JSON.parse(
    await output(words, { cwd, env: { ...process.env, TMPDIR: temporary } }),
  );

  const mistake = (text) => expect.stringMatching(text);
  expect(
    grades.map((own) => [own.submission, own.right, own.maps, own.mistakes[0]?.mistake]),
  ).toEqual([
    ["right", 3, 3, undefined],
    ["=habits", 3, 3, undefined],
    ["crashes", 2, 3, "The program exited with status 1 (TypeError: no path)"],
    ["hangs", 2, 3, "The program did not end within 4 s"],
    ["<b>miscounts", 1, 3, mistake(/^A\* says \d+ moves, but its path has/)],
    ["handed-in", 0, 3, "outputBacktracking.txt was not written"],
    ["gives-up", 1, 3, mistake(/^A\* gives up, but .*; Backtracking gives up/)],
  ]);
  expect(snapshot(cwd)).toEqual(before);
  expect(readdirSync(temporary)).toEqual([]);
  expect(processesIn(log)).toHaveLength(6);
  await expect.poll(() => processesIn(log).filter(isRunning)).toEqual([]);

  const rows = csvParse(readFileSync(join(out, "grades.csv"), "utf8"));
  expect(rows[1].submission).toBe("'=habits");
  expect(rows[5]).toMatchObject({ right: "0", "A*": "3", Backtracking: "0" });
  const lengths = grades[6].mistakes.map(({ map }) => shortest(parse(map)));
  expect(shortest(parse(rows[6]["smallest wrong map"]))).toBe(Math.min(...lengths));
  const { document } = parseHTML(readFileSync(join(out, "report.html"), "utf8"));
  expect(document.querySelector("b")).toBeNull();
  expect(document.querySelectorAll(".gallery")).toHaveLength(5);
});

test.each(["SIGINT", "SIGHUP", "SIGKILL"])("%s leaves no process behind", async (signal) => {
  const log = join(scratch(), "processes");
  const cwd = classOf({ hangs: [`${lingering(log)}; process.on("SIGINT", () => {}); for (;;);`] });
  const env = { ...process.env, TMPDIR: scratch() };
  const { child, ended } = start(grade("hangs", "--workers", "2"), { cwd, env });
  await expect.poll(() => processesIn(log), { timeout: 20_000 }).toHaveLength(4);
  child.kill(signal);
  expect((await ended).status).not.toBe(0);
  await expect.poll(() => processesIn(log).filter(isRunning)).toEqual([]);
  if (signal !== "SIGKILL") expect(readdirSync(env.TMPDIR)).toEqual([]);
});

test("a build runs once, and its failure is the student's", async () => {
  const cwd = classOf({ a: ["fs.readFileSync('built')"], b: [] });
  writeFileSync(
    join(cwd, "a/build.cjs"),
    "require('fs').writeFileSync('built', '', { flag: 'wx' })",
  );
  const table = await output(grade("a/", "b", "--build", "node build.cjs", "--maps", "2"), { cwd });
  expect(table).toMatch(/^a +2 +2 +2 +2\nb +0 +2 +0 +0 +The build exited .*Cannot find module/m);
});

test("a teacher's mistakes are refused", async () => {
  const cwd = classOf({ a: [] });
  await expectRefusal(grade("nobody"), /cannot read nobody/, { cwd });
  await expectRefusal(grade("a", "--maps", "0"), /maps must be/, { cwd });
  const { status, err } = await start(grade("a", "--command", "pyhton main.py"), { cwd }).ended;
  expect([status, err]).toEqual([2, expect.stringContaining('"pyhton" was not found')]);
});

test("the answers are written with their inputs, and never over other files", async () => {
  const cwd = scratch();
  await output("pirates answers --maps 16 --out key", { cwd });
  const rows = csvParse(readFileSync(join(cwd, "key/answers.csv"), "utf8"));
  expect(rows.map(({ map }) => map)).toEqual(testMaps(16, 1).map(({ map }) => formatMap(map)));
  for (const { folder, map, spyglass, moves } of rows) {
    const read = (file) => readFileSync(join(cwd, "key", folder, file), "utf8");
    expect(read("input.txt")).toBe(`${map}\n${spyglass}\n`);
    expect(moves).toBe(String(shortest(parse(map)) ?? ""));
    for (const file of ["outputAStar.txt", "outputBacktracking.txt"]) {
      const written = parseOutput(read(file));
      expect(String(written.moves ?? "")).toBe(moves);
      if (moves) expect(isLegal(parse(map), written.cells)).toBe(true);
    }
  }
  await expectRefusal("pirates answers --out key", /key is not empty/, { cwd });
});
