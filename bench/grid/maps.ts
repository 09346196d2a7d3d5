// The Moving AI scenarios in the folder that MOVINGAI names, by default ../shared/movingai.

import { existsSync } from "node:fs";
import { scenarioFiles } from "../../bindings/games/grid/commands/files.js";
import { queriesIn } from "../../bindings/games/grid/formats/scenario.js";
import type { Point } from "../../bindings/games/grid/index.js";
import { pointOf } from "../../bindings/games/grid/search/attempt.js";
import { pathsIn } from "../../bindings/node/files.js";
import { secondsOf } from "../support/measure.js";

export const FOLDER = process.env.MOVINGAI ?? "../shared/movingai";

export interface BenchQuery {
  start: Point;
  goal: Point;
  stated: number;
}

export interface BenchMap {
  name: string;
  /** Rows, with 1 for a wall. */
  walls: number[][];
  queries: BenchQuery[];
}

export function readMaps(): BenchMap[] {
  if (!existsSync(FOLDER)) return [];
  return pathsIn(FOLDER, ".scen").map((scenario) => {
    const all = [...queriesIn(scenarioFiles(scenario))];
    const { map, terrain } = all[0];
    const walls = Array.from({ length: terrain.height }, (_, y) =>
      Array.from({ length: terrain.width }, (__, x) => Number(!terrain.isFree(x, y))),
    );
    const queries = all
      .filter((query) => query.terrain === terrain)
      .map(({ start, goal, stated }) => ({ start: pointOf(start), goal: pointOf(goal), stated }));
    return { name: map.replace(/\.map$/, ""), walls, queries };
  });
}

export const evenly = <Item>(items: Item[], count: number): Item[] =>
  Array.from({ length: count }, (_, i) => items[Math.floor(((i + 0.5) * items.length) / count)]);

export const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);
export const geometricMean = (values: number[]): number =>
  Math.exp(total(values.map(Math.log)) / values.length);

/** Seconds for the work, which is repeated if it is too short to time. */
export function timer(work: () => unknown): () => number {
  return () => {
    let [seconds, count] = [0, 0];
    for (; seconds < 0.1; count++) seconds += secondsOf(work);
    return seconds / count;
  };
}

/** A row for each map, and one of their geometric means. */
export function withMeans(
  maps: BenchMap[],
  rows: number[][],
  formats: ((value: number) => string)[],
): string[][] {
  const means = formats.map((_, i) => geometricMean(rows.map((row) => row[i])));
  return [...rows, means].map((row, i) => [
    maps[i]?.name ?? "geometric mean",
    ...row.map((value, column) => formats[column](value)),
  ]);
}
