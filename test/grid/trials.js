// Grids made by chance, each with its cells as plain rows.

import fc from "fast-check";
import { expect } from "vitest";
import { randomStream } from "../../bindings/core/random.ts";
import { Grid } from "../../bindings/games/grid/index.ts";
import { costOf, turnsOf } from "./plain.js";

export const MOVEMENTS = [{}, { corners: "cut" }, { corners: "squeeze" }, { neighbours: 4 }];
const COSTS = [0, 0.1, 0.5, 1, 1, 1, 2, 3.7, 1000];
export const FACTOR = Number(process.env.PLAYOUT_MORE_RUNS ?? 1);

/** Around the sizes of a word, and of the part of one that a scan takes. */
const longSide = fc
  .tuple(fc.constantFrom(8, 32, 56, 64, 112, 128, 256), fc.integer({ min: -2, max: 2 }))
  .map(([size, off]) => size + off);
const shortSide = fc.integer({ min: 1, max: 12 });
export const small = fc.tuple(shortSide, shortSide);
export const sizes = fc.oneof(
  small,
  fc.tuple(longSide, shortSide),
  fc.tuple(shortSide, longSide),
  fc.tuple(fc.integer({ min: 30, max: 66 }), fc.integer({ min: 30, max: 66 })),
);

export function recipes(size, withCosts) {
  const share = fc.constantFrom(0, 0.01, 0.05, 0.15, 0.3, 0.45);
  return fc.record({
    size,
    share,
    seed: fc.nat(),
    withCosts: fc.constant(withCosts),
    plain: fc.constantFrom(0, 0.9, 0.99),
  });
}

/** A grid, the same cells as plain rows, and ways to pick and to change a cell by chance. */
export function make({ size: [width, height], share, seed, withCosts, plain }) {
  const random = randomStream(seed, 0, 0);
  const below = (count) => Math.floor(count * random());
  const table = (cell) => Array.from({ length: height }, () => Array.from({ length: width }, cell));
  const prices = COSTS.slice(below(COSTS.length - 1));
  const price = () => (random() < plain ? 1 : prices[below(prices.length)]);
  const world = {
    walls: table(() => Number(random() < share)),
    costs: withCosts ? table(price) : undefined,
  };
  const grid = Grid.from(world.walls, { costs: world.costs });
  const point = () => [below(width), below(height)];
  const change = () => {
    const [x, y] = point();
    grid.setBlocked([x, y], (world.walls[y][x] ^= 1) === 1);
    const [column, row] = point();
    if (withCosts) grid.setCost([column, row], (world.costs[row][column] = COSTS[below(9)]));
  };
  return { grid, world, point, change, below };
}

export function expectClose(actual, wanted) {
  expect(Math.abs(actual - wanted)).toBeLessThanOrEqual(1e-9 * Math.max(1, wanted));
}

export function expectShortest({ grid, world }, start, goal, options, distance) {
  const route = grid.findPath(start, goal, options);
  if (distance === Infinity) return expect(route).toBeNull();
  expect(`${route.path[0]} ${route.path.at(-1)}`).toBe(`${start} ${goal}`);
  expectClose(route.length, distance);
  expectClose(costOf(world, route.path, options), distance);
  const { path } = grid.findPath(start, goal, { ...options, points: "turns" });
  expect(path.join(" ")).toBe(turnsOf(route.path).join(" "));
}
