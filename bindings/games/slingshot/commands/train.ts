import { existsSync } from "node:fs";
import { InputError } from "../../../game/errors.js";
import { check, wholeNumber } from "../../../game/settings.js";
import { seedSchema } from "../../../experiment/setup.js";
import { formatModel } from "../agents/qlearner/model.js";
import { type PlayLevels, train as trainModel } from "../agents/qlearner/train.js";
import type { SlingshotRunner } from "../tasks.js";
import { formatNumber, formatProportion } from "../../../stats/format.js";
import { proportion } from "../../../stats/intervals.js";
import { readText, writeWhole } from "../../../node/files.js";
import { interruptible } from "../../../cli/interrupt.js";
import { lock } from "../../../store/lock.js";
import { note, printJson, textTable, withProgress } from "../../../node/output.js";
import { inParallel, withRunner } from "../../../cli/tasks.js";

interface Flags {
  levels?: string;
  seed?: string;
  out: string;
  workers?: string;
  json?: boolean;
}

/** What the shipped model was trained on. */
const LEVELS = 3000;

export async function train(flags: Flags): Promise<void> {
  const levels = check("levels", wholeNumber(1, 1_000_000), flags.levels ?? LEVELS);
  const seed = check("seed", seedSchema, flags.seed ?? 1);
  const path = flags.out;
  // A model of an older format may be replaced too, so it is not parsed.
  if (existsSync(path) && !readText(path, 5).includes('"outputBias"')) {
    throw new InputError(`${path} holds something other than a model: move it, or use --out`);
  }

  const release = lock(path, path);
  const model = await interruptible("No model was written.", (signal) =>
    withRunner("slingshot", flags.workers, (runner: SlingshotRunner) =>
      withProgress("levels", (onProgress) => {
        const playLevels: PlayLevels = (weights, round) =>
          inParallel(
            runner,
            round,
            (index) => runner.run("collectExperience", { weights, seed, index }),
            ({ done }) => {
              signal.throwIfAborted();
              onProgress({ done: round[0] + done, total: levels });
            },
          );
        return trainModel(playLevels, seed, levels);
      }),
    ),
  ).finally(release);
  writeWhole(path, formatModel(model));
  note(`Wrote ${path}`);

  if (flags.json) return printJson(model.curve);
  const rows = model.curve.map((point) => [
    formatNumber(point.levels),
    formatNumber(point.shots),
    formatProportion(proportion(point.won, point.of)).replace("\n", " "),
  ]);
  console.log(textTable({ kind: "table", head: ["levels", "shots", "won at first sight"], rows }));
}
