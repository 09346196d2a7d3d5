// What a game asks for: flow fields, goals out of reach, costs and changes.

import { strict as assert } from "node:assert";
import { randomStream } from "../../bindings/core/random.js";
import { Grid, type PathOptions, type Point } from "../../bindings/games/grid/index.js";
import { plainField } from "../peers/plain-field.js";
import { figure, medians, secondsOf, show, times } from "../support/measure.js";
import { type BenchMap, evenly, timer, withMeans } from "./maps.js";

const UNITS = 500;

const goalOf = ({ queries }: BenchMap): Point => queries[queries.length >> 1].goal;

export async function flowFields(maps: BenchMap[]): Promise<void> {
  const random = randomStream(1, 0, 0);
  const rows = [];
  for (const map of maps) {
    const { walls } = map;
    const [goal, { start }] = [goalOf(map), map.queries[map.queries.length >> 1]];
    const row = [];
    for (const costs of [
      undefined,
      walls.map((cells) => cells.map(() => 1 + Math.floor(9 * random()))),
    ]) {
      const [grid, fieldOf] = [Grid.from(walls, { costs }), plainField(walls, costs)];
      assert(Math.abs(grid.flowField(goal).distance(start) - fieldOf(goal)(start)) < 1e-6);
      const { ours, plain } = await medians(7, {
        ours: timer(() => grid.flowField(goal)),
        plain: timer(() => fieldOf(goal)),
      });
      row.push(1e3 * ours, plain / ours);
    }
    rows.push(row);
  }
  show(
    "A flow field, against Dijkstra on typed arrays in JavaScript",
    ["map", "ms", "lead", "ms with costs of 1 to 9", "lead"],
    withMeans(maps, rows, [figure, times, figure, times]),
  );
}

export async function awkwardGoals(maps: BenchMap[]): Promise<void> {
  const rows = [];
  for (const map of maps) {
    const [x, y] = goalOf(map);
    const starts = evenly(map.queries, UNITS).map(({ start }) => start);
    const walled = map.walls.map((cells, row) =>
      cells.map(
        (wall, column) => wall | +(Math.max(Math.abs(column - x), Math.abs(row - y)) === 2),
      ),
    );
    const crowd = (walls: number[][], options: PathOptions, cost = 1): (() => number) => {
      const grid = Grid.from(walls);
      grid.setCost(starts[0], cost);
      return timer(() => {
        // An edit makes the grid forget what it knows.
        for (let i = 0; i < 2; i++) grid.setBlocked([0, 0], !grid.isBlocked([0, 0]));
        for (const start of starts) grid.findPath(start, [x, y], options);
      });
    };
    const { open, ...others } = await medians(3, {
      open: crowd(map.walls, {}),
      walled: crowd(walled, {}),
      nearest: crowd(walled, { nearest: true }),
      dear: crowd(map.walls, {}, 5),
      cheap: crowd(map.walls, {}, 0.2),
    });
    rows.push([1e3 * open, ...Object.values(others).map((seconds) => seconds / open)]);
  }
  show(
    `${UNITS} paths to one goal, and the time relative to that`,
    ["map", "ms", "walled in", "with nearest", "one cell costs 5", "one costs 0.2"],
    withMeans(maps, rows, [figure, times, times, times, times]),
  );
}

type Work = (grid: Grid, x: number, y: number, other: Grid) => unknown;

const openGrid = (side: number): Grid => Grid.from(new Uint8Array(side * side), { width: side });

/** Nanoseconds for work at random spots of an open map, each of which has a wall at [x + 4, y + 2]. */
function onOpenMap(side: number, work: Work): () => number {
  const [grid, other] = [openGrid(side), openGrid(side)];
  const random = randomStream(1, 0, 0);
  const spots = Array.from({ length: 100 }, () =>
    [0, 1].map(() => Math.floor((side - 9) * random())),
  );
  for (const [x, y] of spots) grid.setBlocked([x + 4, y + 2]);
  const pass = (): void => {
    for (let i = 0; i < 50; i++) for (const [x, y] of spots) work(grid, x, y, other);
  };
  return () => (1e9 * secondsOf(pass)) / (50 * spots.length);
}

function firstCost(side: number): number {
  const grid = openGrid(side);
  const ask = (): unknown => grid.findPath([0, 0], [5, 8]);
  ask();
  return 1e9 * secondsOf(() => (grid.setCost([1, 1], 2), ask()));
}

export async function shortQueries(): Promise<void> {
  const sides = [64, 512, 4096];
  const cases: Record<string, Work> = {
    "a clear way": (grid, x, y) => grid.findPath([x, y], [x + 5, y + 8]),
    "round a wall": (grid, x, y) => grid.findPath([x, y + 2], [x + 8, y + 2]),
    "on each of two grids": (grid, x, y, other) =>
      [grid, other].map((each) => each.findPath([x, y], [x + 5, y + 8])),
    "changing a cell": (grid, x, y) => grid.setBlocked([x, y], !grid.isBlocked([x, y])),
  };
  const rowOf = async (
    name: string,
    rounds: number,
    measure: (side: number) => () => number,
  ): Promise<string[]> => {
    const taken = await medians(
      rounds,
      Object.fromEntries(sides.map((side) => [side, measure(side)])),
    );
    return [name, ...sides.map((side) => figure(taken[side]))];
  };
  const rows = [];
  for (const [name, work] of Object.entries(cases))
    rows.push(await rowOf(name, 21, (side) => onOpenMap(side, work)));
  rows.push(await rowOf("a first cost, and a query", 5, (side) => () => firstCost(side)));
  show("Nanoseconds for 8 steps on an open map", ["", ...sides.map((side) => `${side}²`)], rows);
}
