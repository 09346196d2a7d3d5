import { setMaxListeners } from "node:events";
import { statSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseHTML } from "linkedom";
import pMap from "p-map";
import { splitCommand } from "../../../agents/transports/command-line.js";
import { interruptible } from "../../../cli/interrupt.js";
import { shellWord } from "../../../agents/transports/command-line.js";
import { InputError, within } from "../../../core/errors.js";
import type { Progress } from "../../../core/types.js";
import { makeFolder, usingFile } from "../../../node/files.js";
import { note, print, printJson, textTable, warn, withProgress } from "../../../node/output.js";
import { checkOwn, writeOwn, writePage } from "../../../node/own-files.js";
import { csvTable } from "../../../report/csv.js";
import { reportPage } from "../../../report/page.js";
import type { Study } from "../../../report/study.js";
import { checkTimeout, checkWorkers } from "../../../runner/executor.js";
import { plural } from "../../../stats/format.js";
import { type Grade, type Mark, mistakeOn, wrongMaps } from "../rules/grades.js";
import { formatMap } from "../rules/map.js";
import type { TestMap } from "../rules/test-maps.js";
import { countsTable, gradeSections, gradesTable, gradesVerdict } from "../view/grades.js";
import { type MapFlags, mapsFor } from "./answers.js";
import { failedMarks, prepare, type Procedure, remove, runOnMap } from "./submission.js";

interface Flags extends MapFlags {
  command: string;
  build?: string;
  timeout?: string;
  workers?: string;
  out?: string;
  json?: boolean;
}

const MAX_SUBMISSIONS = 500;
const DEFAULT_SECONDS = 10;

/** `class/*` also names loose files, and the results of the last grading. */
function submissionsIn(paths: string[], out: string): string[] {
  const distinct = new Map(paths.map((path) => [resolve(path), path.replace(/(?<=.)[/\\]$/, "")]));
  distinct.delete(resolve(out));
  const folders = [...distinct.values()].filter((path) => {
    const isFolder = usingFile("read", path, () => statSync(path)).isDirectory();
    if (!isFolder) warn(`${path} is not a folder, and is not graded`);
    return isFolder;
  });
  if (folders.length === 0) throw new InputError("there is no folder to grade, apart from --out");
  if (folders.length <= MAX_SUBMISSIONS) return folders;
  throw new InputError(`at most ${plural(MAX_SUBMISSIONS, "submission")} are graded at once`);
}

/** After a failure, it ends the work under way and waits for that before it throws. */
async function inParallel<Item, Result>(
  items: Item[],
  concurrency: number,
  controller: AbortController,
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const guarded = async (item: Item, index: number): Promise<Result | void> => {
    if (!controller.signal.aborted) return work(item, index).catch((why) => controller.abort(why));
  };
  const results = await pMap(items, guarded, { concurrency });
  controller.signal.throwIfAborted();
  return results as Result[];
}

async function gradeAll(
  folders: string[],
  tests: TestMap[],
  procedure: Procedure,
  workers: number,
  onProgress: (progress: Progress) => void,
): Promise<Grade[]> {
  const controller = new AbortController();
  procedure.signal.addEventListener("abort", () => controller.abort(procedure.signal.reason));
  process.once("SIGHUP", () => controller.abort(new Error("stopped: the terminal has closed")));
  setMaxListeners(0, controller.signal);
  const how = { ...procedure, signal: controller.signal };
  const scratch = await mkdtemp(join(tmpdir(), "playout-grade-"));
  try {
    const prepared = folders.map((_, i) => join(scratch, `${i}`));
    const failures = await inParallel(folders, workers, controller, (folder, i) =>
      prepare(folder, prepared[i], how),
    );
    const jobs = folders.flatMap((_, student) => tests.map((test) => ({ student, test })));
    let done = 0;
    const marks = await inParallel(jobs, workers, controller, async ({ student, test }, i) => {
      const own: Mark[] = failures[student]
        ? failedMarks(failures[student])
        : await runOnMap(prepared[student], join(scratch, `run-${i}`), test, how);
      onProgress({ done: ++done, total: jobs.length });
      return own;
    });
    return folders.map((submission, i) => ({
      submission,
      marks: marks.slice(i * tests.length, (i + 1) * tests.length),
    }));
  } finally {
    await remove(scratch);
  }
}

function gradingStudy(grades: Grade[], tests: TestMap[], flags: Flags, seconds: number): Study {
  const given = (["command", "build", "maps", "seed", "timeout"] as const).flatMap((name) =>
    flags[name] === undefined ? [] : [`--${name}`, flags[name]],
  );
  const words = ["playout", "pirates", "grade", ...grades.map((each) => each.submission), ...given];
  return {
    heading: "Which solvers are right?",
    title: "The pirate game",
    description: `${plural(grades.length, "submission")}, ${plural(tests.length, "map")} each`,
    verdict: gradesVerdict(grades, tests),
    sections: gradeSections(grades, tests),
    command: words.map(shellWord).join(" "),
    method:
      `Each submission was started once on each of the same maps, for at most ${seconds} s. ` +
      "A map is right if both output files give Lose where it is lost, or else a legal shortest " +
      "path and its number of moves. The maps are chosen for their hard cases, so a share of them " +
      `is not a share of random maps. Made with playout ${PLAYOUT_VERSION}.`,
  };
}

function resultOf(grade: Grade, tests: TestMap[]): object {
  const mistakes = wrongMaps(grade, tests).map(({ map, spyglass, kind, marks }) => ({
    map: formatMap(map),
    spyglass,
    kind,
    mistake: mistakeOn(marks),
  }));
  const maps = tests.length;
  return { submission: grade.submission, right: maps - mistakes.length, maps, mistakes };
}

export async function grade(paths: string[], flags: Flags): Promise<void> {
  const split = (flag: string, text: string): string[] => within(flag, () => splitCommand(text));
  const command = split("--command", flags.command);
  const build = flags.build === undefined ? undefined : split("--build", flags.build);
  const seconds = checkTimeout(flags.timeout) ?? DEFAULT_SECONDS;
  const workers = checkWorkers(flags.workers) ?? availableParallelism();
  const out = flags.out ?? "pirates-grades";
  const folders = submissionsIn(paths, out);
  const tests = mapsFor(flags);
  const csv = join(out, "grades.csv");
  makeFolder(out);
  checkOwn([csv]);

  note("Submissions are not sandboxed: they run as you, with your files and your network.");
  const grades = await interruptible("No grades were written.", (signal) =>
    withProgress("runs", (onProgress) =>
      gradeAll(folders, tests, { command, build, seconds, signal }, workers, onProgress),
    ),
  );

  const table = gradesTable(grades, tests);
  const study = gradingStudy(grades, tests, flags, seconds);
  const page = reportPage(parseHTML("<html></html>").document, [study]);
  const report = writePage(join(out, "report.html"), page);
  writeOwn(csv, csvTable(table));
  if (flags.json) return printJson(grades.map((each) => resultOf(each, tests)));
  const examples = ["a mistake", ...table.rows.map((row) => row.at(-1)!.split("; ")[0])];
  const lines = textTable(countsTable(grades, tests)).split("\n");
  print(lines.map((line, i) => `${line}  ${examples[i]}`.trimEnd()).join("\n"));
  print(`\n${study.verdict}`);
  if (folders.length === 1 && wrongMaps(grades[0], tests).length === tests.length) {
    note(`Each folder is one submission. If this one holds several, name ${join(folders[0], "*")}`);
  }
  note(`\nWrote ${csv} and ${report}`);
}
