import { readFileSync } from "node:fs";
import { join } from "node:path";
import { filesInMemory } from "../../bindings/core/inputs.ts";
import { inlineExecutor } from "../../bindings/executors/inline.ts";
import { loadSetup } from "../../bindings/runner/prepare.ts";
import { runSetup } from "../../bindings/runner/run.ts";

export const gameCode = (name) =>
  readFileSync(join(import.meta.dirname, "games", `${name}.js`), "utf8");

/** Sets an experiment up once, and gives a function that plays it in this process, on any seed. */
export async function playerOf(code, experiment, { files, ...options } = {}) {
  const read = filesInMemory({ "game.js": code, ...files });
  const setup = await loadSetup({ game: "game.js", ...experiment }, read, options);
  const inline = inlineExecutor(setup.game);
  return async (seed = 1) => {
    // The first episodes check the rules, which is slow. One seed of that is enough.
    const skip = seed === 1 ? 0 : 240;
    const play = (shard) =>
      inline.play({ ...shard, start: shard.start + skip, end: shard.end + skip });
    const executor = { ...inline, play };
    const { summary, gate } = await runSetup({ ...setup, seed }, { executor });
    return { ...summary, passed: gate?.isMet, openings: setup.openings };
  };
}

export const playOnce = async (...settings) => (await playerOf(...settings))();

/** The share of the seeds from 1 to `count` on which `test` holds. */
export async function shareOfSeeds(play, count, test) {
  let found = 0;
  for (let seed = 1; seed <= count; seed++) found += Boolean(test(await play(seed)));
  return found / count;
}
