import { join } from "node:path";
import { check, oneOf, wholeNumber } from "../../../core/settings.js";
import { seedSchema } from "../../../experiment/setup.js";
import { isBlock, pigsIn } from "../rules/catalogue.js";
import { writeXml } from "../rules/level.js";
import type { SlingshotRunner } from "../tasks.js";
import { plural } from "../../../stats/format.js";
import { writeWhole } from "../../../node/files.js";
import { print, printJson, withProgress } from "../../../node/output.js";
import { checkSame } from "../../../node/own-files.js";
import { inParallel, withRunner } from "../../../cli/tasks.js";

interface Flags {
  count?: string;
  difficulty?: string;
  seed?: string;
  out: string;
  workers?: string;
  json?: boolean;
}

const MAX_COUNT = 99_999;
/** Generating fewer levels than this is quicker than starting threads. */
const WORTH_THREADS = 100;

export async function generate(flags: Flags): Promise<void> {
  const count = check("count", wholeNumber(1, MAX_COUNT), flags.count ?? 10);
  const difficulty = check(
    "difficulty",
    oneOf("easy", "medium", "hard", "varied"),
    flags.difficulty ?? "medium",
  );
  const seed = check("seed", seedSchema, flags.seed ?? 1);

  const levels = await withRunner(
    "slingshot",
    flags.workers ?? (count < WORTH_THREADS ? "1" : undefined),
    (runner: SlingshotRunner) =>
      withProgress("levels", (onProgress) =>
        inParallel(
          runner,
          [...Array(count).keys()],
          (index) => runner.run("generate", { seed, index, difficulty }),
          onProgress,
        ),
      ),
  );
  const files = levels.map((level, i) => ({
    file: join(flags.out, `${difficulty}-${seed}-${String(i + 1).padStart(5, "0")}.xml`),
    birds: level.birds.length,
    pigs: pigsIn(level),
    blocks: level.pieces.filter(isBlock).length,
  }));
  files.forEach(({ file }, i) => checkSame(file, writeXml(levels[i])));
  files.forEach(({ file }, i) => writeWhole(file, writeXml(levels[i]), false));

  if (flags.json) return printJson(files);
  for (const { file, birds, pigs, blocks } of files) {
    const counts = [plural(birds, "bird"), plural(pigs, "pig"), plural(blocks, "block")];
    print(`${file}: ${counts.join(", ")}`);
  }
}
