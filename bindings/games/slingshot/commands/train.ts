import { existsSync } from "node:fs";
import { InputError, within } from "../../../core/errors.js";
import { check, oneOf, wholeNumber } from "../../../core/settings.js";
import { seedSchema } from "../../../experiment/setup.js";
import { MODEL_FILES } from "../agents/built-in.js";
import type { LearnedAgent, Model } from "../agents/model-file.js";
import { levelsToWorkOn, train as trainPredictor } from "../agents/predictor/train.js";
import { train as trainQlearner } from "../agents/qlearner/train.js";
import type { SlingshotRunner } from "../tasks.js";
import { formatNumber, formatProportion } from "../../../stats/format.js";
import { proportion } from "../../../stats/intervals.js";
import { readBytes, readText, writeWhole } from "../../../node/files.js";
import { interruptible } from "../../../cli/interrupt.js";
import { lock } from "../../../store/lock.js";
import { note, print, printJson, textTable, withProgress } from "../../../node/output.js";
import { checkSame } from "../../../node/own-files.js";
import { inParallel, withRunner } from "../../../cli/tasks.js";

interface Flags {
  agent?: string;
  levels?: string;
  seed?: string;
  out?: string;
  workers?: string;
  json?: boolean;
}

/** Works on the levels with these numbers, and gives their results in that order. */
type ForLevels = <Result>(
  levels: number[],
  work: (index: number) => Promise<Result>,
) => Promise<Result[]>;

interface Training {
  /** What the shipped model was trained on. */
  levels: number;
  maxLevels: number;
  total(levels: number): number;
  run(runner: SlingshotRunner, forLevels: ForLevels, seed: number, levels: number): Promise<Model>;
}

const TRAININGS: Record<LearnedAgent, Training> = {
  qlearner: {
    levels: 3000,
    maxLevels: 1_000_000,
    total: (levels) => levels,
    run: (runner, forLevels, seed, levels) =>
      trainQlearner(
        (weights, round) =>
          forLevels(round, (index) => runner.run("collectExperience", { weights, seed, index })),
        seed,
        levels,
      ),
  },
  predictor: {
    levels: 2000,
    // All the labels are held in memory.
    maxLevels: 30_000,
    total: levelsToWorkOn,
    run: (runner, forLevels, seed, levels) =>
      trainPredictor(
        {
          label: (some) => forLevels(some, (index) => runner.run("labelLevel", { seed, index })),
          wins: (weights, some) =>
            forLevels(some, (index) => runner.run("winsLevel", { weights, seed, index })),
        },
        seed,
        levels,
      ),
  },
};

/**
 * A file that the user named may hold any model of this agent. The default file must hold the model
 * of the `same` training.
 */
function checkHeldModel(
  path: string,
  agent: LearnedAgent,
  same?: { seed: number; levels: number },
): void {
  // A model of an older format may be replaced too, so it is not parsed.
  const text = readText(path, 5);
  if (!text.includes('"outputBias"') || text.includes('"predictor"') !== (agent === "predictor")) {
    throw new InputError(
      `${path} holds something other than a model for the ${agent}: move it, or use --out`,
    );
  }
  if (!same) return;
  const { seed, curve } = within(path, () => MODEL_FILES[agent].parse(readBytes(path, 5)));
  if (seed === same.seed && curve.at(-1)?.levels === same.levels) return;
  throw new InputError(
    `${path} holds another trained model: name a new file with --out, or replace it with --out ${path}`,
  );
}

export async function train(flags: Flags): Promise<void> {
  const agent = check("agent", oneOf("qlearner", "predictor"), flags.agent ?? "qlearner");
  const training = TRAININGS[agent];
  const levels = check(
    "levels",
    wholeNumber(1, training.maxLevels),
    flags.levels ?? training.levels,
  );
  const seed = check("seed", seedSchema, flags.seed ?? 1);
  const path = flags.out ?? "model.json";
  if (existsSync(path)) checkHeldModel(path, agent, flags.out ? undefined : { seed, levels });

  const release = lock(path, path);
  const model = await interruptible("No model was written.", (signal) =>
    withRunner("slingshot", flags.workers, (runner: SlingshotRunner) =>
      withProgress("levels", (onProgress) => {
        const total = training.total(levels);
        let done = 0;
        const forLevels: ForLevels = (some, work) =>
          inParallel(runner, some, work, () => {
            signal.throwIfAborted();
            onProgress({ done: ++done, total });
          });
        return training.run(runner, forLevels, seed, levels);
      }),
    ),
  ).finally(release);
  const text = MODEL_FILES[agent].format(model);
  if (!flags.out) checkSame(path, text);
  writeWhole(path, text);
  note(`Wrote ${path}`);

  if (flags.json) return printJson(model.curve);
  const rows = model.curve.map((point) => [
    formatNumber(point.levels),
    formatNumber(point.shots),
    formatProportion(proportion(point.won, point.of)).replace("\n", " "),
  ]);
  print(textTable({ kind: "table", head: ["levels", "shots", "won at first sight"], rows }));
}
