// The cases of 2048.bench.ts and pirates.bench.ts that can run anywhere. Each suite ends on its yardstick.

import { Engine as Engine2048 } from "../../bindings/games/2048/kernel/engine.js";
import {
  Engine as PirateEngine,
  type SearchSettings,
} from "../../bindings/games/pirates/kernel/engine.js";
import { policyOf } from "../../bindings/games/2048/agents/built-in.js";
import { ASTAR, BACKTRACKING } from "../../bindings/games/pirates/agents/built-in.js";
import { playPlain } from "../peers/plain-2048.js";

export interface Suite {
  title: string;
  unit: string;
  /** Each does a few milliseconds of work, and returns how many units that was. */
  cases: Record<string, () => number>;
}

function suite2048(name: "random" | "greedy"): Suite {
  const policy = policyOf({ name, parameters: { alpha: 0.5, ties: "udrl" } });
  const engine = new Engine2048().setPolicy(policy);
  const movesOn = (path: "simd" | "scalar", games: number): number =>
    engine.play(path, 1, 0, games).moves.reduce((sum, moves) => sum + moves);
  return {
    title: `2048, ${name} play`,
    unit: "moves",
    cases: {
      "playout, SIMD": () => movesOn("simd", 4000),
      "playout, scalar": () => movesOn("scalar", 100),
      "plain JavaScript": () => playPlain(name === "greedy", 50).moves,
    },
  };
}

function piratesSuite(): Suite {
  const engine = new PirateEngine();
  const maps = Array.from({ length: 200 }, (_, episode) => engine.generate(1, episode, false));
  const solveAll = (search: SearchSettings) => (): number => {
    for (const map of maps) engine.load(map).solve(search);
    return maps.length;
  };
  return {
    title: "Pirates, random maps",
    unit: "maps",
    cases: {
      "A*": solveAll(ASTAR),
      "backtracking, bound=true": solveAll({ ...BACKTRACKING, bound: true }),
      backtracking: solveAll(BACKTRACKING),
    },
  };
}

export const suites = (): Suite[] => [suite2048("random"), suite2048("greedy"), piratesSuite()];
