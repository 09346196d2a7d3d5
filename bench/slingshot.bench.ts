// A shot beside a bare rebuild in the same library, the level checker's solver beside the planner,
// memory over many shots, and the time to learn.

import { existsSync, readFileSync } from "node:fs";
import { loadPhysics, SUBSTEPS, World } from "../bindings/games/slingshot/kernel/physics.js";
import { newCheckpoint } from "../bindings/games/slingshot/agents/checkpoint.js";
import { searchFor } from "../bindings/games/slingshot/agents/search.js";
import { checkLevel } from "../bindings/games/slingshot/check/check-level.js";
import { analyse, loadSimulator } from "../bindings/games/slingshot/index.js";
import { filesOnDisk } from "../bindings/node/files.js";
import {
  bundledLevels,
  playableLevels,
  type SizedLevel,
} from "../bindings/games/slingshot/rules/levels.js";
import { readXml } from "../bindings/games/slingshot/formats/read-xml.js";
import {
  firstState,
  record,
  shoot,
  standing,
} from "../bindings/games/slingshot/rules/simulation.js";
import type { Shot, State } from "../bindings/games/slingshot/types.js";
import { formatNumber } from "../bindings/stats/format.js";
import { bareShot, published } from "./peers/bare-box2d.js";
import { playout } from "./support/command.js";
import { figure, medians, percent, secondsOf, show, times } from "./support/measure.js";

const REAL_LEVELS = "../shared/slingshot/levels";
const REAL_LEVEL = `${REAL_LEVELS}/yoshinobc/130.xml`;
const BUDGET = 2000;
const LIBRARY_SUBSTEPS = 4;
const physics = await loadPhysics();
const simulator = await loadSimulator();

/** Sixteen, evenly spread over the angles at which a full pull first hits a piece. */
function shotsAt(state: State): Shot[] {
  const all = Array.from({ length: 340 }, (_, i) => ({ angle: i / 4, pull: 1 }));
  const hitting = all.filter((shot) => analyse(state, shot).hit?.piece);
  return Array.from(
    { length: 16 },
    (_, i) => hitting[Math.floor(((i + 0.5) * hitting.length) / 16)],
  );
}

async function speed(): Promise<void> {
  const { name, level } = existsSync(REAL_LEVEL)
    ? { name: "yoshinobc/130.xml", level: readXml(readFileSync(REAL_LEVEL)) }
    : bundledLevels().at(-1)!;
  const state = firstState(physics, level, "classic");
  const shots = shotsAt(state);
  const steps = shots.map((shot) => record(physics, state, [shot]).frames[0].length - 1);
  const bare = (box2d: typeof published, substeps: number) => (): number =>
    secondsOf(() => shots.forEach((shot, i) => bareShot(box2d, state, shot, steps[i], substeps)));
  // The build's glue leaves out Box2D's profiling, so only the first peer shows the game's own gain.
  const seconds = await medians(11, {
    "playout, with damage": () =>
      secondsOf(() => shots.map((shot) => simulator.shoot(state, shot))),
    "bare rebuild, the same glue": bare(physics.box2d, SUBSTEPS),
    [`bare rebuild, the same glue, ${LIBRARY_SUBSTEPS} substeps`]: bare(
      physics.box2d,
      LIBRARY_SUBSTEPS,
    ),
    "bare rebuild, the glue as published": bare(published, SUBSTEPS),
  });
  const meanSteps = Math.round(steps.reduce((sum, count) => sum + count) / shots.length);
  show(
    `16 shots at ${name}, of ${meanSteps} steps on average, with ${SUBSTEPS} substeps`,
    ["engine", "shots/s", "playout's speed against it"],
    Object.entries(seconds).map(([engine, time]) => [
      engine,
      figure(shots.length / time),
      times(time / seconds["playout, with damage"]),
    ]),
  );
}

function levelsToSolve(): SizedLevel[] {
  if (!existsSync(REAL_LEVELS))
    return bundledLevels().map((named) => ({ ...named, sizes: "classic" }));
  const files = filesOnDisk(REAL_LEVELS, ".xml");
  return playableLevels(
    files.map((file) => ({
      ...file,
      sizes: file.name.startsWith("phy-q") ? "research" : "classic",
    })),
  ).levels;
}

/** The plain way to check a level: see that it stands, and run the planner to its first win. */
function checkByPlanner({ level, sizes }: SizedLevel): boolean {
  standing(physics, level, sizes, {});
  const checkpoint = newCheckpoint(1, "planner");
  const search = searchFor(physics, firstState(physics, level, sizes), checkpoint);
  while (!checkpoint.best.won && checkpoint.tried < BUDGET) search.advance();
  return checkpoint.best.won;
}

async function solving(): Promise<void> {
  const levels = levelsToSolve();
  const solvers = {
    "the planner, to its first win": checkByPlanner,
    "check --solve": async (each: SizedLevel) =>
      (await checkLevel({ ...each, tolerances: {}, budget: BUDGET })).solved,
  };
  const totals = Object.entries(solvers).map(([name, solve]) => ({
    name,
    solve,
    won: 0,
    steps: 0,
    seconds: 0,
  }));
  const { step } = World.prototype;
  for (const level of levels) {
    for (const total of totals) {
      World.prototype.step = function () {
        total.steps++;
        return step.call(this);
      };
      const began = performance.now();
      total.won += Number(await total.solve(level));
      total.seconds += (performance.now() - began) / 1000;
    }
  }
  World.prototype.step = step;
  show(
    `Checking and solving ${levels.length} levels on one thread`,
    ["solver", "won", "physics steps", "seconds", "share of the planner's time"],
    totals.map(({ name, won, steps, seconds }) => [
      name,
      `${won}`,
      formatNumber(steps),
      figure(seconds),
      percent(seconds / totals[0].seconds),
    ]),
  );
}

/**
 * A leak comes with each world, body and contact, not with their number or the time. So the level
 * is small, and ends just behind its pig, where a bird leaves and does not roll on.
 */
function memory(): void {
  const first = firstState(physics, bundledLevels()[0].level, "classic");
  const state = { ...first, width: 0.15, pieces: first.pieces.filter(({ x }) => x < 1.3) };
  const shots = shotsAt(state);
  const birds = ["BirdRed", "BirdBlue", "BirdYellow", "BirdBlack", "BirdWhite"] as const;
  const megabytes = (bytes: number): string => (bytes / 2 ** 20).toFixed(1);
  const rows = [];
  for (let i = 1; i <= 100_000; i++) {
    shoot(physics, { ...state, birds: [birds[i % 5]] }, { ...shots[i % 16], tap: 1 });
    if (i !== 5000 && i % 25_000 !== 0) continue;
    const sizes = [physics.box2d.HEAPU8.length, process.memoryUsage.rss()];
    rows.push([formatNumber(i), ...sizes.map(megabytes)]);
  }
  show("Memory", ["shots", "WASM, MB", "process, MB"], rows);
}

async function learning(): Promise<void> {
  const rows = [];
  for (const flags of ["learner", "planner --shots 400"]) {
    const { seconds, output } = await playout(
      `slingshot learn --knowledge $DIR/knowledge.json --workers 2 --json --agent ${flags}`,
    );
    const levels: { stars: number; score: number }[] = JSON.parse(output);
    const threeStars = levels.filter(({ stars }) => stars === 3).length;
    const total = levels.reduce((sum, { score }) => sum + score, 0);
    rows.push([flags, figure(seconds), `${threeStars} of ${levels.length}`, formatNumber(total)]);
  }
  const { output } = await playout("run slingshot --agent naive --episodes 420 --out $DIR --json");
  const { mean } = JSON.parse(output).agents[0].measures.score;
  rows.push([
    "naive, mean of 20",
    "–",
    "–",
    formatNumber(Math.round(mean * bundledLevels().length)),
  ]);
  show(
    "The bundled levels, learned from nothing on two workers",
    ["agent", "seconds", "three stars", "total score"],
    rows,
  );
}

await speed();
await solving();
memory();
await learning();
