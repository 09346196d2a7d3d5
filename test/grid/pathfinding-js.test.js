// The table in docs/grid.md, row by row, against PathFinding.js itself.

import { readFileSync } from "node:fs";
import PF from "pathfinding";
import { expect, test } from "vitest";
import { randomStream } from "../../bindings/core/random.ts";
import { Grid } from "../../bindings/games/grid/index.ts";

const DOC = readFileSync(new URL("../../docs/grid.md", import.meta.url), "utf8");
const { Never, OnlyWhenNoObstacles, IfAtMostOneObstacle, Always } = PF.DiagonalMovement;
const heuristic = PF.Heuristic.octile;
const astar = (options) => new PF.AStarFinder(options);

test.each([
  ["`AStarFinder` and `DijkstraFinder` by default", astar(), { neighbours: 4 }],
  ["`AStarFinder` and `DijkstraFinder` by default", new PF.DijkstraFinder(), { neighbours: 4 }],
  ["`JumpPointFinder` by default", PF.JumpPointFinder({ heuristic }), { corners: "cut" }],
  ["`DiagonalMovement.Never`", astar({ diagonalMovement: Never }), { neighbours: 4 }],
  ["`OnlyWhenNoObstacles`", astar({ diagonalMovement: OnlyWhenNoObstacles }), { corners: "avoid" }],
  [
    "with `dontCrossCorners`",
    astar({ allowDiagonal: true, dontCrossCorners: true }),
    { corners: "avoid" },
  ],
  ["`IfAtMostOneObstacle`", astar({ diagonalMovement: IfAtMostOneObstacle }), { corners: "cut" }],
  ["`allowDiagonal` alone", astar({ allowDiagonal: true }), { corners: "cut" }],
  ["`Always`", astar({ diagonalMovement: Always }), { corners: "squeeze" }],
])("%s", (words, finder, options) => {
  const [[name, value]] = Object.entries(options);
  const row = DOC.split("\n").find((line) => line.startsWith("|") && line.includes(words));
  expect(row).toContain(`${name}: ${JSON.stringify(value)}`);
  const random = randomStream(1, 0, 0);
  for (let i = 0; i < 100; i++) {
    const rows = Array.from({ length: 8 }, () =>
      Array.from({ length: 9 }, () => +(random() < 0.3)),
    );
    rows[0][0] = 0;
    const theirs = finder.findPath(0, 0, 8, 7, new PF.Grid(rows));
    const ours = Grid.from(rows).findPath([0, 0], [8, 7], { ...options, points: "turns" });
    expect(ours?.length ?? -1).toBeCloseTo(theirs.length ? PF.Util.pathLength(theirs) : -1, 9);
    if (ours) expect(PF.Util.compressPath(PF.Util.expandPath(ours.path))).toEqual(ours.path);
  }
});

test("it walks out of a blocked start, and playout does not", () => {
  expect(astar().findPath(0, 0, 1, 0, new PF.Grid([[1, 0]]))).toHaveLength(2);
  expect(Grid.from([[1, 0]]).findPath([0, 0], [1, 0])).toBeNull();
});
