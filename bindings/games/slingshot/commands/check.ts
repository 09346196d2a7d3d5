import { check as checkValue } from "../../../game/settings.js";
import { isBlock, isPig } from "../rules/catalogue.js";
import { type Checkpoint, newCheckpoint } from "../agents/checkpoint.js";
import { describeShot } from "../view/narrate.js";
import { whyUnplayable } from "../rules/score.js";
import * as settings from "../rules/settings.js";
import { learnLevel, type SlingshotRunner } from "../tasks.js";
import type { Standing } from "../types.js";
import { formatNumber, plural } from "../../../stats/format.js";
import { note, printJson, withProgress } from "../../../node/output.js";
import { inParallel, withRunner } from "../../../cli/tasks.js";
import { type Loaded, loadLevels } from "./levels.js";

interface Flags {
  solve?: boolean;
  shots?: string;
  sizes?: string;
  distance?: string;
  degrees?: string;
  workers?: string;
  json?: boolean;
}

interface Checked extends Standing {
  file: string;
  pigs: number;
  blocks: number;
  solved?: boolean;
  solution?: Pick<Checkpoint["best"], "score" | "shots">;
}

type Result = Checked | { file: string; error: string };

const LISTED = 8;

function describe(result: Checked): string {
  const { file, stable, unsteady, pigs, blocks, solved, solution } = result;
  const lines = unsteady
    .slice(0, LISTED)
    .map(({ type, material, x, y, destroyed, moved, turned }) => {
      const fate = destroyed ? "is destroyed" : `moves ${moved} and turns ${turned}°`;
      return `${material ? `${material} ` : ""}${type} at (${x.toFixed(2)}, ${y.toFixed(2)}) ${fate}`;
    });
  if (unsteady.length > LISTED)
    lines.push(`and ${unsteady.length - LISTED} more, which --json lists`);
  if (solved === false) lines.push(pigs > 0 ? "no win was found" : "with no pigs it cannot be won");
  if (solution) {
    lines.push(`won with a score of ${formatNumber(solution.score)}:`);
    lines.push(...solution.shots.map((shot, i) => `  ${i + 1}. ${describeShot(shot)}`));
  }
  const counts = `${plural(pigs, "pig")}, ${plural(blocks, "block")}`;
  return [`${file}: ${stable ? "stands" : "does not stand"} (${counts})`, ...lines].join("\n  ");
}

export async function check(names: string[], flags: Flags): Promise<void> {
  const sizes = checkValue("sizes", settings.sizes, flags.sizes);
  const budget = checkValue("shots", settings.budget, flags.shots);
  const tolerances = settings.checkTolerances(flags);
  const levels = loadLevels(names);

  async function checkOne(runner: SlingshotRunner, loaded: Loaded): Promise<Result> {
    if ("error" in loaded) return { file: loaded.name, error: loaded.error };
    const { name: file, level } = loaded;
    const { stable, unsteady } = await runner.run("stand", { level, sizes, tolerances });
    const [pigs, blocks] = [isPig, isBlock].map((kind) => level.pieces.filter(kind).length);
    const result = { file, stable, pigs, blocks, unsteady };
    if (!flags.solve) return result;
    if (whyUnplayable(level)) return { ...result, solved: false };
    const task = { level, sizes, budget, checkpoint: newCheckpoint(1, "planner"), anyWin: true };
    const { won, score, shots } = (await learnLevel(runner, task)).best;
    return { ...result, solved: won, ...(won && { solution: { score, shots } }) };
  }

  const small = levels.length === 1 || (!flags.solve && levels.length < 30);
  const results = await withRunner(
    "slingshot",
    flags.workers ?? (small ? "1" : undefined),
    (runner: SlingshotRunner) =>
      withProgress("levels", (onProgress) =>
        inParallel(runner, levels, (loaded) => checkOne(runner, loaded), onProgress),
      ),
  );
  if (flags.json) printJson(results);
  for (const result of results) {
    if ("error" in result) note(`error: ${result.file}: ${result.error}`);
    else if (!flags.json) console.log(describe(result));
  }
  if (results.some((result) => "error" in result)) process.exitCode = 2;
}
