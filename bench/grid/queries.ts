// Single queries through the public interface, each with its path returned.

import { strict as assert } from "node:assert";
import createPlanner from "l1-path-finder";
import ndarray from "ndarray";
import { matchesStated } from "../../bindings/games/grid/formats/scenario.js";
import { Grid, type PathOptions, type Point, type Route } from "../../bindings/games/grid/index.js";
import { Terrain } from "../../bindings/games/grid/kernel/terrain.js";
import { Hierarchy } from "../../bindings/games/grid/search/hierarchy.js";
import { movementOf } from "../../bindings/games/grid/search/plan.js";
import { type Contender, PEERS } from "../peers/grid.js";
import { figure, medians, percent, secondsOf, show, times } from "../support/measure.js";
import { type BenchMap, evenly, geometricMean, timer, total, withMeans } from "./maps.js";

const SAMPLE = 12;

/** A pass over every query, which gives their lengths. */
const passOf =
  ({ queries }: BenchMap, grid: Grid, options: PathOptions) =>
  (): number[] =>
    queries.map(({ start, goal }) => grid.findPath(start, goal, options)!.length);

function preparedGrid({ walls }: BenchMap, neighbours: 4 | 8): { grid: Grid; seconds: number } {
  const grid = Grid.from(walls);
  return { grid, seconds: secondsOf(() => grid.prepare({ neighbours })) };
}

/** The strongest pathfinder for JavaScript that we know. It prepares too, and has only four neighbours. */
export async function againstStrongestPeer(maps: BenchMap[]): Promise<void> {
  const rows = [];
  for (const map of maps) {
    const { walls, queries } = map;
    const cells = ndarray(walls.flat(), [walls[0].length, walls.length], [1, walls[0].length]);
    let planner!: ReturnType<typeof createPlanner>;
    const peerSeconds = secondsOf(() => (planner = createPlanner(cells)));
    const { grid, seconds } = preparedGrid(map, 4);
    const options = { neighbours: 4, points: "turns" } as const;
    const passes = {
      peer: () =>
        queries.map(({ start, goal }) => planner.search(start[0], start[1], goal[0], goal[1], [])),
      plain: passOf(map, Grid.from(walls), options),
      prepared: passOf(map, grid, options),
    };
    const [theirs, ...ours] = Object.values(passes).map((pass) => pass());
    assert.deepEqual(ours[0], ours[1]);
    const optimal = theirs.filter((length, i) => length === ours[0][i]).length / queries.length;
    const { peer, plain, prepared } = await medians(3, {
      peer: timer(passes.peer),
      plain: timer(passes.plain),
      prepared: timer(passes.prepared),
    });
    const micros = [peer, plain, prepared].map((pass) => (1e6 * pass) / queries.length);
    rows.push([...micros, peer / plain, peer / prepared, peerSeconds, seconds, optimal]);
  }
  show(
    "Against l1-path-finder: every query, four neighbours, turning points",
    [
      "map",
      "its µs",
      "default µs",
      "prepared µs",
      "default's lead",
      "prepared's lead",
      "its seconds preparing",
      "ours",
      "its share optimal",
    ],
    withMeans(maps, rows, [figure, figure, figure, times, times, figure, figure, percent]),
  );
}

export async function preparing(maps: BenchMap[]): Promise<void> {
  const rows = [];
  for (const map of maps) {
    const { walls, queries } = map;
    const terrain = Terrain.from(walls[0].length, walls.length, (x, y) => !walls[y][x]);
    const bytes = Hierarchy.of(terrain, movementOf({}))?.engine.bytes ?? NaN;
    const { grid, seconds } = preparedGrid(map, 8);
    const passes = [Grid.from(walls), grid].map((each) => passOf(map, each, { points: "turns" }));
    for (const pass of passes)
      assert(pass().every((length, i) => matchesStated(length, queries[i].stated)));
    const { plain, prepared } = await medians(7, {
      plain: timer(passes[0]),
      prepared: timer(passes[1]),
    });
    const micros = [plain, prepared].map((pass) => (1e6 * pass) / queries.length);
    rows.push([...micros, plain / prepared, seconds, bytes / 1e6]);
  }
  show(
    "Prepared against the default: every query, eight neighbours, turning points",
    ["map", "default µs", "prepared µs", "lead", "seconds preparing", "MB"],
    withMeans(maps, rows, [figure, figure, times, figure, figure]),
  );
}

const OURS: Contender = {
  setUp(walls) {
    const grid = Grid.from(walls);
    return (start, goal) => () => grid.findPath(start as Point, goal as Point);
  },
  cells: (route: Route) => route.path,
};

const lengthOf = (path: number[][]): number =>
  total(path.slice(1).map(([x, y], i) => Math.hypot(x - path[i][0], y - path[i][1])));

/** These would take an hour over every query. Each query is asked once, so that none is warm. */
export function againstPopularPeers(maps: BenchMap[]): void {
  const rows = Object.entries({ playout: OURS, ...PEERS }).map(([name, contender]) => {
    let optimal = 0;
    const micros = maps.map(({ walls, queries }) => {
      const finder = contender.setUp(walls);
      const seconds = evenly(queries, SAMPLE).map(({ start, goal, stated }) => {
        const search = finder(start, goal);
        let result: unknown;
        const taken = secondsOf(() => (result = search()));
        optimal += Number(matchesStated(lengthOf(contender.cells(result as never)), stated));
        return taken;
      });
      return (1e6 * total(seconds)) / SAMPLE;
    });
    return [name, figure(geometricMean(micros)), percent(optimal / (SAMPLE * maps.length))];
  });
  show(
    `The popular packages: ${SAMPLE} queries of each map, eight neighbours, every cell`,
    ["", "µs, geometric mean", "optimal"],
    rows,
  );
}
