// A shot beside a bare rebuild in the same library, memory over many shots, and the time to learn.

import { existsSync, readFileSync } from "node:fs";
import { loadPhysics, SUBSTEPS } from "../bindings/games/slingshot/kernel/physics.js";
import { analyse } from "../bindings/games/slingshot/analysis/analyse.js";
import { bundledLevels } from "../bindings/games/slingshot/rules/levels.js";
import { readXml } from "../bindings/games/slingshot/formats/read-xml.js";
import { firstState, record, shoot } from "../bindings/games/slingshot/rules/simulation.js";
import type { Shot, State } from "../bindings/games/slingshot/types.js";
import { formatNumber } from "../bindings/stats/format.js";
import { bareShot } from "./peers/bare-box2d.js";
import { playout } from "./support/command.js";
import { figure, medians, secondsOf, show, times } from "./support/measure.js";

const REAL_LEVEL = "../shared/slingshot/levels/yoshinobc/130.xml";
const LIBRARY_SUBSTEPS = 4;
const physics = await loadPhysics();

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
  const bare = (substeps: number) => (): number =>
    secondsOf(() => shots.forEach((shot, i) => bareShot(state, shot, steps[i], substeps)));
  const seconds = await medians(15, {
    "playout, with damage": () => secondsOf(() => shots.map((shot) => shoot(physics, state, shot))),
    "bare rebuild": bare(SUBSTEPS),
    [`bare rebuild, ${LIBRARY_SUBSTEPS} substeps`]: bare(LIBRARY_SUBSTEPS),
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
memory();
await learning();
