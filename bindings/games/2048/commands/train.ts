import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { InputError, within } from "../../../core/errors.js";
import { check, completeSettings, wholeNumber } from "../../../core/settings.js";
import { shellWord } from "../../../agents/transports/command-line.js";
import type { Progress } from "../../../core/types.js";
import {
  defaultRate,
  learningCurve,
  NETWORKS,
  thinned,
  type Trainers,
  Training,
  trainingSettings,
} from "../agents/training.js";
import { type Header, readWeights, type Weights } from "../formats/weights.js";
import { formatNumber } from "../../../stats/format.js";
import { readBytes, refuseToReplace, writeWhole } from "../../../node/files.js";
import { interruptible } from "../../../cli/interrupt.js";
import { withRunner } from "../../../cli/tasks.js";
import { checkWorkers } from "../../../runner/executor.js";
import type { tasks } from "../game.js";
import { lock } from "../../../store/lock.js";
import { note, print, printJson, textTable, withProgress } from "../../../node/output.js";

interface Flags {
  out: string;
  games: string;
  workers: string;
  network?: string;
  coherence?: boolean;
  optimism?: string;
  rate?: string;
  seed?: string;
  curve?: string;
  json?: boolean;
}

const MAX_GAMES = 100_000_000;
const MAX_MEGABYTES = 1024;
/** Saving waits at least this long, and takes at most this share of the time. */
const SAVE_MILLISECONDS = 2000;
const SAVING_SHARE = 0.05;
/** Roughly, to place the first save. */
const BYTES_SAVED_PER_MILLISECOND = 500_000;
const MAX_PAUSE_FACTOR = 10;
const TABLE_ROWS = 10;
const FIXED_SETTINGS = ["tuples", "coherence", "optimism", "seed"] as const;

const checkpointOf = (path: string): string => `${path}.checkpoint`;
const read = (path: string): Weights => {
  const bytes = readBytes(path, MAX_MEGABYTES);
  return within(path, () => readWeights(bytes));
};

/** Whether `later` is the same training as `earlier`, at the same point or further on. */
function follows(later: Header, earlier: Header): boolean {
  // The last total may cover fewer than a thousand games.
  const settled = earlier.totals.slice(0, later.games === earlier.games ? undefined : -1);
  return (
    later.games >= earlier.games &&
    FIXED_SETTINGS.every((key) => String(later[key]) === String(earlier[key])) &&
    settled.every((total, i) => total === later.totals[i])
  );
}

function stored(path: string): Weights | undefined {
  const played = existsSync(path) ? read(path) : undefined;
  if (played?.header.coherence === false) return played;
  const checkpoint = existsSync(checkpointOf(path)) ? read(checkpointOf(path)) : undefined;
  if (!played || (checkpoint && follows(checkpoint.header, played.header))) return checkpoint;
  throw new InputError(
    checkpoint
      ? `${path} and ${checkpointOf(path)} are from different trainings: use another --out`
      : `${path} cannot be trained further without ${checkpointOf(path)}: use another --out`,
  );
}

/** A stored network keeps its settings, except for the rate, which is often lowered late on. */
function headerFor(
  { out, network, coherence, optimism, rate, seed }: Flags,
  held?: Header,
): Header {
  const given = completeSettings("flag", trainingSettings, {
    network,
    coherence,
    optimism,
    rate,
    seed,
  });
  const { network: name, ...settings } = given;
  const wanted = {
    ...settings,
    tuples: NETWORKS[name],
    rate: given.rate ?? defaultRate(given.coherence),
  };
  if (!held) return { ...wanted, games: 0, totals: [] };
  const flags = { tuples: network, coherence, optimism, seed };
  for (const key of FIXED_SETTINGS) {
    if (flags[key] === undefined || String(wanted[key]) === String(held[key])) continue;
    throw new InputError(
      `${out} was trained with another --${key === "tuples" ? "network" : key}: use another --out`,
    );
  }
  return { ...held, rate: given.rate ?? held.rate };
}

async function trainAndSave(
  training: Training,
  games: number,
  path: string,
  trainers: Trainers,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<void> {
  const { header } = training;
  // Threads wait for each other before a save, and for the save, so more of them save less often.
  const pause = SAVE_MILLISECONDS * Math.min(trainers.width, MAX_PAUSE_FACTOR);
  const dueAfter = (saving: number): number =>
    performance.now() + Math.max(pause, saving / SAVING_SHARE);
  let due = dueAfter(training.byteLength / BYTES_SAVED_PER_MILLISECOND);
  while (header.games < games) {
    await training.advance(games, trainers, async () => {
      onProgress({ done: header.games, total: games });
      await setImmediate();
      return performance.now() < due && !signal.aborted;
    });
    const began = performance.now();
    // In this order, since training goes on from the checkpoint.
    if (header.coherence) writeWhole(checkpointOf(path), training.checkpoint());
    writeWhole(path, training.weights());
    due = dueAfter(performance.now() - began);
    signal.throwIfAborted();
  }
}

function checkCurve(curve: string, weights: string): void {
  if ([weights, checkpointOf(weights)].some((path) => resolve(path) === resolve(curve))) {
    throw new InputError(`--curve would overwrite the weights in ${curve}`);
  }
  refuseToReplace("--curve", curve, "html");
}

export async function train(flags: Flags): Promise<void> {
  const games = check("games", wholeNumber(1, MAX_GAMES), flags.games);
  const path = flags.out;
  // Bad flags are refused before the lock makes a folder.
  headerFor(flags);
  checkWorkers(flags.workers);
  if (flags.curve) checkCurve(flags.curve, path);
  const release = lock(path, path);
  let header: Header;
  try {
    const held = stored(path);
    const training = new Training((header = headerFor(flags, held?.header)), held);
    if (held) note(`${path} has ${formatNumber(header.games)} games so far.`);
    // The last run may have been killed between writing the two files.
    if (header.coherence && header.games >= games) writeWhole(path, training.weights());
    await withRunner<typeof tasks, void>("2048", flags.workers, (runner) => {
      const trainers: Trainers = {
        width: runner.width,
        train: (network, batch) => runner.run("train", { network, batch }),
      };
      return interruptible("Run the same command to resume.", (signal) =>
        withProgress("games", (onProgress) =>
          trainAndSave(training, games, path, trainers, signal, onProgress),
        ),
      );
    });
  } finally {
    release();
  }

  const curve = learningCurve(header);
  if (flags.curve) await (await import("./curve.js")).writeCurve(flags.curve, header);
  if (flags.json) return printJson({ weights: path, games: header.games, curve });
  const rows = thinned(curve, TABLE_ROWS).map((point) =>
    [point.games, Math.round(point.meanScore)].map((value) => formatNumber(value)),
  );
  print(textTable({ kind: "table", head: ["games", "mean score of up to 1,000 games"], rows }));
  note(
    `\nTo play it: playout run 2048 --agent ${shellWord(`ntuple:weights=${path}`)} --episodes 1000`,
  );
}
