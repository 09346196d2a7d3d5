// Grid searches beside the npm peers, on Moving AI scenarios: those in the folder that MOVINGAI
// names, by default ../shared/movingai. Then what needs no maps: short queries and changes.

import { strict as assert } from "node:assert";
import { existsSync, readFileSync } from "node:fs";
import { engineOnlyFor } from "../bindings/games/grid/kernel/engine.js";
import { randomStream } from "../bindings/game/random.js";
import { pointOf } from "../bindings/games/grid/search/attempt.js";
import { Grid, type PathOptions, type Point, type Route } from "../bindings/games/grid/index.js";
import { planOf } from "../bindings/games/grid/search/plan.js";
import {
  matchesStated,
  queriesIn,
  type StatedQuery,
} from "../bindings/games/grid/formats/scenario.js";
import { findMap, scenarioFiles } from "../bindings/games/grid/commands/files.js";
import { pathsIn } from "../bindings/node/files.js";
import { type Contender, PEERS } from "./peers/grid.js";
import { figure, median, medians, percent, secondsOf, show, times } from "./support/measure.js";

const FOLDER = process.env.MOVINGAI ?? "../shared/movingai";
const SAMPLE = Number(process.env.QUERIES ?? 50);
/** A sample is answered again until this much time has gone into it, and the median pass counts. */
const LEAST_SECONDS = 0.5;

const ours = (options?: PathOptions): Contender => ({
  setUp(walls) {
    const grid = Grid.from(walls);
    return (start, goal) => () => grid.findPath(start as Point, goal as Point, options);
  },
  cells: (route: Route) => route.path,
});
const CONTENDERS = { default: ours(), "A*": ours({ algorithm: "astar" }), ...PEERS };
type Name = keyof typeof CONTENDERS;
const NAMES = Object.keys(CONTENDERS) as Name[];

const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);
const geometricMean = (values: number[]): number =>
  Math.exp(total(values.map(Math.log)) / values.length);
const lengthOf = (path: number[][]): number =>
  total(path.slice(1).map(([x, y], i) => Math.hypot(x - path[i][0], y - path[i][1])));

function race(contender: Contender, sample: StatedQuery[]): { micros: number; optimal: number } {
  const { terrain } = sample[0];
  const walls = Array.from({ length: terrain.height }, (_, y) =>
    Array.from({ length: terrain.width }, (__, x) => Number(!terrain.isFree(x, y))),
  );
  const prepare = contender.setUp(walls);
  const passes: number[] = [];
  let optimal = 0;
  while (total(passes) < LEAST_SECONDS && passes.length < 2000) {
    const seconds = sample.map(({ start, goal, stated }) => {
      const search = prepare(pointOf(start), pointOf(goal));
      let result: unknown;
      const taken = secondsOf(() => (result = search()));
      if (passes.length > 0) return taken;
      optimal += Number(matchesStated(lengthOf(contender.cells(result as never)), stated));
      return taken;
    });
    passes.push(total(seconds));
  }
  return { micros: (1e6 * median(passes)) / sample.length, optimal: optimal / sample.length };
}

/** Milliseconds from the map's text to a first answer, and bytes a cell: the grid's and the search's. */
function setUpCosts(scenario: string, queries: StatedQuery[]): string[] {
  const [{ map, terrain, start, goal }] = queries;
  const text = readFileSync(findMap(scenario, map)!, "utf8");
  const setUp = (): unknown => Grid.parse(text).findPath(pointOf(start), pointOf(goal));
  const seconds = median(Array.from({ length: 15 }, () => secondsOf(setUp)));
  const engine = engineOnlyFor(terrain);
  for (const query of queries) engine.search(terrain, query.start, query.goal, planOf({}, false));
  const cells = terrain.width * terrain.height;
  return [map, ...[1e3 * seconds, terrain.planes.length / cells, engine.bytes / cells].map(figure)];
}

function scenarios(): void {
  const maps = pathsIn(FOLDER, ".scen").map((scenario) => {
    const queries = [...queriesIn(scenarioFiles(scenario))];
    const spot = (i: number): number => Math.floor(((i + 0.5) * queries.length) / SAMPLE);
    const sample = Array.from({ length: SAMPLE }, (_, i) => queries[spot(i)]);
    const races = NAMES.map((name) => [name, race(CONTENDERS[name], sample)]);
    const by = Object.fromEntries(races) as Record<Name, ReturnType<typeof race>>;
    assert.deepEqual([by.default.optimal, by["A*"].optimal], [1, 1]);
    const rivals = [by["pathfinding A*"], by["pathfinding JPS"]].filter((r) => r.optimal === 1);
    const leads = [
      Math.min(...rivals.map(({ micros }) => micros)) / by.default.micros,
      by["pathfinding A*"].micros / by["A*"].micros,
    ];
    return { map: queries[0].map, by, leads, setUp: setUpCosts(scenario, queries) };
  });
  const over = (pick: (map: (typeof maps)[number]) => number): number[] => maps.map(pick);
  show(
    `Microseconds a query, with the path returned, on ${SAMPLE} evenly spread queries of each map`,
    ["map", ...NAMES],
    [
      ...maps.map(({ map, by }) => [map, ...NAMES.map((name) => figure(by[name].micros))]),
      [
        "geometric mean",
        ...NAMES.map((n) => figure(geometricMean(over(({ by }) => by[n].micros)))),
      ],
      [
        "optimal",
        ...NAMES.map((n) => percent(total(over(({ by }) => by[n].optimal)) / maps.length)),
      ],
    ],
  );
  show(
    "Against pathfinding, not counting its clone of the grid",
    ["map", "default against its fastest optimal search", "A* against its A*"],
    [
      ...maps.map(({ map, leads }) => [map, ...leads.map(times)]),
      ["geometric mean", ...[0, 1].map((i) => times(geometricMean(over(({ leads }) => leads[i]))))],
    ],
  );
  show(
    "Set-up, from the map's text to a first answer",
    ["map", "ms", "bytes a cell: the grid", "the search's memory"],
    maps.map(({ setUp }) => setUp),
  );
}

/** Nanoseconds for work at random spots of an open map, each of which has a wall at [x + 4, y + 2]. */
function onOpenMap(
  side: number,
  work: (grid: Grid, x: number, y: number) => unknown,
): () => number {
  const grid = Grid.from(new Uint8Array(side * side), { width: side });
  const random = randomStream(1, 0, 0);
  const spots = Array.from({ length: 100 }, () =>
    [0, 1].map(() => Math.floor((side - 9) * random())),
  );
  for (const [x, y] of spots) grid.setBlocked([x + 4, y + 2]);
  const pass = (): void => {
    for (let i = 0; i < 50; i++) for (const [x, y] of spots) work(grid, x, y);
  };
  return () => (1e9 * secondsOf(pass)) / (50 * spots.length);
}

async function shortQueries(): Promise<void> {
  const astar: PathOptions = { algorithm: "astar" };
  const cases: Record<string, Parameters<typeof onOpenMap>[1]> = {
    "a clear way": (grid, x, y) => grid.findPath([x, y], [x + 5, y + 8]),
    "round a wall": (grid, x, y) => grid.findPath([x, y + 2], [x + 8, y + 2]),
    "round a wall, by A*": (grid, x, y) => grid.findPath([x, y + 2], [x + 8, y + 2], astar),
    "changing a cell": (grid, x, y) => grid.setBlocked([x, y], !grid.isBlocked([x, y])),
  };
  const rows = [];
  for (const [name, work] of Object.entries(cases)) {
    const { small, large } = await medians(21, {
      small: onOpenMap(256, work),
      large: onOpenMap(4096, work),
    });
    rows.push([name, figure(small), figure(large), times(large / small)]);
  }
  show("Nanoseconds for 8 steps on an open map", ["", "256²", "4096²", "ratio"], rows);
}

if (existsSync(FOLDER)) scenarios();
else console.log(`SKIPPED: the peers, which need Moving AI scenarios in ${FOLDER} or MOVINGAI\n`);
await shortQueries();
