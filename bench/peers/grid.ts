// The npm pathfinders, each set to the benchmark's rules: eight neighbours and no corner cutting.

import EasyStar from "easystarjs";
import createGraph from "ngraph.graph";
import ngraph from "ngraph.path";
import PF from "pathfinding";

type Point = number[];

/** Does what a query needs beforehand, which is not timed, and returns the search itself. */
export type Finder = (start: Point, goal: Point) => () => unknown;

export interface Contender {
  /** `walls` are rows, with 1 for a wall. */
  setUp(walls: number[][]): Finder;
  /** The cells of what a search returned. */
  cells(result: never): Point[];
}

const octile = (dx: number, dy: number): number =>
  Math.max(dx, dy) + (Math.SQRT2 - 1) * Math.min(dx, dy);

/** Its jump point search is optimal only with the octile heuristic. It spoils the grid it is given. */
function pathfinding(make: (options: PF.FinderOptions) => PF.Finder): Contender {
  const finder = make({
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: PF.Heuristic.octile,
  });
  return {
    setUp(walls) {
      const grid = new PF.Grid(walls);
      return (start, goal) => {
        const clone = grid.clone();
        return () => finder.findPath(start[0], start[1], goal[0], goal[1], clone);
      };
    },
    cells: (path: Point[]) => path,
  };
}

const ngraphPath: Contender = {
  setUp(walls) {
    const id = (x: number, y: number): number => y * walls[0].length + x;
    const isFree = (x: number, y: number): boolean => walls[y]?.[x] === 0;
    const graph = createGraph<Point>();
    walls.forEach((row, y) =>
      row.forEach((wall, x) => {
        if (wall) return;
        graph.addNode(id(x, y), [x, y]);
        for (const [toX, toY] of [
          [x - 1, y],
          [x - 1, y - 1],
          [x, y - 1],
          [x + 1, y - 1],
        ]) {
          if (!isFree(toX, toY) || !isFree(x, toY) || !isFree(toX, y)) continue;
          graph.addLink(id(x, y), id(toX, toY));
        }
      }),
    );
    const distance = ({ data: a }: { data: Point }, { data: b }: { data: Point }): number =>
      octile(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));
    const finder = ngraph.aStar<Point, unknown>(graph, { distance, heuristic: distance });
    return (start, goal) => () => finder.find(id(start[0], start[1]), id(goal[0], goal[1]));
  },
  cells: (nodes: { data: Point }[]) => nodes.map(({ data }) => data),
};

const easystar: Contender = {
  setUp(walls) {
    const finder = new EasyStar.js();
    finder.setGrid(walls);
    finder.setAcceptableTiles([0]);
    finder.enableDiagonals();
    finder.disableCornerCutting();
    finder.enableSync();
    return (start, goal) => () => {
      let path: unknown;
      finder.findPath(start[0], start[1], goal[0], goal[1], (found) => (path = found));
      finder.calculate();
      return path;
    };
  },
  cells: (path: { x: number; y: number }[] | null) => path?.map(({ x, y }) => [x, y]) ?? [],
};

export const PEERS = {
  "pathfinding A*": pathfinding((options) => new PF.AStarFinder(options)),
  "pathfinding JPS": pathfinding((options) => PF.JumpPointFinder(options)),
  "ngraph.path": ngraphPath,
  easystarjs: easystar,
};
