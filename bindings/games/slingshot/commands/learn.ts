import { existsSync } from "node:fs";
import { InputError, within } from "../../../core/errors.js";
import { check } from "../../../core/settings.js";
import { seedSchema } from "../../../experiment/setup.js";
import type { Progress } from "../../../core/types.js";
import { formatKnowledge, keyOf, type Knowledge } from "../formats/knowledge.js";
import { type Entry, parseKnowledge, subjectOf } from "../formats/knowledge.js";
import { isFinished, type Checkpoint, newCheckpoint, searcher } from "../agents/checkpoint.js";
import type { NamedLevel } from "../rules/levels.js";
import { whyUnplayable } from "../rules/score.js";
import * as settings from "../rules/settings.js";
import { learnLevel, type SlingshotRunner } from "../tasks.js";
import { formatNumber } from "../../../stats/format.js";
import { readBytes, writeWhole } from "../../../node/files.js";
import { interruptible } from "../../../cli/interrupt.js";
import { lock } from "../../../store/lock.js";
import { note, print, printJson, textTable, warn, withProgress } from "../../../node/output.js";
import { inParallel, withRunner } from "../../../cli/tasks.js";
import { loadLevels } from "./levels.js";

interface Flags {
  knowledge: string;
  agent?: string;
  shots?: string;
  sizes?: string;
  seed?: string;
  workers?: string;
  json?: boolean;
}

const MAX_KNOWLEDGE_MEGABYTES = 256;
/** Saving waits this many times as long as it took, so a large file does not slow learning. */
const SAVE_SPACING = 20;

export function readKnowledge(path: string): Knowledge {
  const bytes = readBytes(path, MAX_KNOWLEDGE_MEGABYTES);
  return within(path, () => parseKnowledge(bytes));
}

function playable(names: string[]): NamedLevel[] {
  const levels = loadLevels(names).filter((loaded): loaded is NamedLevel => {
    if ("error" in loaded) {
      note(`error: ${loaded.name}: ${loaded.error}`);
      process.exitCode = 2;
      return false;
    }
    const why = whyUnplayable(loaded.level);
    if (why) warn(`${loaded.name} is left out: ${why}`);
    return !why;
  });
  if (levels.length === 0 && !process.exitCode) throw new InputError("no level can be played");
  return levels;
}

function printCheckpoints(levels: NamedLevel[], checkpoints: Checkpoint[], flags: Flags): void {
  const results = checkpoints.map(({ best, tried }, i) => ({
    level: levels[i].name,
    ...best,
    simulatedShots: tried,
  }));
  if (flags.json) return printJson(results);
  const rows = results.map(({ level, won, stars, score, shots, phase, simulatedShots }) => [
    level,
    won ? "★".repeat(stars).padEnd(3, "☆") : "lost",
    ...[score, shots.length, simulatedShots].map(formatNumber),
    phase,
  ]);
  print(
    textTable({
      kind: "table",
      head: ["level", "stars", "score", "birds", "shots tried", "phase"],
      rows,
    }),
  );
  const [won, three] = [1, 3].map((least) => results.filter(({ stars }) => stars >= least).length);
  const total = formatNumber(results.reduce((sum, { score }) => sum + score, 0));
  print(`\nWon ${won} of ${results.length}, ${three} with three stars; total score ${total}.`);
  note(`What was learned is in ${flags.knowledge}`);
}

export async function learn(names: string[], flags: Flags): Promise<void> {
  const sizes = check("sizes", settings.sizes, flags.sizes);
  const agent = check("agent", searcher, flags.agent);
  const budget = check("shots", settings.budget, flags.shots);
  const seed = check("seed", seedSchema, flags.seed ?? 1);
  const path = flags.knowledge;
  const levels = playable(names);
  if (levels.length === 0) return;

  const release = lock(path, path);
  try {
    const knowledge: Knowledge = existsSync(path) ? readKnowledge(path) : new Map();
    const entries = levels.map(({ name, level }) => {
      const fresh = {
        level: name,
        ...subjectOf(level, sizes, agent),
        lesson: newCheckpoint(seed, agent),
      };
      if (!knowledge.has(keyOf(fresh))) knowledge.set(keyOf(fresh), fresh);
      return knowledge.get(keyOf(fresh))!;
    });

    let nextSave = 0;
    const save = (): void => {
      const began = performance.now();
      writeWhole(path, formatKnowledge(knowledge));
      nextSave = began + SAVE_SPACING * (performance.now() - began);
    };
    const distinct = [...new Set(entries)];
    const spent = ({ lesson: checkpoint }: Entry): number =>
      isFinished(checkpoint, budget) ? budget : checkpoint.tried;
    const progress = (): Progress => ({
      done: distinct.reduce((sum, entry) => sum + spent(entry), 0),
      total: budget * distinct.length,
    });
    const learnOne = (
      runner: SlingshotRunner,
      entry: Entry,
      onSlice: () => void,
    ): Promise<Checkpoint> => {
      const { level } = levels[entries.indexOf(entry)];
      return learnLevel(
        runner,
        { level, sizes, budget, checkpoint: entry.lesson },
        (checkpoint) => {
          entry.lesson = checkpoint;
          if (performance.now() >= nextSave) save();
          onSlice();
        },
      );
    };

    await interruptible("Run the same command to resume.", (signal) =>
      withRunner("slingshot", flags.workers, (runner: SlingshotRunner) =>
        withProgress("shots", (onProgress) => {
          const onSlice = (): void => {
            onProgress(progress());
            signal.throwIfAborted();
          };
          return inParallel(
            runner,
            distinct,
            (entry) => learnOne(runner, entry, onSlice),
            () => {},
          );
        }),
      ).finally(save),
    );
    printCheckpoints(
      levels,
      entries.map(({ lesson }) => lesson),
      flags,
    );
  } finally {
    release();
  }
}
