// How many playing threads the coordinating thread could feed, with --out. That is worked out from
// processor time: what a row takes to play, over what it costs the coordinating thread.

import { playout } from "./support/command.js";
import { figure, show } from "./support/measure.js";
import { withQueue } from "./support/queue.js";

const STUDIES = [
  { name: "greedy", agent: "greedy", agents: 1 },
  { name: "a sweep of 21", agent: "greedy:alpha=0..1/0.05", agents: 21 },
];
/** The costs are those of the rows between these two sizes, so that starting and ending drop out. */
const [FEW, MANY] = [2_100_000, 14_700_000];

interface Costs {
  coordinator: number;
  otherThreads: number;
}

async function secondsPerRow(
  { agent, agents }: (typeof STUDIES)[0],
  where: string,
): Promise<Costs> {
  const run = (rows: number): ReturnType<typeof playout> =>
    playout(`run 2048 --agent ${agent} --episodes ${rows / agents} ${where} --out $DIR --json`);
  const [few, many] = [await run(FEW), await run(MANY)];
  const coordinator = (many.mainThreadSeconds - few.mainThreadSeconds) / (MANY - FEW);
  const all = (many.processorSeconds - few.processorSeconds) / (MANY - FEW);
  return { coordinator, otherThreads: all - coordinator };
}

const table: string[][] = [];
const addRow = (name: string, playing: number, coordinator: number, redis = 0): number =>
  table.push([
    name,
    ...[playing, coordinator].map((seconds) => figure(1e9 * seconds)),
    redis ? figure(1e9 * redis) : "",
    figure(Math.floor(playing / Math.max(coordinator, redis))),
  ]);

const playing: number[] = [];
for (const study of STUDIES) {
  const { coordinator, otherThreads } = await secondsPerRow(study, "--workers 2");
  playing.push(otherThreads);
  addRow(`the pool, ${study.name}`, otherThreads, coordinator);
}
await withQueue(async ({ url, info }) => {
  const redisSeconds = async (): Promise<number> =>
    (await info("cpu", "used_cpu_user")) + (await info("cpu", "used_cpu_sys"));
  for (const [i, study] of STUDIES.entries()) {
    const before = await redisSeconds();
    const { coordinator } = await secondsPerRow(study, `--queue ${url}`);
    const redis = ((await redisSeconds()) - before) / (FEW + MANY);
    addRow(`the queue, ${study.name}`, playing[i], coordinator, redis);
  }
});
show(
  "Processor time for a row, and the ceiling that it sets",
  ["", "playing, ns", "coordinating thread, ns", "Redis, ns", "threads that it can feed"],
  table,
);
