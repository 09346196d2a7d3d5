import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { randomStream } from "../../bindings/core/random.ts";
import { watch } from "../../bindings/games/grid/search/attempt.ts";
import { BudgetError, Grid } from "../../bindings/games/grid/index.ts";
import { generate, LANDSCAPES, randomQuery } from "../../bindings/games/grid/rules/landscapes.ts";
import { planOf } from "../../bindings/games/grid/search/plan.ts";
import { costOf, distancesFrom } from "./plain.js";
import {
  expectClose,
  expectShortest,
  FACTOR,
  make,
  MOVEMENTS,
  recipes,
  sizes,
  small,
} from "./trials.js";

describe.each(MOVEMENTS)("moving by %j", (movement) => {
  test.each([
    { algorithms: [undefined, "jps", "astar", "dijkstra"], size: sizes, costs: false },
    { algorithms: [undefined, "astar", "dijkstra"], size: sizes, costs: true },
    { algorithms: ["backtracking"], size: small, costs: false },
    { algorithms: ["backtracking"], size: small, costs: true },
  ])("$algorithms match plain Dijkstra as cells change, with costs: $costs", (kind) => {
    const holds = (recipe) => {
      const trial = make(recipe);
      for (let round = 0; round < 3; round++) {
        const start = trial.point();
        const distances = distancesFrom(trial.world, start, movement);
        for (const [x, y] of Array.from({ length: 5 }, trial.point)) {
          for (const algorithm of kind.algorithms) {
            expectShortest(trial, start, [x, y], { ...movement, algorithm }, distances[y][x]);
          }
        }
        for (let i = 0; i < 10; i++) trial.change();
      }
    };
    fc.assert(fc.property(recipes(kind.size, kind.costs), holds), { numRuns: 40 * FACTOR });
  });

  test.each([false, true])("nearest is the closest cell, then the cheapest; costs: %s", (costs) => {
    const holds = (recipe) => {
      const { grid, world, point } = make(recipe);
      const start = point();
      const reached = distancesFrom(world, start, movement).flatMap((row, y) =>
        row.flatMap((length, x) => (length < Infinity ? { cell: [x, y], length } : [])),
      );
      for (const goal of [point(), point(), point()]) {
        const route = grid.findPath(start, goal, { ...movement, nearest: true });
        if (reached.length === 0) return void expect(route).toBeNull();
        const gap = ([x, y]) => (x - goal[0]) ** 2 + (y - goal[1]) ** 2;
        const [best] = reached.toSorted((a, b) => gap(a.cell) - gap(b.cell) || a.length - b.length);
        expect(gap(route.path.at(-1))).toBe(gap(best.cell));
        expectClose(route.length, best.length);
        expectClose(costOf(world, route.path, movement), best.length);
      }
    };
    fc.assert(fc.property(recipes(sizes, costs), holds), { numRuns: 30 * FACTOR });
  });

  test("jumps, also prepared or among costs, hold on maps wider than the longest", () => {
    for (let seed = 0; seed < 4 * FACTOR; seed++) {
      const random = randomStream(seed, 0, 0);
      const below = (count) => Math.floor(count * random());
      const grid = Grid.from(new Uint8Array(700 * 600), { width: 700 });
      for (let wall = 0; wall < 12; wall++) {
        const [x, y, [dx, dy]] = [
          below(400),
          below(300),
          [
            [1, 0],
            [0, 1],
            [1, 1],
          ][wall % 3],
        ];
        for (let i = below(300); i >= 0; i--) grid.setBlocked([x + i * dx, y + i * dy]);
      }
      const point = () => [below(700), below(600)];
      const queries = Array.from({ length: 5 }, () => [point(), point()]);
      const lengths = (algorithm) =>
        grid.findPaths(queries, { ...movement, algorithm }).map((route) => route?.length);
      const shortest = lengths("dijkstra");
      expect(lengths("jps")).toEqual(shortest);
      if (seed % 2 === 1) continue;
      grid.prepare(movement);
      expect(lengths()).toEqual(shortest);
      const [start, goal] = queries[0];
      for (const [i, cell] of (grid.findPath(start, goal, movement)?.path ?? []).entries()) {
        if (i % 70 === 30) grid.setCost(cell, i % 140 === 30 ? 9 : 0.1);
      }
      const [jumping, stepping] = [lengths(), lengths("astar")];
      for (const [i, length] of stepping.entries()) expectClose(jumping[i] ?? -1, length ?? -1);
    }
  });
});

test("grids that take turns keep their own cells, also those changed while they wait", () => {
  const holds = (three) => {
    const all = three.map(make);
    for (let turn = 0; turn < 9; turn++) {
      for (const other of all) other.change();
      const trial = all[turn % all.length];
      const [start, [x, y]] = [trial.point(), trial.point()];
      expectShortest(trial, start, [x, y], {}, distancesFrom(trial.world, start, {})[y][x]);
    }
  };
  const three = fc.tuple(recipes(sizes, false), recipes(small, true), recipes(small, false));
  fc.assert(fc.property(three, holds), { numRuns: 30 });
});

test("A* expands only cells that it must, and each once", () => {
  for (const [seed, kind] of LANDSCAPES.entries()) {
    const random = randomStream(seed, 0, 0);
    const query = randomQuery(generate(kind, 60, 40, random), random);
    const { terrain, start, goal } = query;
    const cell = (place) => [place % 2 ** 14, place >> 14];
    const walls = Array.from({ length: 40 }, (_, y) =>
      Array.from({ length: 60 }, (__, x) => Number(!terrain.isFree(x, y))),
    );
    const distances = distancesFrom({ walls }, cell(start), {});
    const f = ([x, y]) => {
      const [dx, dy] = [Math.abs(x - cell(goal)[0]), Math.abs(y - cell(goal)[1])];
      return distances[y][x] + Math.max(dx, dy) + (Math.SQRT2 - 1) * Math.min(dx, dy);
    };
    const { visited, expanded, length } = watch(query, planOf({ algorithm: "astar" }, false));
    const needed = (cells) => cells.filter((each) => f(each) < length - 1e-9).length;
    expect([visited.length, new Set(visited).size]).toEqual([expanded, expanded]);
    expect(Math.max(...[...visited].map(cell).map(f))).toBeLessThan(length + 1e-9);
    expect(needed([...visited].map(cell))).toBe(
      needed(walls.flatMap((row, y) => row.map((_, x) => [x, y]))),
    );
  }
});

describe("backtracking", () => {
  const algorithm = "backtracking";

  test("follows a corridor of half a million cells", () => {
    const cells = Uint8Array.from({ length: 1000 * 999 }, (_, i) => {
      const [x, y] = [i % 1000, Math.floor(i / 1000)];
      return Number(y % 2 === 1 && x !== (y % 4 === 1 ? 999 : 0));
    });
    const grid = Grid.from(cells, { width: 1000 });
    expect(grid.findPath([0, 0], [0, 998], { algorithm }).length).toBe(500 * 999 + 998);
  });

  test("says when its budget runs out, and hands over its best path", () => {
    const grid = Grid.parse(`${".".repeat(30)}\n`.repeat(30));
    for (let y = 1; y < 30; y++) grid.setBlocked([15, y]);
    const search = (budget) => {
      try {
        return grid.findPath([0, 29], [29, 29], { algorithm, budget });
      } catch (error) {
        return error;
      }
    };
    const { length, expanded } = search();
    expect(length).toBe(grid.findPath([0, 29], [29, 29]).length);
    expect(search(expanded).length).toBe(length);
    expect(search(expanded - 1)).toBeInstanceOf(BudgetError);
    expect(search(1000).best.length).toBeGreaterThan(length);
    expect(search(10).best).toBeNull();
    expect(search(10).message).toMatch("budget of 10 expansions before it found a path");
  });
});
