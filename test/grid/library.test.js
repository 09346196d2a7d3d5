import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { BudgetError, Grid, InputError } from "../../dist/grid.js";

const LIBRARY = resolve(import.meta.dirname, "../../dist/grid.js");
const ROWS = ["..@.", ".T@.", "G..S"];
const MAP = `type octile\nheight 3\nwidth 4\nmap\n${ROWS.join("\n")}\n`;
const WALLS = [
  [0, 0, 1, 0],
  [0, 1, 1, 0],
  [0, 0, 0, 0],
];

const wallsOf = (grid) =>
  Array.from({ length: grid.height }, (_, y) =>
    Array.from({ length: grid.width }, (__, x) => Number(grid.isBlocked([x, y]))),
  );

describe("making a grid", () => {
  test.each([
    ["a map", () => Grid.parse(MAP)],
    ["a map from Windows", () => Grid.parse(`\ufeff${MAP.replaceAll("\n", " \r\n")}\r\n\r\n`)],
    ["a map with a title, in capitals", () => Grid.parse(`My map\n\n${MAP.toUpperCase()}`)],
    ["a map with its width first", () => Grid.parse(`width 4\rheight\t3\rmap\r${ROWS.join("\r")}`)],
    ["bare rows", () => Grid.parse("\n  ..#.\n  .#W.\n  ....\n")],
    ["numbers", () => Grid.from(WALLS)],
    ["booleans", () => Grid.from(WALLS.map((row) => row.map(Boolean)))],
    ["typed rows", () => Grid.from(WALLS.map((row) => Float32Array.from(row, (v) => v / 2)))],
    [
      "a typed array",
      () =>
        Grid.from(
          Int32Array.from(WALLS.flat(), (v) => v * 256),
          { width: 4 },
        ),
    ],
  ])("from %s", (_, make) => {
    expect(wallsOf(make())).toEqual(WALLS);
  });

  test.each([
    [() => Grid.parse(""), "the map is empty"],
    [() => Grid.parse(Buffer.from(MAP)), "a map is a string, not bytes"],
    [() => Grid.parse(MAP.replace("G..S\n", "")), "short: it has 2 of its 3 rows"],
    [() => Grid.parse(`${MAP}....`), "line 8: the map has more rows than its height, 3"],
    [() => Grid.parse(MAP.replace(".T@.", ".T@")), "line 6: the row has 3 cells, not 4"],
    [() => Grid.parse(MAP.replace(".T@.", ".Té.")), 'line 6, column 3: "é" is not a cell'],
    [() => Grid.parse(MAP.replace("map\n", "")), 'the line "map" is missing'],
    [() => Grid.parse(MAP.replace("width 4\n", "")), 'one line "width N", not 0'],
    [() => Grid.parse(MAP.replace("3", "3.5")), "line 2: the height must be a whole number"],
    [() => Grid.parse(MAP.replace("3", "99999999")), "to 4096×4096, not 4×99999999"],
    [() => Grid.parse("version 1\n0 a.map 4 3 0 0 1 0 1"), "a scenario, not a map"],
    [() => Grid.from([]), "must be a list of rows"],
    [() => Grid.from([[]]), "not 0×1"],
    [() => Grid.from(MAP), "Grid.parse reads"],
    [() => Grid.from([[0, 0], [0]]), "each row must have 2 cells, but row 1 has 1"],
    [() => Grid.from([[0, -1]]), "the cell at [1, 0] must be 0 (free) or above (blocked), not -1"],
    [() => Grid.from([[0, "0"]]), 'not "0"'],
    [() => Grid.from([[NaN]]), "not NaN"],
    [() => Grid.from(new Uint8Array(6)), "with its { width }"],
    [() => Grid.from(new Uint8Array(6), { width: 4 }), "6 cells do not fill whole rows of 4"],
    [() => Grid.from(new Uint8Array(4097), { width: 4097 }), "not 4097×1"],
    [() => Grid.from([[0, 0]], { costs: [[1, -2]] }), "the cost at [1, 0] must be a number from 0"],
    [() => Grid.from([[0]], { costs: [[Infinity]] }), "block the cell instead"],
    [() => Grid.from([[0]], { costs: [[1], [1]] }), "its costs have 2"],
    [() => Grid.from([[0]], { cost: [[1]] }), 'did you mean "costs"'],
    [() => new Grid(3, 4), "Grid.from(rows)"],
  ])("refuses %s", (make, message) => {
    expect(make).toThrow(InputError);
    expect(make).toThrow(message);
  });
});

describe("a query", () => {
  const grid = Grid.parse(MAP);
  const find = (options) => grid.findPath([0, 0], [3, 0], options);

  test("gives cells, turning points, and many answers at once", () => {
    expect(find().path.join(" ")).toBe("0,0 0,1 0,2 1,2 2,2 3,2 3,1 3,0");
    expect(find({ points: "turns" }).path.join(" ")).toBe("0,0 0,2 3,2 3,0");
    expect(find({ corners: "cut" }).length).toBe(3 + 2 * Math.SQRT2);
    const queries = [
      [3, 0],
      [1, 1],
    ].map((goal) => [[0, 0], goal]);
    expect(grid.findPaths(queries)).toEqual([find(), null]);
  });

  test.each(["jps", "astar", "dijkstra", "backtracking"])("%s at the edge cases", (algorithm) => {
    const to = (start, goal, nearest) => grid.findPath(start, goal, { algorithm, nearest });
    expect(to([3, 2], [3, 2])).toEqual({ path: [[3, 2]], length: 0, expanded: 1 });
    expect([to([1, 1], [0, 0]), to([0, 0], [1, 1]), to([1, 1], [1, 1])]).toEqual([
      null,
      null,
      null,
    ]);
    expect(to([1, 1], [0, 0], true)).toBeNull();
    expect(to([0, 0], [2, 0], true).path.join(" ")).toBe("0,0 1,0");
    expect(() => find({ algorithm, budget: 2 })).toThrow(BudgetError);
    expect(find({ algorithm }).length).toBe(7);
  });

  test.each([
    [() => grid.findPath([4, 0], [0, 0]), "the start [4, 0] is off the grid: x is 0 to 3"],
    [() => grid.findPath([0, 0], [0, -1]), "the goal [0, -1] is off the grid"],
    [() => grid.findPath([0, 2 ** 32], [0, 0]), "off the grid"],
    [() => grid.findPath([0.5, 0], [0, 0]), "in whole numbers, not [0.5, 0]"],
    [() => grid.findPath([NaN, 0], [0, 0]), "not [NaN, 0]"],
    [() => grid.findPath(0, 0, 3, 0), "the options must be an object"],
    [() => grid.findPath({ x: 0, y: 0 }, [0, 0]), "must be [x, y]"],
    [() => grid.findPaths([[[0, 0]]]), "query 0: the goal must be [x, y]"],
    [() => find({ algorithm: "a*" }), 'unknown algorithm "a*"'],
    [() => find({ neighbors: 4 }), 'did you mean "neighbours"'],
    [() => find({ Nearest: true }), "is spelt nearest"],
    [() => find({ neighbours: 6 }), "4 or 8, not 6"],
    [() => find({ corners: true }), "choose from avoid, cut, squeeze"],
    [() => find({ budget: 0 }), "a whole number from 1"],
    [() => grid.setCost([0, 0], -1), "must be a number from 0"],
    [() => grid.setBlocked([0, 0], "no"), "true or false"],
  ])("refuses %s, and answers the next", (ask, message) => {
    expect(ask).toThrow(InputError);
    expect(ask).toThrow(message);
    expect(find().length).toBe(7);
  });
});

test("jump points are refused while a cell has a cost, and are the default again after", () => {
  const grid = Grid.from(new Uint8Array(400 * 400), { width: 400 });
  const find = (algorithm) => grid.findPath([0, 0], [2, 0], { algorithm });
  const before = find();
  grid.setCost([1, 0], 2.5);
  expect([grid.getCost([1, 0]), grid.getCost([2, 0])]).toEqual([2.5, 1]);
  expect(find().length).toBe(2 * Math.SQRT2);
  expect(() => find("jps")).toThrow("jps needs all cells to cost 1");
  grid.setCost([1, 0], 1);
  expect(find()).toEqual(before);
});

test("the largest grid is searched to its last cell, and takes changes after its memory grew", () => {
  const grid = Grid.from(new Uint8Array(4096 * 4096), { width: 4096 });
  for (let y = 0; y < 4095; y++) grid.setBlocked([200, y]);
  const find = (algorithm) => grid.findPath([0, 0], [4095, 4095], { algorithm })?.length;
  expect([find("jps"), find("astar")]).toEqual(Array(2).fill(3896 + 3896 + 199 * Math.SQRT2));
  grid.setBlocked([200, 4095]);
  expect([find("jps"), find("astar")]).toEqual([undefined, undefined]);
});

test("grids that are made and dropped, small and large, leave nothing behind", () => {
  const script = `import { Grid } from ${JSON.stringify(LIBRARY)};
    const churn = (count, width) => {
      const cells = new Uint8Array(width * width).fill(1, 1, 2);
      for (let i = 0; i < count; i++) Grid.from(cells, { width }).findPath([0, 0], [2, 0]);
    };
    const held = async () => {
      for (let i = 0; i < 3; i++) await new Promise((resolve) => setTimeout(resolve, 20, gc()));
      return process.memoryUsage().heapUsed + process.memoryUsage().external;
    };
    churn(100, 16);
    const before = await held();
    churn(100_000, 16);
    churn(20, 800);
    console.log((await held()) - before);`;
  const flags = ["--expose-gc", "--input-type=module", "--eval", script];
  expect(Number(execFileSync(process.execPath, flags))).toBeLessThan(2e6);
});
