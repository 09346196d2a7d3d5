// One student's folder: copied, built once, and run on each map in a fresh copy.

import { constants, existsSync, readdirSync, statSync } from "node:fs";
import { chmod, cp, lstat, readdir, realpath, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { runToEnd } from "../../../agents/transports/supervisor.js";
import { InputError } from "../../../core/errors.js";
import { readText } from "../../../node/files.js";
import { formatInput } from "../formats/input.js";
import { OUTPUTS, parseOutput } from "../formats/output.js";
import { type Mark, markOutput } from "../rules/grades.js";
import type { TestMap } from "../rules/test-maps.js";

export interface Procedure {
  command: string[];
  build?: string[];
  seconds: number;
  signal: AbortSignal;
}

interface Ending {
  timedOut: boolean;
  /** How it failed, to follow "the program". Empty after exit status 0. */
  failure: string;
}

const MAX_COMPLAINT = 200;
const INPUT = "input.txt";
const MAX_OUTPUT_MEGABYTES = 1;
const BUILD_SECONDS = 120;
const COPYING = { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE };

export const remove = (path: string): Promise<void> =>
  rm(path, { recursive: true, force: true, maxRetries: 3 });

/** Students on Windows never learn that they wrote outputAstar.txt. */
function named(folder: string, file: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const matching = names.filter((name) => name.toLowerCase() === file.toLowerCase());
  return (matching.includes(file) ? [file] : matching).map((name) => join(folder, name));
}

function complaintIn(errors: string): string {
  const lines = errors.split("\n").filter((line) => /\w/.test(line));
  const named = lines.findLast((line) => /^\S/.test(line) && /error|exception/i.test(line));
  const line = (named ?? lines.at(-1) ?? "").replace(/\t|\\x1b\[[\d;]*m/g, " ").trim();
  return line && ` (${line.slice(0, MAX_COMPLAINT)})`;
}

async function start(
  command: string[],
  cwd: string,
  seconds: number,
  signal: AbortSignal,
): Promise<Ending> {
  const { how, status, startError, timedOut, stderr } = await runToEnd(command, {
    seconds,
    cwd,
    signal,
  });
  // A missing program is the student's fault only if it belongs in the student's folder.
  if (startError && !/^[^/\\].*[/\\]/.test(command[0])) throw new InputError(`the program ${how}`);
  if (timedOut) return { timedOut, failure: how };
  return { timedOut, failure: status === 0 ? "" : how + complaintIn(stderr.replaceAll(cwd, ".")) };
}

/** The owner may write to every copy, since submissions often come from read-only archives. */
async function makeWritable(path: string): Promise<void> {
  const entry = await lstat(path);
  if (entry.isSymbolicLink()) return;
  await chmod(path, entry.mode | constants.S_IWUSR);
  if (!entry.isDirectory()) return;
  for (const name of await readdir(path)) await makeWritable(join(path, name));
}

/** Makes and builds the master copy, which is copied again for each map. Returns why that failed, if it did. */
export async function prepare(folder: string, copy: string, how: Procedure): Promise<string> {
  try {
    const filter = (path: string): boolean => basename(path) !== ".git";
    await cp(await realpath(folder), copy, { ...COPYING, filter });
    await makeWritable(copy);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOSPC") throw error;
    return `The folder cannot be copied (${(error as Error).message})`;
  }
  if (how.build) {
    const { failure } = await start(how.build, copy, BUILD_SECONDS, how.signal);
    if (failure) return `The build ${failure}`;
  }
  // Files that were handed in must not pass for answers.
  const stale = [INPUT, ...OUTPUTS.map(({ file }) => file)].map((file) => file.toLowerCase());
  for (const name of await readdir(copy)) {
    if (stale.includes(name.toLowerCase())) await remove(join(copy, name));
  }
  return "";
}

export const failedMarks = (mistake: string): Mark[] => OUTPUTS.map(() => ({ mistake, path: [] }));

/** Only the output files are marked, so a crash after both are written is not a mistake. */
function markFiles(folder: string, test: TestMap, { timedOut, failure }: Ending): Mark[] {
  if (timedOut) return failedMarks(`The program ${failure}`);
  return OUTPUTS.map(({ title, file }) => {
    try {
      const [path] = named(folder, file);
      const found = path && statSync(path, { throwIfNoEntry: false });
      if (!found || !found.isFile()) throw new InputError("was not written");
      if (found.size > MAX_OUTPUT_MEGABYTES * 2 ** 20) {
        throw new InputError(`is larger than ${MAX_OUTPUT_MEGABYTES} MB`);
      }
      return markOutput(title, parseOutput(readText(path, MAX_OUTPUT_MEGABYTES)), test);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { path: [], mistake: failure ? `The program ${failure}` : `${file} ${error.message}` };
    }
  });
}

export async function runOnMap(
  prepared: string,
  copy: string,
  test: TestMap,
  { command, seconds, signal }: Procedure,
): Promise<Mark[]> {
  try {
    await cp(prepared, copy, COPYING);
    await writeFile(join(copy, INPUT), formatInput(test.map, test.spyglass));
    return markFiles(copy, test, await start(command, copy, seconds, signal));
  } finally {
    await remove(copy);
  }
}
