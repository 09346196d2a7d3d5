// How often a verdict is false, how soon a run knows, and what the statistics hold in memory.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Interval, Summary } from "../bindings/stats/types.js";
import { playout } from "./support/command.js";
import { figure, median, secondsOf, show } from "./support/measure.js";
import {
  coin,
  coverageByRank,
  type Draw,
  EQUALS,
  lengthOf,
  lognormal,
  lottery,
  namesWinner,
  normal,
  playedShare,
  RACE,
  shareOf,
  shifted,
  simulate,
  simulateMany,
} from "./support/simulation.js";

const RUNS = 1000;
const LIMIT = 5000;
const COPY_RUNS = 40;

const share = (value: number): string => `${(100 * value).toFixed(1)}%`;

show(
  `Equal agents: runs of ${RUNS} that name a winner`,
  ["scores", "1,000 episodes", `until known, up to ${figure(LIMIT)}`],
  Object.entries(EQUALS).map(([name, equals]) => [
    name,
    ...[{ episodes: 1000 }, { episodes: LIMIT, until: {} }].map((size) =>
      share(shareOf(simulateMany({ ...equals, ...size }, RUNS), namesWinner)),
    ),
  ]),
);

/** With the standard deviation of a score. */
const SCORES = [
  ["normal", normal, 1],
  ["coin", coin, 0.5],
  ["lottery", lottery, Math.sqrt(99)],
  ["lognormal", lognormal, Math.sqrt(Math.expm1(2.25) * Math.exp(2.25))],
] as const;

show(
  "A gap of 0.1 standard deviations of the difference, until known",
  ["scores", "median stop", "right winner"],
  SCORES.map(([name, draw, deviation]) => {
    const agents = [shifted(draw, 0.1 * Math.SQRT2 * deviation), draw];
    const runs = simulateMany({ agents, episodes: 100_000, until: {} }, RUNS / 4);
    return [
      name,
      figure(median(runs.map(lengthOf))),
      share(shareOf(runs, ({ best }) => best === "0")),
    ];
  }),
);

/** Scores 105 ± 6, but loses 1,000 in one episode of a hundred, for a mean of 95. */
const risky: Draw = (random) => 95 + 20 * random() - (random() < 0.01 ? 1000 : 0);
const safe: Draw = (random) => 90 + 20 * random();
const BY_DEFAULT = { episodes: 10_000, until: { minEpisodes: 100 } };

show(
  "A rare disaster, under default settings: runs of 200 by the agent named best",
  ["range", "the worse", "the better"],
  [undefined, [-910, 115] as Interval].map((range) => {
    const runs = simulateMany({ agents: [risky, safe], measure: { range }, ...BY_DEFAULT }, 200);
    const named = ["0", "1"].map((agent) => share(shareOf(runs, ({ best }) => best === agent)));
    return [range ? "declared" : "none", ...named];
  }),
);

show(
  `Elo intervals, with 20 games a pair: coverage in ${RUNS} tournaments`,
  ["agents", "width in Elo", "the worst rank", "all ranks"],
  [
    [4, 300],
    [4, 900],
    [4, 1500],
    [8, 1400],
    [16, 1500],
  ].map(([size, width]) => {
    const covered = coverageByRank(size, width, RUNS);
    const mean = covered.reduce((sum, each) => sum + each) / size;
    return [figure(size), figure(width), share(Math.min(...covered)), share(mean)];
  }),
);

const crowd = { ...RACE, agents: Array.from({ length: 500 }, (_, i) => shifted(normal, -0.1 * i)) };
show(
  "Races",
  ["figure", "value"],
  [
    [
      "20 agents: episodes played, of those with none dropped",
      share(median(simulateMany(RACE, 50).map(playedShare))),
    ],
    ["500 agents: seconds for the statistics", figure(secondsOf(() => simulate(crowd, 1)))],
  ],
);

const folder = mkdtempSync(join(tmpdir(), "playout-bench-"));
try {
  const [game, solver, copy] = ["game.js", "solver.ts", "copy.ts"].map((name) =>
    join(folder, name),
  );
  writeFileSync(
    game,
    "export default { agents: { a: {} }, episode: ({ random }) => ({ score: random() }) };",
  );
  const memory: string[][] = [];
  for (const episodes of [2e6, 20e6]) {
    const { megabytes } = await playout(`run ${game} --agent a --episodes ${episodes}`);
    memory.push([figure(episodes), figure(megabytes)]);
  }
  show("Memory for a real-valued score", ["episodes", "peak MB"], memory);

  const source = readFileSync("examples/agents/pirates-solver.ts", "utf8");
  writeFileSync(solver, source);
  writeFileSync(copy, `${source}\nexport const unused = 1;\n`);
  const runs: Summary[] = [];
  for (let seed = 1; seed <= COPY_RUNS; seed++) {
    const words = `run pirates --agent ${solver} --agent ${copy} --episodes 1000 --seed ${seed} --json`;
    runs.push(JSON.parse((await playout(words)).output));
  }
  show(
    "Two copies of one module",
    ["runs", "with a verdict on time"],
    [[figure(COPY_RUNS), figure(runs.filter(namesWinner).length)]],
  );
} finally {
  rmSync(folder, { recursive: true });
}
