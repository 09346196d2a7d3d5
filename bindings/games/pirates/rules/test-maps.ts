// Maps to grade on. Nine random maps in ten need none of the hard rules, so each map here is of a
// kind: mostly, one on which a common misreading of the rules gives another answer.

import { sharedEngine } from "../kernel/engine.js";
import { ASTAR, BACKTRACKING } from "../agents/built-in.js";
import { brokenRule, CELLS, chebyshev, columnOf, dangerAt, formatMap, isDiagonal } from "./map.js";
import { JACK, manhattan, type PirateMap, rowOf, SIDE } from "./map.js";

export interface TestMap {
  map: PirateMap;
  spyglass: number;
  kind: string;
  /** A shortest path. Empty for a loss. */
  path: number[];
}

/** The rules that solvers misread. */
interface Rules {
  isLethal(map: PirateMap, cell: number, krakenDead: boolean): boolean;
  kills(map: PirateMap, cell: number, rum: boolean): boolean;
  cutsCorners: boolean;
}

const RULES: Rules = {
  isLethal: (map, cell, krakenDead) => dangerAt(map, cell, krakenDead) !== undefined,
  kills: (map, cell, rum) => rum && isDiagonal(cell, map.kraken),
  cutsCorners: true,
};

const NEIGHBOURS = CELLS.map((from) => CELLS.filter((cell) => chebyshev(from, cell) === 1));

/** The cells on a shortest path, by breadth-first search: none if the map is lost. */
function shortestUnder(map: PirateMap, misread: Partial<Rules>): number {
  const { isLethal, kills, cutsCorners } = { ...RULES, ...misread };
  const queue: { cell: number; rum: boolean; dead: boolean; cells: number }[] = [];
  const reached = new Set<number>();
  const enter = (cell: number, from: Omit<(typeof queue)[number], "cell">): void => {
    const rum = from.rum || cell === map.tortuga;
    const dead = from.dead || kills(map, cell, rum);
    const key = 4 * cell + 2 * Number(rum) + Number(dead);
    if (reached.has(key) || isLethal(map, cell, from.dead)) return;
    reached.add(key);
    queue.push({ cell, rum, dead, cells: from.cells + 1 });
  };
  enter(JACK, { rum: false, dead: false, cells: 0 });
  for (const state of queue) {
    if (state.cell === map.chest) return state.cells;
    const isCorner = (a: number, b: number): boolean =>
      isLethal(map, SIDE * rowOf(a) + columnOf(b), state.dead);
    for (const cell of NEIGHBOURS[state.cell]) {
      if (cutsCorners || !(isCorner(cell, state.cell) && isCorner(state.cell, cell))) {
        enter(cell, state);
      }
    }
  }
  return 0;
}

type Test = (map: PirateMap, path: number[]) => boolean;

const catches =
  (misread: Partial<Rules>): Test =>
  (map, path) =>
    shortestUnder(map, misread) !== path.length;

/** The kernel goes by way of Tortuga only where that is shorter. This is quick, so it comes first. */
const needsRum: Test = (map, path) => path.some((cell) => dangerAt(map, cell));
const withRum =
  (test: Test): Test =>
  (map, path) =>
    needsRum(map, path) && test(map, path);

const winsWithoutRum = (map: PirateMap): boolean => shortestUnder(map, { kills: () => false }) > 0;
const repeats = (path: number[]): boolean => new Set(path).size < path.length;
const clearsWholeZone = catches({
  isLethal: (map, cell, dead) =>
    !(dead && manhattan(cell, map.kraken) <= 1) && RULES.isLethal(map, cell, dead),
});

interface Kind {
  name: string;
  test: Test;
  /** Changes a random map so that it is more likely to be of a rare kind. */
  adjust?(map: PirateMap): Partial<PirateMap>;
}

/** In the order of their turns, so that a few maps already cover the commonest mistakes. */
const KINDS: Kind[] = [
  { name: "any winnable map", test: (_, path) => path.length > 0 },
  { name: "only rum wins", test: withRum((map) => !winsWithoutRum(map)) },
  { name: "every way is blocked", test: (map, path) => path.length === 0 && !dangerAt(map, JACK) },
  { name: "rum is shorter", test: withRum(winsWithoutRum) },
  {
    name: "Jack starts in a zone",
    test: catches({
      isLethal: (map, cell, dead) => cell !== JACK && RULES.isLethal(map, cell, dead),
    }),
  },
  {
    name: "a cell is visited twice",
    test: withRum(
      (map, path) => repeats(path) && repeats(sharedEngine().load(map).solve(BACKTRACKING).path),
    ),
  },
  { name: "rum alone kills nothing", test: withRum(catches({ kills: (_, __, rum) => rum })) },
  {
    name: "a kill needs rum",
    test: catches({ kills: (map, cell) => isDiagonal(cell, map.kraken) }),
  },
  {
    name: "the Rock under the Kraken stays",
    adjust: ({ kraken }) => ({ rock: kraken }),
    test: withRum(clearsWholeZone),
  },
  { name: "Jack starts on Tortuga", adjust: () => ({ tortuga: JACK }), test: needsRum },
  {
    name: "the dead Kraken's cell opens",
    test: withRum(
      catches({
        isLethal: (map, cell, dead) => cell === map.kraken || RULES.isLethal(map, cell, dead),
      }),
    ),
  },
  {
    name: "Davy's zone outlives the Kraken",
    test: withRum((map, path) => manhattan(map.rock, map.kraken) > 1 && clearsWholeZone(map, path)),
  },
  { name: "a step between two dangers", test: catches({ cutsCorners: false }) },
  {
    name: "the Rock is in the way",
    test: catches({
      isLethal: (map, cell, dead) => (dangerAt(map, cell, dead) ?? "rock") !== "rock",
    }),
  },
  {
    name: "Davy's corners are lethal",
    test: catches({
      isLethal: (map, cell, dead) => !isDiagonal(cell, map.davy) && RULES.isLethal(map, cell, dead),
    }),
  },
  { name: "16 moves or more", test: (_, path) => path.length > 16 },
];

/** Different maps, the kinds taking turns. A larger count begins with the same ones. */
export function testMaps(count: number, seed: number): TestMap[] {
  const engine = sharedEngine();
  const taken = new Set<string>();
  let episode = 0;
  return Array.from({ length: count }, (_, i) => {
    const { name, test, adjust } = KINDS[i % KINDS.length];
    // Each kind meets both spyglasses.
    const spyglass = 1 + ((i + Math.floor(i / KINDS.length)) % 2);
    for (;;) {
      const map = engine.generate(seed, episode++, false);
      if (adjust && brokenRule(Object.assign(map, adjust(map)))) continue;
      const { path } = engine.load(map).solve(ASTAR);
      if (!test(map, path) || taken.has(formatMap(map))) continue;
      taken.add(formatMap(map));
      return { map, spyglass, kind: name, path };
    }
  });
}
