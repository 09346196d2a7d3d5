// What games ask for, each held against the plain rules while cells change.

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { randomStream } from "../../bindings/core/random.ts";
import { Grid, InputError } from "../../bindings/games/grid/index.ts";
import { cellsOnLine, costOf, distancesFrom, stepCost, worldFor } from "./plain.js";
import { expectClose, expectShortest, FACTOR, make, MOVEMENTS, recipes, sizes } from "./trials.js";

const check = (numRuns, ...parts) =>
  fc.assert(fc.property(...parts), { numRuns: numRuns * FACTOR });
const anyRecipe = fc.oneof(recipes(sizes, false), recipes(sizes, true));
const unitSize = fc.constantFrom(1, 1, 2, 3, 5);

function expectQueries({ grid, world, point }, options) {
  const seen = worldFor(world, options.size ?? 1);
  const start = point();
  const distances = distancesFrom(seen, start, options);
  const reached = distances.flatMap((row, y) =>
    row.flatMap((d, x) => (d < Infinity ? [[x, y, d]] : [])),
  );
  for (const [x, y] of Array.from({ length: 8 }, point)) {
    expectShortest({ grid, world: seen }, start, [x, y], options, distances[y][x]);
    if (reached.length === 0) continue;
    const gap = ([column, row]) => (column - x) ** 2 + (row - y) ** 2;
    const best = reached.reduce((a, b) => ((gap(a) - gap(b) || a[2] - b[2]) <= 0 ? a : b));
    const { path, length } = grid.findPath(start, [x, y], { ...options, nearest: true });
    expect([path[0], gap(path.at(-1))]).toEqual([start, gap(best)]);
    expectClose(length, best[2]);
    expectClose(costOf(seen, path, options), best[2]);
  }
}

describe.each(MOVEMENTS)("moving by %j", (movement) => {
  test("a unit of any size gets shortest paths, prepared or not", () => {
    check(40, anyRecipe, unitSize, fc.boolean(), (recipe, size, prepares) => {
      const trial = make(recipe);
      const options = { ...movement, size };
      for (let round = 0; round < 4; round++) {
        if (prepares && round !== 2) expect(trial.grid.prepare(options)).toBe(true);
        // Walls alone leave the hierarchy in use.
        for (const [x, y] of Array.from({ length: round === 1 ? 6 : 0 }, trial.point)) {
          trial.grid.setBlocked([x, y], (trial.world.walls[y][x] = 1));
        }
        expectQueries(trial, options);
        for (let i = 0; i < 5; i++) trial.change();
      }
    });
  });

  test.each([0.08, 0.2, 0.38])("a hierarchy beyond its table matches A*, at %d walls", (share) => {
    const random = randomStream(100 * share, 0, 0);
    const below = (count) => Math.floor(count * random());
    const walls = Array.from({ length: 90 }, () =>
      Array.from({ length: 130 }, () => +(random() < share)),
    );
    const grid = Grid.from(walls);
    expect(grid.prepare(movement)).toBe(true);
    for (let i = 0; i < 300 * FACTOR; i++) {
      const reach = [6, 20, 80][i % 3];
      const [x, y] = [below(130 - reach), below(90 - reach)];
      const ends = [0, 1].map(() => [x + below(reach), y + below(reach)]);
      const options = { ...movement, nearest: true };
      const wanted = grid.findPath(...ends, { ...options, algorithm: "astar" });
      const route = grid.findPath(...ends, options);
      expect(route?.length).toBe(wanted?.length);
      if (route) expectClose(costOf({ walls }, route.path, movement), wanted.length);
    }
  });

  test("a flow field leads every cell by a shortest path, as the grid is now", () => {
    const limit = fc.constantFrom(Infinity, Infinity, 0, 4.05, 20.05);
    check(25, anyRecipe, unitSize, limit, (recipe, size, maxDistance) => {
      const { grid, world, point, change } = make(recipe);
      const goals = [point(), point()];
      const field = grid.flowField(goals, { ...movement, size, maxDistance });
      const range = grid.flowField(goals[0], { ...movement, size, maxDistance, outward: true });
      const capped = (distance) => (distance <= maxDistance ? distance : Infinity);
      const expectSame = (a, b) => (b === Infinity ? expect(a).toBe(b) : expectClose(a, b));
      for (let round = 0; round < 2; round++) {
        const seen = worldFor(world, size);
        for (const cell of [goals[1], point(), point()]) {
          const distances = distancesFrom(seen, cell, movement);
          const wanted = capped(Math.min(...goals.map(([x, y]) => distances[y][x])));
          expectSame(field.distance(cell), wanted);
          let [at, cost] = [cell, 0];
          for (let next; (next = field.next(at)); at = next)
            cost += stepCost(seen, at, next, movement);
          expectSame(
            goals.join(" ").split(" ").includes(`${at}`) && !seen.walls[at[1]][at[0]]
              ? cost
              : Infinity,
            wanted,
          );
        }
        const outward = distancesFrom(seen, goals[0], movement).flat().map(capped);
        const isOff = (d, i) =>
          d !== outward[i] && !(Math.abs(d - outward[i]) <= 1e-9 * d && d < Infinity);
        expect([range.distances.length, range.distances.findIndex(isOff)]).toEqual([
          outward.length,
          -1,
        ]);
        for (let i = 0; i < 5; i++) change();
      }
    });
  });

  test("straight legs are in sight, and never longer than the path of cells", () => {
    check(40, anyRecipe, unitSize, (recipe, size) => {
      const { grid, world, point, change } = make(recipe);
      for (let round = 0; round < 6; round++, change()) {
        const { walls, costs } = worldFor(world, size);
        const ends = [point(), point()];
        const cells = grid.findPath(...ends, { ...movement, size });
        const route = grid.findPath(...ends, { ...movement, size, points: "straight" });
        expect(route && [route.path[0], route.path.at(-1)]).toEqual(cells && ends);
        if (!route) continue;
        let length = 0;
        for (const [i, to] of route.path.slice(1).entries()) {
          const from = route.path[i];
          const { crossed, touched } = cellsOnLine(from, to);
          const solid = [...crossed, ...(movement.corners ? [] : touched)];
          expect(solid.filter(([x, y]) => walls[y][x])).toEqual([]);
          const entered = crossed.filter((cell) => `${cell}` !== `${from}`);
          const dearest = Math.max(...entered.map(([x, y]) => costs?.[y][x] ?? 1));
          length += dearest * Math.hypot(to[0] - from[0], to[1] - from[1]);
        }
        expectClose(route.length, length);
        expect(route.length).toBeLessThanOrEqual(cells.length);
      }
    });
  });
});

test("a straight path crosses open ground in one leg, and keeps to the rule for corners", () => {
  const open = Grid.from(new Uint8Array(20), { width: 5 });
  expect(open.findPath([0, 0], [4, 3], { points: "straight" })).toMatchObject({
    path: [
      [0, 0],
      [4, 3],
    ],
    length: 5,
  });
  const pinch = Grid.parse("..#.\n.#..\n....");
  const legs = (corners) =>
    pinch.findPath([0, 0], [3, 1], { points: "straight", corners }).path.length - 1;
  expect([legs("squeeze"), legs("cut") > 1]).toEqual([1, true]);
});

test("a field's directions run clockwise from east", () => {
  const field = Grid.from(new Uint8Array(9), { width: 3 }).flowField([1, 1]);
  expect([...field.directions]).toEqual([1, 2, 3, 0, -1, 4, 7, 6, 5]);
  expect(Grid.parse("..").flowField([]).distance([0, 0])).toBe(Infinity);
});

describe("the work of a query", () => {
  function scatter() {
    const random = randomStream(5, 0, 0);
    const grid = Grid.from(
      Uint8Array.from({ length: 160 * 160 }, () => random() < 0.2),
      { width: 160 },
    );
    for (let x = 78; x <= 82; x++) for (let y = 78; y <= 82; y++) grid.setBlocked([x, y], false);
    const starts = Array.from({ length: 100 }, () => [0, 1].map(() => Math.floor(160 * random())));
    const work = (options, goal = [80, 80]) =>
      starts.reduce((sum, start) => sum + (grid.findPath(start, goal, options)?.expanded ?? 0), 0);
    return { grid, work };
  }

  test("falls once prepared, and again when an edit is undone", () => {
    const { grid, work } = scatter();
    const before = work({}, [78, 78]);
    grid.setBlocked([80, 80]);
    grid.prepare();
    const prepared = work({}, [78, 78]);
    expect(prepared).toBeLessThan(before / 2);
    grid.setBlocked([80, 80], false);
    expect(work({}, [78, 78])).toBe(before);
    grid.setBlocked([80, 80]);
    expect(work({}, [78, 78])).toBe(prepared);
  });

  test("to a walled-in goal is at most twice that to an open one", () => {
    const { grid, work } = scatter();
    const open = work();
    for (let i = 0; i < 9; i++) grid.setBlocked([79 + (i % 3), 79 + Math.floor(i / 3)], i !== 4);
    expect(work({ nearest: true })).toBeLessThan(2 * open);
    // A search would run out of this budget.
    expect(grid.findPath([78, 78], [80, 80], { budget: 1 })).toBeNull();
  });

  test.each([0, 0.5, 50])("hardly grows for one cell that costs %d", (cost) => {
    const { grid, work } = scatter();
    const before = work();
    grid.setCost([82, 82], cost);
    expect(work()).toBeLessThan(1.5 * before);
  });
});

test("more grids than the shared instance holds keep their walls and costs", () => {
  const grids = Array.from({ length: 12 }, () =>
    Grid.from(new Uint8Array(700 * 700), { width: 700 }),
  );
  for (let round = 1; round <= 2; round++) {
    for (const [i, grid] of grids.entries()) {
      grid.setCost([round, 0], i + 2);
      grid.setBlocked([round, 1]);
      expect(grid.findPath([0, 0], [round, 0], { neighbours: 4 }).length).toBe(
        round === 1 ? i + 2 : Math.min(2 * (i + 2), i + 9),
      );
    }
  }
});

test.each([
  [
    (grid) => grid.findPath([0, 0], [1, 0], { size: 0 }),
    "the size must be a whole number from 1 to 64",
  ],
  [(grid) => grid.prepare({ nearest: true }), 'unknown option "nearest"'],
  [(grid) => grid.flowField([[2, 0]]), "the goal [2, 0] is off the grid"],
  [(grid) => grid.flowField(), "the goals must be [x, y] or a list"],
  [(grid) => grid.flowField([0, 0], { maxDistance: -1 }), "maxDistance must be a number from 0"],
  [(grid) => grid.flowField([0, 0]).next([0.5, 0]), "in whole numbers"],
])("refuses %s", (ask, message) => {
  expect(() => ask(Grid.parse(".."))).toThrow(InputError);
  expect(() => ask(Grid.parse(".."))).toThrow(message);
});
