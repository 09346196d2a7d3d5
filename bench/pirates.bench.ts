// The pirate searches beside npm pathfinding, the census, and a check that the timing is fair.

import { strict as assert } from "node:assert";
import PF from "pathfinding";
import { Engine, type PirateMap } from "../bindings/games/pirates/kernel/engine.js";
import { ASTAR, BACKTRACKING } from "../bindings/games/pirates/agents/built-in.js";
import {
  CELLS,
  columnOf,
  dangerAt,
  isDiagonal,
  JACK,
  rowOf,
} from "../bindings/games/pirates/rules/map.js";
import { game } from "../bindings/games/pirates/game.js";
import { formatMap } from "../bindings/games/pirates/rules/map.js";
import { solve } from "../bindings/games/pirates/index.js";
import { Tally } from "../bindings/stats/tally.js";
import { playout } from "./support/command.js";
import { figure, median, rates, show, times } from "./support/measure.js";

const engine = new Engine();
const maps = Array.from({ length: 5000 }, (_, episode) => engine.generate(1, episode, false));
const texts = maps.map(formatMap);

const finder = new PF.AStarFinder({
  diagonalMovement: PF.DiagonalMovement.Always,
  heuristic: PF.Heuristic.chebyshev,
});

/**
 * The peer cannot change the map in mid-search, so under the full rules its last leg goes by way of
 * each cell that kills the Kraken. It needs a fresh grid for each search. Returns the moves.
 */
function peer(map: PirateMap, fullRules: boolean): () => number {
  const side = CELLS.slice(0, 9);
  const [alive, dead] = [false, true].map((killed) =>
    side.map((row) => side.map((column) => Number(!!dangerAt(map, 9 * row + column, killed)))),
  );
  const kills = CELLS.filter(
    (cell) => fullRules && isDiagonal(cell, map.kraken) && !dangerAt(map, cell),
  );
  const leg = (from: number, to: number, cells: number[][]): number => {
    const grid = new PF.Grid(cells);
    const path = finder.findPath(columnOf(from), rowOf(from), columnOf(to), rowOf(to), grid);
    return path.length > 0 ? path.length - 1 : Infinity;
  };
  return () => {
    if (alive[0][0]) return Infinity;
    const [direct, first] = [leg(JACK, map.chest, alive), leg(JACK, map.tortuga, alive)];
    if (first === Infinity) return direct;
    const killing = kills.map((cell) => leg(map.tortuga, cell, alive) + leg(cell, map.chest, dead));
    return Math.min(direct, first + Math.min(leg(map.tortuga, map.chest, alive), ...killing));
  };
}

// It charges √2 for a diagonal, so its way may take a move more; but it must win the same maps.
for (const [i, map] of maps.entries())
  assert.equal(peer(map, true)() < Infinity, solve(texts[i]).won);

const each =
  <Item>(items: Item[], work: (item: Item) => unknown) =>
  (): number => {
    for (const item of items) work(item);
    return items.length;
  };
const rate = await rates({
  "A*": each(maps, (map) => engine.load(map).solve(ASTAR)),
  "A*, from text by solve()": each(texts, (text) => solve(text)),
  "backtracking, bound=true": each(maps, (map) =>
    engine.load(map).solve({ ...BACKTRACKING, bound: true }),
  ),
  backtracking: each(maps.slice(0, 1000), (map) => engine.load(map).solve(BACKTRACKING)),
  "pathfinding's A*": each(
    maps.map((map) => peer(map, true)),
    (legs) => legs(),
  ),
  "pathfinding, never killing": each(
    maps.map((map) => peer(map, false)),
    (legs) => legs(),
  ),
});
show(
  "Pirates, each random map once, with its path returned",
  ["", "µs a map", "against pathfinding"],
  Object.entries(rate).map(([name, own]) => [
    name,
    figure(1e6 / own),
    times(own / rate["pathfinding's A*"]),
  ]),
);

const RUNS = 40;
const rows = [];
for (const name of ["astar", "backtracking"]) {
  const searches = [0, 1].map(() => ({ name, parameters: { spyglass: 1 } }));
  const gaps = [];
  let ties = 0;
  for (let seed = 0; seed < RUNS; seed++) {
    const tally = new Tally(["a", "b"], game.measures(searches), []);
    const results = await game.play({
      options: { filter: "none" },
      inputs: {},
      agents: searches,
      seed,
      start: 0,
      end: 200,
    });
    results.forEach((columns, i) => tally.add("ab"[i], columns));
    const { agents, comparisons } = tally.findings().summary;
    ties += Number(comparisons[0].outcome !== "better");
    gaps.push(Math.abs(comparisons[0].difference) / agents[0].measures.nanoseconds!.mean);
  }
  rows.push([name, `${ties} of ${RUNS}`, `${figure(100 * median(gaps))}%`]);
}
show("Each search against itself, where 95% should tie", ["", "ties", "median gap"], rows);

const { seconds } = await playout("pirates census --workers 1");
show("The census", ["workers", "seconds"], [["1", figure(seconds)]]);
