import { readFileSync } from "node:fs";
import { tsvParse } from "d3-dsv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Engine } from "../../bindings/games/pirates/kernel/engine.ts";
import { ASTAR } from "../../bindings/games/pirates/agents/built-in.ts";
import { parseInput } from "../../bindings/games/pirates/formats/input.ts";
import { formatMap } from "../../bindings/games/pirates/rules/map.ts";
import { walk } from "../../bindings/games/pirates/agents/walk.ts";
import { solve } from "../../dist/pirates.js";
import { output } from "../support/cli.js";
import { shared } from "../support/needs.js";
import { runWithRows } from "../support/rows.js";
import * as plain from "./plain.js";

const ANSWERS = shared("pirates/answers.tsv");
const SEARCHES = [
  { algorithm: "astar" },
  { algorithm: "backtracking" },
  { algorithm: "backtracking", bound: true },
];
const engine = new Engine();

/** Names every agent that does not do what it promises on this map. */
function faultsOn(text, moves, { walkers = true } = {}) {
  const map = plain.parse(text);
  const arrives = (path) => plain.isLegal(map, path) && `${path.at(-1)}` === `${map[4]}`;
  const faults = SEARCHES.filter((options) => {
    const solution = solve(text, options);
    return solution.moves !== moves || (solution.won && !arrives(solution.path));
  });
  for (const spyglass of walkers ? [1, 2] : []) {
    const { won, path } = walk(parseInput(text).map, spyglass);
    const cells = path.map((cell) => plain.ALL[cell]);
    const sound = moves === null ? !won && plain.isLegal(map, cells) : won && arrives(cells);
    if (!sound) faults.push({ explorer: spyglass });
  }
  return faults.map((fault) => ({ text, ...fault }));
}

test.each([
  ["[0,0] [4,7] [3,2] [6,4] [8,7] [0,6]", 9],
  ["[0,0] [5,6] [7,7] [5,8] [8,8] [6,8]", null],
  ["[0,0] [1,1] [6,4] [8,3] [7,5] [3,1]", null],
  ["[0,0] [6,6] [4,8] [7,8] [6,8] [8,8]", 23],
  ["[0,0] [0,2] [1,4] [0,1] [0,5] [0,0]", 6],
  ["[0,0] [0,2] [0,4] [1,5] [0,6] [0,0]", 8],
  ["[0,0] [0,2] [1,1] [0,1] [0,4] [0,0]", 6],
  ["[0,0] [0,2] [1,4] [1,4] [0,5] [0,0]", 7],
  ["[0,0] [2,6] [7,1] [0,5] [8,0] [0,6]", 24],
])("%s takes %s moves", (text, moves) => expect(faultsOn(text, moves)).toEqual([]));

test("A* zigzags where backtracking walks straight", () => {
  const cells = (algorithm) =>
    solve("[0,0] [5,5] [2,6] [0,6] [1,7] [4,0]", { algorithm }).path.map((cell) => cell.join(""));
  expect(cells("astar").join(" ")).toBe("00 11 20 31 40 31 22 13 04 15 26 17");
  expect(cells("backtracking").slice(0, 5).join(" ")).toBe("00 10 20 30 40");
});

test.skipIf(!ANSWERS)("the thousand known answers agree", () => {
  const rows = tsvParse(readFileSync(ANSWERS, "utf8"));
  expect(rows).toHaveLength(1000);
  expect(rows.flatMap(({ map, moves }) => faultsOn(map, Number(moves) || null))).toEqual([]);
});

test("100,000 random maps agree with breadth-first search", () => {
  const faults = [];
  for (let episode = 0; episode < 100_000; episode++) {
    const text = formatMap(engine.generate(1, episode, false));
    const moves = plain.shortest(plain.parse(text));
    // The explorer is slow, so it takes a tenth of the maps, and all the hard ones.
    faults.push(
      ...faultsOn(text, moves, { walkers: episode % 10 === 0 || !(moves < 10 && moves) }),
    );
  }
  expect(faults).toEqual([]);
});

const cell = fc.tuple(fc.nat(8), fc.nat(8));
const placements = fc.tuple(fc.constant([0, 0]), cell, cell, cell, cell, cell);

test("paths, expansions and cells seen are those of the plain algorithms", () => {
  const options = fc.tuple(fc.constantFrom(...SEARCHES), fc.constantFrom(1, 2));
  const property = fc.property(
    placements.filter(plain.isValid),
    options,
    (map, [search, spyglass]) => {
      const both = { ...search, spyglass };
      expect(solve(plain.format(map), both)).toMatchObject(plain.solve(map, both));
    },
  );
  fc.assert(property, { numRuns: 300 });
});

test("a map is accepted exactly when it is valid", () => {
  const property = fc.property(placements, (map) => {
    const read = () => parseInput(plain.format(map));
    if (plain.isValid(map)) expect(read).not.toThrow();
    else expect(read).toThrow(/may not/);
  });
  fc.assert(property, { numRuns: 2000 });
});

test("the census of one placement agrees with solving its maps one by one", () => {
  const property = fc.property(fc.tuple(cell, cell, cell), (dangers) => {
    const maps = plain.ALL.flatMap((chest) =>
      plain.ALL.map((tortuga) => [[0, 0], ...dangers, chest, tortuga]),
    );
    const valid = maps.filter(plain.isValid);
    fc.pre(valid.length > 0);
    const expected = Array(64).fill(0);
    for (const map of valid) expected[solve(plain.format(map)).moves ?? 0]++;
    const { lengths, blocked, startsInZone } = engine.countMaps(
      ...dangers.map(([r, c]) => 9 * r + c),
    );
    expect([blocked + startsInZone, ...lengths.slice(1)]).toEqual(expected);
  });
  fc.assert(property, {
    numRuns: 20,
    examples: [
      [
        [
          [2, 6],
          [7, 1],
          [0, 5],
        ],
      ],
    ],
  });
});

test("the census counts every map, and random maps follow it", async () => {
  const census = JSON.parse(await output("pirates census --json"));
  expect(census.maps).toBe(2_258_483_634);
  expect(census.hardest).toContain("[0,0] [2,6] [7,1] [0,5] [8,0] [0,6]");
  expect(census.hardest).toHaveLength(census.lengths[24]);

  const samples = 500_000;
  const counts = Array(25).fill(0);
  for (let episode = 0; episode < samples; episode++) {
    engine.generate(7, episode, false);
    counts[Math.max(0, engine.solve(ASTAR).path.length - 1)]++;
  }
  for (let moves = 0; moves < 18; moves++) {
    const expected = (samples * (census.lengths[moves] ?? census.maps - census.wins)) / census.maps;
    expect(Math.abs(counts[moves] - expected)).toBeLessThan(4 * Math.sqrt(expected));
  }
});

test("every agent meets the same maps, and the published filter keeps the long ones", async () => {
  const agents = ["astar", "backtracking:spyglass=2", "explorer"];
  const { rows } = await runWithRows({
    game: "pirates",
    options: { filter: "published" },
    agents,
    episodes: 200,
  });
  for (const [i, { map, won, moves, nanoseconds }] of rows.astar.entries()) {
    expect(agents.map((agent) => rows[agent][i].map)).toEqual([map, map, map]);
    expect(won ? moves : Math.max(...plain.parse(map)[5])).toBeGreaterThanOrEqual(6);
    expect(Number.isNaN(nanoseconds)).toBe(!won);
    expect(rows.explorer[i].extraMoves).toBe(rows.explorer[i].moves - moves);
  }
});
