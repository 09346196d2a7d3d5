import { inParallel, withRunner } from "../../../cli/tasks.js";
import { InputError } from "../../../core/errors.js";
import { shellWord } from "../../../agents/transports/command-line.js";
import { check as checkValue, wholeNumber } from "../../../core/settings.js";
import { writeWhole } from "../../../node/files.js";
import { note, print, printJson, textTable, withProgress } from "../../../node/output.js";
import { csvTable } from "../../../report/csv.js";
import { formatNumber, formatProportion, plural } from "../../../stats/format.js";
import type { CheckTask } from "../check/check-level.js";
import {
  type Checked,
  difficultyTable,
  isChecked,
  rankByDifficulty,
  type Result,
  resultsTable,
  totals,
} from "../check/results.js";
import * as settings from "../rules/settings.js";
import type { SlingshotRunner } from "../tasks.js";
import { describeShot } from "../view/narrate.js";
import { type Loaded, loadLevels } from "./levels.js";

interface Flags {
  solve?: boolean;
  shots?: string;
  sizes?: string;
  distance?: string;
  degrees?: string;
  workers?: string;
  sample?: string;
  csv?: string;
  out?: string;
  json?: boolean;
}

const LISTED = 8;
const MAX_SAMPLE = 100_000;
/** Checking fewer levels than this is quicker than starting threads. */
const WORTH_THREADS = 30;

const inOneLine = (text: string): string => text.replace("\n", " ");

function describe(result: Checked): string {
  const { file, stable, unsteady, pigs, blocks, solved, solution, sample } = result;
  const lines = unsteady
    .slice(0, LISTED)
    .map(({ type, material, x, y, destroyed, moved, turned }) => {
      const fate = destroyed ? "is destroyed" : `moves ${moved} and turns ${turned}°`;
      return `${material ? `${material} ` : ""}${type} at (${x.toFixed(2)}, ${y.toFixed(2)}) ${fate}`;
    });
  if (unsteady.length > LISTED)
    lines.push(`and ${unsteady.length - LISTED} more, which --json lists`);
  if (result.standsAtResearchSizes) lines.push("it stands with --sizes research");
  if (solved === false) {
    lines.push(
      result.shotsTried
        ? "no win was found"
        : `with no ${pigs > 0 ? "birds" : "pigs"} it cannot be won`,
    );
  }
  if (solution) {
    lines.push(`won with a score of ${formatNumber(solution.score)}:`);
    lines.push(...solution.shots.map((shot, i) => `  ${i + 1}. ${describeShot(shot)}`));
  }
  if (sample) {
    const [one, all] = [sample.firstShot, sample.allBirds].map(formatProportion).map(inOneLine);
    lines.push(`random shots win ${one} with the first bird, and ${all} with all`);
  }
  const counts = `${plural(pigs, "pig")}, ${plural(blocks, "block")}`;
  return [`${file}: ${stable ? "stands" : "does not stand"} (${counts})`, ...lines].join("\n  ");
}

function printResults(results: Result[], ranked: Checked[]): void {
  for (const result of results.filter(isChecked)) print(describe(result));
  if (ranked.length > 1) {
    const table = difficultyTable(ranked);
    const rows = table.rows.map((row) => row.map((cell) => cell.split("\n")[0]));
    print(`\nFrom the hardest down:\n${textTable({ ...table, rows })}`);
  }
  if (results.length > 1) print(`\n${totals(results)}`);
}

/** Returns a level's error as its result, so that the other levels are still checked. */
async function checkOne(
  runner: SlingshotRunner,
  loaded: Loaded,
  task: Omit<CheckTask, "level">,
): Promise<Result> {
  if ("error" in loaded) return { file: loaded.name, error: loaded.error };
  const { name: file, level, warnings = [] } = loaded;
  try {
    return {
      file,
      ...(await runner.run("check", { ...task, level })),
      ...(warnings.length > 0 && { warnings }),
    };
  } catch (error) {
    return { file, error: `its simulation failed (${(error as Error).message})` };
  }
}

/** Requiring the extension also keeps a mistyped flag from replacing a level. */
function checkEnding(flag: string, path: string | undefined, ending: RegExp, wanted: string): void {
  if (path !== undefined && !ending.test(path))
    throw new InputError(`${flag} must end in ${wanted}: ${path}`);
}

export async function check(names: string[], flags: Flags): Promise<void> {
  const budget = checkValue("shots", settings.budget, flags.shots);
  const task = {
    sizes: checkValue("sizes", settings.sizes, flags.sizes),
    tolerances: settings.checkTolerances(flags),
    budget: flags.solve ? budget : undefined,
    sample:
      flags.sample === undefined
        ? undefined
        : checkValue("sample", wholeNumber(1, MAX_SAMPLE), flags.sample),
  };
  checkEnding("--csv", flags.csv, /\.csv$/i, ".csv");
  checkEnding("--out", flags.out, /\.html?$/i, ".html");
  const loaded = loadLevels(names);

  const small =
    loaded.length === 1 || (!task.budget && !task.sample && loaded.length < WORTH_THREADS);
  const results = await withRunner(
    "slingshot",
    flags.workers ?? (small ? "1" : undefined),
    (runner: SlingshotRunner) =>
      withProgress("levels", (onProgress) =>
        inParallel(runner, loaded, (each) => checkOne(runner, each, task), onProgress),
      ),
  );
  const ranked = rankByDifficulty(results);

  for (const result of results)
    if (!isChecked(result)) note(`error: ${result.file}: ${result.error}`);
  if (flags.json) printJson(results);
  else printResults(results, ranked);
  if (!results.every(isChecked)) process.exitCode = 2;

  if (flags.csv !== undefined) {
    writeWhole(flags.csv, csvTable(resultsTable(results)));
    note(`Wrote ${flags.csv}`);
  }
  if (flags.out !== undefined) {
    const { checkPage } = await import("./check-page.js");
    const levels = new Map(
      loaded.flatMap((each) => ("level" in each ? [[each.name, each.level]] : [])),
    );
    const command = ["playout", ...process.argv.slice(2)].map(shellWord).join(" ");
    writeWhole(flags.out, await checkPage({ results, ranked, levels, sizes: task.sizes, command }));
    note(`Wrote ${flags.out}`);
  }
}
