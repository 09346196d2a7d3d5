// The pirates' `solve()` beside its peers, the census, and a check that the timing is fair.

import { strict as assert } from "node:assert";
import { game } from "../bindings/games/pirates/game.js";
import { solve } from "../bindings/games/pirates/index.js";
import { Engine } from "../bindings/games/pirates/kernel/engine.js";
import { formatMap } from "../bindings/games/pirates/rules/map.js";
import { Tally } from "../bindings/stats/tally.js";
import { breadthFirst, ngraphPath, pathfinding, type Solver } from "./peers/pirates.js";
import { playout } from "./support/command.js";
import { figure, median, rates, show, times } from "./support/measure.js";

const engine = new Engine();
const texts = Array.from({ length: 5000 }, (_, i) => formatMap(engine.generate(1, i, false)));

const PEERS: Record<string, Solver> = {
  "breadth-first search in plain JavaScript": breadthFirst,
  "ngraph.path": ngraphPath,
  pathfinding,
};
for (const peer of Object.values(PEERS)) {
  for (const text of texts) assert.equal(peer(text).length, solve(text).path.length);
}

const each =
  (solver: Solver, maps = texts) =>
  (): number => {
    for (const text of maps) solver(text);
    return maps.length;
  };
const rate = await rates({
  "solve(), A*": each((text) => solve(text).path),
  "solve(), backtracking with bound": each(
    (text) => solve(text, { algorithm: "backtracking", bound: true }).path,
  ),
  "solve(), backtracking": each(
    (text) => solve(text, { algorithm: "backtracking" }).path,
    texts.slice(0, 1000),
  ),
  ...Object.fromEntries(Object.entries(PEERS).map(([name, peer]) => [name, each(peer)])),
});
const fastestPeer = Math.max(...Object.keys(PEERS).map((name) => rate[name]));
const fastestLibrary = Math.max(rate["ngraph.path"], rate.pathfinding);
show(
  "Pirates, from each random map's text to a shortest path",
  ["", "µs a map", "against the fastest peer", "against the fastest library"],
  Object.entries(rate).map(([name, own]) => [
    name,
    figure(1e6 / own),
    times(own / fastestPeer),
    times(own / fastestLibrary),
  ]),
);

const RUNS = 200;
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
