import { run } from "../../bindings/index.js";

type Experiment = Omit<Parameters<typeof run>[0], "game">;

/** The moves played in a second of `run()` on one worker, from its call to its result. */
export async function movesPerSecond(
  experiment: Experiment,
  files?: Record<string, string | Uint8Array>,
): Promise<number> {
  const began = performance.now();
  const [agent] = (await run({ ...experiment, game: "2048" }, { workers: 1, files })).agents;
  return (agent.measures.moves!.mean * agent.episodes) / ((performance.now() - began) / 1000);
}
